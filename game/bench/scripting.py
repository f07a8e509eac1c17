"""The `scripting` benchmark: the API beside `fill`, and the `mcpi` package against a drawn game."""

import bisect
import importlib.util
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

import msgspec
import numpy as np
import pyglet

from voxelsea.game import standalone
from voxelsea.game.bench.support import metered_gl, python_running, run, spread
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.core.clock import TickTimer
from voxelsea.game.scripting.port import ScriptingPort
from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl.context import is_software
from voxelsea.world.base.errors import GameError
from voxelsea.world.world import World

_BOX = np.s_[0:100, 60:160, 0:100]  # that of the `fill` benchmark
_ROUNDS = 5
_FRAME_SECONDS = 1 / 60
_SMALL_SIZE, _SHORT_VIEW = (480, 270), {"view_distance": 64, "horizon_distance": 0}
_IDLE_FRAMES = 60
_LONGEST_SECONDS = 120


def measure_arrays() -> dict[str, float]:
    """The median of each, taken in turns. Each write is undone before the next."""
    one_kind = np.full((100, 100, 100), "bricks")
    mixed = np.random.default_rng(1).choice(
        ["bricks", "stone_bricks", "oak_planks"], one_kind.shape
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, VOXELSEA_HOME=folder),
        standalone.open("bench", seed=1) as world,
    ):
        jobs: dict[str, Callable[[], object]] = {
            "fill": lambda: world.run("fill 0 60 0 99 159 99 bricks"),
            "write": lambda: world.blocks.__setitem__(_BOX, one_kind),
            "mixed_write": lambda: world.blocks.__setitem__(_BOX, mixed),
            "read": lambda: world.blocks[_BOX],
        }
        seconds: dict[str, list[float]] = {name: [] for name in jobs}
        for _ in range(1 + _ROUNDS):
            for name, job in jobs.items():
                started = time.perf_counter()
                job()
                seconds[name].append(time.perf_counter() - started)
                if name != "read":
                    world.undo()
    # The first round has loaded the land.
    fill, *others = (statistics.median(own[1:]) for own in seconds.values())
    ratios = {f"{name}_ratio": own / fill for name, own in zip(list(jobs)[1:], others, strict=True)}
    return {"fill_s": fill, **ratios}


class _Game:
    """A drawn game with scripting on, run frame by frame as the window would at 60 a second."""

    def __init__(self, world: World, settings: Settings, size: tuple[int, int]) -> None:
        settings = msgspec.structs.replace(settings, scripting=True, scripting_port=0)
        self.size = size
        self._session = session = headless_session(world, settings)
        run(session, "time set noon", "fly on", "tp ~-20 ~30 ~-20 -45 25")
        self.port = ScriptingPort(session.sim, session.simulation.tasks, session.sender)
        self._view = offscreen_view(session)
        self._view.complete(self._view.camera(self.size))
        self._timer = TickTimer()
        self.starts = [time.monotonic()]  # of each frame
        self.lengths = [0.0]  # without the wait that follows

    def frame(self) -> None:
        time.sleep(max(0.0, self.starts[-1] + _FRAME_SECONDS - time.monotonic()))
        began = time.monotonic()
        seconds = began - self.starts[-1]
        self.port.poll(seconds)
        self._session.poll()
        for _ in range(self._timer.ticks_due(seconds)):
            self._session.tick()
        camera = self._view.camera(self.size, self._timer.blend)
        self._view.keep_up(camera, seconds)
        self._view.draw(camera, self._timer.blend)
        pyglet.gl.glFinish()
        self.starts.append(began)
        self.lengths.append(time.monotonic() - began)


def measure_pi(world: World, settings: Settings) -> dict[str, float]:
    """As in `flight`, a software renderer's drawing is skipped, since it cannot keep up."""
    game = _Game(world, settings, PICTURE_SIZE)
    with metered_gl(skipping_draws=is_software()):
        return _measure(game)


def measure_pi_drawn(world: World, settings: Settings) -> dict[str, float]:
    """The same with all of it drawn, in a view that is small enough for any renderer."""
    game = _Game(world, msgspec.structs.replace(settings, **_SHORT_VIEW), _SMALL_SIZE)
    return {f"drawn_{key}": value for key, value in _measure(game).items()}


def _measure(game: _Game) -> dict[str, float]:
    if not importlib.util.find_spec("mcpi"):
        raise GameError("this benchmark needs the package mcpi")
    from voxelsea.render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    with Framebuffer(game.size):
        for _ in range(2 * _IDLE_FRAMES):
            game.frame()
        idle = spread(game.lengths[-_IDLE_FRAMES:])
        times = _run_client(game)
    asked, answered = np.transpose(times["getters"])
    frames_begun = np.searchsorted(game.starts, answered) - np.searchsorted(game.starts, asked)
    began, ended = times["burst"]
    during = spread(game.lengths[bisect.bisect(game.starts, began) :])
    return {
        "idle_frame_ms": idle["median_ms"],
        "getter_median_ms": spread(answered - asked)["median_ms"],
        "getter_most_frames": int(frames_begun.max()),
        "getters_in_a_loop_per_s": times["loop_per_s"],
        "burst_s": ended - began,
        "burst_frame_median_ms": during["median_ms"],
        "burst_frame_worst_ms": during["worst_ms"],
    }


def _run_client(game: _Game) -> dict[str, Any]:
    """The frames go on until it has ended, and for as long as the last meshes could take."""
    code = f"from voxelsea.game.bench.pi_client import main; main({game.port.number})"
    with subprocess.Popen(python_running(code), stdout=subprocess.PIPE) as client:
        deadline = time.monotonic() + _LONGEST_SECONDS
        while client.poll() is None and time.monotonic() < deadline:
            game.frame()
        client.kill()
        output, _ = client.communicate()
    if client.returncode:
        raise GameError("the script has failed")
    for _ in range(_IDLE_FRAMES):
        game.frame()
    times: dict[str, Any] = json.loads(output)
    return times
