"""The events that a mod is told of, and may veto."""

import pytest

from tests.game.mods.support import data_of, refusals, said, warnings_of
from tests.game.support import carried, mine, use_on
from voxelsea.world.base.errors import GameError

GUARD = """
    def forbid(event):
        event.cancel(f"no {type(event).__name__}")

    for kind in KINDS:
        mod.on(kind)(forbid)
"""


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_veto_stops_mining_and_building_at_no_cost(with_mod, style):
    code = GUARD.replace("KINDS", "voxelsea.BlockBreak, voxelsea.BlockPlace")
    game = with_mod(code, mode="survival", style=style)
    game("give stone 2", "give water_bucket")
    for item in ("stone", "water_bucket"):
        game(f"equip {item}")
        use_on(game, (0.5, 64, 2.5))
    assert mine(game, (0, 63, 2), most=40, aim=(0.5, 1, 0.5)) is None
    assert set(refusals(game)) == {"no BlockBreak", "no BlockPlace"}
    assert carried(game) == {"stone": 2, "water_bucket": 1}
    assert not game.grid.journal.transactions


def test_the_other_vetoes(with_mod):
    kinds = "voxelsea.BlockUse, voxelsea.Attack, voxelsea.Chat, voxelsea.Explosion"
    game = with_mod(GUARD.replace("KINDS", kinds))
    game("setblock 3 64 0 oak_door", "summon pig 0.5 64 2.5", "look 0 25", "hold attack 1")
    assert game("entities pig")["entities"][0]["health"] == 10
    use_on(game, (3.1, 64.5, 0.5))
    assert "open=false" in game.block(3, 64, 0)
    assert refusals(game) == ["no Attack", "no BlockUse"]
    with pytest.raises(GameError, match="no Chat"):
        game("say hello")
    assert said(game) == []
    game("summon tnt 20 64 20", "tick 100")
    assert game.block(20, 63, 20) == "grass_block"


def test_a_handler_may_change_what_its_event_is_about(with_mod):
    game = with_mod("""
        @mod.on(voxelsea.Attack)
        def swap(event):
            for entity in world.entities():
                entity.kill()
            world.summon("cow", (900, 64, 900))

        @mod.on(voxelsea.Explosion)
        def build_far_away(event):
            world.blocks[2000:2400, 64, 2000:2100] = "stone"
    """)
    game("summon boat 5 64 5", "summon pig 0.5 64 2.5", "look 0 25", "hold attack 1")
    game("summon tnt 9 64 9", "summon tnt 9 64 12", "setblock 3 64 -3 water", "tick 90")
    assert (game.block(2399, 64, 2099), warnings_of(game)) == ("stone", [])


def test_what_has_happened_is_told_afterwards(with_mod):
    game = with_mod(
        """
        told = mod.data["told"] = []
        for name in "Start", "PlayerJoin", "PlayerDeath", "CreatureDeath":
            kind = getattr(voxelsea, name)
            mod.on(kind)(lambda event: told.append(repr(event).partition(", position")[0]))
        """,
        mode="survival",
    )
    game("summon cow 5 64 5", "kill @e[type=cow]", "damage @s 30 fall", "tick 2")
    assert data_of(game)["told"] == [
        "Start()",
        "PlayerJoin(player=<player Player>)",
        "CreatureDeath(target=<cow 1>",
        "PlayerDeath(player=<player Player>, cause='fall'",
    ]


@pytest.mark.parametrize(
    ("item", "ground"),
    [
        ("sphere_brush", "grass_block"),
        ("iron_hoe", "grass_block"),
        ("iron_shovel", "grass_block"),
        ("bone_meal", "grass_block"),
        ("flint_and_steel", "tnt"),
    ],
)
def test_no_tool_gets_past_a_veto_on_placing_and_breaking(with_mod, item, ground):
    game = with_mod("""
        for kind in (voxelsea.BlockPlace, voxelsea.BlockBreak):
            mod.on(kind)(lambda event: event.cancel("not here"))
    """)
    before = game(f"give {item}", f"setblock 0 63 4 {ground}", "count -8 58 -4 8 70 12")
    use_on(game, (0.5, 64, 4.5))
    assert game("count -8 58 -4 8 70 12") == before
    assert refusals(game) == ["not here"]


def test_a_blow_at_the_worlds_floor_breaks_nothing_and_is_no_event(with_mod):
    game = with_mod("mod.on(voxelsea.BlockBreak)(lambda event: mod.data.update(at=event.cell))")
    game("fill 0 1 0 0 3 0 air", "tp 0.5 1 0.5 0 90", "hold attack 3")
    assert data_of(game) == {}


def test_a_blast_is_undone_though_a_handler_has_edited_first(with_mod):
    game = with_mod("""
        @mod.on(voxelsea.Explosion)
        def mark(event):
            world.blocks[30, 70, 30] = "glass"
    """)
    game("setblock 5 70 5 gold_block", "explode 15 63 15", "undo")
    assert (game.block(15, 63, 15), game.block(5, 70, 5)) == ("grass_block", "gold_block")


@pytest.mark.parametrize(("taken", "block"), [(0, "stone"), (1, "air")])
def test_what_a_handler_gives_is_not_used_up_by_the_placing(with_mod, taken, block):
    game = with_mod(
        f"""
        @mod.on(voxelsea.BlockPlace)
        def reward(event):
            event.player.take("stone", {taken})
            event.player.give("diamond")
        """,
        mode="survival",
    )
    game("give stone")
    use_on(game, (0.5, 64, 2.5))
    assert (carried(game), game.block(0, 64, 2)) == ({"diamond": 1}, block)
