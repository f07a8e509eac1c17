import numpy as np
import pytest

from tests.game.support import carried, look_at, lying, mine
from voxelsea.game.core.explosions import DEBRIS, MOST_DEBRIS
from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.space import DAY_TICKS, square
from voxelsea.world.grid.journal import NO_CAUSE

AHEAD = (0, 65, 3)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("block", "tool", "ticks", "left"),
    [
        ("dirt", None, 15, {"dirt": 1}),
        ("dirt", "iron_shovel", 3, {"dirt": 1}),
        ("oak_log", None, 60, {"oak_log": 1}),
        ("oak_log", "diamond_pickaxe", 60, {"oak_log": 1}),
        ("oak_log", "stone_axe", 15, {"oak_log": 1}),
        ("stone", None, 150, {}),
        ("stone", "wooden_pickaxe", 23, {"cobblestone": 1}),
        ("stone", "diamond_pickaxe", 6, {"cobblestone": 1}),
        ("iron_ore", "wooden_pickaxe", 150, {}),
        ("iron_ore", "stone_pickaxe", 23, {"raw_iron": 1}),
        ("diamond_ore", "stone_pickaxe", 75, {}),
        ("diamond_ore", "iron_pickaxe", 15, {"diamond": 1}),
        ("oak_slab[type=double]", "iron_axe", 10, {"oak_slab": 2}),
        ("bedrock", "diamond_pickaxe", None, {}),
    ],
)
def test_time_and_yield_go_by_hardness_and_tool(game, block, tool, ticks, left):
    game(f"setblock 0 65 3 {block}", *[f"give {tool}"] * bool(tool))
    assert (mine(game, AHEAD), lying(game)) == (ticks, left)


def test_letting_go_loses_the_progress(game):
    game("setblock 0 65 3 oak_log", "hold attack 50", "tick 1")
    assert mine(game, AHEAD) == 60


def test_water_slows_the_work_unless_a_mask_is_worn(game):
    game("fill -2 64 -2 2 68 4 glass", "fill -1 64 -1 1 67 3 water", "setblock 0 65 3 dirt")
    assert mine(game, AHEAD) == 5 * 15
    game("give diving_mask", "hold use 1", "setblock 0 65 3 dirt", "tick 6")
    assert mine(game, AHEAD) == 15


def test_a_tool_wears_out(game):
    game.session.inventory.hand.stack = Stack("wooden_pickaxe", 1, wear=57)
    for left in ({"wooden_pickaxe": 1}, {}):
        game("setblock 0 65 3 stone")
        mine(game, AHEAD)
        assert carried(game) == left
    assert lying(game) == {"cobblestone": 2}


@pytest.mark.parametrize(
    ("item", "part"),
    [
        *((item, (0, 64, 3)) for item in ("oak_door", "red_bed", "torch", "oak_stairs", "chest")),
        ("oak_door", (0, 65, 3)),
        ("red_bed", (0, 64, 4)),
    ],
)
def test_placing_costs_one_and_breaking_gives_it_back(game, item, part):
    game(f"give {item}", "tp 0.5 64 0.5 0 30", "hold use 1")
    assert carried(game) == {}
    assert mine(game, part)
    assert game("tick 5", "count -2 64 0 2 66 6")["counts"].keys() == {"air"}
    assert lying(game) == {item: 1}


def test_a_torch_that_loses_its_wall_drops(game):
    game("setblock 0 65 3 dirt", "give torch", "hold use 1", "tp 0.5 64 6.5")
    mine(game, AHEAD)
    assert lying(game) == {"dirt": 1, "torch": 1}


def test_a_bucket_holds_one_source(game):
    game("setblock 0 63 2 water", "give bucket 2", "tp 0.5 64 0.5 0 45", "hold use 1")
    assert (carried(game), game.block(0, 63, 2)) == ({"bucket": 1, "water_bucket": 1}, "air")
    game("equip water_bucket", "hold use 1")
    assert (carried(game), game("count -2 62 0 2 64 4")["counts"]["water"]) == ({"bucket": 2}, 1)


def test_a_drop_waits_until_one_walks_up_to_it(game):
    game("setblock 0 65 4 dirt")
    mine(game, (0, 65, 4))
    assert game("tick 60")["entities"]["drops"] == 1
    assert game("hold forward 20")["entities"]["drops"] == 0
    assert carried(game) == {"dirt": 1}


def test_a_full_inventory_leaves_it_lying(game):
    game(f"give dirt {36 * 64}", "give apple", "tick 40")
    assert lying(game) == {"apple": 1}


def test_drops_are_saved_and_the_debris_cap_does_not_touch_them(game, open_game):
    game("block 20 65 0")
    game.sim.drops.scatter([Stack("diamond", 1)] * (MOST_DEBRIS + 1), (20.5, 65, 0.5))
    game(*(f"explode {x} 60 {z} 8" for x in (-8, 6) for z in (-25, -12, 12, 25)), "tick 1")
    assert game.entities(DEBRIS).total == MOST_DEBRIS
    before = lying(game)
    assert before["diamond"] == MOST_DEBRIS + 1
    game("save")
    game.close()
    reopened = open_game()
    with reopened.loaded(square((0, 0), 3)):
        assert lying(reopened) == before


def test_litter_goes_after_a_day_and_what_one_owned_stays(game):
    drops = game.sim.drops
    game("give diamond", "tick 1")
    game.player.place((9.5, 64, 9.5))
    drops.make_grave(game.player)
    game("tp 0.5 64 0.5", "setblock 0 65 4 dirt")
    mine(game, (0, 65, 4))
    game.grid.entities.all.timer[:] = DAY_TICKS - 2
    game("tick 1")
    assert lying(game) == {"diamond": 1, "dirt": 1}
    game("tick 3")
    assert lying(game) == {"diamond": 1}


def test_smooth_ground_gives_as_much_as_it_loses(open_game):
    game = open_game(preset="flat", mode="survival", style="smooth")
    box = "count -6 55 -6 6 70 8"
    air = game(box)["counts"]["air"]
    game("tp 0.5 64 0.5 0 50", "hold attack 100")
    dug = game(box)["counts"]["air"] - air
    assert dug > 0
    assert lying(game).total() + sum(carried(game).values()) == dug


def test_gravel_leaves_itself_or_flint(game):
    cells = np.argwhere(np.ones((20, 1, 20))) + 70
    game("count 70 70 70 89 70 89")
    game.sim.drops.loot(cells, np.full(400, game.grid.blocks.parse("gravel")), NO_CAUSE)
    assert lying(game).total() == 400
    assert 40 < lying(game)["flint"] < 80


@pytest.mark.parametrize(
    ("support", "tool", "aim"),
    [("stone", "water_bucket", (0.9, 65, 3.1)), ("tnt", "flint_and_steel", (0.5, 64.5, 3))],
)
def test_a_torch_that_a_bucket_or_lit_tnt_takes_away_is_left_lying(game, support, tool, aim):
    game(f"setblock 0 64 3 {support}", "setblock 0 65 3 torch", f"give {tool}")
    look_at(game, aim)
    game("hold use 1")
    assert lying(game) == {"torch": 1}


def test_a_blast_does_not_leave_both_drops_and_settled_debris(game):
    game(
        "set debris_settles true", "fill 18 64 -2 22 66 2 oak_planks", "explode 20 67 0", "tick 200"
    )
    standing = game("count 0 55 -20 40 70 20")["counts"]["oak_planks"]
    assert standing + lying(game)["oak_planks"] == 75 > standing


def test_in_creative_give_always_fills_the_hand_and_spills_nothing(flat):
    flat("give stone 6400", "give tnt 5")
    assert (flat("inventory")["held"], lying(flat)) == ("tnt", {})
