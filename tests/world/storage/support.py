"""What the tests of world files share."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

from voxelsea.world.base.space import column_of
from voxelsea.world.ticking.load_area import LoadArea

FORMATS = Path(__file__).with_name("formats")


def install(home, name):
    """Copies a released world to the data folder, with any blocks that were added for it."""
    (home / "worlds").mkdir(parents=True, exist_ok=True)
    added_blocks = FORMATS / f"{name}.blocks.toml"
    if added_blocks.exists():
        shutil.copy(added_blocks, home / "blocks.toml")
    return Path(shutil.copy(FORMATS / f"{name}.sqlite", home / "worlds"))


def dismissed(game):
    """The losses that the game reports, which it then forgets."""
    losses = list(game.world.file.losses)
    game.world.file.dismiss_losses(len(losses))
    return losses


def forget_backups(home):
    shutil.rmtree(home / "worlds" / "backups")


def dump(path):
    """All that a world file holds, whatever the order of its pages."""
    with contextlib.closing(sqlite3.connect(path)) as connection:
        version = connection.execute("PRAGMA user_version").fetchone()
        application = connection.execute("PRAGMA application_id").fetchone()
        return version, application, list(connection.iterdump())


def unload(game, cell):
    """Has the streamer let go of a cell's column, with no tick in between."""
    game("count 5000 0 0 5400 0 400")  # takes the place of the columns of earlier commands
    game.world.streamer.follow([LoadArea((999, 999), 16)])
    while game.world.pool.unfinished:
        game.world.pool.wait()
    assert column_of(cell) not in game.grid.rows
