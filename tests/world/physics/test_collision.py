import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import grid_of, scattered
from voxelsea.world.base.space import NORMALS, look_direction
from voxelsea.world.physics.collision import overlap, shifted, snap, standing_box, sweep
from voxelsea.world.physics.raycast import cast_ray
from voxelsea.world.physics.sampling import boxes_at

NAMES = ["stone", "oak_slab", "oak_stairs", "torch", "wall_torch", "poppy", "water", "glass"]


@pytest.fixture(scope="module")
def grid():
    return grid_of(scattered(NAMES, 1, range(8, 24), 0.15))


@pytest.fixture(scope="module")
def boxes(grid):
    """Every box near the origin, with its cell and whether it collides."""
    cells = itertools.product(range(-12, 12), range(8, 24), range(-12, 12))
    return [
        (box, cell, grid.blocks[grid.state(cell)].collides)
        for cell in cells
        for box in boxes_at(grid, cell, grid.state(cell))
    ]


def sixty_fourths(low, high):
    return st.integers(64 * low, 64 * high).map(lambda n: n / 64)


POINTS = st.tuples(sixty_fourths(-4, 4), sixty_fourths(12, 20), sixty_fourths(-4, 4))


@pytest.mark.slow
@settings(max_examples=300)
@given(POINTS, st.integers(0, 2), sixty_fourths(-4, 4))
def test_a_sweep_ends_where_small_steps_would(grid, boxes, feet, axis, distance):
    box = standing_box(feet, 0.625, 1.75)
    near = [b for b, cell, collides in boxes if collides and math.dist(cell, feet) < 8]
    obstacles = [other for other in near if not overlap(box, other)]
    step, got = math.copysign(1 / 64, distance), 0.0
    while got != distance:
        ahead = shifted(box, *((got + step) * (axis == a) for a in range(3)))
        if any(overlap(ahead, other) for other in obstacles):
            break
        got += step
    assert sweep(grid, box, axis, distance) == got


@pytest.mark.slow
@settings(max_examples=200)
@given(POINTS, st.integers(0, 359), st.integers(-89, 89))
def test_a_ray_hits_the_first_face_that_it_crosses(grid, boxes, origin, yaw, pitch):
    origin, way = tuple(o + 0.003 for o in origin), look_direction(yaw + 0.37, pitch + 0.21)
    crossings = []
    for box, cell, _ in boxes:
        if overlap(box, origin + origin):
            assert cast_ray(grid, origin, way, 5.0).cell == cell
            return
        for side in range(6 * (math.dist(cell, origin) < 7)):
            axis = side >> 1
            distance = (box[axis + 3 * (side & 1)] - origin[axis]) / way[axis]
            point = [o + w * distance for o, w in zip(origin, way, strict=True)]
            on_face = all(box[a] <= point[a] <= box[a + 3] for a in range(3) if a != axis)
            if on_face and 0 <= distance <= 5 and NORMALS[side] @ way < 0:
                crossings.append((distance, cell, side))
    hit = cast_ray(grid, origin, way, 5.0)
    assert (hit and (hit.cell, hit.side)) == (min(crossings)[1:] if crossings else None)


def test_what_has_not_loaded_is_a_wall_that_cannot_be_aimed_at(grid):
    box = standing_box((30.0, 100.0, 0.5), 0.6, 1.8)
    assert sweep(grid, box, 0, 5) == 2 - snap(0.3)
    assert cast_ray(grid, (30.0, 100.0, 0.5), (1.0, 0.0, 0.0), 5.0) is None
