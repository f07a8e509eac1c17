"""Commands that copy builds to and from files."""

import functools
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply, with_suffix
from voxelsea.game.commands.regions import box_or_selection, size_reply
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container, stacks_in
from voxelsea.game.items.minecraft_tags import fill_from_tags, to_tags
from voxelsea.game.phrases import count_of
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.files import replace_file
from voxelsea.world.base.space import Cell, in_world
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.formats.metadata import METADATA_KEY, describe_build, read_build
from voxelsea.world.formats.schematics import (
    MALFORMED,
    Schematic,
    decode_schematic,
    encode_schematic,
    read_schematic,
)
from voxelsea.world.formats.translation import from_schematic, to_schematic
from voxelsea.world.grid.region import Region

LARGEST_TRANSFER = 16 << 20  # of a file between a guest and a server
_FOLDER, _SUFFIXES = "schematics", (".schem",)


class Exported(msgspec.Struct):
    """A schematic's bytes, and the stand-ins that other programs will see in it."""

    file: bytes
    substituted: dict[str, str]


class _Imported(NamedTuple):
    """The build in a file, and what of it the game had no place for."""

    build: Build
    substituted: dict[str, str]
    emptied: int = 0  # containers, such as hoppers, whose stand-ins hold no items


def import_(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    path, corner = read_import(context, args)
    try:
        imported = _translated(context.sim, read_schematic(path))
    except GameError as error:
        raise GameError(f"cannot import {path}: {error}") from None
    return _paste(context, imported, corner)


def import_upload(context: CommandContext, data: bytes, corner: Cell | None) -> Task[Reply]:
    """The server's half of a guest's `import`."""
    context.require(Role.BUILDER)
    try:
        imported = _translated(context.sim, decode_schematic(data))
    except GameError as error:
        raise GameError(f"cannot import that file: {error}") from None
    return (yield from _paste(context, imported, corner))


def read_import(context: CommandContext, args: ArgumentReader) -> tuple[Path, Cell | None]:
    """The file that an `import` names, and where it is to go."""
    path = context.path_of(args.text(), _FOLDER)
    corner = args.cell() if args else None
    args.end()
    if not os.path.isfile(path):  # noqa: PTH113 - Path's own raises for a name that is too long
        path = with_suffix(path, _SUFFIXES)
    return path, corner


def _paste(context: CommandContext, imported: _Imported, corner: Cell | None) -> Task[Reply]:
    editor = context.editor
    build, substituted, emptied = imported
    placed = 0
    if corner:
        fill = RegionFill.of(build, corner)
        yield from editor.prepare(fill.region)
        editor.write([fill], context.progress, connecting=False)
        placed = int(np.count_nonzero(build.states != AIR))
    editor.clipboard = build
    editor.with_air = True
    editor.pasting = corner is None
    reply = size_reply("Imported", build.shape, placed=placed, substituted=substituted)
    text = reply.text + _listed(", with ", substituted)
    if emptied:
        text += f". The items in {count_of(emptied, 'block')} that cannot hold any are left out"
    return Reply(text, reply.data)


def export(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    return export_with(context, args, functools.partial(encode_region, context))


def export_with(
    context: CommandContext, args: ArgumentReader, encode: Callable[[Region], Task[Exported]]
) -> Task[Reply]:
    """An `export` whose file is made by `encode`, which for a guest asks the server."""
    region = box_or_selection(context, args)
    path = with_suffix(context.path_of(args.text(), _FOLDER), _SUFFIXES)
    overwrite = args.flag("overwrite")
    args.end()
    try:
        if path.exists() and not overwrite:
            raise GameError("it exists; end the command with 'overwrite' to replace it")
        exported = yield from encode(region)
        replace_file(path, exported.file)
    except (GameError, OSError, ValueError) as error:
        raise GameError(f"cannot write {quoted(path.name)}: {error}") from error
    reply = size_reply("Exported", region.shape, path=str(path), substituted=exported.substituted)
    stand_ins = _listed(". Other programs will see ", exported.substituted)
    return Reply(f"{reply.text} to {path}{stand_ins}", reply.data)


def export_download(context: CommandContext, low: Cell, high: Cell) -> Task[Reply]:
    """The server's half of a guest's `export`."""
    context.require(Role.BUILDER)
    if not (in_world(low) and in_world(high)):
        raise GameError("that is outside the world")
    exported = yield from encode_region(context, Region.between(low, high))
    if len(exported.file) > LARGEST_TRANSFER:
        raise too_large_to_send()
    return Reply("Exported", msgspec.structs.asdict(exported))


def encode_region(context: CommandContext, region: Region) -> Task[Exported]:
    yield from load_around(region.columns())
    schematic, substituted = _schematic_of(context.sim, Build.read(context.grid, region))
    return Exported(encode_schematic(schematic), substituted)


def too_large_to_send() -> GameError:
    return GameError(f"a guest's schematic can be at most {LARGEST_TRANSFER >> 20} MiB")


def _translated(sim: WorldSimulation, schematic: Schematic) -> _Imported:
    types = sim.world.file.block_entity_types
    own = read_build(schematic, sim.grid.blocks, types, smooth=sim.grid.ground.is_smooth)
    return _from_own(sim, *own) if own else _from_minecraft(sim, schematic)


def _from_own(sim: WorldSimulation, build: Build, substituted: dict[str, str]) -> _Imported:
    """Keeps the block entities whose blocks, or their stand-ins, are of the same kind here."""
    entities = {}
    emptied = 0
    for (x, y, z), entity in build.block_entities.items():
        if entity.kind == sim.grid.blocks[build.states[y, z, x]].behaviour:
            entities[x, y, z] = entity
        elif any(stacks_in([entity])):
            emptied += 1
    return _Imported(replace(build, block_entities=entities), substituted, emptied)


def _from_minecraft(sim: WorldSimulation, schematic: Schematic) -> _Imported:
    states, substituted = from_schematic(schematic, sim.grid.blocks)
    entities = {}
    emptied = 0
    try:
        for (x, y, z), tags in schematic.block_entities.items():
            entity = sim.block_hooks.new_block_entity(states[y, z, x])
            if entity and isinstance(entity.data, Container):
                fill_from_tags(entity.data, tags)
                entities[x, y, z] = entity
            elif tags.get("Items"):
                emptied += 1
    except MALFORMED:
        raise GameError("the items in its containers are damaged") from None
    return _Imported(Build(states, entities), substituted, emptied)


def _schematic_of(sim: WorldSimulation, build: Build) -> tuple[Schematic, dict[str, str]]:
    blocks = sim.grid.blocks
    schematic, substituted = to_schematic(build.states, blocks)
    containers = {
        cell: to_tags(entity.kind, entity.data)
        for cell, entity in build.block_entities.items()
        if isinstance(entity.data, Container)
    }
    metadata = {METADATA_KEY: describe_build(build, schematic, blocks)}
    return schematic._replace(block_entities=containers, metadata=metadata), substituted


def _listed(opening: str, substituted: Mapping[str, str]) -> str:
    """A file's own names may hold control codes, which are escaped."""
    swaps = ", ".join(f"{name} as {other}" for name, other in substituted.items())
    return opening + swaps.encode("unicode_escape").decode() if swaps else ""
