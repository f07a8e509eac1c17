"""The search around cells, against a plain version."""

import itertools

import numpy as np

from tests.support import grid_of, scattered
from voxelsea.world.grid.region import Region
from voxelsea.world.ticking.surroundings import find_near, has_near, mirrored

REACH = (-2, 0, -1), (1, 3, 1)


def test_it_finds_what_a_plain_search_does_across_borders_and_at_the_top_of_the_world():
    grid = grid_of(scattered(["stone"], 1, range(248, 256), 0.02))
    wanted = grid.blocks.table(np.bool_, lambda state: state.name == "stone")
    addresses = Region((-3, 250, -3), (3, 255, 3)).addresses(grid)
    offsets = list(itertools.product(range(-2, 2), range(4), range(-1, 2)))
    near = [
        {cell for cell in map(tuple, (start + offsets).tolist()) if wanted[grid.state(cell)]}
        for start in grid.cells_at(addresses)
    ]
    has = has_near(grid, addresses, REACH, wanted)
    found = find_near(grid, addresses, REACH, wanted)
    assert has.tolist() == list(map(bool, near)) and 0 < has.mean() < 1
    assert set(map(tuple, grid.cells_at(found).tolist())) == set().union(*near)
    back = find_near(grid, found, mirrored(REACH), np.ones_like(wanted))
    assert np.array_equal(np.isin(addresses, back), has)
