"""The exact build, which an exported schematic carries in its `Metadata` beside Minecraft's blocks.

docs/schematics.md lists the tags.
"""

import math
import zlib
from collections.abc import Mapping

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.errors import DamageError, GameError
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.editing.builds import Build
from voxelsea.world.formats.nbt import Compound
from voxelsea.world.formats.schematics import MALFORMED, Schematic, is_within
from voxelsea.world.formats.translation import from_schematic, nearest_state
from voxelsea.world.grid.density import TOUCHING
from voxelsea.world.smooth.surface import BOX_EDGE, UNSHAPED, Surface, touching
from voxelsea.world.storage.json_codec import decode_block_entities, encode_block_entities

METADATA_KEY = "Voxelsea"
_SMOOTH = "[smooth=true]"
_UNUSABLE = (*MALFORMED, KeyError, zlib.error, DamageError)


def describe_build(build: Build, schematic: Schematic, blocks: BlockRegistry) -> Compound:
    """The tags that turn a build's schematic back into that build."""
    stand_ins = np.zeros(build.states.max() + 1, np.uint16)
    stand_ins[build.states] = schematic.cells
    numbers = np.flatnonzero(np.bincount(build.states.ravel()))
    indices = np.zeros_like(stand_ins)
    indices[numbers] = np.arange(len(numbers))
    tags: Compound = {
        "Palette": {str(blocks[n]): schematic.palette[stand_ins[n]] for n in numbers.tolist()},
        "Cells": _packed(indices[build.states]),
        "BlockEntities": encode_block_entities(build.block_entities) or b"[]",
    }
    if build.surface:
        tags["Nearness"] = _packed(build.surface.nearness)
        tags["Hermite"] = build.surface.edges.tobytes()
    return tags


def read_build(
    schematic: Schematic, blocks: BlockRegistry, types: Mapping[str, type], *, smooth: bool
) -> tuple[Build, dict[str, str]] | None:
    """The build that was exported, and the stand-in of each block that this world lacks.

    None if the file is another program's, or one has changed its blocks since. `types` has those
    of block entities, and `smooth` is this world's style.
    """
    tags = schematic.metadata.get(METADATA_KEY)
    if tags is None:
        return None
    try:
        cells = _own_cells(schematic, tags)
        table, substituted = _translate(tags["Palette"], blocks, smooth=smooth)
        saved = decode_block_entities(tags["BlockEntities"], types)
        entities = {cell: own for cell, own in saved.items() if is_within(cell, cells.shape)}
        surface = _read_surface(tags, cells.shape) if smooth and "Nearness" in tags else None
    except _UNUSABLE:
        return None  # Minecraft's blocks are whole, or it would have been refused already
    return Build(table[cells], entities, surface), substituted


def read_states(schematic: Schematic, blocks: BlockRegistry) -> U16x3:
    """A schematic's cells as states: the game's own if it exported them, or else the nearest."""
    try:
        tags = schematic.metadata[METADATA_KEY]
        table, _ = _translate(tags["Palette"], blocks, smooth=False)
        states: U16x3 = table[_own_cells(schematic, tags)]
    except _UNUSABLE:
        states, _ = from_schematic(schematic, blocks)
    return states


def _own_cells(schematic: Schematic, tags: Compound) -> U16x3:
    """Indices into the metadata's palette."""
    cells = _unpacked(tags["Cells"], schematic.cells.shape)
    places = {name: place for place, name in enumerate(schematic.palette)}
    expected = np.array([places.get(name, -1) for name in tags["Palette"].values()], np.int32)
    if not np.array_equal(expected[cells], schematic.cells):
        raise ValueError("another program has changed the blocks")
    return cells


def _translate(
    palette: Mapping[str, str], blocks: BlockRegistry, *, smooth: bool
) -> tuple[np.ndarray, dict[str, str]]:
    """The state for each entry of the palette. One that this world lacks gets its stand-in."""
    states = []
    substituted = {}
    for name, stand_in in palette.items():
        try:
            state = blocks.parse(name.removesuffix(_SMOOTH))
        except GameError:
            state = nearest_state(stand_in, blocks)
            substituted[name.partition("[")[0]] = blocks[state].name
        states.append(blocks.smoothed[state] if smooth and name.endswith(_SMOOTH) else state)
    return np.array(states, np.uint16), dict(sorted(substituted.items()))


def _read_surface(tags: Compound, shape: tuple[int, ...]) -> Surface:
    nearness = _unpacked(tags["Nearness"], shape)
    edges = np.frombuffer(tags["Hermite"], BOX_EDGE)
    shaped = nearness != UNSHAPED
    in_range = (np.abs(edges["share"] - 0.5) <= 1).all() and (np.abs(edges["normal"]) <= 2).all()
    in_place = touching(shaped, edges["start"], edges["axis"]).all()
    if not (in_range and in_place and (nearness[shaped] <= TOUCHING).all()):
        raise ValueError("the smooth ground is damaged")
    return Surface(nearness, edges)


def _packed(values: U16x3) -> bytes:
    return zlib.compress(values.astype("<u2").tobytes(), level=3)


def _unpacked(data: bytes, shape: tuple[int, ...]) -> U16x3:
    plain = zlib.decompressobj().decompress(data, 2 * math.prod(shape) + 1)
    return np.frombuffer(plain, "<u2").reshape(shape)
