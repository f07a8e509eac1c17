"""The octree's surface, as the GPU is given it, against the full one."""

import itertools

import numpy as np
import pytest

from tests.geometry import distances_to, points_on, unmatched_edges
from tests.render.terrain.support import (
    column_mesh,
    drawn_records,
    drawn_triangles,
    places_of,
    sculpt_at_random,
)
from voxelsea.game.client.headless import offscreen_view
from voxelsea.render.terrain.smooth.prisms import prism_of, project, strays

PLAIN = [3, 4]


@pytest.fixture
def smooth(open_game):
    game = open_game(preset="flat", style="smooth", quality="fast")
    game("time set noon", "fly on")
    return game


def furthest_apart(first, second):
    pairs = (first, second), (second, first)
    return max(distances_to(one, points_on(other)).max() for one, other in pairs)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "error"), [(0, 0.08), (1, 0.08), (2, 0.03), (3, 0.25)])
def test_a_random_sculpt_is_closed_and_within_the_error_of_the_full_surface(smooth, seed, error):
    smooth(f"set mesh_error {error}")
    sculpt_at_random(smooth, seed, heights=(106, 118))  # across a corner of eight sections
    full, near = drawn_triangles(smooth, "dual_contouring"), drawn_triangles(smooth)
    assert not unmatched_edges(near) and len(near) < 0.85 * len(full)
    assert furthest_apart(full, near) <= error

    growths = np.roll([1, 2, 4, 2, 4, 1, 4, 1, 2], seed).tolist()
    mixed = drawn_triangles(smooth, growths=growths)
    assert not unmatched_edges(mixed) and len(mixed) < len(near)
    assert furthest_apart(full, mixed) <= 4 * error


def test_lamps_and_water_leave_no_crack_between_sections(smooth):
    sculpt_at_random(smooth, 4, heights=(106, 118))
    smooth("fill -14 96 -14 14 112 14 water replace air")
    for x, y, z in np.random.default_rng(4).integers((-12, 100, -12), (12, 124, 12), (12, 3)):
        smooth(f"setblock {x} {y} {z} glowstone")
    assert not unmatched_edges(drawn_triangles(smooth, growths=[1, 8, 2, 4, 1, 8, 2, 1, 4]))


@pytest.mark.parametrize(("growth", "within"), [(1, 0.03), (8, 0.2)])
def test_a_box_keeps_its_edges_with_fewer_triangles(smooth, growth, within):
    smooth("sculpt add 2 111 3 9.3 box")
    triangles = drawn_triangles(smooth, growths=[growth] * 9)
    middle = np.array((2.5, 111.5, 3.5))
    on_edges = [
        np.roll((*corner, along), axis)
        for corner in itertools.product((-9.3, 9.3), repeat=2)
        for along, axis in itertools.product(np.linspace(-9.3, 9.3, 30), range(3))
    ]
    assert distances_to(triangles, middle + on_edges).max() < within
    assert np.abs(np.abs(points_on(triangles) - middle).max(axis=1) - 9.3).max() < within
    assert len(triangles) < 0.5 * len(drawn_triangles(smooth, "dual_contouring"))


@pytest.mark.slow
@pytest.mark.parametrize("height", [64, 70])  # in a seam between two sections, and inside one
def test_a_flat_section_is_a_handful_of_triangles(smooth, height):
    smooth(f"sculpt add 8 {height - 25} 8 24.5 box grass_block")
    assert len(drawn_records(column_mesh(smooth, (0, 0)), PLAIN)) == 8
    assert len(drawn_records(column_mesh(smooth, (0, 0), "dual_contouring"), PLAIN)) == 512


@pytest.mark.parametrize("growth", [1, 8])
def test_a_patch_of_soil_is_kept_where_it_is(smooth, growth):
    blocks = smooth.grid.blocks

    def sandy(extractor):
        records = drawn_records(column_mesh(smooth, (0, 0), extractor, growth), PLAIN)
        soils = records[..., 3] >> 7 * (records[..., 3] >> 21 & 3) & 127
        sand = blocks.smoothed[blocks.defaults["sand"]] - blocks.first_smooth
        return places_of(records, (0, 0)), soils == sand

    smooth("sculpt paint 5 63 9 1.6 sphere sand")
    places, is_sand = sandy("dual_contouring")
    patch = np.unique(places[is_sand], axis=0)
    triangles, is_sand = sandy("adaptive")
    assert len(patch) > 5 and distances_to(triangles[is_sand.any(axis=1)], patch).max() < 1e-6
    assert (
        distances_to(places[sandy("dual_contouring")[1].any(axis=1)], triangles[is_sand]).max()
        < 1e-6
    )


def test_a_torch_lights_adaptive_ground_as_it_does_the_full_mesh(smooth):
    smooth("time set midnight", "setblock 6 64 9 torch", "tp 6 74 9 0 90")
    adaptive = smooth.picture()
    smooth("set extractor dual_contouring")
    full = smooth.picture()
    assert np.ptp(full[..., 0]) > 60 and np.abs(adaptive - full).mean() < 2


@pytest.mark.slow
def test_further_columns_have_fewer_triangles_and_the_slider_remeshes(open_game):
    game = open_game(preset="mountains", style="smooth", view_distance=96, quality="fast")
    game("fly on", "tp ~ 255 ~ 0 90", "set field_of_view 100")
    view = offscreen_view(game.session)

    def triangles(*commands):
        game(*commands)
        view.photograph((64, 64))
        return view.renderer.ground_triangles_drawn

    full = triangles("set extractor dual_contouring")
    usual = triangles("set extractor adaptive")
    assert triangles("set mesh_error 0.3") < usual < 0.6 * full
    assert usual < triangles("set mesh_error 0.08", "set quality fancy") < full  # it grows later
    assert triangles("set quality fast", "set mesh_error 0") == pytest.approx(full, rel=0.01)


def test_the_wireframe_shows_the_triangles(smooth):
    def lines(extractor):
        smooth(f"set extractor {extractor}", "set wireframe off")
        plain = smooth.picture()
        smooth("set wireframe on")
        return (np.abs(smooth.picture() - plain).max(axis=2) > 30).mean()

    smooth("tp 8 76 8 0 90")
    assert 0.005 < lines("adaptive") < 0.3 * lines("dual_contouring")


def test_an_edge_strays_if_any_point_of_it_over_the_triangle_does():
    random = np.random.default_rng(0)
    outcomes = []
    for _ in range(300):
        corners = random.uniform(-1, 1, (3, 3)) * (2, 0.3, 2)
        start, end = random.uniform(-1, 1, (2, 3)) * (2, 0.6, 2)
        points = np.linspace(start, end, 4000)
        basis = np.column_stack((*(corners[1:] - corners[0]), (0, 1, 0)))
        second, third, heights = np.linalg.solve(basis, (points - corners[0]).T)
        over = (second >= 0) & (third >= 0) & (second + third <= 1)
        prism = prism_of(tuple(map(tuple, corners)), (0.0, 1.0, 0.0))
        outcomes.append(strays(project(prism, start), project(prism, end), 0.3))
        assert outcomes[-1] == (np.abs(heights[over]) > 0.3).any()
    assert 30 < sum(outcomes) < 270


@pytest.mark.slow
def test_a_torch_in_the_hand_lights_the_middle_of_a_large_triangle(smooth):
    smooth("time set midnight", "give torch", "tp 4 64 2.5 0 90")
    adaptive = smooth.picture()
    smooth("set extractor dual_contouring")
    full = smooth.picture()
    smooth("set held_light off")
    assert np.abs(adaptive - full).mean() < 2 and (full - smooth.picture()).mean() > 15
