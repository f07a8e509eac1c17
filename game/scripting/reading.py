"""Reads blocks, light, heights and biomes as arrays."""

import math
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.commands.building.patterns import solid
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.protocol.calls import Array, Box, CellList, Layer, Values
from voxelsea.world.base.arrays import Bool1, I64x1, I64x2, U16x1, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, SIDE, ColumnKey, in_world, with_neighbours
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region

_KEY_BITS = 24  # enough for a column's x or z, with its sign
_MOST_LOADED = 5000  # columns for one call, with those around them
_TOO_SCATTERED = f"those cells need more than {_MOST_LOADED:,} columns loaded; do it in parts"


def read(sim: WorldSimulation, layer: Layer, where: Box | CellList) -> Task[Values]:
    grid = sim.grid
    blocks = grid.blocks
    if layer == "heights":
        is_solid = solid(blocks)
        heights = yield from _of_columns(
            grid, where, lambda key: heights_in(grid.column_states(key), is_solid)
        )
        return Values(Array.of(heights, "<i4"))
    if layer == "biomes":
        biomes = yield from _of_columns(grid, where, lambda key: grid.climates[key].biomes)
        return Values(Array.of(biomes, "u1"), dict(enumerate(sim.world.generator.biomes.names)))
    if layer == "sky_light":
        return Values(Array.of((yield from _of_cells(grid, where, _sky_light_at)), "u1"))
    if layer == "block_light":
        return Values(Array.of((yield from _of_cells(grid, where, _block_light_at)), "u1"))
    states = yield from _of_cells(grid, where, Grid.states_at)
    name_of = blocks.short_text if layer == "blocks" else lambda state: blocks[state].bare_name
    names = {state: name_of(state) for state in states_among(states)}
    return Values(Array.of(states, "<u2"), names)


def states_among(states: NDArray[np.uint16]) -> list[int]:
    present: list[int] = np.flatnonzero(np.bincount(states.ravel("K"))).tolist()
    return present


def heights_in(states: U16x3, is_wanted: Bool1) -> I64x2:
    """The y of the highest of some blocks at each [z, x] of a column, or -1."""
    from_the_top = is_wanted[states[::-1]]
    return np.where(from_the_top.any(axis=0), HEIGHT - 1 - from_the_top.argmax(axis=0), -1)


def load_unless_there(grid: Grid, columns: Collection[ColumnKey]) -> Task[None]:
    """Waits until some columns can be read and edited. Most calls need not."""
    if not all(map(grid.surrounded, columns)):
        yield from load_around(columns)


def load_scattered(grid: Grid, columns: Collection[ColumnKey]) -> Task[None]:
    """The same for columns that may be far apart, when each brings eight more with it."""
    if len(with_neighbours(columns)) > _MOST_LOADED:
        raise GameError(_TOO_SCATTERED)
    yield from load_unless_there(grid, columns)


def region_of(box: Box) -> Region:
    if not (in_world(box.low) and in_world(box.high)):
        raise GameError("that is outside the world")
    return Region.between(box.low, box.high)


def cells_of(listed: CellList) -> I64x2:
    cells: I64x2 = listed.cells.values.astype(np.int64)
    if not (in_world(cells.min(axis=0).tolist()) and in_world(cells.max(axis=0).tolist())):
        raise GameError("that is outside the world")
    return cells


def columns_of(cells: I64x2) -> tuple[list[ColumnKey], I64x1]:
    """The columns that some cells are in, and the index among those of each cell's."""
    keys = cells[:, ::2] >> 4
    packed = (keys[:, 0] << _KEY_BITS) + keys[:, 1]
    _, firsts, indices = np.unique(packed, return_index=True, return_inverse=True)
    if len(firsts) > _MOST_LOADED:
        raise GameError(_TOO_SCATTERED)
    return [(x, z) for x, z in keys[firsts].tolist()], indices


def _of_cells(
    grid: Grid, where: Box | CellList, plane: Callable[[Grid, I64x1], U16x1]
) -> Task[NDArray[np.uint16]]:
    if isinstance(where, Box):
        region = region_of(where)
        yield from load_unless_there(grid, list(region.columns()))
        return region.read(grid, plane).transpose(2, 0, 1)
    cells = cells_of(where)
    yield from load_scattered(grid, columns_of(cells)[0])
    return plane(grid, grid.addresses_of(cells))


def _of_columns(
    grid: Grid, where: Box | CellList, table_of: Callable[[ColumnKey], NDArray[Any]]
) -> Task[NDArray[Any]]:
    """Looks each cell up in a table of [z, x] for its column."""
    if isinstance(where, Box):
        region = region_of(where)
        height, length, width = region.shape
        offsets = np.indices((width, height, length)).reshape(3, math.prod(region.shape))
        cells = offsets.T + region.low
    else:
        cells = cells_of(where)
    keys, indices = columns_of(cells)
    yield from load_scattered(grid, keys)
    tables = np.array([table_of(key) for key in keys])
    values: NDArray[Any] = tables[indices, cells[:, 2] % SIDE, cells[:, 0] % SIDE]
    return values


def _light_at(grid: Grid, addresses: I64x1) -> U16x1:
    """Four bits each of sky, red, green and blue."""
    cells = grid.cells
    light: U16x1 = cells.pool[cells.light_slots[addresses >> 12], addresses & 0xFFF]
    return light


def _sky_light_at(grid: Grid, addresses: I64x1) -> U16x1:
    return _light_at(grid, addresses) >> np.uint16(12)


def _block_light_at(grid: Grid, addresses: I64x1) -> U16x1:
    light = _light_at(grid, addresses)
    brightest: U16x1 = np.maximum.reduce([light >> shift & 15 for shift in (8, 4, 0)])
    return brightest
