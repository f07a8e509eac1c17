"""Launching, boarding, rowing, leaving and breaking a boat."""

import math

import numpy as np
import pytest

from tests.game.support import carried, look_at, lying
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.errors import GameError
from voxelsea.world.physics.boating import DRAFT
from voxelsea.world.physics.sampling import is_blocked

AFLOAT = 63 + 8 / 9 - DRAFT


def dig_lake(game):
    """The player stands on its north shore, and looks at the water."""
    game("fill -8 61 2 8 63 40 water", "tp 0.5 64 0.5 0 30", "tick 2")


@pytest.fixture
def lake(game):
    dig_lake(game)
    return game


def boats(game):
    return [entity["position"] for entity in game("entities boat")["entities"]]


def board(game):
    look_at(game, np.add(boats(game)[0], (0, 0.4, 0)))
    assert game("hold use 1")["riding"] == "boat"


def embark(game):
    game("give boat", "hold use 1", "tick 10")
    board(game)


def test_a_boat_is_crafted_by_minecrafts_name_and_floats_where_it_is_launched(lake):
    lake("setblock 2 64 0 crafting_table", "give oak_planks 5", "craft oak_boat", "equip boat")
    lake("hold use 20")
    ((x, y, z),) = boats(lake)
    assert (x, y) == (0.5, pytest.approx(AFLOAT))
    assert 2.6 < z < 4.5
    assert carried(lake) == {}
    assert lake("status")["riding"] is None


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_it_makes_eight_blocks_a_second_and_tires_nobody(open_game, style):
    game = open_game(preset="flat", mode="survival", style=style, simulation_distance=32)
    dig_lake(game)
    embark(game)
    start = game("hold forward 50")["position"]
    end = game("hold forward 20")["position"]
    assert end[2] - start[2] == pytest.approx(8, abs=0.05)
    assert end[1] == pytest.approx(AFLOAT)
    assert game.player.exhaustion == 0


def test_the_view_turns_with_the_boat_and_looking_around_does_not_steer(lake):
    embark(lake)
    lake("hold forward 20", "tick 40", "hold right 10")
    yaw = lake("tick 40")["yaw"]
    assert 30 < yaw < 60
    assert math.degrees(lake.player.hull.yaw) == pytest.approx(yaw)
    x0, _, z0 = lake("look -120 0", "status")["position"]
    x1, _, z1 = lake("hold forward 10")["position"]
    assert math.degrees(math.atan2(x0 - x1, z1 - z0)) == pytest.approx(yaw, abs=0.1)


def test_a_tp_on_the_spot_steers(lake):
    embark(lake)
    x, _, z = lake("hold forward 10", "tick 80", "tp ~ ~ ~ 90 0", "status")["position"]
    status = lake("hold forward 12")
    assert (status["riding"], status["yaw"]) == ("boat", 90)
    assert status["position"][0] < x - 2
    assert status["position"][2] == pytest.approx(z, abs=0.02)


def test_sneaking_lands_on_a_near_shore_and_else_in_the_water(lake):
    embark(lake)
    lake("hold back 8", "tick 20")
    status = lake("hold sneak 1", "tick 5")
    assert (status["riding"], status["on_ground"], status["position"][1]) == (None, True, 64)
    board(lake)
    status = lake("hold forward 40", "tick 40", "hold sneak 1", "tick 5")
    assert (status["riding"], status["on_ground"], status["health"]) == (None, False, 20)
    assert math.dist(status["position"], boats(lake)[0]) < 1


def test_nobody_leaves_through_a_wall(game):
    game("fill -2 61 -2 3 67 3 glass", "fill -1 62 -1 2 67 2 air", "fill -1 62 -1 2 63 2 water")
    game("summon boat 0 64 0", "tp 1.5 64 1.5", "tick 5")
    board(game)
    x, _, z = game("hold sneak 1")["position"]
    assert -1 < x < 3
    assert -1 < z < 3


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_running_aground_keeps_player_and_boat_and_they_can_back_off(open_game, style):
    game = open_game(preset="flat", mode="survival", style=style, simulation_distance=32)
    dig_lake(game)
    game("fill -8 64 44 8 68 45 stone")
    embark(game)
    status = game("hold forward 220")
    ((_, y, z),) = boats(game)
    assert (status["riding"], status["health"]) == ("boat", 20)
    assert 40 < z < 44
    assert y > AFLOAT
    game("hold back 240")
    assert boats(game)[0][1] == pytest.approx(AFLOAT)


def test_it_is_slow_on_land_and_quick_on_ice(game):
    game("fill -2 63 10 2 63 90 ice", "summon boat 0.5 64 2.5")
    board(game)
    on_land = game("hold forward 20")["position"][2] - 2.5
    start = game("hold forward 150")["position"][2]
    on_ice = game("hold forward 20")["position"][2] - start
    assert 0.5 < on_land < 2
    assert on_ice > 14


def test_it_floats_up_with_a_rider_who_does_not_drown(game):
    game("fill -3 40 -3 3 63 3 water", "fill -3 44 -3 3 44 3 glass", "tp 0.5 40 -1.5")
    game("summon boat 0.5 40 0.5")
    board(game)
    assert game("tick 400")["health"] == 20
    status = game("fill -3 44 -3 3 44 3 water", "tick 250")
    assert status["position"][1] == pytest.approx(AFLOAT)
    assert not status["underwater"]


def test_a_current_carries_it_over_a_waterfall_and_the_fall_does_no_harm(game):
    game("tp 20 64 0")
    game("fill -2 64 -1 3 80 4 stone", "fill -1 80 0 2 80 4 air", "fill -8 61 5 8 63 20 water")
    game("fill -1 80 0 2 80 0 water", "tick 150", "tp 3.5 81 1.5", "summon boat 1 80.5 1.5")
    board(game)
    status = game("tick 300")
    assert status["position"][1] == pytest.approx(AFLOAT)
    assert (status["riding"], status["health"]) == ("boat", 20)


def test_blows_turn_it_back_into_its_item_and_each_step_can_be_undone(lake):
    lake("give boat", "hold use 1", "tick 10", "hold attack 1")
    assert len(boats(lake)) == 1
    lake("hold attack 11")
    for command, in_hand in ((("status"), 1), ("undo", 0), ("redo", 1), ("undo", 0), ("undo", 1)):
        lake(command)
        assert (carried(lake).get("boat", 0), len(boats(lake))) == (in_hand, 1 - in_hand)
    lake("redo")
    assert (carried(lake), len(boats(lake)), lying(lake)) == ({}, 1, {})


def test_an_undo_makes_no_second_boat_of_one_that_has_been_put_away(lake):
    lake("setblock 2 64 0 chest", "give boat", "hold use 1", "tick 10", "hold attack 12")
    lake("store 2 64 0 boat", "undo", "undo")
    assert (carried(lake), boats(lake)) == ({}, [])


@pytest.mark.parametrize(
    "command", ["tp 3 64 -3", "kill", "kill @e[type=boat]", "fly on", "undo", "explode ~ ~2 ~1"]
)
def test_what_ends_a_ride_leaves_the_player_free(flat, command):
    dig_lake(flat)
    embark(flat)
    status = flat("hold forward 20", command, "tick 10")
    assert status["riding"] is None
    assert not is_blocked(flat.grid, flat.player.box)
    assert len(boats(flat)) == (command in ("tp 3 64 -3", "kill", "fly on"))
    assert flat("hold left 5")["yaw"] == status["yaw"]


def test_going_to_bed_ends_a_ride(game):
    game("summon boat 0.5 64 2.5", "setblock 0 64 5 red_bed")
    board(game)
    look_at(game, (0.5, 64.3, 5.5))
    assert game("hold use 1")["riding"] is None
    assert game.player.bed


def test_dying_aboard_keeps_the_boat_and_the_grave(lake):
    lake("give diamond 3")
    embark(lake)
    status = lake("hold forward 20", "kill", "tick 5")
    assert (status["riding"], status["health"], len(status["graves"])) == (None, 20, 1)
    assert (len(boats(lake)), lying(lake)) == (1, {"diamond": 3})


def test_in_survival_a_blast_leaves_its_item_until_an_undo(game):
    game("fill -4 63 8 5 63 17 obsidian", "summon boat 0.5 64 12.5", "explode 2 65 12", "tick 20")
    assert Stack("boat", 1) in game.sim.drops.stacks()
    game("undo")
    assert (game.sim.drops.stacks(), len(boats(game))) == ([], 1)


def test_lava_burns_it_and_an_undo_takes_back_a_blast(flat):
    flat("tp 0.5 64 0.5", "summon boat 0.5 64 12.5", "explode 2 65 12")
    assert boats(flat) == []
    flat("undo")
    assert boats(flat) == [[0.5, 64, 12.5]]
    flat("setblock 0 64 12 lava", "tick 6")
    assert boats(flat) == []


@pytest.mark.parametrize("is_boat_lost", [False, True])
def test_one_who_quits_aboard_comes_back_aboard_or_safe(open_game, is_boat_lost):
    with open_game(preset="flat", mode="survival", simulation_distance=32) as game:
        dig_lake(game)
        embark(game)
        place = game("hold forward 45")["position"]
        if is_boat_lost:
            game.grid.entities.remove(np.array([0]))
        game("save")
    game = open_game(simulation_distance=32)
    assert game("status")["position"] == place
    status = game("hold forward 10")
    assert (status["riding"], status["health"]) == (None if is_boat_lost else "boat", 20)
    assert len(boats(game)) == (not is_boat_lost)


def test_a_boat_waits_at_columns_that_have_not_loaded(open_game):
    with open_game(preset="flat") as game:
        dig_lake(game)
        game("fill -8 61 40 8 63 200 water", "save")
    lake = open_game(simulation_distance=32)
    embark(lake)
    for _ in range(500):  # with no polling, nothing more loads
        lake.session.tick(Actions(frozenset({"forward"})))
    waiting_at = lake.player.position
    assert waiting_at[1] == pytest.approx(AFLOAT)
    assert waiting_at[2] < 150
    status = lake("hold forward 60")
    assert status["position"][2] > waiting_at[2] + 15
    assert status["riding"] == "boat"
    assert math.dist(status["position"], boats(lake)[0]) < 0.3


def test_there_must_be_room_to_launch_and_to_sit(game):
    game("fill -3 65 2 3 65 6 stone", "summon boat 0.5 64 3.5", "tp 0.5 64 0.5 0 0")
    with pytest.raises(GameError, match="no room to sit"):
        game.sim.boats.board(game.player, 0)
    game("fill -5 60 -5 -1 63 -1 stone", "fill -3 61 -3 -3 63 -3 air", "tp -2.5 61 -2.5 0 90")
    game("give boat", "hold use 1")
    assert carried(game) == {"boat": 1}


def test_rowing_is_heard_and_leaves_a_wake_that_fades(lake):
    embark(lake)
    lake("fill -8 64 20 8 66 20 stone", "hold forward 60")
    assert {"board", "oar", "lapping", "bump"} <= {
        event.sound for event in lake.session.effects.sounds.take()
    }
    (boat,) = lake.session.boats.by_id.values()
    wake = boat.trail.wake(lake.player.hull, 1, lambda points: np.zeros(len(points)))
    widths = np.ptp(wake.points[:24, :, 0], axis=1)
    assert widths[-1] > 4 > widths[5]
    lake("tick 100")
    assert boat.trail.wake(lake.player.hull, 1, None) is None
