"""Drives the real window under Xvfb, with xdotool.

Tests wait for the game, never for the clock: `launcher.py` tells them how far it has got.
"""

import contextlib
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab

from tests.support import MAIN, Game
from voxelsea.world.base.paths import ROOT
from voxelsea.world.storage.names import world_path

PLAYING = "PlayScreen"
# For every window, since one stray click in the pause menu would start a server.
ON_LOOPBACK = ("--set=listen_on=loopback", "--set=port=0")
SHORT_VIEW = ("--set=view_distance=32", "--set=horizon_distance=0", "--set=render_scale=1")
PLAY = ("play", "test", "--preset=flat", "--seed=1", *SHORT_VIEW)
TIMEOUT_SECONDS = 180  # only a test that fails waits this long

_FOCUS_CLICK_SECONDS = 0.1  # the game ignores clicks for this long after it gains the focus

_SAVED_STATE = "SELECT value, data FROM meta, players WHERE key = 'state'"


def until(condition, interval=0.05):
    """Returns the condition's first true result."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "the game did not get there"
        time.sleep(interval)
    return result


def hotbar_of(progress):
    return [stack.get("item") for stack in progress["inventory"]["stacks"][:9]]


class Desktop(contextlib.ExitStack):
    """A virtual X display, the game that runs on it, and the keyboard and mouse of its player."""

    def __init__(self, home):
        super().__init__()
        self.home = home
        self.world = "test"
        self.display = ""
        server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"]
        self.display = ":" + self.start(server, stderr=subprocess.DEVNULL).stdout.readline().strip()

    # Programs

    def start(self, command, stderr=subprocess.PIPE, pass_fds=(), **variables):
        process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=stderr,
            pass_fds=pass_fds,
            text=True,
            cwd=ROOT,
            env=os.environ | {"DISPLAY": self.display} | variables,
        )
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, *command):
        environment = os.environ | {"DISPLAY": self.display}
        command = [str(word) for word in command]
        return subprocess.run(command, capture_output=True, text=True, env=environment).stdout

    def xdo(self, *words):
        """Runs xdotool, and does not wait for the game. `send` does."""
        return self.run("xdotool", *words)

    def start_window_manager(self):
        self.start(["openbox"], stderr=subprocess.DEVNULL)
        until(lambda: self.xdo("get_num_desktops"))

    # Starting and stopping the game

    def prepare(self, *commands, **options):
        with Game(self.home, preset="flat", **options) as game:
            game(*commands, "save")

    def launch_plain(self, *arguments, **variables):
        """Starts `main.py` itself, which answers no requests."""
        self.game = self.start([*MAIN, *arguments, *ON_LOOPBACK], **variables)

    def launch(self, *arguments, **variables):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.settimeout(TIMEOUT_SECONDS)
            self._lines = self.enter_context(ours.makefile("rw"))
            command = [sys.executable, "-m", "tests.e2e.launcher", str(theirs.fileno()), *arguments]
            self.game = self.start(
                [*command, *ON_LOOPBACK], pass_fds=[theirs.fileno()], **variables
            )

    def play(self, *arguments, **variables):
        self.launch(*PLAY, *arguments, **variables)
        self.wait_for_world("test")

    def wait_for_world(self, name):
        self.world = name
        self.wait_for(screen=PLAYING)
        self.find(f"Voxelsea - {name}")
        self.focus()

    def find(self, title):
        def windows():
            assert self.game.poll() is None, f"the game has ended: {self.game.stderr.read()}"
            return self.xdo("search", "--onlyvisible", "--name", title).split()

        self.window = until(windows)[0]

    def exit_status(self):
        return self.game.wait(TIMEOUT_SECONDS)

    def finish(self):
        ending = self.exit_status(), self.game.stderr.read()
        assert ending == (0, ""), ending

    def quit(self):
        self.xdo("key", "Escape", "Down", "Down", "Down", "Down", "Return")
        self.finish()

    # Waiting

    def request(self, *words):
        """Returns the game's status once it has handled all input so far, or None if it ended."""
        try:
            print(json.dumps(words), file=self._lines, flush=True)
            return json.loads(self._lines.readline() or "null")
        except ConnectionError:
            return None

    def status(self):
        status = self.request("status")
        assert status, f"the game has ended: {self.game.stderr.read()}"
        return status

    def wait_for(self, **wanted):
        """Waits until the status has these values, such as `screen="PauseMenu"`."""
        until(lambda: wanted.items() <= self.status().items(), interval=0)

    def wait_ticks(self, count, since=None):
        """A change of screen ends the wait too, since a menu may stop the ticks."""
        since = since or self.status()

        def passed():
            now = self.status()
            return now["screen"] != since["screen"] or now["ticks"] >= since["ticks"] + count

        until(passed, interval=0)

    # Input

    def send(self, *words):
        """Sends input with xdotool, and waits for a frame and, in play, for a tick to act on it.

        The game is stopped meanwhile, so that no slow frame can split a click or a double tap.
        """
        self.game.send_signal(signal.SIGSTOP)
        try:
            self.xdo(*words)
        finally:
            self.game.send_signal(signal.SIGCONT)
        status = self.status()
        if status["screen"] == PLAYING:
            self.wait_ticks(1, since=status)

    def press(self, *keys):
        """Each key has a frame to itself."""
        for key in keys:
            self.send("key", key)

    def type(self, text):
        self.send("type", "--delay", 0, text)

    def hold(self, key, ticks):
        """Holds a key down for at least so many ticks."""
        self.send("keydown", key)
        self.wait_ticks(ticks)
        self.send("keyup", key)

    def point(self, x, y):
        """In the interface's pixels from the middle of the window, which is 800 by 600."""
        self.send("mousemove", 400 + 2 * x, 300 + 2 * y)

    def click(self, x, y):
        self.point(x, y)
        self.send("click", 1)

    def command(self, line):
        self.send("key", "t", "type", "--delay", 0, line)
        self.press("Return")

    def focus(self):
        self.xdo("windowfocus", "--sync", self.window)
        self.wait_for(focused=True)
        time.sleep(_FOCUS_CLICK_SECONDS)
        self._nudge_mouse()

    def _nudge_mouse(self):
        """The game throws away the first motion after it has captured the mouse."""
        self.send("mousemove_relative", 1, 0)

    # Looking at the game

    def saved(self):
        """The saved progress, or None. Only this function knows how the save file holds it."""
        path = world_path(self.home / "worlds", self.world)
        with contextlib.closing(sqlite3.connect(path)) as connection:
            row = connection.execute(_SAVED_STATE).fetchone()
        if row is None:
            return None
        state, player = map(json.loads, row)
        return state | {"player": player, "inventory": player["inventory"]}

    def progress(self):
        """Pauses the game, which saves it, and returns what was saved."""
        self.press("Escape")
        tick = self.status()["ticks"]
        until(lambda: (saved := self.saved()) and saved["clock"]["tick"] == tick)
        progress = self.saved()
        self.press("Escape")
        self._nudge_mouse()
        return progress

    def player(self):
        return self.progress()["player"]

    def picture(self):
        """The window, as the screen shows it."""
        lines = self.xdo("getwindowgeometry", "--shell", self.window).split()
        at = {key: int(value) for key, value in (line.split("=") for line in lines)}
        box = (at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"])
        return np.array(ImageGrab.grab(box, xdisplay=self.display).convert("RGB")).astype(int)
