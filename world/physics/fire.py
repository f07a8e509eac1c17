"""Finds what fires consume and where they spread. See docs/farming.md."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, I64x1, I64x2, U8x1
from voxelsea.world.base.rng import roll, scramble
from voxelsea.world.base.space import DOWN
from voxelsea.world.content.block_types import AIR, BlockState
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_beside, state_of, step
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, kernel

OLDEST = 15  # the age of a fire that lights no other
_HIGHEST_LEAP = 3
_MOST_LIT = 6 + 9 * (_HIGHEST_LEAP + 2)  # by one fire


class FireTables(NamedTuple):
    """How every block state burns, in arrays indexed by state."""

    catches: F64x1  # this and the next are the chances that materials.toml explains
    burns_away: F64x1
    solid: Bool1
    age: U8x1  # of a fire


def build_fire_tables(blocks: BlockRegistry, spared: Bool1) -> FireTables:
    """`spared` is by state. Nothing that is wet burns either, nor does smooth ground."""
    tables = blocks.tables
    burns = ~(spared | blocks.tagged("fireproof") | tables.smooth | (tables.fluid > 0))

    def age(state: BlockState) -> int:
        return int(state.properties["age"]) if state.block.shape == "fire" else 0

    return FireTables(
        burns * blocks.table(float, lambda state: blocks.material_of(state).catches),
        burns * blocks.table(float, lambda state: blocks.material_of(state).burns_away),
        tables.collides,
        blocks.table(np.uint8, age),
    )


def spread(grid: Grid, tables: FireTables, fires: I64x1, seed: int) -> tuple[I64x1, I64x1]:
    """The cells that some fires take in one look around, and the age of the fire in each.

    An age above OLDEST is for a block that is consumed and leaves no fire.
    """
    found = _spread(grid.cells, tables, fires, grid.cells_at(fires), seed)
    found = found[found[:, 1].argsort()]
    addresses, youngest = np.unique(found[:, 0], return_index=True)
    return addresses, found[youngest, 1]


def holds(grid: Grid, tables: FireTables, addresses: I64x1) -> U8x1:
    """For each cell, a bit for each side that would hold a fire: a floor, or solid fuel."""
    return _holds(grid.cells, tables, addresses)


@helper
def _chance_to_catch(cells: Cells, tables: FireTables, address: int) -> float:
    """A plant itself catches fire, and air does for the solid blocks beside it."""
    state = state_of(cells, address)
    if state != AIR:
        return 0.0 if tables.solid[state] else float(tables.catches[state])
    chance = 0.0
    for side in range(6):
        near = state_beside(cells, address, side)
        if tables.solid[near]:
            chance = max(chance, tables.catches[near])
    return chance


@helper
def _look_around(
    cells: Cells, tables: FireTables, fire: int, place: I64x1, seed: int, found: I64x2
) -> int:
    """Lists the address and the age of each cell that one fire takes. Returns their number."""
    x, y, z = place[0], place[1], place[2]
    seed = scramble(seed, x, y, z)
    age = tables.age[state_of(cells, fire)] + (seed & 1)
    count = 0
    for side in range(6):
        if roll(seed, side, 0, 9) < tables.burns_away[state_beside(cells, fire, side)]:
            found[count, 0], found[count, 1] = step(cells, fire, side), age
            count += 1
    if age > OLDEST:
        return count
    for dy in range(-1, _HIGHEST_LEAP + 1):
        for spot in range(9):
            dx, dz = spot % 3 - 1, spot // 3 - 1
            near = locate(cells, x + dx, y + dy, z + dz)
            # Flames reach up, less and less, but not through a ceiling.
            if near == NOWHERE or (dy > 1 and tables.solid[state_beside(cells, near, DOWN)]):
                continue
            if roll(seed, dx, dy, dz) * max(dy, 1) < _chance_to_catch(cells, tables, near):
                found[count, 0], found[count, 1] = near, age
                count += 1
    return count


@kernel
def _spread(cells: Cells, tables: FireTables, fires: I64x1, places: I64x2, seed: int) -> I64x2:
    found = np.empty((_MOST_LIT * len(fires), 2), np.int64)
    count = 0
    for index, fire in enumerate(fires):
        count += _look_around(cells, tables, fire, places[index], seed, found[count:])
    return found[:count]


@kernel
def _holds(cells: Cells, tables: FireTables, addresses: I64x1) -> U8x1:
    sides = np.zeros(len(addresses), np.uint8)
    for index, address in enumerate(addresses):
        for side in range(6):
            near = state_beside(cells, address, side)
            if tables.solid[near] and (side == DOWN or tables.burns_away[near] > 0):
                sides[index] |= 1 << side
    return sides
