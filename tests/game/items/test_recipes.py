import fnmatch
import functools
import itertools
import math

import numpy as np
import pytest

from tests.game.support import carried, lying
from tests.support import own_content
from tests.world.gen.support import generator
from voxelsea.game.items.names import RAW_FISH
from voxelsea.game.items.wording import describe_ingredient
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.crafting import FURNACE

CONTENT = own_content()
ITEMS, RECIPES = CONTENT.items, CONTENT.recipes


@functools.cache
def natural_states():
    """Those of 625 columns, spread over eight kilometres of a default world with no structures."""
    land = generator(1).without_structures()
    keys = itertools.product(range(-240, 241, 20), repeat=2)
    return set().union(*(np.unique(land.proto_column(16 * x, 16 * z).states) for x, z in keys))


def from_creatures(have):
    """All that the creatures which appear by themselves leave, lay, wear or fill."""
    wild = [kind for kind in CONTENT.creatures.values() if kind.appears]
    given = {item for kind in wild for item in (*kind.loot, *kind.coats, kind.lays) if item}
    return given | {full for kind in wild for empty, full in kind.fills.items() if empty in have}


def from_fields(have):
    """All that the ripe crops leave, if there is a hoe."""
    if not any(ITEMS[item].tool == "hoe" for item in have):
        return set()
    sown = [ITEMS[item].plants for item in have if ITEMS[item].plants]
    states = [state for plant in sown for state in CONTENT.blocks.matching(plant)]
    return {item for state in states for item in CONTENT.loot[state].drops}


def reachable(states, recipes, *, hunting=True):
    """All that comes of mining, hunting, farming and making, from bare hands."""
    loots = [CONTENT.loot[int(state)] for state in states]
    have, before = {RAW_FISH}, None  # a fish is caught by hand
    while have != before:
        before = set(have)
        tools = [ITEMS[""], *(ITEMS[item] for item in have if ITEMS[item].tool)]
        for loot in loots:
            if math.isfinite(loot.hardness) and any(map(loot.yields_to, tools)):
                have |= loot.drops.keys()
        have |= from_fields(have) | (from_creatures(have) if hunting else set())
        fuel = any(ITEMS[item].burns for item in have)
        stations = have & ({"crafting_table", FURNACE} if fuel else {"crafting_table"})
        plenty = dict.fromkeys(have, 64)
        have |= {name for name, recipe in recipes.items() if not recipe.missing(plenty, stations)}
    return have


@pytest.mark.slow
def test_everything_craftable_is_reached_from_an_empty_inventory_in_a_default_world():
    recipes = RECIPES.by_item
    assert {"diamond_pickaxe", "air_tank", "tnt", "red_lamp"} <= recipes.keys()
    assert recipes.keys() - reachable(natural_states(), recipes) == {"sponge"}
    piece = generator(1).planners["ocean_temple"].nearest((0, 0, 0)).pieces[0]
    in_the_temple = set(piece.palette.entries["flooded"][np.unique(piece.cells)])
    assert "sponge" in reachable(natural_states() | in_the_temple, recipes)


def test_the_proof_fails_when_a_link_is_missing(blocks):
    recipes, states = RECIPES.by_item, natural_states()
    treeless = {state for state in states if not blocks[state].name.endswith("_log")}
    assert "wooden_pickaxe" not in reachable(treeless, recipes)
    others = {name: recipe for name, recipe in recipes.items() if name != "stone_pickaxe"}
    have = reachable(states, others, hunting=False)
    assert "furnace" in have
    assert have.isdisjoint({"iron_ingot", "diamond", "air_tank"})


def test_a_farm_needs_no_creature_but_a_bow_does():
    have = reachable(natural_states(), RECIPES.by_item, hunting=False)
    assert {"bread", "baked_potato", "carrot", "bone_meal"} <= have
    assert have.isdisjoint({"bow", "arrow", "leather_boots"})


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("leather_boots", "Leather, from Cow"),
        ("arrow", "Feather, from Chicken"),
        ("bow", "String, from Spider"),
        ("fried_egg", "Egg, from Chicken"),
        ("bread", "Wheat, from Ripe Wheat"),
        ("baked_potato", "Potato, from Short Grass"),
    ],
)
def test_the_book_says_where_an_ingredient_comes_from(item, words):
    lines = [describe_ingredient(CONTENT, need, 0) for need in RECIPES.by_item[item].needs]
    assert any(line.endswith(words) for line in lines), lines


def test_the_data_names_only_items_that_exist(blocks):
    items = ITEMS.names
    for name, recipe in RECIPES.by_item.items():
        assert name in items
        for need in recipe.needs:
            for pattern in need.patterns:
                assert need.items & set(fnmatch.filter(items, pattern)), (name, pattern)
    for state in range(len(blocks.states)):
        assert set(CONTENT.loot[state].drops) <= set(items), blocks[state]


def test_no_item_serves_twice_in_a_recipe_or_smelts_two_ways():
    for (name, recipe), item in itertools.product(RECIPES.by_item.items(), ITEMS.names):
        fitting = sum(need.fits(item) for need in recipe.needs)
        assert fitting <= 1, (name, item)
        if fitting and recipe.station == FURNACE:
            assert RECIPES.smelting(item) == recipe
            assert [need.number for need in recipe.needs] == [1]


def test_the_book_opens_with_what_can_be_made_and_then_what_nearly_can():
    names = [recipe.item for recipe in RECIPES.in_order({"oak_planks": 4}, ())]
    assert names[:2] == ["stick", "crafting_table"]
    assert names.index("chest") < names.index("wooden_axe") < names.index("air_tank")


def test_a_craft_says_what_is_missing_and_takes_nothing(game):
    game("give stick 2", "give cobblestone 1")
    with pytest.raises(GameError, match="2 more of Cobblestone and a Crafting Table nearby"):
        game("craft stone_pickaxe")
    assert carried(game) == {"stick": 2, "cobblestone": 1}


def test_planks_of_any_wood_mix_and_a_table_must_be_near(game):
    game("give oak_planks 5", "give birch_planks 4", "setblock 0 64 9 crafting_table")
    with pytest.raises(GameError, match="Crafting Table"):
        game("craft chest")
    assert game("tp 0.5 64 5.5", "craft chest 5") == {"item": "chest", "count": 1}
    assert sum(carried(game).values()) == 2


def test_what_there_is_no_room_for_falls_at_the_feet(game):
    game("give oak_log 64", f"give dirt {35 * 64}")
    assert game("craft oak_planks 64")["count"] == 4
    assert (carried(game)["oak_log"], lying(game)) == (63, {"oak_planks": 4})
