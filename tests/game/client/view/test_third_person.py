import itertools
import math

import pytest

from voxelsea.game.client.headless import offscreen_view
from voxelsea.world.physics.sampling import is_blocked

SIZE = (160, 90)


def behind(game):
    view = offscreen_view(game.session)
    view.cycle_perspective()
    return view


def test_the_camera_goes_behind_and_in_front_and_back_to_the_eye(flat):
    flat("tp 0.5 64 0.5 0 0", "tick 1")
    view = offscreen_view(flat.session)
    for south, yaw in ((-3.5, 0), (4.5, 180), (0.5, 0)):
        view.cycle_perspective()
        camera = view.camera(SIZE)
        assert (*camera.eye, camera.yaw) == pytest.approx((0.5, 65.62, south, yaw))
        assert view.eye() == pytest.approx(flat.player.eye)


def test_a_picture_of_a_place_that_had_not_loaded_is_from_behind_too(flat):
    flat("tp 900.5 64 0.5 0 0")
    view = behind(flat)
    assert view.photograph(SIZE) == view.photograph(SIZE)


@pytest.mark.parametrize(("block", "distance"), [("glass", 1.34), ("water", 4), ("poppy", 4)])
def test_only_what_is_solid_stops_it(flat, block, distance):
    flat("tp 0.5 64 0.5 0 0", "setblock 0 64 -2 dirt", f"setblock 0 65 -2 {block}")
    assert math.dist(behind(flat).camera(SIZE).eye, flat.player.eye) == pytest.approx(distance)


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_the_near_plane_never_enters_the_ground_or_a_block(open_game, style):
    game = open_game(preset="flat", style=style)
    game("fill 2 64 -3 2 66 0 bricks", "fill -2 64 1 -2 66 1 oak_fence", "setblock 0 66 0 bricks")
    game("tp 0.5 64.05 0.5")
    view = behind(game)
    distances = []
    for yaw, pitch in itertools.product(range(0, 360, 15), range(-90, 91, 15)):
        game.player.face(yaw, pitch)
        x, y, z = eye = view.camera(SIZE).eye
        box = (x - 0.1, y - 0.1, z - 0.1, x + 0.1, y + 0.1, z + 0.1)
        assert not is_blocked(game.grid, box), (yaw, pitch)
        distances.append(math.dist(eye, game.player.eye))
    assert min(distances) < 1
    assert max(distances) == pytest.approx(4)
