"""Turns a schematic into the keys of a recipe's structure, so that a world keeps it as it is."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from voxelsea.game.items.minecraft_tags import sign_lines, stack_from_tags
from voxelsea.game.items.sign_text import SIGN, SignText
from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.editing.loose_connections import connected
from voxelsea.world.formats.metadata import read_states
from voxelsea.world.formats.nbt import Compound
from voxelsea.world.formats.reading import read_schematic
from voxelsea.world.formats.schematics import MALFORMED
from voxelsea.world.formats.translation import gaps_in
from voxelsea.world.gen.features.drawings import BLANK
from voxelsea.world.gen.recipe_merging import Table
from voxelsea.world.gen.recipe_structures import FOUND_CHEST, MOST_LOOT
from voxelsea.world.gen.structures.legend import OPEN

MOST_CELLS = 1 << 18
LONGEST_SIDE = 128
MOST_OWN_LETTERS = 4096
_FIRST_LETTER = 0x4E00  # of a run of 20,000 characters, none of which is a space
_PIECE_KEYS = ("sink", "collapse")
_CHEST_LOOT = "chest"  # the name of the table that fills a schematic's empty chests


def structure_keys(path: Path, layer: Table, blocks: BlockRegistry) -> Table:
    """A structure layer's keys, with a schematic as its one variant."""
    try:
        schematic = read_schematic(path)
    except GameError as error:
        raise GameError(f"cannot read {path}: {error}") from None
    if schematic.cells.size > MOST_CELLS or max(schematic.cells.shape) > LONGEST_SIDE:
        limits = f"{MOST_CELLS:,} cells, and {LONGEST_SIDE} along a side"
        raise GameError(f"{path} is too large for a structure; the limits are {limits}")
    states = read_states(schematic, blocks)
    if not schematic.is_connected:
        states = connected(states, blocks)
    unused = map(chr, itertools.count(_FIRST_LETTER))
    letters, legend = _drawn(states, blocks, unused)
    if (gaps := gaps_in(schematic)) is not None:
        letters[gaps] = BLANK
    loot = layer.get("loot", {})
    if not isinstance(loot, dict):
        return layer  # for the schema to report
    is_new = "kind" in layer and "base" not in layer  # so no other variant can use a table
    if is_new and (unused_tables := loot.keys() - {_CHEST_LOOT}):
        raise unknown("loot table of a schematic", min(unused_tables), [_CHEST_LOOT])
    loot = dict(loot)
    own_keys: dict[tuple[int, int, int], Table] = {}  # of the cells that need a letter each
    is_chest = blocks.table(np.bool_, lambda state: state.behaviour == "chest")
    for y, z, x in np.argwhere(is_chest[states]).tolist():
        table = _CHEST_LOOT
        if items := _items_of(schematic.block_entities.get((x, y, z), {})):
            table = f"{FOUND_CHEST} {x} {y} {z}"
            loot[table] = items
        if table in loot:
            own_keys[y, z, x] = {"loot": table}
    for (x, y, z), tags in schematic.block_entities.items():
        if blocks[states[y, z, x]].behaviour == SIGN and (lines := _lines_of(tags)):
            own_keys[y, z, x] = {"text": lines}
    if len(own_keys) > MOST_OWN_LETTERS:
        raise GameError(f"{path} has more than the limit of {MOST_OWN_LETTERS:,} chests and signs")
    for index, keys in own_keys.items():
        block = legend[letters[index]]
        letters[index] = letter = next(unused)
        legend[letter] = {"block": block, **keys}
    for letter, block in legend.items():
        if block == "spawner" and "creature" in layer:
            legend[letter] = {"block": block, "creature": layer["creature"]}
    piece = {key: layer[key] for key in _PIECE_KEYS if key in layer}
    piece["model"] = [" ".join(map("".join, level)) for level in letters.tolist()]
    rest = {key: value for key, value in layer.items() if key not in (*_PIECE_KEYS, "creature")}
    return rest | {"variants": {"schematic": piece}, "legend": legend, "loot": loot}


def _drawn(states: U16x3, blocks: BlockRegistry, unused: Iterator[str]) -> tuple[np.ndarray, Table]:
    """The letter of each cell, and their legend. Air clears only where the build has a block."""
    table = np.full(states.max() + 1, OPEN)
    legend = {}
    for number in np.unique(states[states != AIR]).tolist():
        table[number] = letter = next(unused)
        # With `waterlogged` left out, a block floods if it is under the sea.
        legend[letter] = re.sub(r",?waterlogged=false", "", str(blocks[number]))
    letters = table[states]
    letters[:, ~(states != AIR).any(axis=0)] = BLANK
    return letters, legend


def _lines_of(tags: Compound) -> list[str]:
    try:
        lines = sign_lines(tags)
    except MALFORMED:
        raise GameError("the text on its signs is damaged") from None
    return SignText.of(lines).lines if lines else []


def _items_of(tags: Compound) -> list[Table]:
    """A chest's own items, as a loot table that always gives them."""
    try:
        stacks = list(filter(None, map(stack_from_tags, tags.get("Items", []))))
    except MALFORMED:
        raise GameError("the items in its chests are damaged") from None
    return [
        {"item": own.item, "count": min(own.count, 64), "wear": own.wear, "data": own.data}
        for own in stacks[:MOST_LOOT]
    ]
