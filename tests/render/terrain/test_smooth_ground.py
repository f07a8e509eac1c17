import itertools

import numpy as np
import pytest

from tests.geometry import unmatched_edges, volume
from tests.render.terrain.support import drawn_triangles
from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.protocol.actions import Actions
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.render.terrain.smooth.extracting import EXTRACTORS
from voxelsea.world.grid.hermite import NO_HERMITE


@pytest.fixture
def smooth(open_game):
    game = open_game(preset="flat", style="smooth", quality="fast")
    game("time set noon", "fly on")
    return game


@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_a_sculpted_ball_is_closed_and_of_the_right_size(smooth, extractor):
    smooth("sculpt add 0 111 0 7.3", "sculpt add 1 112 0 3 sphere sand")
    triangles = drawn_triangles(smooth, extractor)
    assert not unmatched_edges(triangles)
    assert volume(triangles) == pytest.approx(4 / 3 * np.pi * 7.3**3, rel=0.02)


def test_dual_contouring_keeps_the_corners_of_a_box_even_after_a_reload(open_game):
    def worst_corner(game, extractor="adaptive"):
        vertices = drawn_triangles(game, extractor).reshape(-1, 3)
        corners = np.add((0.5, 111.5, -0.5), list(itertools.product((-3.3, 3.3), repeat=3)))
        return max(np.linalg.norm(vertices - corner, axis=1).min() for corner in corners)

    with open_game(preset="flat", style="smooth") as game:
        game("sculpt add 0 111 -1 3.3 box", "save")
        assert worst_corner(game) < 0.1
    game = open_game()
    assert worst_corner(game) < 0.1 < 0.3 < worst_corner(game, "marching_cubes")
    assert worst_corner(game, "dual_contouring") < 0.1
    for key in list(game.grid.hermite):
        game.grid.set_hermite(key, NO_HERMITE)
    assert worst_corner(game) > 0.2


def test_a_stroke_shows_in_the_next_frame(smooth):
    smooth("tp 0.5 68 0.5 30 50", "set view_distance 48")
    view = offscreen_view(smooth.session)
    view.complete(camera := view.camera((64, 36)))
    for action in ("attack", "use"):
        before = view.renderer.meshes.store.offsets.copy()
        smooth.session.tick(Actions(pressed=frozenset({action})))
        view.update(camera)
        assert not view.renderer.meshes.pending
        assert (view.renderer.meshes.store.offsets != before).any()


@pytest.mark.slow
@pytest.mark.parametrize("extractor", ["marching_cubes", "adaptive"])
def test_no_sky_shows_through_the_ground_at_any_scale(open_game, monkeypatch, extractor):
    game = open_game(preset="mountains", style="smooth", view_distance=128, extractor=extractor)
    game("time set noon", "fly on", "tp ~ 255 ~ 0 90", "set field_of_view 40")
    ensure_offscreen_context()
    monkeypatch.setattr("voxelsea.render.passes.sky.SkyPass.draw_opaque", lambda *_: None)
    view = offscreen_view(game.session)
    pictures = []
    for scale in (1, 2, 4):
        game(f"set voxel_scale {scale}")
        view.renderer._draw_opaque, draw = _on_magenta(view.renderer._draw_opaque)
        pictures.append(np.array(view.photograph((480, 270))))
        view.renderer._draw_opaque = draw
        assert not (pictures[-1] == (255, 0, 255)).all(axis=2).any()
    assert (pictures[0] != pictures[1]).any() and (pictures[1] != pictures[2]).any()
    game("tp ~ ~ ~ 0 -90")
    view.renderer._draw_opaque = _on_magenta(view.renderer._draw_opaque)[0]
    assert (np.array(view.photograph((48, 27))) == (255, 0, 255)).all()


def _on_magenta(draw):
    from pyglet import gl

    def cleared(*args):
        gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(1, 0, 1, 1))
        draw(*args)

    return cleared, draw


def test_soils_and_slopes_choose_the_texture(smooth):
    smooth("sculpt add 0 64 8 4 box grass_block", "sculpt add 20 64 8 4 box sand")
    top, wall, sand = (
        middle((smooth(f"tp {place}"), smooth.picture())[1])
        for place in ("0 72 8 0 90", "0 65 0 0 0", "20 72 8 0 90")
    )
    assert top[1] > 1.3 * top[0] and wall[0] > wall[1] and sand[0] > sand[1] > 1.15 * sand[2]


def test_water_reaches_into_its_shore(smooth):
    """From above, all of the bowl that lies below the water's level is blue."""
    smooth("sculpt remove 0 67 0 8", "fill -9 55 -9 9 62 9 water replace air", "tp 0.5 80 0.5 0 90")
    picture = smooth.picture(400, 400)
    rows, columns = np.indices((400, 400)) - 199.5
    pixels_a_block = 200 / np.tan(np.radians(35)) / (81.62 - 62.89)
    radii, shore = np.hypot(rows, columns) / pixels_a_block, np.sqrt(8**2 - (67.5 - 62.89) ** 2)
    smooth("fill -9 55 -9 9 62 9 air replace water")
    changed = np.abs(picture - smooth.picture(400, 400)).sum(axis=2) > 6
    assert changed[radii < shore - 0.15].mean() > 0.995
    assert changed[(radii > shore + 0.3) & (radii < 9)].mean() < 0.02


def test_a_plant_stands_on_the_surface(smooth):
    def top_of_the_poppy():
        picture = smooth.picture()
        return np.flatnonzero((picture[..., 0] > 2 * picture[..., 1]).any(axis=1)).min()

    smooth("setblock 0 64 3 poppy", "tp 0.5 63.5 0.5 0 0")
    low = top_of_the_poppy()
    smooth("sculpt add 0 61 3 3.25 box grass_block")  # the ground rises by three quarters
    pixels_a_block = 90 / np.tan(np.radians(35)) / 3
    assert (low - top_of_the_poppy()) / pixels_a_block == pytest.approx(0.75, abs=0.15)


def test_triplanar_blends_only_where_the_ground_slants(smooth):
    smooth("sculpt add 0 64 6 3 sphere bricks", "tp 0.5 66 0.5 0 20")
    plain = smooth.picture()
    smooth("set triplanar on")
    change = np.abs(smooth.picture() - plain).max(axis=2)
    assert (change[50:110, 130:190] > 8).mean() > 0.1 and change[120:, :50].max() <= 2
