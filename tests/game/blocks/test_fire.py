"""Fire: lighting it, its spread, its end, and its undo."""

import pytest

from tests.game.support import carried, look_at, lying, mine
from voxelsea.world.base.errors import GameError

AROUND = "-24 64 -24 24 80 24"
HUT = "fill -2 64 6 2 67 10 oak_planks", "fill -1 64 7 1 66 9 air"


def counts(game):
    return game(f"count {AROUND}")["counts"]


def blocks_of(game):
    return [game.grid.column_states((x, z)).tobytes() for x in range(-2, 2) for z in range(-2, 2)]


def wait(game, ticks):
    """Skips ahead in steps that are shorter than a fire's, and runs one tick after each."""
    for _ in range(ticks // 10):
        game.session.clock.tick += 9
        game("tick 1")


def strike(game, point):
    look_at(game, point)
    game("equip flint_and_steel", "hold use 1")


def plant_forest(game):
    for x in (-5, 0, 5):
        for z in (9, 14):
            game(f"fill {x - 2} 67 {z - 2} {x + 2} 69 {z + 2} oak_leaves")
            game(f"fill {x} 64 {z} {x} 68 {z} oak_log")


@pytest.fixture
def game(game):
    game("give flint_and_steel", "tp 0.5 64 3.5 0 0")
    game.sim.rules.difficulty = "peaceful"
    return game


def test_flint_and_steel_lights_a_fire_that_shines_and_burns_out(game):
    strike(game, (0.5, 64, 5.5))
    assert game.block(0, 64, 5).startswith("fire[")
    assert game.grid.light((0, 64, 6)) >> 8 & 15 == 14
    assert game.player.inventory.hand.stack.wear == 1
    wait(game, 190)
    assert "fire" in counts(game)
    wait(game, 220)
    assert "fire" not in counts(game)
    assert len(game.grid.scheduled_ticks) == 0


def test_it_clings_to_wood_and_not_to_a_stone_wall(game):
    game("fill 0 64 6 0 66 6 stone", "fill 1 64 6 1 66 6 oak_planks")
    strike(game, (0.5, 65.5, 6))
    assert "needs a floor" in game.session.inbox[-1].reason
    strike(game, (1.5, 65.5, 6))
    assert "south=true" in game.block(1, 65, 5)


@pytest.mark.parametrize("way", ["setblock 1 64 5 water", "weather rain", "punch"])
def test_it_is_put_out(game, way):
    game("setblock 0 64 5 fire")
    if way == "punch":
        assert mine(game, (0, 64, 5)) == 1
    else:
        game(way, "tick 40")
    assert "fire" not in counts(game)
    assert not lying(game)


def test_a_roof_keeps_the_rain_off_it(game):
    game("setblock 0 64 5 fire", "setblock 0 70 5 glass", "weather rain")
    wait(game, 100)
    assert "fire" in counts(game)


def test_with_the_rule_off_it_harms_no_block(game):
    game.sim.rules.fire_spreads = False
    game(*HUT, "setblock 1 64 5 tnt", "setblock 3 63 8 lava")
    before = counts(game)
    strike(game, (0.5, 64, 5.5))
    wait(game, 600)
    assert counts(game) == before


def test_it_burns_a_hut_down_and_spares_the_chest(game):
    game(*HUT, "setblock 0 64 7 chest", "give diamond 5", "tp 0.5 64 4.5", "store 0 64 7 diamond 5")
    planks = counts(game)["oak_planks"]
    strike(game, (0.5, 64, 5.5))
    game("tp 0.5 64 -4")
    wait(game, 2400)
    assert "fire" not in counts(game)
    assert counts(game).get("oak_planks", 0) < planks / 5
    game("tp 0.5 64 5.5", "take 0 64 7 diamond 5")
    assert carried(game)["diamond"] == 5


def test_it_leaves_no_half_of_a_door(game):
    game("setblock 0 64 8 oak_door", "fill -1 64 7 1 65 9 fire replace air")
    seen = set()
    for _ in range(40):
        wait(game, 10)
        seen.add(game("count 0 64 8 0 65 8")["counts"].get("oak_door", 0))
    assert seen == {2, 0}


def test_it_lights_tnt(game):
    game("setblock 0 64 20 tnt", "setblock 1 64 20 fire", "setblock -1 64 20 fire")
    while "tnt" in counts(game) and "fire" in counts(game):
        game("tick 10")
    assert game.entities("tnt").total == 1


def test_one_undo_takes_back_a_forest_fire(game):
    plant_forest(game)
    game("fill -5 63 9 5 63 14 stone", "tp 0.5 64 6.5")  # so that no grass dies under a trunk
    before = blocks_of(game)
    leaves = counts(game)["oak_leaves"]
    strike(game, (0.5, 65.5, 9))
    game("tp 0.5 64 -4")
    wait(game, 700)
    assert counts(game)["fire"] > 5 and counts(game)["oak_leaves"] < leaves - 50
    game("undo")
    assert blocks_of(game) == before
    wait(game, 500)
    assert blocks_of(game) == before and not lying(game)


def test_lava_beside_a_forest_ends_within_the_hour(game):
    plant_forest(game)
    leaves = counts(game)["oak_leaves"]
    game("tp 0.5 64 -4", "setblock 0 63 7 lava")
    for _ in range(72):
        wait(game, 1000)
        if len(game.grid.scheduled_ticks) == 0:
            break
    assert len(game.grid.scheduled_ticks) == 0
    assert "fire" not in counts(game) and counts(game).get("oak_leaves", 0) < leaves / 2


def test_wood_that_is_set_beside_old_lava_catches(game):
    game.sim.rules.fire_spreads = False
    game("setblock 0 63 9 lava", "tick 5")
    game.sim.rules.fire_spreads = True
    game("fill 1 64 8 1 65 10 oak_planks")
    wait(game, 2000)
    assert counts(game).get("oak_planks", 0) < 6


def test_a_fire_goes_on_after_a_reload_and_alike_from_the_same_script(open_game):
    ruins = []
    for name in ("first", "second"):
        game = open_game(name=name, preset="flat", mode="survival", simulation_distance=32)
        game("tp 0.5 64 -4", *HUT, "fill -1 64 5 1 64 5 fire")
        wait(game, 200)
        planks = counts(game)["oak_planks"]
        game("save")
        game.close()
        game = open_game(name=name, simulation_distance=32)
        assert "fire" in counts(game)
        wait(game, 400)
        assert counts(game)["oak_planks"] < planks
        ruins.append(blocks_of(game))
    assert ruins[0] == ruins[1]


def test_a_forest_fire_takes_few_edits_for_its_size(game):
    game("fill -12 70 8 12 72 24 oak_leaves", "fill -12 73 8 12 73 24 fire")
    edits = []
    game.grid.listeners.append(edits.append)
    game("tick 100")
    assert len(edits) <= 20 and sum(len(edit.addresses) for edit in edits) > 400


def test_fire_is_no_item(game):
    assert "fire" not in game.content.items.names
    with pytest.raises(GameError, match="age"):
        game("setblock 0 64 5 fire[age=16]")
