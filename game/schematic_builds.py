"""Turns a schematic into a build of this world's blocks and block entities, and back."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container, stacks_in
from voxelsea.game.items.minecraft_tags import fill_from_tags, sign_lines, sign_tags, to_tags
from voxelsea.game.items.sign_text import SignText
from voxelsea.world.base.errors import GameError
from voxelsea.world.editing.builds import Build
from voxelsea.world.formats.metadata import METADATA_KEY, describe_build, read_build
from voxelsea.world.formats.schematics import GAP, MALFORMED, Schematic, split_state
from voxelsea.world.formats.translation import from_schematic, gaps_in, to_schematic

# Containers that share another's behaviour here, but have a block entity of their own in Minecraft.
_OWN_IDS = ("barrel", "trapped_chest", "smoker", "blast_furnace")


class Imported(NamedTuple):
    """The build in a file, and what of it the game had no place for."""

    build: Build
    substituted: dict[str, str]
    emptied: int = 0  # containers, such as hoppers, whose stand-ins hold no items
    is_connected: bool = True  # as in a `Schematic`


def build_of(sim: WorldSimulation, schematic: Schematic) -> Imported:
    """The exact build if the game exported it, and otherwise the nearest to Minecraft's."""
    types = sim.world.file.block_entity_types
    own = read_build(schematic, sim.grid.blocks, types, smooth=sim.grid.ground.is_smooth)
    return _from_own(sim, *own) if own else _from_minecraft(sim, schematic)


def _from_own(sim: WorldSimulation, build: Build, substituted: dict[str, str]) -> Imported:
    """Keeps the block entities whose blocks, or their stand-ins, are of the same kind here."""
    entities = {}
    emptied = 0
    for (x, y, z), entity in build.block_entities.items():
        if entity.kind == sim.grid.blocks[build.states[y, z, x]].behaviour:
            entities[x, y, z] = entity
        elif any(stacks_in([entity])):
            emptied += 1
    return Imported(replace(build, block_entities=entities), substituted, emptied)


def _from_minecraft(sim: WorldSimulation, schematic: Schematic) -> Imported:
    states, substituted = from_schematic(schematic, sim.grid.blocks)
    items = sim.content.items.declared
    aliases = {alias: name for name, item in items.items() for alias in item.aliases}
    entities = {}
    emptied = 0
    try:
        for (x, y, z), tags in schematic.block_entities.items():
            entity = sim.block_hooks.new_block_entity(states[y, z, x])
            if entity and isinstance(entity.data, Container):
                fill_from_tags(entity.data, tags, aliases)
                entities[x, y, z] = entity
            elif entity and isinstance(entity.data, SignText):
                if lines := sign_lines(tags):
                    entities[x, y, z] = replace(entity, data=SignText.of(lines))
            elif tags.get("Items"):
                emptied += 1
    except MALFORMED:
        raise GameError("what is in its containers, or on its signs, is damaged") from None
    build = Build(states, entities, gaps=gaps_in(schematic))
    return Imported(build, substituted, emptied, schematic.is_connected)


def schematic_of(sim: WorldSimulation, build: Build) -> tuple[Schematic, dict[str, str]]:
    """A build as Minecraft's blocks, and what stands in for each block that Minecraft lacks."""
    blocks = sim.grid.blocks
    schematic, substituted = to_schematic(build.states, blocks)
    entities = {}
    for (x, y, z), entity in build.block_entities.items():
        name, _ = split_state(schematic.palette[schematic.cells[y, z, x]])
        if isinstance(entity.data, Container):
            entities[x, y, z] = to_tags(name if name in _OWN_IDS else entity.kind, entity.data)
        elif isinstance(entity.data, SignText):
            entities[x, y, z] = sign_tags(entity.data.lines)
    schematic = schematic._replace(block_entities=entities)
    if build.gaps is None:
        metadata = {METADATA_KEY: describe_build(build, schematic, blocks)}
        return schematic._replace(metadata=metadata), substituted
    # Only an import has gaps, so Minecraft's blocks say all that there is to say.
    cells = np.where(build.gaps, np.uint16(len(schematic.palette)), schematic.cells)
    return schematic._replace(palette=[*schematic.palette, GAP], cells=cells), substituted
