"""A column's rows belong together: what a backup fills in must fit what the world still has."""

import datetime

import pytest

from tests.support import sql
from tests.world.storage.support import dismissed, forget_backups
from voxelsea.game.items.stacks import Stack
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.names import world_path


@pytest.fixture
def path(home, open_game):
    """Its backup has a chest of diamonds and one of coal, which has since been broken."""
    with open_game(preset="flat", mode="survival") as game:
        game("setblock 2 64 0 chest", "give diamond 5", "store 2 64 0 diamond")
        game("setblock 2 64 1 chest", "give coal 3", "store 2 64 1 coal")
        game("setblock 5 64 5 bricks", "give apple 1", "save")
    with open_game() as game:
        game("take 2 64 1", "setblock 2 64 1 air", "setblock 6 64 6 clay")
        game("setblock 2 64 2 chest", "give glass 4", "store 2 64 2 glass", "save")
    return world_path(home / "worlds", "test")


def damage(path, table, where="1"):
    sql(path, f"UPDATE {table} SET checksum = checksum + 1 WHERE {where}")


def chests_in(game):
    with game.loaded([(0, 0)]):
        return {
            cell: [stack for stack in chest.data.stacks if stack]
            for cell, chest in game.grid.block_entities
        }


TODAYS_CHESTS = {(2, 64, 0): [Stack("diamond", 5)], (2, 64, 2): [Stack("glass", 4)]}


def test_lost_blocks_come_from_the_backup_and_the_chests_hold_what_they_do_today(open_game, path):
    damage(path, "columns")
    game = open_game()
    assert (game.block(5, 64, 5), game.block(6, 64, 6)) == ("bricks", "air")
    assert chests_in(game) == TODAYS_CHESTS
    assert game("take 2 64 2")["items"] == {"glass": 4}
    (loss,) = game.world.file.losses
    assert f"x 0, z 0. They are back as they were in the backup of {datetime.date.today()}" in loss


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_without_a_backup_a_lost_columns_chests_are_still_there(open_game, home, style):
    with open_game(preset="flat", style=style) as game:
        game("setblock 2 62 0 chest", "give diamond 5", "store 2 62 0 diamond", "save")
    forget_backups(home)
    damage(world_path(home / "worlds", "test"), "columns")
    with open_game() as game:
        assert game("take 2 62 0 diamond 1")["items"] == {"diamond": 1}
        game("save")
    assert open_game()("take 2 62 0")["items"] == {"diamond": 4}


def test_lost_contents_come_from_the_backup_but_not_into_a_chest_that_was_broken(open_game, path):
    damage(path, "block_entities")
    game = open_game()
    assert chests_in(game) == {(2, 64, 0): [Stack("diamond", 5)]}
    assert (game.block(2, 64, 1), game.block(6, 64, 6)) == ("air", "clay")


def test_chests_that_have_all_gone_are_not_refilled_when_another_row_is_lost(open_game, path):
    with open_game() as game:
        game(
            "take 2 64 0", "take 2 64 2", "fill 2 64 0 2 64 2 air", "setblock 2 64 0 chest", "save"
        )
    sql(path, "INSERT INTO block_entities VALUES (NULL, NULL, 'x', 0)")
    game = open_game()
    assert not any(chests_in(game).values())
    assert ["no longer names" in loss for loss in game.world.file.losses] == [True]


def test_a_row_whose_place_is_damaged_comes_from_the_backup(open_game, path):
    sql(path, "UPDATE columns SET x = 'text'")
    assert open_game().block(5, 64, 5) == "bricks"


def test_a_lost_player_comes_from_the_backup(open_game, path):
    damage(path, "players")
    game = open_game()
    assert game("inventory")["items"] == {"apple": 1}
    assert ["'Player'. They are back" in loss for loss in game.world.file.losses] == [True]


def test_a_drop_that_has_moved_to_another_column_is_not_doubled(open_game, home):
    with open_game(preset="flat") as game, game.loaded([(0, 0)]):
        game.sim.drops.spawn([Stack("coal", 1)], (8.5, 64.5, 8.5))
        game.sim.drops.spawn([Stack("glass", 1)], (15.5, 66, 2.5), velocity=(0.3, 0, 0))
        game("setblock 5 64 5 bricks", "save")
    with open_game() as game:
        game("tick 30", "save")
    damage(world_path(home / "worlds", "test"), "entities", "x = 0")
    game = open_game()
    with game.loaded([(0, 0), (1, 0)]):
        assert sorted(stack.item for stack in game.sim.drops.stacks()) == ["coal", "glass"]


def test_nothing_comes_from_a_time_that_a_restore_undid(open_game, home, path):
    directory = SaveDirectory(home)
    world = directory.find("test")
    directory.restore(world, world.backups().all()[0])
    damage(path, "columns")
    game = open_game()
    assert (game.block(5, 64, 5), game.block(6, 64, 6)) == ("bricks", "air")


def test_losses_come_up_until_they_are_dismissed_and_are_logged(open_game, path, caplog):
    damage(path, "players")
    open_game().close()
    assert "of the player 'Player'" in caplog.text
    with open_game() as game:
        assert len(dismissed(game)) == 1
    assert not open_game().world.file.losses
