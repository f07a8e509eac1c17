"""Things collide with the surface that is drawn."""

import numpy as np
import pytest

from tests.geometry import distances_to
from tests.render.terrain.support import drawn_triangles, sculpt_at_random
from voxelsea.world.physics.collision import shifted, standing_box, sweep
from voxelsea.world.physics.raycast import cast_ray
from voxelsea.world.physics.triangles import swept_past
from voxelsea.world.smooth.probing import is_in_ground

SECTIONS = range(3, 6)


@pytest.fixture
def smooth(open_game):
    return open_game(preset="flat", style="smooth", simulation_distance=32)


def winding_numbers(triangles, points):
    """1 inside a closed surface and 0 outside, from the solid angles of its triangles."""
    a, b, c = np.moveaxis(triangles - points[:, None, None], 2, 0)
    la, lb, lc = (np.linalg.norm(side, axis=2) for side in (a, b, c))
    dots = (a * b).sum(2) * lc + (b * c).sum(2) * la + (c * a).sum(2) * lb
    return np.arctan2((a * np.cross(b, c)).sum(2), la * lb * lc + dots).sum(axis=1) / (2 * np.pi)


@pytest.mark.parametrize("seed", range(3))
def test_rays_and_small_boxes_stop_within_a_tenth_of_what_is_drawn(smooth, seed):
    sculpt_at_random(smooth, seed, heights=(60, 70))
    random, grid, stops = np.random.default_rng(seed), smooth.grid, []
    for start in map(tuple, random.uniform((-12, 58, -12), (12, 78, 12), (1000, 3)).tolist()):
        if is_in_ground(grid, start):
            continue
        axis, distance = int(random.integers(3)), float(random.choice([-3, 3]))
        moved = sweep(grid, standing_box(start, 0.001, 0.001), axis, distance)
        if moved != distance:
            stops.append(start + np.eye(3)[axis] * moved)
        way = random.normal(size=3)
        if hit := cast_ray(grid, start, tuple(way / np.linalg.norm(way)), 3.0):
            stops.append(hit.point)
    assert len(stops) > 100
    assert distances_to(drawn_triangles(smooth, sections=SECTIONS), np.array(stops)).max() < 0.1


def test_a_point_is_in_the_ground_if_the_full_surface_winds_around_it(smooth):
    sculpt_at_random(smooth, 5, heights=(106, 112), strokes=12)
    triangles = drawn_triangles(smooth, "dual_contouring")
    random = np.random.default_rng(5)
    points = random.choice(triangles.mean(axis=1), 300) + random.normal(0, 0.2, (300, 3))
    inside = [is_in_ground(smooth.grid, tuple(point)) for point in points.tolist()]
    assert inside == (winding_numbers(triangles, points) > 0.5).tolist()
    assert 100 < sum(inside) < 200


def test_a_box_meets_the_nearest_point_of_a_triangle_that_is_in_its_way():
    random, box, stopped = np.random.default_rng(0), (0.0, 0.0, 0.0, 0.6, 1.8, 0.6), 0
    shares = np.linspace(0, 1, 300)
    weights = np.array([(u, v, 1 - u - v) for u in shares for v in shares if u + v <= 1])
    for _ in range(100):
        triangle = random.uniform((1, -1, -1), (3, 3, 2), (3, 3))
        normal = np.cross(triangle[1] - triangle[0], triangle[2] - triangle[0])
        is_slope = normal[1] > 0.1 * np.linalg.norm(normal)
        foot = min(0.3 * np.abs(normal[::2]).sum() / normal[1], 0.7) if is_slope else 0
        x, y, z = (weights @ triangle).T
        in_the_way = (y > foot) & (y < 1.8) & (z > 0) & (z < 0.6)
        by_the_spine = (y > 0) & (y < 1.8) & (abs(z - 0.3) < 0.005)
        gaps = np.concatenate((x[in_the_way] - 0.6, x[by_the_spine] - 0.3, [5.0]))
        free = swept_past(triangle[None], box, 0, 5.0)
        assert free == pytest.approx(gaps.min() if normal[0] < 0 else 5.0, abs=0.04)
        stopped += free < 5
    assert stopped > 20


def test_a_player_stands_on_the_very_edge_of_a_box_and_is_stopped_by_its_side(smooth):
    smooth("sculpt add 0 64 0 3.3 box")  # to 3.8 east, and 67.8 up
    assert smooth("tp 4.05 70 4.05", "tick 30")["position"] == pytest.approx(
        [4.05, 67.8, 4.05], abs=0.01
    )
    assert smooth("tp 4.15 70 0", "tick 30")["position"][1] == pytest.approx(64, abs=0.01)
    assert smooth("tp 8 64 3.9 90 0", "hold forward 40")["position"][0] == pytest.approx(
        4.1, abs=0.01
    )


def test_a_player_cannot_hang_on_a_ledge_by_the_knees(smooth):
    smooth("sculpt add 0 61 0 4 box", "tp 6 64 0.5 90 0")  # 1.5 high: too high to jump onto
    heights = [smooth("hold forward,jump 1")["position"][1] for _ in range(40)]
    assert max(heights) > 65.2 and smooth("hold forward 20")["position"][1] < 64.1


def test_a_thin_floor_is_stood_on_and_bumped_into_where_it_is_drawn(smooth):
    smooth("sculpt add 0 90 0 4.45 box", "sculpt remove 0 89 0 5.2 box")  # from 94.7 to 94.95
    assert smooth("tp 0.5 120 0.5", "tick 80")["position"][1] == pytest.approx(94.95, abs=0.01)
    below = standing_box((0.5, 90.0, 0.5), 0.6, 1.8)
    assert shifted(below, 0, sweep(smooth.grid, below, 1, 8.0), 0)[4] == pytest.approx(
        94.7, abs=0.01
    )


@pytest.mark.slow
def test_debris_never_enters_the_ground(smooth):
    sculpt_at_random(smooth, 1, heights=(60, 70))
    smooth("tp 30 64 30", "explode 0 64 0 6", "explode 5 66 3 6")

    def in_the_ground():
        debris = smooth.entities("debris")
        feet = debris.position - (debris.size[:, None] / 2 - 0.005) * (0, 1, 0)
        return {
            id
            for id, at in zip(debris.id, feet.tolist(), strict=True)
            if is_in_ground(smooth.grid, tuple(at))
        }

    born_there = in_the_ground()
    assert smooth.entities("debris").total > len(born_there) + 10
    for _ in range(20):
        smooth("tick 3")
        assert in_the_ground() <= born_there
