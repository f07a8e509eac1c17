import math

import numpy as np
import pytest

from tests.support import grid_of, scattered
from voxelsea.world.base.rng import roll, rolls, scramble
from voxelsea.world.base.space import cell_of
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.physics.explosion import MOST_POWER, RAYS, blast_reach, blasted_cells, impulses

NAMES = ["dirt"] * 6 + ["oak_leaves", "glass", "stone", "oak_log", "tnt", "water", "obsidian"]
RESISTANCES = {"dirt": 0.5, "oak_leaves": 0.2, "glass": 0.3, "stone": 6, "oak_log": 2, "tnt": 0}
RESISTANCES |= {"water": 100, "obsidian": 1200}
CENTRE = (0.5, 30.5, -0.5)


def slow_blast(grid, power, seed):
    for number, ray in enumerate(RAYS):
        strength, point = power * (0.7 + 0.6 * roll(seed, number, 0, 0)), np.array(CENTRE)
        while strength > 0:
            if (state := grid.state(cell_of(point))) != AIR:
                strength -= (RESISTANCES[grid.blocks[state].name] + 0.3) * 0.3
                if strength > 0:
                    yield cell_of(point)
            point, strength = point + ray * 0.3, strength - 0.225


def test_there_are_1352_rays_of_length_one():
    np.testing.assert_allclose(np.linalg.norm(RAYS, axis=1), np.ones(1352))


@pytest.mark.parametrize(("power", "share"), [(4, 0.3), (4, 0.9), (7, 0.5)])
def test_a_blast_breaks_what_a_slow_one_does(power, share):
    grid = grid_of(scattered(NAMES, power, range(15, 45), share), radius=2)
    set_blocks(grid, {cell_of(CENTRE): AIR}, 0)
    found = {tuple(cell) for cell in grid.cells_at(blasted_cells(grid, CENTRE, power, 5)).tolist()}
    assert len(found) > 15
    assert found == set(slow_blast(grid, power, 5))


def test_the_strongest_blast_stays_within_its_reach_and_breaks_nothing_under_water(blocks):
    grid = grid_of(scattered(["tnt"], 0, range(80), 0.02), radius=3)
    cells = grid.cells_at(blasted_cells(grid, CENTRE, MOST_POWER, 1))
    assert MOST_POWER < np.abs(cells - CENTRE).max() < blast_reach(MOST_POWER)
    set_blocks(grid, {cell_of(CENTRE): blocks.parse("water")}, 0)
    assert len(blasted_cells(grid, CENTRE, MOST_POWER, 1)) == 0


@pytest.mark.parametrize(
    ("shield", "share"), [("air", 1), ("poppy", 1), ("oak_slab", 0.5), ("glass", 0)]
)
def test_the_push_falls_with_distance_and_with_shelter(blocks, shield, share):
    grid = grid_of(lambda _: AIR, radius=2)
    set_blocks(grid, {(3, 30, z): blocks.parse(shield) for z in (-2, -1, 0)}, 0)
    boxes = np.array([[4, 30, -1, 5, 31, 0], [-9, 30, -1, -8, 31, 0]], float)
    impact = 1 - math.hypot(4, 0.5) / 8
    np.testing.assert_allclose(
        impulses(grid, CENTRE, 4, boxes), [(impact * share, 0, 0), (0, 0, 0)]
    )


def test_rolls_depend_on_the_cell_alone():
    cells = np.array([(1, 2, 3), (-4, 5, 6)])
    expected = [[roll(scramble(9, *cell), n, 0, 0) for n in range(3)] for cell in cells.tolist()]
    assert rolls(9, cells, 3).tolist() == expected
