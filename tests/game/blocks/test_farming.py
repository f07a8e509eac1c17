"""Farmland, crops and bone meal, and the growth of grass, cane, cactus and kelp."""

import numpy as np
import pytest

from tests.game.support import carried, look_at, lying, mine
from voxelsea.game.core.growth import RANDOM
from voxelsea.game.protocol.events import Fertilised
from voxelsea.world.formats.translation import from_schematic, to_schematic

DAY = 24_000
FIELD = "-4 64 4 4 64 12"
CROPS = {"wheat_seeds": "wheat", "carrot": "carrots", "potato": "potatoes"}


def use(game, item, point):
    look_at(game, point)
    game(f"equip {item}", "hold use 1")


def hurry(game, ticks):
    """Runs for as many random ticks as there usually are in so many ticks."""
    game.sim.rules.random_tick_speed = 240
    game(f"tick {ticks // 80}")


def sow_field(game, *, watered=True):
    game("fill -4 63 4 4 63 12 farmland", f"fill {FIELD} wheat")
    game("setblock 0 64 8 air", f"setblock 0 63 8 {'water' if watered else 'stone'}")


def ages(game):
    game(f"count {FIELD}")
    states = (game.grid.state((x, 64, z)) for x in range(-4, 5) for z in range(4, 13))
    crops = [game.grid.blocks[state] for state in states if state]
    return [int(crop.properties["age"]) for crop in crops if crop.name == "wheat"]


def count(game, box, block):
    return game(f"count {box}")["counts"].get(block, 0)


@pytest.mark.parametrize(("item", "crop"), CROPS.items())
def test_from_hoe_to_harvest(game, item, crop):
    game("give wooden_hoe", f"give {item} 2", "give bone_meal 4", "setblock 4 63 2 water")
    use(game, "wooden_hoe", (0.5, 64, 2.5))
    assert game.block(0, 63, 2) == "farmland[moisture=7]"
    assert game.player.inventory.hand.stack.wear == 1
    use(game, item, (0.5, 64, 2.5))
    assert (game.block(0, 64, 2), carried(game)[item]) == (f"{crop}[age=0]", 1)
    while game.block(0, 64, 2) != f"{crop}[age=7]":
        use(game, "bone_meal", (0.5, 64.1, 2.5))
    mine(game, (0, 64, 2))
    assert lying(game)[item] >= 1 and sum(lying(game).values()) >= 2


def test_a_young_crop_gives_back_its_seed_and_wheat_is_not_planted(game):
    game("setblock 0 63 2 farmland", "setblock 0 64 2 wheat[age=6]", "give wheat")
    mine(game, (0, 64, 2))
    assert lying(game) == {"wheat_seeds": 1}
    use(game, "wheat", (0.5, 64, 2.5))
    assert game.block(0, 64, 2) == "air"


def test_each_step_is_undone_and_refunded(game):
    game("give iron_hoe", "give carrot", "give bone_meal", "setblock 0 64 2 short_grass")
    use(game, "iron_hoe", (0.5, 64.3, 2.5))
    use(game, "carrot", (0.5, 64, 2.5))
    use(game, "bone_meal", (0.5, 64.1, 2.5))
    assert game.block(0, 64, 2) != "carrots[age=0]"
    game("undo")
    assert game.block(0, 64, 2) == "carrots[age=0]"
    hurry(game, DAY)
    game("undo", "undo")
    assert game.block(0, 63, 2) == "grass_block" and "short_grass" in game.block(0, 64, 2)
    assert carried(game).items() >= {"carrot": 1, "bone_meal": 1}.items()


def test_water_wets_farmland_within_four_and_the_rest_turns_back(game):
    game("fill 1 63 8 7 63 8 farmland", "setblock 0 63 8 water", "setblock 7 64 8 wheat")
    hurry(game, DAY // 2)
    row = [game.block(x, 63, 8) for x in range(1, 8)]
    assert row[:4] == ["farmland[moisture=7]"] * 4
    assert set(row[4:6]) <= {"dirt", "grass_block"}
    assert row[6] == "farmland[moisture=0]"


def test_rain_wets_it_and_a_block_turns_it_back_until_undone(game):
    game("setblock 0 63 8 farmland", "weather rain")
    hurry(game, DAY // 2)
    assert game.block(0, 63, 8) == "farmland[moisture=7]"
    game("setblock 0 64 8 stone", "tick 2")
    assert game.block(0, 63, 8) == "dirt"
    game("undo")
    assert game.block(0, 63, 8) == "farmland[moisture=7]"


def test_a_watered_field_takes_about_a_day_and_a_dry_one_longer(game):
    sow_field(game)
    hurry(game, DAY // 2)
    assert 2.8 < np.mean(ages(game)) < 4.2
    game(f"fill {FIELD} air")
    sow_field(game, watered=False)
    hurry(game, DAY // 2)
    assert 0.8 < np.mean(ages(game)) < 1.9


def test_crops_need_light_and_the_rule(game):
    sow_field(game)
    game.sim.rules.random_tick_speed = 0
    game("tick 600")
    assert set(ages(game)) == {0}
    game("fill -5 64 3 5 66 13 stone replace air", "fill -4 65 4 4 65 12 air")
    hurry(game, DAY // 2)
    assert set(ages(game)) == {0}
    game("setblock 0 65 8 glowstone")
    hurry(game, DAY // 2)
    assert np.mean(ages(game)) > 1


def test_a_field_catches_up_alike_on_a_sleep_across_a_save(open_game):
    harvests = []
    for name in ("loaded", "saved"):
        game = open_game(name=name, preset="flat", mode="survival", simulation_distance=32)
        sow_field(game)
        game("tp 500 64 0", "tick 1")
        if name == "saved":
            game("save")
            game.close()
            game = open_game(name=name, simulation_distance=32)
        game.session.clock.tick += DAY // 2
        game("tp 0.5 64 0.5", f"count {FIELD}", "tick 2")
        harvests.append(ages(game))
    assert harvests[0] == harvests[1]
    assert 2.8 < np.mean(harvests[0]) < 4.2


@pytest.mark.slow
def test_an_undo_in_a_column_that_has_slept_does_not_stop_its_field(game):
    sow_field(game)
    game("setblock 2 64 14 oak_sapling", "tp 900 64 0", "tick 1", "save", "tick 200")
    game("tp 0.5 64 0.5", "undo")
    hurry(game, 3 * DAY)
    assert set(ages(game)) == {7}


def test_bone_meal_grows_a_tree_a_bush_and_a_meadow(game):
    game("give bone_meal 64", "setblock 0 64 3 oak_sapling", "setblock 2 64 0 bare_berry_bush")
    for _ in range(12):
        use(game, "bone_meal", (0.5, 64.3, 3.5))
    assert game.block(0, 64, 3) == "oak_log[axis=y]"
    use(game, "bone_meal", (2.5, 64.3, 0.5))
    assert "age=3" in game.block(2, 64, 0)
    use(game, "bone_meal", (-1.5, 64, -1.5))
    assert count(game, "-5 64 -5 1 64 1", "short_grass") >= 6


def test_bone_meal_glitters(game):
    assert game.session.effects.show(Fertilised((0, 64, 2)))
    assert len(game.session.effects.particles.array) > 10


def test_a_pit_greens_within_a_day_but_not_under_water_or_in_the_dark(game):
    game("fill -4 63 4 4 63 12 air", "setblock 8 63 8 water", "setblock 12 63 8 dirt")
    game("setblock 12 65 8 stone", "fill 11 64 7 13 64 9 stone", "setblock 12 64 8 air")
    hurry(game, DAY)
    assert count(game, "-4 62 4 4 62 12", "grass_block") == 81
    assert (game.block(8, 62, 8), game.block(12, 63, 8)) == ("dirt", "dirt")


def test_grass_dies_under_stone_and_not_under_glass_and_an_undo_brings_it_back(game):
    game("setblock 2 64 8 glass", "setblock 0 64 8 stone")
    hurry(game, DAY // 2)
    assert (game.block(0, 63, 8), game.block(2, 63, 8)) == ("dirt", "grass_block")
    game("undo")
    assert game.block(0, 63, 8) == "grass_block"
    assert len(game.grid.scheduled_ticks) == 0


@pytest.mark.sampled
@pytest.mark.parametrize("plant", ["sugar_cane", "cactus"])
def test_a_stalk_grows_to_three_and_again_when_it_is_cut(game, plant):
    game("setblock 0 63 8 sand", f"setblock 0 64 8 {plant}")
    hurry(game, 5 * DAY)
    assert count(game, "0 64 8 0 70 8", plant) == 3
    assert len(game.grid.scheduled_ticks) == 0
    game("fill 0 65 8 0 66 8 air")
    hurry(game, 5 * DAY)
    assert count(game, "0 64 8 0 70 8", plant) == 3


def test_kelp_catches_up_to_just_under_the_surface_and_is_undone_whole(game):
    game("fill -1 56 7 1 63 9 water", "setblock 0 56 8 kelp")
    game.session.clock.tick += 10 * DAY
    game("tick 2")
    names = [game.block(0, y, 8).partition("[")[0] for y in range(56, 64)]
    assert names == ["kelp_plant"] * 6 + ["kelp", "water"]
    game("undo")
    assert count(game, "0 56 8 0 63 8", "water") == 8


def test_generated_terrain_never_grows(open_game):
    game = open_game(seed=7, mode="survival", simulation_distance=32)
    hurry(game, DAY // 2)
    assert len(game.grid.scheduled_ticks.waiting_for(RANDOM)) == 0


@pytest.mark.slow
def test_a_field_on_smooth_ground(open_game):
    game = open_game(preset="flat", style="smooth", mode="survival", simulation_distance=32)
    game("tp 0.5 65 0.5 0 0", "tick 20", "give iron_hoe", "give potato")
    ground = game.block(0, 63, 2), game.grid.column_nearness((0, 0)).tobytes()
    use(game, "iron_hoe", (0.5, 64, 2.5))
    use(game, "potato", (0.5, 64, 2.5))
    hurry(game, 7 * DAY)
    assert game.block(0, 64, 2) == "potatoes[age=7]"
    game("undo", "undo")
    assert (game.block(0, 63, 2), game.grid.column_nearness((0, 0)).tobytes()) == ground


def test_tilling_smooth_ground_underfoot_leaves_the_player_on_top(open_game):
    game = open_game(preset="flat", style="smooth", mode="survival", simulation_distance=32)
    game("tp 0.5 65 0.5 0 90", "tick 20", "give iron_hoe", "hold use 1", "tick 10")
    assert (game.block(0, 63, 0), game.player.position[1]) == ("farmland[moisture=0]", 64)


def test_schematics_have_minecrafts_states(game):
    names = ["farmland[moisture=3]", "wheat[age=5]", "carrots[age=7]", "potatoes[age=0]"]
    names.append("fire[age=2,east=true,north=false,south=false,up=false,west=false]")
    blocks = game.grid.blocks
    build = np.array([[list(map(blocks.parse, names))]], np.uint16)
    schematic, substituted = to_schematic(build, blocks)
    assert (set(schematic.palette), substituted) == ({f"minecraft:{n}" for n in names}, {})
    assert np.array_equal(from_schematic(schematic, blocks)[0], build)
