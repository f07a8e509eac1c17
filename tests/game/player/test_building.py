import pytest

from tests.game.support import carried, lying
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import Refused

AT_THE_GROUND = "tp 0.5 64 0.5 0 39"  # the middle of the top of 0 63 2


def test_breaking_and_placing(flat):
    flat(AT_THE_GROUND, "give bricks", "hold use 1")
    assert flat.block(0, 64, 2) == "bricks"
    flat("hold attack 1", "hold attack 1")
    assert [flat.block(0, y, 2) for y in (64, 63, 62)] == ["air", "air", "dirt"]


def test_a_held_button_repeats(flat):
    flat("fill 0 65 1 0 65 9 stone", "hold attack 11")
    assert flat("count 0 65 1 0 65 9")["counts"]["air"] == 3


def test_reach_is_five_blocks(flat):
    flat("fill 0 65 5 0 65 6 stone", "hold attack 30")
    assert [flat.block(0, 65, z) for z in (5, 6)] == ["air", "stone"]


def test_nothing_solid_is_placed_inside_the_player(flat):
    flat("tp 0.9 64 0.5 0 90", "give stone", "hold use 1")
    assert flat.block(0, 64, 0) == "air"
    flat("give torch", "hold use 1")
    assert flat.block(0, 64, 0).startswith("torch")


def test_one_can_pillar_up(flat):
    assert flat("tp 0.5 64 0.5 0 90", "hold jump,use 40", "tick 20")["position"][1] >= 67


@pytest.mark.parametrize(
    ("item", "pitch", "placed"),
    [
        ("oak_log", 0, "oak_log[axis=z]"),
        ("oak_slab", 0, "oak_slab[type=top,waterlogged=false]"),
        ("oak_slab", 10, "oak_slab[type=bottom,waterlogged=false]"),
        ("oak_stairs", 10, "oak_stairs[facing=south,half=bottom,shape=straight,waterlogged=false]"),
        ("torch", 0, "wall_torch[facing=north,waterlogged=false]"),
        ("poppy", 0, "air"),
    ],
)
def test_placing_against_a_wall(flat, item, pitch, placed):
    flat("setblock 0 65 3 stone", f"tp ~ ~ ~ 0 {pitch}", f"give {item}", "hold use 1")
    assert flat.block(0, 65, 2) == placed


def test_two_slabs_make_a_block(flat):
    flat(AT_THE_GROUND, "give oak_slab", "hold use 1", "tp ~ ~ ~ 0 30", "hold use 1")
    assert flat.block(0, 64, 2) == "oak_slab[type=double,waterlogged=false]"


def test_a_block_takes_the_place_of_grass(flat):
    flat("setblock 0 64 2 short_grass", AT_THE_GROUND, "give stone", "hold use 1")
    assert flat("count -2 64 -2 2 66 4")["counts"]["stone"] == 1
    assert flat.block(0, 64, 2) == "stone"


def test_a_slab_placed_in_water_holds_it_and_leaves_it(flat):
    flat("setblock 0 64 2 water", AT_THE_GROUND, "give oak_slab", "hold use 1")
    assert flat.block(0, 64, 2) == "oak_slab[type=bottom,waterlogged=true]"
    flat("hold attack 1")
    assert flat.block(0, 64, 2) == "water[level=0]"


def test_what_a_block_holds_goes_with_it(flat):
    flat("setblock 0 65 3 dirt", "setblock 0 66 3 poppy", "setblock 1 65 3 wall_torch[facing=east]")
    flat("setblock -1 65 3 torch", "hold attack 1")
    assert flat("count -1 65 3 1 66 3")["counts"] == {"air": 5, "torch": 1}


def test_kelp_breaks_from_there_up_and_leaves_water(flat):
    flat("fill 0 64 1 0 69 3 water", "fill 0 64 2 0 67 2 kelp_plant", "setblock 0 68 2 kelp")
    counts = flat("hold attack 1", "count 0 64 2 0 69 2")["counts"]
    assert counts == {"kelp_plant": 1, "water": 5}


def test_coral_needs_water_and_a_torch_needs_none(flat):
    flat(AT_THE_GROUND, "give fire_coral", "hold use 1")
    assert flat.block(0, 64, 2) == "air"
    flat("setblock 0 64 2 water", "give torch", "hold use 1", "give fire_coral", "hold use 1")
    assert flat.block(0, 64, 2) == "fire_coral[waterlogged=true]"


def test_the_floor_of_the_world_cannot_be_dug(flat):
    flat("fill 0 2 0 0 63 0 air", "tp 0.5 2 0.5 0 90", "hold attack 30")
    assert [flat.block(0, y, 0) for y in (1, 0)] == ["air", "bedrock"]


def test_picking_prefers_a_slot_that_has_the_block(flat):
    pick, inventory = Actions(pressed=frozenset({"pick"})), flat.session.inventory
    flat("setblock 0 65 2 wall_torch")
    flat.session.tick(pick)
    assert inventory.selected == inventory.hotbar.index("torch") == 8
    flat("setblock 0 65 2 clay")
    flat.session.tick(pick)
    assert inventory.hotbar[8] == "clay"


@pytest.mark.parametrize("name", ["water", "lava"])
def test_a_bucket_pours_one_source_and_an_empty_one_takes_it(flat, name):
    flat(AT_THE_GROUND, f"give {name}_bucket", "hold use 12")
    assert (flat.block(0, 64, 2), flat.session.inventory.held) == (
        f"{name}[level=0]",
        f"{name}_bucket",
    )
    flat(AT_THE_GROUND, "give bucket", "hold use 12")
    assert flat.session.inventory.held == f"{name}_bucket"
    assert name not in flat("tick 100", "count -9 64 -9 9 64 9")["counts"]


def test_an_empty_bucket_stays_empty_beside_a_full_one(flat):
    flat.session.inventory.stacks[5] = Stack("water_bucket", 1)
    flat("setblock 0 64 2 water", AT_THE_GROUND, "give bucket", "hold use 1")
    assert (flat.block(0, 64, 2), flat.session.inventory.held) == ("air", "bucket")


def test_a_bucket_takes_no_flowing_water(flat):
    flat("setblock 0 64 8 water", "tick 40", AT_THE_GROUND, "give bucket", "hold use 1")
    assert (flat.block(0, 64, 2), flat.session.inventory.held) == ("water[level=6]", "bucket")


@pytest.mark.parametrize(("name", "left"), [("torch", "torch[waterlogged=false]"), ("kelp", "air")])
def test_a_bucket_takes_the_water_out_of_a_block(flat, name, left):
    flat(f"setblock 0 65 2 {name}[waterlogged=true]", "give bucket", "hold use 1")
    assert (flat.block(0, 65, 2), flat.session.inventory.held) == (left, "water_bucket")


def test_a_bucket_fills_and_drains_a_slab(flat):
    flat("setblock 0 64 2 oak_slab", AT_THE_GROUND, "give water_bucket", "hold use 1")
    assert flat.block(0, 64, 2) == "oak_slab[type=bottom,waterlogged=true]"
    flat("give bucket", "hold use 1")
    assert flat.block(0, 64, 2) == "oak_slab[type=bottom,waterlogged=false]"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["setblock 0 63 2 sand", "give oak_sapling"], "does not grow on Sand"),
        (["setblock 0 63 2 sand", "give sweet_berries"], "does not grow on Sand"),
        (["setblock 0 63 2 glass_pane", "give torch"], "needs a solid face"),
        (["give kelp"], "only in water"),
        (["setblock 0 64 2 water", "give torch"], "would wash away"),
        (["setblock 0 65 2 stone", "give oak_door"], "no room for the whole Oak Door"),
        (["give stone", "tp 0.5 64 0.5 0 90"], "you are in the way"),
        (["give bucket"], "still water or lava"),
        (["setblock 0 64 2 water", "give flint_and_steel"], "would wash away"),
        (["setblock 0 63 2 sand", "give iron_hoe"], "not Sand"),
        (["setblock 0 63 2 sand", "give bone_meal"], "bone meal is for"),
        (["give wheat_seeds"], "try Farmland"),
        (["give apple"], "not hungry"),
        (["difficulty peaceful", "give apple"], "not hurt"),
        (["give redstone"], "no wires"),
        (["give bow"], "no arrows"),
        (["give sphere_brush"], "only in creative"),
        (["fill 0 255 0 0 255 2 stone", "give stone", "tp 0.5 256 0.5 0 39"], "outside the world"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_use_gives_its_reason_once_and_costs_nothing(game, lines, reason):
    game(AT_THE_GROUND, *lines)
    before = carried(game)
    game("hold use 6")
    (refusal,) = game.session.inbox
    assert reason in refusal.reason and carried(game) == before


def test_bedrock_says_that_it_cannot_be_mined(game):
    game(AT_THE_GROUND, "setblock 0 63 2 bedrock", "hold attack 5")
    assert list(game.session.inbox) == [Refused("that Bedrock cannot be broken")]


def test_eating_berries_over_stone_is_no_refusal(game):
    game.player.food = 10
    game(AT_THE_GROUND, "setblock 0 63 2 stone", "give sweet_berries")
    assert game("hold use 32")["food"] == 12 and not game.session.inbox


@pytest.mark.parametrize("how", ["ignite 0 64 2", "hold use 1"])
def test_lighting_tnt_drops_the_torch_on_it(game, how):
    game("setblock 0 64 2 tnt", "setblock 0 65 2 torch", "give flint_and_steel", AT_THE_GROUND, how)
    assert lying(game) == {"torch": 1}


@pytest.mark.parametrize(("soil", "loot"), [("stone", {"cobblestone": 1}), ("obsidian", {})])
def test_smooth_ground_drops_when_a_block_is_set_into_it_unless_it_is_too_hard(
    open_game, soil, loot
):
    game = open_game(preset="flat", mode="survival", style="smooth", simulation_distance=32)
    game(f"sculpt add 0 66 5 2.4 box {soil}", "give bricks", "tp 0.5 64 0.5 0 0", "hold use 1")
    assert (lying(game), carried(game)) == (loot, {} if loot else {"bricks": 1})


def test_a_brush_adds_the_soil_under_a_plant(open_game):
    game = open_game(preset="flat", style="smooth", simulation_distance=32)
    game("fly on", "equip sphere_brush", "setblock 20 64 0 poppy", "tp 20.5 74 0.5 0 90")
    assert game("hold use 1", "count 17 64 -3 23 68 3")["counts"].keys() == {"air", "grass_block"}
