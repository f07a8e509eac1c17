import numpy as np
import pytest

from voxelsea.game.protocol.actions import Actions
from voxelsea.world.physics.sampling import is_blocked
from voxelsea.world.smooth.probing import cast_at_ground, is_in_ground


@pytest.fixture
def smooth(open_game):
    return open_game(preset="flat", style="smooth", simulation_distance=16)


def depth(game, point):
    """How far a point is below the surface, or minus how far it is above it."""
    point = tuple(map(float, point))
    sign = 1.0 if is_in_ground(game.grid, point) else -1.0
    return sign * cast_at_ground(game.grid, point, (0.0, sign, 0.0), 8.0)[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_walking_and_dropping_over_sculpted_ground_never_falls_through(smooth, seed):
    random = np.random.default_rng(seed)
    for _ in range(40):
        (x, z), y = random.integers(-12, 12, 2), random.integers(60, 70)
        action, shape = random.choice(["add", "remove"]), random.choice(["sphere", "box"])
        smooth(f"sculpt {action} {x} {y} {z} {random.uniform(1, 4):.2f} {shape}")
    landings = 0
    for _ in range(12):
        x, z = random.uniform(-12, 12, 2)
        smooth(f"tp {x} {random.choice([76, 400])} {z}", "tick 1")
        for tick in range(240):
            if tick % 15 == 0:
                held = frozenset(random.choice(["forward", "sprint", "jump", "sneak", "left"], 3))
                smooth.player.face(random.uniform(0, 360), 0)
            smooth.session.tick(Actions(held))
            landings += smooth.player.on_ground(smooth.grid)
            assert depth(smooth, smooth.player.position) < 0.01
            assert depth(smooth, smooth.player.eye) < 0.01
    assert landings > 300


def test_a_thin_floor_stops_a_fall_at_full_speed(smooth):
    smooth("sculpt add 0 90 0 4 box", "sculpt remove 0 88 0 5.2 box", "tp 0.5 500 0.5")
    assert 94 < smooth("tick 200")["position"][1] <= 94.5


def test_the_level_is_as_in_a_world_of_blocks(smooth, open_game):
    script = "hold forward 20", "hold forward,sprint,jump 30", "tick 20"
    cubes = open_game("cubes", preset="flat")
    assert smooth(*script)["position"] == pytest.approx(cubes(*script)["position"], abs=1e-4)


def test_a_gentle_hill_is_walked_up_and_down_with_the_feet_on_it(smooth):
    smooth("sculpt add 0 48 16 20", "tp 0.5 64 0.5 0 0")
    steps = [smooth("hold forward 1") for _ in range(150)]
    assert all(step["on_ground"] for step in steps)
    assert max(step["position"][1] for step in steps) == pytest.approx(68.5, abs=0.05)
    assert steps[-1]["position"][2] > 31
    resting = smooth("tp 0.5 70 7", "tick 30")["position"]
    assert smooth("tick 40")["position"] == resting and resting[1] > 65


def test_a_steep_slope_sheds_the_player_and_cannot_be_climbed(smooth):
    smooth("sculpt add 0 64 16 12")
    _, y, z = smooth("tp 0.5 72 6.2 0 0", "tick 60")["position"]
    assert y == pytest.approx(64, abs=0.1) and z < 4.6
    assert max(smooth("hold forward,jump 2")["position"][1] for _ in range(80)) < 66


def test_one_can_scramble_out_of_a_crater(smooth):
    smooth("tp 0 64 -12", "setblock 0 64 0 tnt", "ignite 0 64 0", "tick 90", "tp 0.5 63 0.5 0 0")
    assert (
        smooth("tick 20")["position"][1] < 63 and smooth("hold forward,jump 150")["position"][2] > 8
    )


def test_buried_feet_come_up_to_the_surface(smooth):
    assert smooth("sculpt add 0 64 0 4", "tick 20")["position"][1] == pytest.approx(68.5, abs=0.06)


def test_the_brushes_dig_and_heap_while_held_but_never_over_the_player(smooth):
    smooth("tp 0.5 64 0.5 0 15", "hold attack 1")
    assert smooth.block(0, 63, 6) == "air"
    smooth("tp 0.5 64 0.5 90 10", "hold use 100")
    assert smooth.block(-6, 65, 0) == "grass_block[smooth=true]"
    assert smooth.player.position == (0.5, 64, 0.5) and depth(smooth, smooth.player.eye) < 0


def test_what_is_built_stays_a_cube_and_breaks_as_one(smooth):
    smooth("give stone", "tp 0.5 64 0.5 0 40", "hold use 1")
    assert smooth.block(0, 64, 2) == "stone"
    smooth("tick 5", "hold attack 1")
    assert (smooth.block(0, 64, 2), smooth.block(0, 63, 2)) == ("air", "grass_block[smooth=true]")


def test_entities_come_to_rest_on_the_surface(smooth):
    smooth("sculpt add 4 60 4 6.3", "setblock 4 75 4 tnt", "ignite 4 75 4", "tick 70")
    tnt = smooth.entities("tnt")
    (position,), (size,) = tnt.position, tnt.size
    assert depth(smooth, position - (0, size / 2, 0)) == pytest.approx(0, abs=0.01)


@pytest.mark.slow
def test_fish_stay_out_of_the_ground(open_game):
    game = open_game(preset="ocean", style="smooth", simulation_distance=32)
    game("fly on", "tp {} {} {}".format(*game("locate coral_reef")["position"]))
    for _ in range(10):
        game("tick 30")
        fish = game.sim.fish.array["position"]
        assert len(fish) > 20 and not any(
            is_in_ground(game.grid, tuple(at)) for at in fish.tolist()
        )


@pytest.mark.parametrize("floor", [67.8, 67.9])  # above the cell of ground, and within it
def test_blasts_and_falling_sand_do_not_mind_where_the_floor_is_in_its_cell(smooth, floor):
    smooth(f"sculpt add 0 60 0 {floor - 60.5} box", "setblock 5 72 5 sand", "tick 40")
    assert smooth("count 5 60 5 5 72 5")["counts"]["sand"] == 1
    assert not is_blocked(smooth.grid, smooth.player.box)
    smooth("setblock 3 68 0 tnt", "ignite 3 68 0", "tick 82")
    assert smooth.player.velocity[0] < -0.2


def test_a_cube_that_is_dug_out_of_the_ground_leaves_a_hole(smooth):
    smooth("setblock 0 30 0 stone", "setblock 0 30 0 air")
    assert depth(smooth, (0.5, 30.875, 0.5)) < -0.15


def test_sneaking_stops_where_a_rounded_edge_gets_too_steep(smooth):
    smooth("sculpt add 0 70 0 6", "tp 0.5 77 0.5 0 0", "tick 10")
    _, y, z = smooth("hold forward,sneak 200")["position"]
    assert y > 73.5 and z > 4
