"""The list of who is here, and their markers on the map."""

import itertools
from unittest import mock

import numpy as np
import pytest

from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.protocol.roles import Role


@pytest.fixture
def draw(flat):
    """Draws on a canvas. Returns the picture, and the box of each text."""
    view = offscreen_view(flat.session)
    from pyglet import gl

    from voxelsea.render.gl.objects import Framebuffer, read_pixels
    from voxelsea.render.ui.canvas import Canvas
    from voxelsea.render.ui.font import LINE_HEIGHT, text_width

    def draw(paint, size=(400, 240)):
        canvas = Canvas()
        with Framebuffer(size), mock.patch.object(canvas, "text", wraps=canvas.text) as text:
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            canvas.begin(size, 1)
            paint(canvas)
            canvas.finish()
            picture = np.array(read_pixels(size)).astype(int)
        texts = [call.args[:3] for call in text.call_args_list]
        return picture, [(t, x, y, x + text_width(t), y + LINE_HEIGHT) for t, x, y in texts]

    draw.view = view
    return draw


def places_of_face(picture, skin):
    from voxelsea.render.ui.portraits import _front_of_head

    eyes = _front_of_head(skin)[7:10, 5:11, :3]
    windows = np.lib.stride_tricks.sliding_window_view(picture, eyes.shape)[:, :, 0]
    rows, columns = np.nonzero((windows == eyes).all(axis=(2, 3, 4)))
    return list(zip((columns + 3).tolist(), (rows + 1).tolist(), strict=True))


def test_the_list_has_each_face_name_and_role_with_the_highest_first(flat, draw):
    from voxelsea.game.client.hud.player_list import draw_player_list

    flat("set skin robot")
    flat.player.nickname = "Zoë"
    flat.session.simulation.join("Ann", Role.VISITOR).skin = "miner"
    flat.session.simulation.join("Bob", Role.BUILDER).skin = "sailor"
    picture, texts = draw(lambda canvas: draw_player_list(canvas, flat.session))
    assert [text for text, *_ in texts] == [
        *("3 players here", "Zoë", "owner", "Bob", "builder", "Ann", "visitor")
    ]
    faces = [places_of_face(picture, skin) for skin in ("robot", "sailor", "miner")]
    assert [y for ((_, y),) in faces] == [26, 38, 50]


@pytest.mark.parametrize("size", [(400, 240), (640, 360)])
def test_64_players_fit_with_nothing_overlapping(flat, draw, size):
    from voxelsea.game.client.hud.player_list import draw_player_list

    for number in range(63):
        flat.session.simulation.join(f"G{number}", Role.BUILDER).nickname = f"{number} " + "W" * 30
    _, texts = draw(lambda canvas: draw_player_list(canvas, flat.session), size)
    assert {text.split()[0] for text, *_ in texts} >= set(map(str, range(63)))
    boxes = np.array([box for _, *box in texts])
    assert (boxes >= 0).all() and (boxes[:, 2:] <= size).all()
    for a, b in itertools.combinations(boxes, 2):
        assert (a[:2] >= b[2:]).any() or (b[:2] >= a[2:]).any()


def test_the_map_marks_others_with_a_heading_and_at_its_edge_if_they_are_beyond_it(flat, draw):
    from voxelsea.game.client.maps.world_map import WorldMap

    flat("tp 0.5 64 0.5")
    ann, bob = map(flat.session.simulation.join, ("Ann", "Bob"))
    ann.skin, ann.position = "miner", (-59.5, 64.0, 40.5)
    bob.skin, bob.position = "robot", (5000.5, 64.0, 0.5)
    world_map = WorldMap(flat.session, draw.view.renderer.horizon.edited_columns, 32)
    for yaw, (x, y) in ((0, (140, 169)), (90, (131, 160))):
        ann.yaw = yaw
        picture, texts = draw(lambda canvas: world_map.draw(canvas, (0, 0, 400, 240)))
        assert picture[y, x].min() == 255
        assert picture[320 - y, 280 - x].min() < 255
    assert places_of_face(picture, "miner") == [(140, 160)]
    assert places_of_face(picture, "robot") == [(386, 120)]
    assert {"Ann", "Bob, 5,000 away"} <= {text for text, _, _, right, _ in texts if right <= 400}
