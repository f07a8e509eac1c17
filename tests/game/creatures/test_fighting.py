"""Monsters against a player, and a player against them."""

import math

import pytest

from tests.game.creatures.support import creature, dropped, face, listed, pen, summon
from voxelsea.game.core.damage import through_armour
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.protocol.actions import Actions


def health(game):
    return game("status")["health"]


def hold_still(game, creature_id):
    """Takes away its legs, so that it stays in reach."""
    game.session.tick()
    behaviour = game.sim.entity_behaviour("creature")
    behaviour.agents["species"]["speed"][behaviour.agents["id"] == creature_id] = 0


@pytest.mark.sampled
@pytest.mark.parametrize(("difficulty", "lost"), [("easy", 2.5), ("normal", 3), ("hard", 4.5)])
def test_a_zombie_finds_the_player_and_strikes_by_the_difficulty(arena, style, difficulty, lost):
    game = arena(style)
    game(f"difficulty {difficulty}")
    summon(game, "zombie", 0.5, 64, 9.5)
    for _ in range(200):
        game.session.tick()
        if game.player.hurt_ticks:
            break
    assert game.player.health - game.player.damage_owed == 20 - lost
    game("save", "tick 10")
    assert game.player.position[2] < -0.5


def test_a_death_names_the_monster_and_spares_the_player_for_a_while(game):
    game.player.health = 3
    summon(game, "zombie", 0.5, 64, 1.5)
    game("tick 90")
    assert game.session.death.damage == "zombie"
    assert health(game) == 20
    game("tick 100")
    assert health(game) < 20


def test_no_monster_attacks_in_creative(game):
    game("gamemode creative")
    ids = [summon(game, kind, 0.5, 64, 2.5) for kind in ("zombie", "skeleton", "blastcap")]
    game("tick 200")
    assert [own["id"] for own in game("entities")["entities"]] == ids


@pytest.mark.sampled
@pytest.mark.parametrize("wall", ["cobblestone", "glass", "glass_pane"])
@pytest.mark.parametrize("kind", ["zombie", "spider", "skeleton", "blastcap"])
def test_no_monster_strikes_through_a_wall(game, kind, wall):
    game(f"hollow -1 63 -1 1 66 1 {wall}", "fill -1 63 -1 1 63 1 stone", "tp 0.5 64 0.69")
    monster = summon(game, kind, 0.5, 64, 2.75)
    creature(game, monster).state["attacker"] = game.player.number
    game("tick 200")
    assert health(game) == 20
    assert creature(game, monster)


def test_no_monster_strikes_through_a_closed_door(game):
    game("hollow -1 63 -1 1 66 1 stone", "setblock 0 64 1 oak_door[facing=south]", "tp 0.5 64 0.69")
    zombie = summon(game, "zombie", 0.5, 64, 2.5)
    creature(game, zombie).state["attacker"] = game.player.number
    game("tick 200")
    assert math.dist(creature(game, zombie).feet, game.player.position) < 2
    assert health(game) == 20


def test_a_player_strikes_through_grass_and_not_through_a_wall(game):
    cow = summon(game, "cow", 0.5, 64, 2.6)
    face(game, cow)
    game("fill 0 64 1 0 65 1 obsidian", "hold attack 1")
    assert creature(game, cow).state["health"] == 10
    game("fill 0 64 1 0 65 1 air", "setblock 0 64 1 short_grass", "hold attack 1")
    assert creature(game, cow).state["health"] == 9
    assert game.block(0, 64, 1).startswith("short_grass")


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("stick", 1),
        ("wooden_sword", 4),
        ("stone_sword", 5),
        ("iron_sword", 6),
        ("diamond_sword", 7),
    ],
)
def test_a_blow_hurts_by_the_weapon_and_knocks_back(game, weapon, damage):
    game(f"give {weapon}")
    cow = summon(game, "cow", 0.5, 64, 2.5)
    game("tick 2")
    face(game, cow)
    game("hold attack 1", "tick 8")
    assert creature(game, cow).state["health"] == 10 - damage
    assert creature(game, cow).feet[2] > 4
    assert game.player.inventory.hand.stack.wear == (weapon != "stick")


def test_a_sword_strikes_sixteen_times_in_ten_seconds(game):
    pen(game, -1, 1, 1, 3)
    cow = summon(game, "cow", 0.5, 64, 2.5)
    creature(game, cow).state["health"] = 1000
    game("give wooden_sword", "setblock 0 66 2 stone", "tp 0.5 64 0.9 0 10", "hold attack 200")
    assert creature(game, cow).state["health"] == 1000 - 16 * 4


def test_digging_spares_an_animal_that_walks_into_the_way(game):
    game("fill 0 64 3 0 65 3 obsidian", "tp 0.5 64 0.5 0 15")
    digging = Actions(frozenset(["attack"]))
    game.session.tick(digging)
    cow = summon(game, "cow", 0.5, 64, 2)
    for _ in range(5):
        game.session.tick(digging)
    assert creature(game, cow).state["health"] == 10


@pytest.mark.parametrize(
    ("damage", "armour", "left"), [(3, 0, 3), (3, 7, 2.34), (3, 20, 0.78), (40, 15, 35.2)]
)
def test_the_formula_of_armour(damage, armour, left):
    assert through_armour(damage, armour) == pytest.approx(left)


def test_armour_is_worn_lessens_blows_and_wears_out(game):
    for piece in ("helmet", "chestplate", "leggings", "boots"):
        game(f"give iron_{piece}", "hold use 1")
    assert (game.player.inventory.armour, len(game("inventory")["worn"])) == (15, 4)
    for _ in range(10):
        game.player.hurt_ticks = 0
        game.sim.damage.hit_player(game.player, 3, "zombie", None)
    assert health(game) == 20 - int(10 * 1.38)
    assert [slot.stack.wear for slot in game.player.inventory.gear] == [10] * 4


def test_a_skeleton_keeps_its_distance_and_shoots(arena, style):
    game = arena(style)
    skeleton = summon(game, "skeleton", 0.5, 64, 14.5)
    game("tick 200")
    assert 8 <= health(game) < 20
    assert math.dist(creature(game, skeleton).feet, game.player.position) > 8
    assert game("inventory")["items"] == {}


def test_a_bow_hurts_by_how_far_it_is_drawn(game):
    game("give arrow 5", "give bow")
    for ticks, damage in ((8, 2), (25, 8)):
        cow = summon(game, "cow", 0.5, 64, 3.5)
        game("tp 0.5 64 0.5 0 8", f"hold use {ticks}", "tick 5")
        assert creature(game, cow).state["health"] == 10 - damage
        game("kill @e[type=cow]")
    assert game("inventory")["items"]["arrow"] == 3


def test_an_arrow_that_misses_sticks_is_saved_and_can_be_fetched(arena, style):
    game = arena(style)
    game("give arrow", "give bow", "tp 0.5 64 0.5 0 10", "hold use 20", "tick 20", "save")
    (arrow,) = listed(game, "arrow")
    game.close()
    game = arena(style)
    assert math.dist(listed(game, "arrow")[0]["position"], arrow["position"]) < 0.2
    assert "arrow" not in game("inventory")["items"]
    x, y, z = arrow["position"]
    game(f"tp {x} {y + 0.2} {z}", "tick 3")
    assert (game("inventory")["items"]["arrow"], listed(game, "arrow")) == (1, [])


def test_an_arrow_falls_when_its_block_goes_and_in_the_end_is_a_drop(game):
    game("give arrow", "give bow", "fill 0 64 6 0 66 6 stone", "hold use 20", "tick 9")
    assert listed(game, "arrow")[0]["position"][1] > 65
    game("fill 0 64 6 0 66 6 air", "tick 40")
    assert listed(game, "arrow")[0]["position"][1] < 64.1
    game("tick 1200")
    assert (listed(game, "arrow"), dropped(game)) == ([], {"arrow": 1})


@pytest.mark.parametrize("breaks", [False, True])
def test_a_blastcap_explodes_after_its_fuse_and_breaks_blocks_only_by_the_rule(game, breaks):
    game(f"gamerule creatures_break_blocks {breaks}", "tick 6")
    ground = game("count -6 58 -6 6 63 9")
    blastcap = summon(game, "blastcap", 0.5, 64, 3.3)
    while not game.entities("blastcap").timer[0]:
        game.session.tick()
    game("tick 28")
    assert creature(game, blastcap)
    game("tick 1")
    assert not creature(game, blastcap)
    assert 0 < health(game) < 10
    assert (game("count -6 58 -6 6 63 9") != ground) == breaks
    if breaks:
        game("undo")
        assert game("count -6 58 -6 6 63 9") == ground


def test_a_fuse_stops_when_the_player_runs(game):
    blastcap = summon(game, "blastcap", 0.5, 64, 2.5)
    game("tick 20")
    assert game.entities("blastcap").timer[0] > 5
    game("tp 0.5 64 -20", "tick 40")
    assert game.entities("blastcap").timer[0] == 0
    assert creature(game, blastcap)


def test_tnt_hurts_and_throws_creatures(game):
    near, far = summon(game, "cow", 20.5, 64, 0.5), summon(game, "cow", 26.5, 64, 0.5)
    game("explode 19.5 64.5 0.5", "tick 1")
    assert not creature(game, near)
    assert 0 < creature(game, far).state["health"] < 10


def test_the_undead_burn_in_sunlight_and_not_in_shade_rain_or_water(game):
    game("gamemode creative", "time set noon")
    for x, floor in ((4, "stone"), (8, "stone"), (12, "water")):
        game(f"fill {x - 1} 62 3 {x + 1} 66 5 glass", f"fill {x} 64 4 {x} 66 4 air")
        game(f"setblock {x} 63 4 {floor}")
    game("setblock 8 66 4 stone", "weather rain")
    sunlit, shaded, wet = (summon(game, "zombie", x + 0.5, 64, 4.5) for x in (4, 8, 12))
    spider = summon(game, "spider", 0.5, 64, -5.5)
    game("tick 100")
    assert creature(game, sunlit).state["health"] == 20
    game("weather clear", "tick 500")
    assert not creature(game, sunlit)
    assert [creature(game, own).state["health"] for own in (shaded, wet, spider)] == [20, 20, 16]


def test_a_spider_is_harmless_by_day_until_it_is_struck(game):
    game("time set noon")
    spider = summon(game, "spider", 0.5, 64, 2.5)
    hold_still(game, spider)
    game("tick 100", "tp 0.5 64 1.2")
    face(game, spider)
    assert health(game) == 20
    game("hold attack 1", "tick 1")
    assert game.sim.entity_behaviour("creature").agents["target"][0] == game.player.number


def test_one_cannot_sleep_in_sight_of_a_monster(game):
    game("setblock 0 64 2 red_bed", "tp 0.5 64 0.5 0 35")
    summon(game, "zombie", 5.5, 64, 0.5)
    assert game("hold use 1")["time"] == 18000
    game("kill @e[type=zombie]")
    assert game("hold use 1")["time"] < 100


def test_wild_monsters_leave_the_place_where_a_player_respawns(game):
    add_creatures(game.sim, "zombie", [(0.5, 64, 9.5), (0.5, 64, 30.5)], is_kept=False)
    game("kill", "tick 2")
    assert [round(own["position"][2]) // 10 for own in listed(game, "zombie")] == [3]


def test_a_monster_follows_into_a_burrow_in_smooth_ground_and_strikes_there(arena):
    game = arena("smooth")
    game("sculpt add 0 64 -6 7 sphere dirt")
    for z in range(1, -7, -1):
        game(f"sculpt remove 0 65 {z} 1.4")
    game("tp 0.5 64.3 -5.5", "tick 10")
    zombie = summon(game, "zombie", 0.5, 64, 4.5)
    assert game("tick 160")["health"] <= 14
    assert math.dist(creature(game, zombie).feet, game.player.position) > 0.5


def test_a_blow_throws_a_player_about_two_blocks(game):
    game.sim.damage.hit_player(game.player, 1, "zombie", (0.0, 0.0, 1.0))
    assert 1.7 < game("tick 25")["position"][2] - 0.5 < 2.3
