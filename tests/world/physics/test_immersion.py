import itertools
import math

import numpy as np
import pytest

from tests.world.physics.slow_liquids import current_at
from voxelsea.world.base.space import cell_of
from voxelsea.world.physics.collision import standing_box
from voxelsea.world.physics.immersion import immersion_of, liquid_at
from voxelsea.world.physics.liquids import surface_height


def slow_liquid_at(grid, point):
    x, y, z = grid.ground.open_point(point)
    here, above = (grid.blocks[grid.state(cell_of((x, y + up, z)))] for up in (0, 1))
    is_under = y % 1 < surface_height(here.level) or above.fluid == here.fluid
    return here.fluid if is_under else 0


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_box_has_the_liquid_and_the_mean_current_of_its_points(open_game, style):
    game = open_game(preset="flat", style=style)
    game("tp 0 64 -12", "sculpt remove 3 63 3 3", "setblock 0 65 0 water", "setblock 9 64 9 lava")
    game("setblock 2 64 0 oak_slab[waterlogged=true]", "tick 80")
    grid = game.grid
    fluids = set()
    for feet in np.random.default_rng(1).uniform((-9, 60, -9), (13, 67, 13), (600, 3)).tolist():
        box = standing_box(feet, 0.6, 1.8)
        xs, zs = (range(math.floor(box[axis]), math.ceil(box[axis + 3])) for axis in (0, 2))
        ys = (box[1], *range(math.floor(box[1]) + 1, math.ceil(box[4])))
        points = {point: slow_liquid_at(grid, point) for point in itertools.product(xs, ys, zs)}
        wet = [cell_of(point) for point, fluid in points.items() if fluid]
        pushes = [current_at(grid, cell) for cell in wet] or [(0, 0)]
        assert immersion_of(grid, box) == pytest.approx((max(points.values()), *np.mean(pushes, 0)))
        assert liquid_at(grid, tuple(feet)) == slow_liquid_at(grid, tuple(feet))
        fluids.add(max(points.values()))
    assert fluids == {0, 1, 2}
