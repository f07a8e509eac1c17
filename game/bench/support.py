"""What several benchmarks share."""

import contextlib
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import numpy as np
import pyglet

from voxelsea.game.client.session import Session
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.creatures.spawn_places import SpawnArea, SpawnNeeds, find_places
from voxelsea.game.creatures.terrain import TerrainTables
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.render.gl import context
from voxelsea.world.base.heap import frozen_heap
from voxelsea.world.jit.warmup import IMPORT_ROOT
from voxelsea.world.world import World

_NEAREST = 8.0  # of the creatures that are added


def python_running(code: str, root: Path = IMPORT_ROOT) -> tuple[str, ...]:
    """The command line that runs some code with one copy of the game, from any folder."""
    return sys.executable, "-c", f"import sys; sys.path.insert(0, {str(root)!r}); {code}"


SEED = 1
VOXELSEA = python_running("import voxelsea.__main__")


@contextlib.contextmanager
def new_world(workers: int, preset: str = "default", style: str = "blocks") -> Iterator[World]:
    options = WorldOptions(SEED, preset, style=style)
    with (
        tempfile.TemporaryDirectory() as folder,
        open_world(Path(folder), "bench", options, workers) as world,
        frozen_heap(),
    ):
        yield world


def run(session: Session, *lines: str) -> None:
    """Runs console commands."""
    for line in lines:
        session.run(line)


def add_around_player(session: Session, names: Sequence[str], count: int, reach: float) -> None:
    """Adds so many creatures, of some kinds in turn, on the ground around the player."""
    sim = session.sim
    area = SpawnArea(session.player.position, _NEAREST, reach, 12)
    needs = SpawnNeeds(1.4, 2.0, 8, 15, 15)
    terrain = TerrainTables(sim.grid).now()
    tries = 40 * max(count, 50)
    places = find_places(terrain, sim.simulated, area, needs, tries, sim.seed_for(*names))
    for number, name in enumerate(names):
        add_creatures(sim, name, places[number : count : len(names)])


def spread(seconds: Sequence[float]) -> dict[str, float]:
    """Returns the median, the 99th percentile and the worst of some times, in milliseconds."""
    median, p99, worst = (1000 * np.percentile(seconds, (50, 99, 100))).tolist()
    return {"median_ms": median, "p99_ms": p99, "worst_ms": worst}


@dataclass
class GlUsage:
    """Running totals of the draw calls made, and of the main thread's time inside the driver."""

    gl_seconds: float = 0.0
    draw_calls: int = 0


@contextlib.contextmanager
def metered_gl(*, skipping_draws: bool = False) -> Iterator[GlUsage]:
    """Wraps every OpenGL function, to measure its use.

    `skipping_draws` leaves out the calls that write pixels, so that only the game's work remains,
    and has the game cull as it does for a graphics card.
    """
    usage = GlUsage()

    def metered(name: str, function: Callable[..., object]) -> Callable[..., object]:
        is_draw = name.startswith(("glDrawArrays", "glDrawElements", "glMultiDraw"))
        writes_pixels = is_draw or name.startswith(("glClear", "glBlit", "glGenerateMipmap"))
        skipped = skipping_draws and writes_pixels

        def call(*arguments: object) -> object:
            started = time.thread_time()
            result = None if skipped else function(*arguments)
            usage.gl_seconds += time.thread_time() - started
            if is_draw:
                usage.draw_calls += 1
            return result

        return call

    wrappers = {
        name: metered(name, function)
        for name, function in vars(pyglet.gl.gl).items()
        if name.startswith("gl") and callable(function)
    }
    culls_by_depth = context.shares_memory() and not skipping_draws
    with (
        mock.patch.dict(vars(sys.modules["pyglet.gl"]), wrappers),
        mock.patch.object(context, "shares_memory", lambda: culls_by_depth),
    ):
        yield usage
