"""Streams and waterfalls."""

import itertools

import pytest

from tests.support import grid_of, middle, own_content, scattered
from voxelsea.render.sea.falls import FULL_DROP, LEAST_DROP, find_fall_faces
from voxelsea.world.base.space import DOWN, SIDEWAYS, beside
from voxelsea.world.content.block_types import FALLING

BLOCKS = own_content().blocks
FALL = f"water[level={FALLING}]"


@pytest.fixture
def game(flat):
    flat("fly on", "time set noon", "time stop")
    return flat


def pour(game):
    """Starts a fall of one column, from a spring that is walled in, and hides its droplets."""
    game("fill -1 72 -1 1 72 1 glass", "setblock 0 72 0 water", "tick 80")
    game.session.effects.particles.array["size"] = 0


def slow_faces(grid, heights):
    def is_open(cell):
        state = BLOCKS[grid.state(cell)]
        return not (state.fluid or state.collides)

    for y, z, x in itertools.product(heights, range(16), range(16)):
        falling = [grid.state((x, y + up, z)) == BLOCKS.parse(FALL) for up in range(FULL_DROP)]
        drop = [*falling, False].index(False)
        for side in SIDEWAYS:
            front = beside((x, y, z), side)
            if drop >= LEAST_DROP and is_open(front):
                yield [x, y, z, side, drop, not is_open(beside(front, DOWN))]


@pytest.mark.parametrize("heights", [range(8, 26), range(250, 256)], ids=str)
def test_the_faces_of_falls_equal_slow_ones(heights):
    names = [FALL] * 30 + ["stone", "water", "poppy", f"lava[level={FALLING}]"]
    grid = grid_of(scattered(names, 1, heights, 0.85))
    faces = find_fall_faces(grid.cells, BLOCKS.tables, (0, 0)).tolist()
    assert len(faces) > 100
    assert faces == list(slow_faces(grid, heights))


def test_the_bed_shows_through_a_stream(game):
    game("setblock 0 64 0 water", "tick 40", "tp 3.5 66 0.5 0 90")
    reds = []
    for bed in ("obsidian", "snow_block"):
        game(f"fill -8 63 -8 8 63 8 {bed}")
        reds.append(middle(game.picture(), 20)[0])
    assert reds[1] - reds[0] > 60


def test_a_stream_is_white_where_it_lands_and_clears_from_there(game):
    game("fill -8 63 -8 8 63 8 obsidian", "set field_of_view 30")
    pour(game)
    reds = []
    for x in (1.15, 5.5):
        game(f"tp {x} 68 0.5 0 90")
        reds.append(middle(game.picture(), 8)[0])
    assert reds[0] > 190 > 100 > reds[1]


@pytest.mark.sampled
@pytest.mark.parametrize("foam", ["off", "on"])
def test_mist_rises_beside_a_fall_and_goes_with_it(game, foam):
    def beside_the_foot():
        return game.picture()[70:100, 95:130, 0].mean()

    game("fill -9 64 3 9 72 3 obsidian", "fill -3 62 -3 3 63 2 water")
    game(f"set foam {foam}", "set field_of_view 30", "tp 0.5 63 -6 0 0")
    pour(game)
    misty = beside_the_foot()
    game("fill 0 64 0 0 72 0 air")
    assert misty > beside_the_foot() + 10
