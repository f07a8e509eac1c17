"""Another player is moved here as the network moves one: by setting their fields."""

import itertools
import subprocess
import sys

import numpy as np
import pytest

from voxelsea.game.client.view.poses import bone_matrices, hip_positions
from voxelsea.game.items.stacks import Stack
from voxelsea.render.models.player import RIGHT_HAND, SKELETON
from voxelsea.world.base.paths import ROOT

WALK = 0.216
POINTS = {
    "crown": ("head", (0, 20, 0)),
    "nose": ("head", (0, 16, 4)),
    "nape": ("head", (0, 16, -4)),
    "hand": ("right_arm", RIGHT_HAND),
    "right foot": ("right_leg", (-2, -12, 0)),
    "left foot": ("left_leg", (2, -12, 0)),
}


class Watcher:
    """A client that watches Ann."""

    def __init__(self, game):
        self.game = game
        self.bodies = game.session.bodies
        self.ann = game.session.simulation.join("Ann")
        game("tp 0.5 64 0.5", "tp Ann 3.5 64 0.5 0 0", "tick 1")
        self.ann.inventory.hand.stack = Stack()
        self.move(ticks=30)

    def move(self, east=0, up=0, south=0, ticks=1):
        for _ in range(ticks):
            self.ann.position = tuple(np.add(self.ann.position, (east, up, south)).tolist())
            self.bodies.tick()
        return self.motion()

    def motion(self, blend=1):
        return self.bodies.between_ticks(blend)[-1]

    def point(self, name):
        """Where a part of her is drawn, from her feet."""
        bone, point = POINTS[name]
        motions = self.bodies.between_ticks(1)
        matrix = bone_matrices(motions, np.zeros(len(motions)))[-1, SKELETON.index[bone]]
        return (matrix @ (*point, 1))[:3] + hip_positions(motions)[-1] - motions["position"][-1]

    def sounds(self):
        return self.game.session.effects.sounds.take()


@pytest.fixture
def watcher(flat):
    return Watcher(flat)


def test_a_session_imports_no_opengl():
    code = "import sys, voxelsea.game.client.view.poses; sys.exit('pyglet.gl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize("bursts", [(1,), (0, 2), (0, 0, 3), (1, 0, 2, 1, 1, 0, 0, 3, 2, 0, 1)])
def test_uneven_reports_give_even_motion_a_little_late(watcher, bursts):
    places = []
    for burst in itertools.islice(itertools.cycle(bursts), 66):
        places.append(watcher.move(south=burst * WALK)["position"][2])
    assert np.diff(places[8:]) == pytest.approx(WALK, rel=0.35 if len(bursts) > 3 else 1e-6)
    assert 1.5 < (watcher.ann.position[2] - places[-1]) / WALK < 4
    assert tuple(watcher.move(ticks=5)["position"]) == watcher.ann.position


def test_a_teleport_snaps_but_fast_flight_does_not(watcher):
    watcher.move(east=9)
    assert tuple(watcher.motion(0)["position"]) == watcher.ann.position
    assert watcher.motion()["pace"] == 0
    watcher.move(east=4, ticks=8)
    watcher.move(ticks=2)
    assert watcher.move(east=12)["velocity"][0] > 2


def test_the_head_turns_the_short_way_and_the_body_follows_it(watcher):
    watcher.ann.yaw = 30
    motion = watcher.move(ticks=8)
    assert (motion["yaw"], motion["body_yaw"]) == pytest.approx((30, 0))
    watcher.ann.yaw = 170
    assert watcher.move(ticks=8)["body_yaw"] == pytest.approx(120)
    watcher.ann.yaw = -170
    assert all(170 <= watcher.move()["yaw"] <= 190 for _ in range(8))


@pytest.mark.parametrize(("east", "south", "body_yaw"), [(0, -1, 0), (1, 0, -50), (-1, 1, 45)])
def test_the_body_turns_toward_where_it_walks_unless_that_is_backward(
    watcher, east, south, body_yaw
):
    motion = watcher.move(east * WALK, 0, south * WALK, ticks=30)
    assert motion["body_yaw"] == pytest.approx(body_yaw, abs=1)


@pytest.mark.parametrize("crouching", [False, True])
def test_the_face_points_where_the_player_looks(watcher, crouching):
    watcher.ann.face(35, -20)
    watcher.ann.crouching = crouching
    watcher.move(ticks=20)
    facing = watcher.point("nose") - watcher.point("nape")
    assert facing / np.linalg.norm(facing) @ watcher.ann.look > 0.93


def test_legs_swing_in_turn_while_walking_and_rest_afterward(watcher):
    strides = []
    for _ in range(30):
        watcher.move(south=WALK)
        strides.append(watcher.point("right foot")[2] - watcher.point("left foot")[2])
    assert min(strides) < -0.7 < 0.7 < max(strides)
    watcher.move(ticks=30)
    assert watcher.point("right foot")[1:] == pytest.approx((0, 0), abs=0.01)


def test_a_sneaker_is_about_as_tall_as_their_box(watcher):
    assert watcher.point("crown")[1] == pytest.approx(1.8, abs=0.1)
    watcher.ann.crouching = True
    watcher.move(ticks=20)
    assert watcher.point("crown")[1] == pytest.approx(1.5, abs=0.1)
    assert watcher.point("left foot")[1] == pytest.approx(0, abs=0.03)


def test_any_change_of_the_counter_swings_the_arm_once(watcher):
    rest = watcher.point("hand")
    for swings in (3, 0):
        watcher.ann.swings = swings
        watcher.move(ticks=2)
        assert watcher.point("hand")[2] > rest[2] + 0.4
        watcher.move(ticks=4)
        assert watcher.point("hand") == pytest.approx(rest, abs=0.001)


def test_a_held_item_raises_the_hand(watcher):
    empty = watcher.point("hand")
    watcher.ann.inventory.hand.stack = Stack("stone", 1)
    watcher.move(ticks=10)
    assert watcher.point("hand")[2] > empty[2] + 0.1


def test_a_swimmer_treads_upright_dives_flat_and_stands_on_the_bottom(watcher):
    watcher.game("fill 0 50 -4 8 63 12 water")
    watcher.move(up=-1, ticks=6)
    assert watcher.move(ticks=20)["tread"] > 0.99
    assert watcher.point("crown")[1] - watcher.point("left foot")[1] > 1.6
    watcher.ann.sprinting = True
    watcher.move(south=0.2, ticks=20)
    _, up, ahead = watcher.point("nose") - watcher.point("left foot")
    assert ahead > 1.5
    assert abs(up) < 0.7
    watcher.ann.sprinting = False
    watcher.move(up=-1, ticks=8)
    assert watcher.move(ticks=20)["tread"] < 0.01


def test_a_flyer_leans_into_the_flight_and_takes_no_steps(watcher):
    watcher.ann.flying = True
    watcher.move(south=0.5, ticks=20)
    assert watcher.point("crown")[2] - watcher.point("left foot")[2] > 0.5
    assert watcher.sounds() == []


def test_steps_strokes_and_landings_sound_where_they_are(watcher):
    watcher.move(south=WALK, ticks=30)
    steps = watcher.sounds()
    assert 3 <= len(steps) <= 5
    assert {(step.sound, step.position[0], step.loudness) for step in steps} == {
        ("step_soil", 3.5, 1)
    }
    watcher.move(ticks=8)
    watcher.move(up=0.5, ticks=6)
    watcher.sounds()
    watcher.move(up=-0.5, ticks=6)
    watcher.move(ticks=10)
    assert [sound.loudness > 1 for sound in watcher.sounds()] == [True]
    watcher.game("fill 0 60 -4 8 63 12 water")
    watcher.move(up=-1)
    watcher.move(south=-0.1, ticks=40)
    assert {sound.sound for sound in watcher.sounds()} == {"stroke"}


def test_players_come_and_go_and_may_be_where_nothing_is_loaded(watcher):
    simulation = watcher.game.session.simulation
    simulation.join("Bob").position = 5e6, 400.0, -5e6
    watcher.move(south=WALK, ticks=10)
    assert [player.name for player in watcher.bodies.players] == ["Ann", "Bob"]
    simulation.leave("Ann")
    watcher.bodies.tick()
    assert watcher.bodies.between_ticks(0.5)["position"].tolist() == [[5e6, 400, -5e6]]
    simulation.leave("Bob")
    watcher.bodies.tick()
    assert len(watcher.bodies.between_ticks(0.5)) == 0


def test_ones_own_body_keeps_up_with_the_camera(flat):
    bodies = flat.session.bodies
    flat("hold forward 5")
    assert bodies.players == []
    bodies.show_own(True)
    flat("hold forward 10")
    flat.session.turn(25, 10)
    (own,) = bodies.between_ticks(0)
    assert own["position"][::2] == pytest.approx(flat.session.previous_eye[::2])
    assert (own["yaw"], own["pitch"]) == pytest.approx((flat.player.yaw, flat.player.pitch))
    assert own["pace"] > 0.9
