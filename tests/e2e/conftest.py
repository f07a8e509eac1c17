"""Drives the real window under Xvfb, with xdotool."""

import contextlib
import json
import os
import sqlite3
import subprocess
import time

import numpy as np
import pytest
from PIL import ImageGrab

from tests.support import MAIN, Game
from voxelsea.world.storage.names import world_path


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the game did not get there"
        time.sleep(0.05)
    return result


def hotbar_of(progress):
    return [stack.get("item") for stack in progress["inventory"]["stacks"][:9]]


class Desktop(contextlib.ExitStack):
    def __init__(self, home, size="800x600"):
        super().__init__()
        self.home, self.world = home, "test"
        server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]
        self.display = ":" + self.start(server, stderr=subprocess.DEVNULL).stdout.readline().strip()

    def start(self, command, stderr=subprocess.PIPE, **variables):
        environment = os.environ | {"DISPLAY": getattr(self, "display", "")} | variables
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=stderr, text=True, env=environment
        )
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, *command):
        environment = os.environ | {"DISPLAY": self.display}
        command = [str(word) for word in command]
        return subprocess.run(command, capture_output=True, text=True, env=environment).stdout

    def xdo(self, *words):
        return self.run("xdotool", *words)

    def prepare(self, *commands, **options):
        with Game(self.home, preset="flat", **options) as game:
            game(*commands, "save")

    def launch(self, *settings, **variables):
        options = [f"--set={setting}" for setting in ("view_distance=32", *settings)]
        command = [*MAIN, "play", "test", "--preset=flat", "--seed=1", *options]
        self.game = self.start(command, **variables)

    def play(self, *settings):
        self.launch(*settings)
        self.find("Voxelsea - test")
        self.focus()

    def find(self, title):
        self.window = until(lambda: self.xdo("search", "--onlyvisible", "--name", title)).split()[0]

    def focus(self):
        self.xdo("windowfocus", "--sync", self.window, "sleep", 0.4)
        self.xdo("mousemove_relative", 1, 0, "sleep", 0.3)  # the game throws the first away

    def click(self, x, y):
        """In the interface's pixels from the middle of the window, which is 800 by 600."""
        self.xdo("mousemove", 400 + 2 * x, 300 + 2 * y, "sleep", 0.1, "click", 1, "sleep", 0.3)

    def hold(self, key, seconds):
        self.xdo("keydown", key, "sleep", seconds, "keyup", key)

    def command(self, line):
        self.xdo("key", "t", "type", line + "\r")

    def saved(self):
        path = world_path(self.home / "worlds", self.world)
        with contextlib.closing(sqlite3.connect(path)) as connection:
            row = connection.execute("SELECT value FROM meta WHERE key = 'progress'").fetchone()
        return row and json.loads(row[0])

    def progress(self):
        """The state of the game a moment from now. Pausing saves it."""
        before = self.saved()
        self.xdo("sleep", 0.5, "key", "Escape")
        progress = until(lambda: (now := self.saved()) != before and now)
        self.xdo("key", "Escape", "sleep", 0.3, "mousemove_relative", 1, 0, "sleep", 0.2)
        return progress

    def player(self):
        return self.progress()["player"]

    def picture(self):
        """The window, as the screen shows it."""
        lines = self.xdo("getwindowgeometry", "--shell", self.window).split()
        at = {key: int(value) for key, value in (line.split("=") for line in lines)}
        box = (at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"])
        return np.array(ImageGrab.grab(box, xdisplay=self.display).convert("RGB")).astype(int)

    def finish(self):
        assert (self.game.wait(30), self.game.stderr.read()) == (0, "")

    def quit(self):
        self.xdo("key", "Escape", "Down", "Down", "Return")
        self.finish()


@pytest.fixture
def desktop(home):
    with Desktop(home) as desktop:
        yield desktop
