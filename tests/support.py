"""What many tests share."""

import contextlib
import functools
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from unittest import mock

import numpy as np
import pytest

from voxelsea.game.client.headless import headless_session
from voxelsea.game.settings.settings import Settings
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.world.base.paths import ROOT
from voxelsea.world.base.space import COLUMN_SHAPE, square, with_neighbours
from voxelsea.world.content.registry import load_content
from voxelsea.world.grid.column import NO_TICKS, Climate, Column
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.blocky_ground import BlockyGround

MAIN = [sys.executable, str(ROOT / "main.py")]


def only_on_linux(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=reason)


@functools.cache
def own_content():
    """The game's content with no additions, shared since it takes a while to load."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, VOXELSEA_HOME=home):
        return load_content()


class Game(contextlib.ExitStack):
    """A world in this process. Calling it runs commands, and returns the last one's data."""

    def __init__(
        self,
        folder,
        name="test",
        seed=1,
        preset=None,
        recipe=None,
        mode=None,
        style=None,
        mods=(),
        **settings,
    ):
        super().__init__()
        self.settings = Settings(
            **{"view_distance": 32, "horizon_distance": 0, "workers": 2} | settings
        )
        options = WorldOptions(seed, preset, recipe, mode, style, mods=tuple(mods))
        self.world = self.enter_context(open_world(folder, name, options, self.settings.workers))
        self.session = headless_session(self.world, self.settings)
        self.sim, self.grid, self.player = self.session.sim, self.world.grid, self.session.player
        self.content = self.world.content

    def __call__(self, *lines):
        return [self.session.run(line) for line in lines][-1].data

    def block(self, x, y, z):
        self(f"block {x} {y} {z}")
        return str(self.grid.blocks[self.grid.state((x, y, z))])

    def loaded(self, columns):
        return self.world.streamer.pinned(sorted(with_neighbours(columns)))

    def entities(self, kind):
        """A copy of those that are loaded."""
        entities = self.grid.entities.all
        return entities.only(entities.kind == self.content.entity_kinds[kind])

    def picture(self, width=320, height=180):
        return np.array(self.session.sender.local.photograph((width, height))).astype(int)


def middle(picture, radius=6):
    y, x = picture.shape[0] // 2, picture.shape[1] // 2
    return picture[y - radius : y + radius, x - radius : x + radius].mean(axis=(0, 1))


def voxelsea(*words, script="", launcher=(), **options):
    command = [*launcher, *MAIN, *map(str, words)]
    return subprocess.run(command, input=script, capture_output=True, text=True, **options)


def failure(result, status):
    assert (result.returncode, result.stderr.count("\n")) == (status, 1), result.stderr
    return result.stderr


def sql(path, statement, *values):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def replies(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def lit_column(states):
    climate = Climate(np.zeros((16, 16), np.uint8), np.full((3, 16, 16, 4), 255, np.uint8))
    sections = np.zeros((32, 4096), np.uint16)
    sections[:16].reshape(COLUMN_SHAPE)[:] = states
    return Column.lit(sections, climate, NO_TICKS, own_content().blocks.tables)


def grid_of(states_for, radius=1):
    """A grid of the columns around the origin. `states_for(key)` may give one state for all."""
    grid = Grid(own_content().blocks, BlockyGround)
    for key in square((0, 0), radius):
        grid.add(key, lit_column(states_for(key)))
    return grid


def stitched(column_for, xs, zs):
    """Columns joined into one [y, z, x] array."""
    return np.block([[[column_for((x, z)) for x in xs] for z in zs]])


def scattered(names, seed, heights, share):
    """For `grid_of`: random states of some blocks, in a share of the cells at some heights."""
    blocks = own_content().blocks
    variants = [[n for n in blocks.matching(name) if not blocks[n].smooth] for name in names]
    weights = np.concatenate([[1 / len(names) / len(v)] * len(v) for v in variants])

    def states_for(key):
        random = np.random.default_rng([seed, key[0] + 100, key[1] + 100])
        states, shape = np.zeros(COLUMN_SHAPE, np.uint16), (len(heights), 16, 16)
        chosen = random.choice(np.concatenate(variants), shape, p=weights)
        states[heights] = chosen * (random.random(shape) < share)
        return states

    return states_for
