"""The kernels of fire, against plain versions."""

import itertools

import numpy as np

from tests.support import grid_of, own_content, scattered
from voxelsea.world.base.space import DOWN, beside
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.fire import OLDEST, build_fire_tables, holds, spread

BLOCKS = own_content().blocks
TABLES = build_fire_tables(BLOCKS, BLOCKS.table(np.bool_, lambda state: state.name == "chest"))
NAMES = ["fire", "oak_planks", "oak_leaves", "stone", "short_grass", "chest", "oak_slab", "torch"]
GRID = grid_of(scattered(NAMES, 1, range(60, 72), 0.3))
ADDRESSES = Region((-2, 62, -2), (5, 68, 5)).addresses(GRID)
CELLS = list(map(tuple, GRID.cells_at(ADDRESSES).tolist()))


def burns(cell):
    state = BLOCKS[GRID.state(cell)]
    return state.name not in ("fire", "stone", "chest", "torch", "air") and not state.fluid


def is_solid(cell):
    return BLOCKS[GRID.state(cell)].collides


def in_reach(fire):
    """Every cell that a fire could take, given enough looks."""
    touching = {beside(fire, side) for side in range(6) if burns(beside(fire, side))}
    for offset in itertools.product((-1, 0, 1), range(-1, 4), (-1, 0, 1)):
        cell = tuple(np.add(fire, offset).tolist())
        sides = [beside(cell, side) for side in range(6)]
        is_tinder = burns(cell) and not is_solid(cell)
        is_air_by_fuel = GRID.state(cell) == 0 and any(burns(s) and is_solid(s) for s in sides)
        if (is_tinder or is_air_by_fuel) and not (offset[1] > 1 and is_solid(sides[DOWN])):
            touching.add(cell)
    return touching


def test_a_floor_or_solid_fuel_holds_a_fire():
    def held(cell, side):
        return is_solid(beside(cell, side)) and (side == DOWN or burns(beside(cell, side)))

    expected = [sum(held(cell, side) << side for side in range(6)) for cell in CELLS]
    assert holds(GRID, TABLES, ADDRESSES).tolist() == expected


def test_a_fire_takes_all_that_is_in_reach_and_nothing_else_and_never_grows_younger():
    fires = [cell for cell in CELLS if BLOCKS[GRID.state(cell)].name == "fire"]
    assert len(fires) > 8
    for fire in fires:
        age = int(BLOCKS[GRID.state(fire)].properties["age"])
        looks = [spread(GRID, TABLES, GRID.address_of(fire), seed) for seed in range(800)]
        addresses, ages = map(np.concatenate, zip(*looks, strict=True))
        assert set(map(tuple, GRID.cells_at(addresses).tolist())) == in_reach(fire)
        assert set(ages.tolist()) <= {age, age + 1}
        assert GRID.states_at(addresses[ages > OLDEST]).all()  # it lights no more air
