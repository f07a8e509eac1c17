"""Structures in a running game: their loot, their maps, and the field guide."""

import json
import re
from dataclasses import replace

import pytest

from tests.support import Game, replies, voxelsea
from voxelsea.game.commands.playing.places import teleport_offered_by
from voxelsea.game.core.field_guide import guide_entries
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.treasure_maps import Destination, directions
from voxelsea.game.worlds import WorldOptions, world_at
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.storage.directory import SaveDirectory

SEED = 13


def at(cell):
    return " ".join(map(str, cell))


def go_to_chest(game, name="shipwreck"):
    x, y, z = chest = game(f"locate {name}")["chest"]
    game("fly on", f"tp {x + 0.5} {y + 1} {z + 0.5}")
    return at(chest)


@pytest.mark.slow
def test_the_documented_voyage_ends_with_the_treasure_and_a_map_to_the_temple():
    script = ROOT / "docs" / "voyage.txt"
    result = voxelsea("run", "Voyage", script, "--seed", SEED, "--mode", "survival", "--json")
    *rest, carried, guide = replies(result)
    assert sum(reply.get("riding") == "boat" for reply in rest) >= 4
    assert carried["items"]["diamond"] >= 1
    assert [own["to"] for own in carried["maps"]].count("ocean_temple") == 1
    assert {"structure/shipwreck", "structure/buried_treasure"} <= set(guide["seen"])
    assert {reply["health"] for reply in rest if "health" in reply} == {20}


@pytest.mark.slow
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_loot_that_was_taken_does_not_come_back(open_game, style):
    with open_game(seed=SEED, style=style) as game:
        chest = go_to_chest(game)
        assert game(f"take {chest}")["items"]["treasure_map"] == 2
        game("tp 3000 120 0", "tick 5")
        assert game(f"block {chest}")["items"] == {}
        game("save")
    assert open_game(seed=SEED)(f"block {chest}")["items"] == {}


def test_loot_does_not_come_back_to_a_new_chest_in_the_same_cell(open_game):
    with open_game(seed=SEED) as game:
        chest = go_to_chest(game, "buried_treasure")
        game(f"setblock {chest} sand", f"setblock {chest} chest", "save")
    assert open_game(seed=SEED)(f"block {chest}")["items"] == {}


def test_loot_that_was_left_stays_when_its_column_is_edited(open_game):
    with open_game(seed=SEED) as game:
        chest = go_to_chest(game)
        before = game(f"block {chest}")["items"]
        game("setblock ~ 200 ~ stone", "save")
    assert len(before) > 1
    assert open_game(seed=SEED)(f"block {chest}")["items"] == before


def test_an_undo_refills_a_generated_chest(open_game):
    game = open_game(seed=SEED)
    chest = go_to_chest(game)
    game("tp ~ 120 ~")
    before = game(f"block {chest}")["items"]
    game(f"setblock {chest} stone", "undo")
    assert game(f"block {chest}")["items"] == before
    assert game.sim.drops.stacks() == []


@pytest.mark.slow
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_mines_tunnels_can_be_walked_under_their_props(open_game, style):
    game = open_game(seed=SEED, style=style)
    game("gamerule spawn_creatures false")
    mine = game.world.generator.planners["mineshaft"].nearest((0, 0, 0))
    tunnels = [piece.box for piece in mine.pieces if piece.cells.shape == (4, 3, 12)]
    assert tunnels
    for box in tunnels:
        game(f"tp {box.west + 0.5} {box.bottom + 1.2} {box.north + 1.5} -90 0", "hold forward 60")
        assert game("status")["position"][0] > box.east - 1


def test_a_blank_map_leads_to_the_nearest_treasure_once_it_is_used(open_game):
    game = open_game(seed=SEED)
    assert game("give treasure_map", "inventory")["maps"] == []
    (found,) = game("hold use 1", "inventory")["maps"]
    x, y, z = found["position"]
    assert (found["to"], game("locate buried_treasure")["chest"]) == (
        "buried_treasure",
        [x, y - 2, z],
    )


@pytest.mark.parametrize(
    ("start", "ground", "words"),
    [
        ((0.5, 70, 100.5), 96, "100 north"),
        ((-29.5, 70, -39.5), 96, "50 south-east"),
        ((1200.5, 70, 0.5), 96, "1,200 west"),
        ((0.9, 97, 0.1), 95, "Dig here"),
        ((0.5, 96, 0.5), 44, "Dive here"),
    ],
)
def test_a_map_gives_the_way(start, ground, words):
    assert directions(start, Destination("place", (0, ground, 0)), sea_level=96) == words


def test_only_locate_offers_a_teleport(open_game):
    game = open_game(seed=SEED)
    found = game("locate lighthouse")
    assert game(teleport_offered_by(found))["position"] == found["position"]
    assert teleport_offered_by(game("status")) == ""
    assert teleport_offered_by(found | {"yaw": "0; export a"}) == ""


def test_the_guide_has_what_was_looked_at_and_not_what_was_behind_a_wall(open_game):
    with open_game(preset="flat") as game:
        game("tp 0.5 64 0.5 0 5", "fill -3 64 6 3 67 10 stone", "fill -2 64 7 2 66 9 air")
        game("summon cow 0.5 64 8.5", "fill -2 64 -8 2 64 -4 oak_fence", "setblock 0 64 -6 air")
        game("summon pig 0.5 64 -5.5", "tick 40")
        assert game("guide")["seen"] == ["biome/plains"]
        game("tp 0.5 66 -2 180 35", "fly on", "tick 21")
        guide = game("guide", "save", "guide")
        assert guide["seen"] == ["creature/pig", "biome/plains"]
        assert "dark" in guide["hints"]["creature/zombie"]
        assert list(game.session.discoveries) == ["biome/plains", "creature/pig"]
    assert open_game()("guide") == guide


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["glowing_garden", "crystal_cave", "ocean_temple", "dungeon"])
def test_the_guide_has_each_place_that_locate_shows(open_game, name):
    game = open_game(seed=3)
    game("fly on", teleport_offered_by(game(f"locate {name}")))
    for yaw in (0, 60, 120, 180, 240, 300):
        game(f"look {yaw} 0", "tick 20")
    assert any(key.endswith(f"/{name}") for key in game("guide")["seen"])


def test_every_entry_has_a_hint_and_a_picture(open_game):
    game = open_game()
    entries = guide_entries(game.world)
    assert all(entry.hint for entry in entries)
    icons = {entry.icon for entry in entries if entry.subject not in ("creature", "fish")}
    assert icons <= {*game.content.items.names, *game.grid.blocks.defaults}
    assert game.content.guide_texts.keys() <= {entry.name for entry in entries}


def examples():
    text = (ROOT / "docs" / "structures.md").read_text(encoding="utf-8")
    return re.findall(r"```toml\n(.*?)```", text, re.DOTALL)


def test_a_schematic_becomes_a_structure_that_outlives_its_file(open_game, flat, tmp_path):
    flat("fill 0 70 0 4 70 6 oak_planks", "setblock 1 71 1 red_lamp", "setblock 2 71 2 chest")
    flat("setblock 3 71 4 chest", "tp 3.5 72 4.5", "give emerald 3", "store 3 71 4 emerald 3")
    flat.sim.block_hooks.block_entity((3, 71, 4)).stacks[5] = Stack("saddle", 1)
    flat(f"export 0 70 0 4 72 6 {tmp_path / 'Hut.schem'}")
    recipe = tmp_path / "huts.toml"
    recipe.write_text(examples()[0], encoding="utf-8")
    with open_game("huts", recipe=recipe) as game:
        game("save")
    (tmp_path / "Hut.schem").unlink()
    game = open_game("huts")
    assert game("locate hut")["chest"]
    hut = game.world.generator.planners["hut"].nearest((0, 0, 0))
    contents = sorted(sorted(game(f"block {at(chest)}")["items"]) for chest in hut.chests)
    assert contents == [["bread"], ["emerald", "saddle"]]
    west, bottom, north, east, top, south = hut.pieces[0].box
    counts = game(f"count {west} {bottom} {north} {east - 1} {top - 1} {south - 1}")["counts"]
    assert (counts["oak_planks"], counts["red_lamp"]) == (35, 1)


def test_a_schematics_table_must_be_called_chest(open_game, flat, tmp_path):
    flat("setblock 0 70 0 chest", f"export 0 70 0 1 70 1 {tmp_path / 'hut.schem'}")
    recipe = tmp_path / "huts.toml"
    recipe.write_text(examples()[0].replace("loot.chest", "loot.chests"), encoding="utf-8")
    with pytest.raises(GameError, match="'chests'; did you mean 'chest'"):
        open_game("huts", recipe=recipe)


def test_the_drawn_example_makes_shrines(open_game, tmp_path):
    (tmp_path / "shrines.toml").write_text(examples()[1], encoding="utf-8")
    game = open_game(recipe=tmp_path / "shrines.toml")
    items = game(f"block {at(game('locate shrine')['chest'])}")["items"]
    assert items.keys() == {"gold_ingot", "treasure_map"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('vents.loot.a = [{ item = "dimond" }]', "unknown item 'dimond'; did you mean 'diamond'"),
        ('ocean_ruin.legend.S.creature = "drownd"', "unknown creature 'drownd'"),
        ('hut = { kind = "structure", file = "recipe.schem" }', "it is not a Sponge, Litematica"),
    ],
)
def test_a_mistake_in_a_structure_leaves_no_world(home, tmp_path, keys, message):
    (tmp_path / "recipe.toml").write_text(f'base = "default"\nlayers.{keys}', encoding="utf-8")
    (tmp_path / "recipe.schem").write_text("a hut", encoding="utf-8")
    with pytest.raises(GameError, match=message):
        Game(home, recipe=tmp_path / "recipe.toml")
    assert not list(home.glob("*.*"))


def test_a_recipe_still_opens_the_world_that_it_made_before_its_base_changed(home, tmp_path):
    pin = ROOT / "tests" / "world" / "gen" / "golden" / "default-73aed23f.json"
    released = json.loads(json.loads(pin.read_text())["recipe"])
    released["noise"]["heat"]["scale"] = [300, 300]
    del released["layers"]["cracks"]
    info = replace(WorldOptions(1).info("old"), preset="", recipe=json.dumps(released))
    with world_at(SaveDirectory(home).path_of("old"), info, 1) as world:
        world.save()
    recipe = tmp_path / "recipe.toml"
    text = 'base = "default"\nNoise.heat.scale = [300, {}]\nlayers.cracks = false'
    recipe.write_text(text.format(300), encoding="utf-8")
    with Game(home, "old", recipe=recipe) as game:
        assert game.world.generator.planners == {}
    extra = '\nlayers.pond = { kind = "sea", level = 3 }'
    others = text.format(301), 'base = "default"', text.format(300) + extra
    for other in (*others, text.format(300).replace("default", "ocean")):
        recipe.write_text(other, encoding="utf-8")
        with pytest.raises(GameError, match="made from a different recipe"):
            Game(home, "old", recipe=recipe)
