import pytest

from tests.game.support import carried, lying

WOODS = "oak", "birch", "spruce", "jungle", "acacia", "cherry"
AROUND = "-10 64 -2 10 110 18"


def counts(game):
    return game(f"count {AROUND}")["counts"]


def wait(game, ticks):
    """Skips ahead, so that what was pending falls due."""
    game.session.clock.tick += ticks
    game("tick 3")


@pytest.mark.parametrize("wood", WOODS)
def test_a_sapling_grows_and_the_leaves_go_when_the_tree_is_felled(game, wood):
    game(f"setblock 0 64 8 {wood}_sapling")
    wait(game, 2000)
    assert game("block 0 64 8")["block"] == f"{wood}_sapling"
    wait(game, 4000)
    assert game.block(0, 64, 8) == f"{wood}_log[axis=y]"
    wait(game, 6000)
    assert counts(game)[f"{wood}_leaves"] > 20
    game(f"fill {AROUND} air replace {wood}_log")
    wait(game, 400)
    assert counts(game).keys() == {"air"}


def test_one_leaf_in_twenty_leaves_a_sapling(game):
    game("fill -3 70 5 3 76 11 oak_leaves", "fill -3 73 5 3 73 11 oak_log")
    game(f"fill {AROUND} air replace oak_log", "tick 200")
    assert 50 < counts(game)["oak_leaves"] < 250  # they go one by one
    game("tick 200")
    assert 6 <= lying(game)["oak_sapling"] <= 25


def test_leaves_stay_near_another_log_and_a_hedge_stays_anywhere(game):
    game("fill -9 64 8 9 64 8 oak_leaves", "setblock -9 64 8 oak_log", "setblock 9 64 8 oak_log")
    game("fill -9 64 11 9 64 11 birch_leaves", "setblock 9 64 8 air")
    wait(game, 400)
    assert counts(game)["birch_leaves"] == 19
    assert [game.block(x, 64, 8) for x in (-3, 8)] == ["oak_leaves", "air"]


def test_a_sapling_waits_for_room_and_then_grows_after_a_reload(game, open_game):
    game("setblock 0 64 8 oak_sapling", "setblock 0 66 8 glass")
    wait(game, 6000)
    assert counts(game).keys() == {"air", "oak_sapling", "glass"}
    game("setblock 0 66 8 air", "save")
    game.close()
    wait(game := open_game(), 6000)
    assert "oak_log" in counts(game)


def test_a_bush_is_picked_and_fruits_again(game):
    game("setblock 0 64 2 sweet_berry_bush", "tp 0.5 64 0.5 0 35", "hold use 1", "tick 30")
    assert game.block(0, 64, 2).startswith("sweet_berry_bush[age=1")
    assert lying(game)["sweet_berries"] + carried(game).get("sweet_berries", 0) in (2, 3)
    wait(game, 6000)
    assert game.block(0, 64, 2).startswith("sweet_berry_bush[age=3")


def test_what_is_put_in_the_way_of_water_neither_decays_nor_shoots_up(flat):
    flat("setblock 5 64 5 water", "tick 6", "fill 3 64 3 7 64 7 oak_leaves")
    flat("setblock 25 64 5 water", "tick 6", "fill 23 64 3 27 64 7 oak_sapling", "tick 20")
    assert flat("count 3 64 3 7 64 7")["counts"] == {"oak_leaves": 25}
    assert flat("count 23 64 3 27 64 7")["counts"] == {"oak_sapling": 25}


@pytest.mark.slow
def test_a_players_own_sapling_has_no_tree_and_stays_as_it_is(open_game, home):
    home.mkdir(exist_ok=True)
    (home / "blocks.toml").write_text('[maple_sapling]\nshape = "cross"\ntexture = "oak_sapling"\n')
    game = open_game(preset="flat", simulation_distance=16)
    game("time set noon", "time stop", "setblock 3 64 3 maple_sapling", "tick 6001")
    assert game("block 3 64 3")["block"] == "maple_sapling"


def test_a_sapling_that_an_undo_put_back_outlasts_the_next_undo_and_grows(game):
    game("setblock 8 64 8 oak_sapling", "setblock 3 64 0 stone", "setblock 8 64 8 air")
    game("undo", "undo")
    wait(game, 6000)
    assert game("block 8 64 8")["block"] == "oak_log"


def test_a_sapling_grows_into_the_tree_of_its_own_world(open_game, tmp_path):
    (recipe := tmp_path / "pink.toml").write_text(
        'base = "flat"\n[trees.pink]\nshape = "cone"\ntrunk = [9, 9]\nradius = 2\n'
        'wood = "oak_log"\nleaves = "pink_wool"'
    )
    game = open_game(recipe=recipe, simulation_distance=32)
    game("tp 0.5 64 0.5", "setblock 0 64 8 oak_sapling")
    wait(game, 6000)
    assert counts(game).keys() == {"air", "oak_log", "pink_wool"}


def test_undoing_a_log_in_survival_leaves_the_hedge_beside_it(game):
    game("fill 0 64 8 4 64 8 oak_leaves", "setblock 5 64 8 oak_log", "undo")
    wait(game, 400)
    assert counts(game)["oak_leaves"] == 5
