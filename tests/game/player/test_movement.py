import threading

import pytest

from voxelsea.game.core.clock import TickTimer
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.ticking.load_area import LoadArea

FORWARD = Actions(frozenset({"forward"}))


def path(game, actions, ticks):
    return [game(f"hold {actions} 1" if actions else "tick 1")["position"] for _ in range(ticks)]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("setup", "actions", "speed"),
    [
        ("status", "forward", 4.317),
        ("status", "forward,sprint", 5.612),
        ("status", "forward,sneak", 1.295),
        ("tp 9999000.5 64 9999000.5", "forward", 4.317),
        ("fly on", "forward", 10.9),
        ("fly on", "forward,sprint", 21.6),
    ],
)
def test_blocks_in_a_second(flat, setup, actions, speed):
    before = flat(setup, f"hold {actions} 120")["position"]
    assert flat(f"hold {actions} 20")["position"][2] - before[2] == pytest.approx(speed, abs=6e-4)


@pytest.mark.parametrize(
    ("yaw", "action", "way"),
    [(0, "forward", (0, 1)), (90, "forward", (-1, 0)), (0, "right", (-1, 0)), (0, "back", (0, -1))],
)
def test_directions(flat, yaw, action, way):
    x, _, z = flat(f"tp 0 64 0 {yaw} 0", f"hold {action} 7")["position"]
    assert (round(x), round(z)) == way


def test_a_jump_peaks_at_one_and_a_quarter_and_lands(flat):
    heights = [y for _, y, _ in path(flat, "jump", 1) + path(flat, "", 14)]
    assert max(heights) - 64 == pytest.approx(1.252, abs=5e-4)
    assert heights[-1] == 64
    assert flat("status")["on_ground"]


@pytest.mark.parametrize("rate", [10, 60, 240])
def test_every_frame_rate_gives_the_same_walk_and_jump(flat, rate):
    before, accumulator, heights = flat("hold forward 40")["position"], TickTimer(), []
    accumulator.ticks_due(0.025)  # so that no frame ends exactly on a tick
    for actions in (FORWARD, Actions(frozenset({"jump"}))):
        walked = flat.player.position[2] - before[2]
        for _ in range(rate):
            for _ in range(accumulator.ticks_due(1 / rate)):
                flat.session.tick(actions)
                heights.append(flat.player.position[1] - 64)
    assert (walked, max(heights)) == pytest.approx((4.317, 1.252), abs=6e-4)


def test_a_stall_is_not_caught_up():
    assert TickTimer().ticks_due(60) == 10


@pytest.mark.parametrize(
    ("obstacle", "height"), [("oak_slab", 64.5), ("oak_stairs[facing=south]", 65), ("stone", 64)]
)
def test_half_a_block_is_stepped_and_a_whole_one_is_not(flat, obstacle, height):
    flat(f"setblock 0 64 2 {obstacle}")
    assert max(y for _, y, _ in path(flat, "forward", 20)) == height


@pytest.mark.sampled
@pytest.mark.parametrize("yaw", range(0, 360, 40))
def test_sneaking_never_falls_off(flat, yaw):
    flat("fill 0 70 0 2 70 2 stone", "fill 3 70 0 3 72 5 stone", f"tp 1.5 71 1.5 {yaw} 0")
    assert flat("hold forward,sneak 150")["position"][1] == 71


def test_sneaking_slides_along_a_ledge(flat):
    flat("fill 0 70 0 0 70 20 stone", "tp 0.5 71 0.5 45 0")
    x, _, z = flat("hold forward,sneak 100")["position"]
    assert -0.3 < x < -0.25
    assert z > 4


def test_one_stays_crouched_under_a_low_ceiling(flat):
    flat("fill 0 65 2 0 65 9 oak_slab[type=top]", "hold forward,sneak 60", "tick 2")
    assert flat.player.eye[1] == pytest.approx(65.27)
    assert flat.player.position[2] > 3


def test_a_fall_at_full_speed_lands_on_one_block(flat):
    flat("fill 0 1 0 0 63 0 air", "setblock 0 20 0 glass", "tp 0.5 512 0.5")
    assert flat("tick 300")["position"] == [0.5, 21, 0.5]


def test_the_player_waits_while_generation_is_stalled(flat, monkeypatch):
    world, gate = flat.world, threading.Event()
    generate = world.generate
    monkeypatch.setattr(world, "generate", lambda key: gate.wait() and generate(key))
    flat("tp 5000.5 90 0.5")
    world.streamer.follow([LoadArea((312, 0), 32)])
    for _ in range(100):
        flat.session.tick(FORWARD)
    waited_at = flat.player.position
    gate.set()
    assert waited_at == (5000.5, 90, 0.5)
    assert flat("tick 60")["position"] == [5000.5, 64, 0.5]


def test_a_column_that_failed_to_load_is_a_wall_and_no_trap(flat, monkeypatch):
    world, generate = flat.world, flat.world.generate
    monkeypatch.setattr(world, "generate", lambda key: generate(key) if key[1] < 1 else 1 / 0)
    world.streamer.follow([LoadArea((0, 0), 32)])
    while world.pool.unfinished:
        world.pool.wait()
    for _ in range(100):
        flat.session.tick(FORWARD)
    assert flat.player.position[2] == pytest.approx(15.7)


def test_forward_and_jump_climb_out_of_a_deep_pool(flat):
    flat("fill -2 54 -2 2 63 2 water", "tp 0.5 54 0.5")
    assert flat("status")["underwater"]
    _, y, z = flat("hold forward,jump 140", "tick 20")["position"]
    assert (y, z > 3) == (64, True)


def test_one_sinks_slowly_and_sprints_toward_where_one_looks(flat):
    flat("fill -2 30 -2 2 63 20 water", "tp 0.5 58 0.5 0 45")
    before = flat("tick 40")["position"][1]
    assert before - flat("tick 20")["position"][1] == pytest.approx(0.5, abs=0.01)
    _, y, z = flat("tp 0.5 58 0.5", "hold forward,sprint 40")["position"]
    assert 58 - y == pytest.approx(z - 0.5, abs=0.01)
    assert z > 4


def test_one_slides_on_ice(flat):
    flat("fill -1 63 -1 1 63 40 ice")
    before = flat("hold forward 40")["position"][2]
    assert flat("tick 60")["position"][2] - before > 1.5


def test_landing_ends_flight(flat):
    assert flat("fly on", "hold jump 10", "tick 40")["position"][1] > 67
    assert not flat("hold sneak 30")["flying"]


def test_one_cannot_leave_the_world(flat):
    assert flat("tp 0 64 9999999", "hold forward 40")["position"][2] == 10_000_001
    assert flat("fill 0 0 0 0 63 0 air", "tp 0.5 9 0.5", "tick 40")["position"][1] == 0
