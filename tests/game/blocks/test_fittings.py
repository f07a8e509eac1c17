"""Double chests, barrels, gates, pots, campfires and the other things that builders place."""

import pytest

from tests.game.support import carried, lying, mine, properties, use_on
from voxelsea.game.entities.cooking import COOKING_TICKS
from voxelsea.game.items.palette_tabs import palette_tabs


def types(game, *xs):
    return [properties(game, x, 64, 3).get("type") for x in xs]


@pytest.fixture
def double_chest(game):
    game("give chest 3")
    use_on(game, (0.5, 64, 3.5))
    game("give coal 10", "store 0 64 3 coal", "equip chest")
    use_on(game, (1.5, 64, 3.5))
    return game


def test_two_chests_join_and_a_third_does_not(double_chest):
    use_on(double_chest, (-0.5, 64, 3.5))
    double_chest("tick 3")
    assert types(double_chest, -1, 0, 1) == ["single", "left", "right"]


def test_a_sneaking_player_places_a_chest_apart(game):
    game("setblock 0 64 3 chest", "give chest")
    use_on(game, (1.5, 64, 3.5), "sneak")
    assert types(game, 0, 1) == ["single", "single"]


def test_a_double_chest_holds_54_stacks_through_either_half(double_chest):
    for _ in range(2):
        double_chest(f"give dirt {30 * 64}", "store 0 64 3 dirt")
    assert carried(double_chest)["dirt"] == 7 * 64
    assert double_chest("take 1 64 3 coal") == {"items": {"coal": 10}}


def test_breaking_a_half_spills_only_that_and_undo_joins_them_again(double_chest):
    double_chest("give flint 5", "store 0 64 3 flint")
    assert mine(double_chest, (1, 64, 3))
    double_chest("tick 2")
    assert lying(double_chest) == {"chest": 1, "flint": 5}
    assert types(double_chest, 0) == ["single"]
    double_chest("undo", "tick 2")
    assert types(double_chest, 0, 1) == ["left", "right"]
    assert double_chest("take 0 64 3")["items"] == {"coal": 10, "flint": 5}


@pytest.mark.parametrize("turn", ["rotate 90", "rotate 180", "mirror x", "mirror z"])
def test_a_turned_copy_of_a_double_chest_is_one(double_chest, turn):
    double_chest("copy 0 64 3 1 64 3", turn, "paste -1 64 -2", "tick 3")
    assert len(double_chest.sim.block_hooks.container_cells((-1, 64, -2))) == 2
    assert double_chest("take -1 64 -2")["items"] == {"coal": 10}


@pytest.mark.parametrize(
    ("item", "point", "facing"),
    [
        ("barrel", (0.5, 64, 3.5), "north"),
        ("barrel", (0.5, 64, 1.5), "up"),
        ("hopper", (0.5, 64, 3.5), "down"),
        ("hopper", (0.5, 64.5, 4), "south"),
    ],
)
def test_barrels_and_hoppers_face_as_placed_and_store(game, item, point, facing):
    game("setblock 0 64 4 stone", f"give {item}")
    use_on(game, point)
    z = min(int(point[2]), 3)
    assert properties(game, 0, 64, z)["facing"] == facing
    game("give coal 9", f"store 0 64 {z} coal")
    assert game(f"block 0 64 {z}")["items"] == {"coal": 9}


def test_a_gate_stops_a_jump_until_it_is_opened_and_swings_away(game):
    game("fill -4 64 3 4 64 3 oak_fence", "setblock 0 64 3 oak_fence_gate[facing=north]")
    game("hold forward,jump 40", "tick 15")
    assert game.player.position[2] < 3.2
    use_on(game, (0.5, 64.8, 3.5))
    assert properties(game, 0, 64, 3) == {"facing": "south", "open": True, "waterlogged": False}
    assert properties(game, 1, 64, 3)["west"]
    game("look 0 0", "hold forward 20")
    assert game.player.position[2] > 5
    game("setblock 0 64 3 air")
    assert not properties(game, 1, 64, 3)["west"]


def test_bars_join_panes_and_a_torch_stands_on_a_fence(game):
    game("setblock 2 64 3 iron_bars", "setblock 3 64 3 glass_pane", "setblock 0 64 2 oak_fence")
    assert properties(game, 2, 64, 3)["east"]
    game("give torch")
    use_on(game, (0.5, 65, 2.5))
    assert game.block(0, 65, 2).startswith("torch")


def test_a_pot_takes_a_plant_and_gives_it_back(game):
    game("setblock 0 64 3 flower_pot", "give poppy")
    use_on(game, (0.5, 64.2, 3.5))
    assert (game("block 0 64 3")["block"], carried(game)) == ("potted_poppy", {})
    game("undo")
    assert (game("block 0 64 3")["block"], carried(game)) == ("flower_pot", {"poppy": 1})
    game("redo")
    use_on(game, (0.5, 64.2, 3.5))
    assert (game("block 0 64 3")["block"], lying(game)) == ("flower_pot", {"poppy": 1})
    game("undo")
    assert not lying(game)
    assert mine(game, (0, 64, 3), aim=(0.5, 0.2, 0.5))
    assert lying(game) == {"poppy": 1, "flower_pot": 1}


def test_a_campfire_cooks_four_things_through_a_reload(game, open_game):
    game("setblock 0 64 4 campfire", "give beef 5")
    for _ in range(5):
        use_on(game, (0.5, 64.3, 4.5))
    assert carried(game) == {"beef": 1}
    game(f"tick {COOKING_TICKS // 2}", "save")
    game.close()
    game = open_game()
    game(f"tick {COOKING_TICKS // 2 - 20}")
    assert lying(game) == {"beef": 4}
    game("tick 25")
    assert lying(game) == {"cooked_beef": 4}


def test_food_falls_off_a_campfire_that_is_broken(game):
    game("setblock 0 64 3 campfire", "give beef")
    use_on(game, (0.5, 64.3, 3.5))
    game("setblock 0 64 3 air", "tick 20", "look 0 0", "hold forward 14", "tick 20")
    assert carried(game) == {"beef": 1}


def test_a_campfire_shines_and_hurts_only_while_it_is_lit(game):
    def effects():
        health = game("tp 0.5 64.5 3.5", "tick 12")["health"]
        hurts = game("tick 12")["health"] < health
        game("tp 0.5 64 0.5")
        return hurts, game("block 0 64 2")["light"] > 0

    game("setblock 0 64 3 campfire", "give iron_shovel")
    assert effects() == (True, True)
    use_on(game, (0.5, 64.3, 3.5))
    assert effects() == (False, False)
    game("give flint_and_steel")
    use_on(game, (0.5, 64.3, 3.5))
    assert effects() == (True, True)
    game("setblock 0 64 3 campfire[waterlogged=true]")
    assert not properties(game, 0, 64, 3)["lit"]


def test_a_tall_plant_is_placed_and_broken_whole(game):
    game("give lilac")
    use_on(game, (0.5, 64, 3.5))
    assert [game.block(0, y, 3) for y in (64, 65)] == ["lilac[half=lower]", "lilac[half=upper]"]
    assert mine(game, (0, 65, 3))
    assert (game.block(0, 64, 3), lying(game)) == ("air", {"lilac": 1})


def test_a_vine_clings_to_the_wall_and_can_be_climbed(game):
    game("fill 0 64 3 0 70 3 stone", "fill 0 65 2 0 70 2 vine[south=true]", "give vine")
    use_on(game, (0.5, 64.3, 3))
    assert properties(game, 0, 64, 2)["south"]
    game("look 0 0", "hold forward 50")
    assert game.player.position[1] > 66


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_shovel_makes_a_path_and_a_sign_stands_on_the_ground(open_game, style):
    game = open_game(preset="flat", style=style)
    game("tp 0.5 64 0.5 0 0", "give iron_shovel")
    use_on(game, (0.5, 64, 2.5))
    assert game.block(0, 63, 2) == "dirt_path"
    game("undo", "give oak_sign")
    assert game.block(0, 63, 2).startswith("grass_block")
    use_on(game, (0.5, 64, 2.5))
    assert game.block(0, 64, 2).startswith("oak_sign")


def test_each_of_the_games_items_is_in_one_tab_and_an_added_one_is_not_lost(game):
    names = game.content.items.names
    everything, *tabs = palette_tabs(names)
    assert sorted(everything.items) == sorted(names)
    assert all(tab.icon in tab.items and tab.name != "Added" for tab in tabs)
    assert palette_tabs([*names, "marble"])[-1].items == ["marble"]


def test_a_rail_runs_the_way_that_its_builder_faces(flat):
    flat("tp 0.5 64 0.5", "give rail")
    use_on(flat, (0.5, 64, 2.5))
    use_on(flat, (2.5, 64, 0.5))
    shapes = [properties(flat, *cell)["shape"] for cell in ((0, 64, 2), (2, 64, 0))]
    assert shapes == ["north_south", "east_west"]


@pytest.mark.parametrize(
    ("shape", "change", "changed"),
    [
        ("north_south", "//rotate 90", "east_west"),
        ("south_east", "//rotate 90", "south_west"),
        ("ascending_north", "//rotate 180", "ascending_south"),
        ("north_east", "//flip east", "north_west"),
    ],
)
def test_a_rail_turns_with_the_clipboard(flat, shape, change, changed):
    flat("tp 0.5 64 0.5", f"setblock 0 64 0 rail[shape={shape}]", "//pos1 0,64,0", "//pos2 0,64,0")
    flat("//copy", change, "//paste")
    assert properties(flat, 0, 64, 0)["shape"] == changed
