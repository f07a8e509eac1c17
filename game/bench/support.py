"""What several benchmarks share."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import numpy as np
import pyglet

import voxelsea
from voxelsea.game.commands.context import Context
from voxelsea.game.commands.table import execute

# The command line of this very copy of the game, from any working folder.
_PARENT = str(Path(voxelsea.__file__).parents[1])
_LAUNCH = f"import sys; sys.path.insert(0, {_PARENT!r}); import voxelsea.__main__"
VOXELSEA = (sys.executable, "-c", _LAUNCH)


def run(context: Context, *lines: str) -> None:
    for line in lines:
        execute(context, line)


def spread(seconds: Sequence[float]) -> dict[str, float]:
    median, high, worst = (1000 * np.percentile(seconds, (50, 99, 100))).tolist()
    return {"median_ms": median, "p99_ms": high, "worst_ms": worst}


@dataclass
class Meter:
    gl_seconds: float = 0.0
    draw_calls: int = 0


@contextlib.contextmanager
def metered_gl(*, skipping_draws: bool = False) -> Iterator[Meter]:
    """Wraps every OpenGL function, to count draws and the main thread's time inside the driver."""
    meter = Meter()

    def metered(name: str, function: Callable[..., object]) -> Callable[..., object]:
        draws = name.startswith(("glDrawArrays", "glDrawElements", "glMultiDraw"))
        paints = draws or name.startswith(("glClear", "glBlit", "glGenerateMipmap"))

        def call(*arguments: object) -> object:
            started = time.thread_time()
            result = None if paints and skipping_draws else function(*arguments)
            meter.gl_seconds += time.thread_time() - started
            meter.draw_calls += draws
            return result

        return call

    functions = {n: f for n, f in vars(pyglet.gl.gl).items() if n.startswith("gl") and callable(f)}
    with mock.patch.dict(
        vars(sys.modules["pyglet.gl"]), {n: metered(n, f) for n, f in functions.items()}
    ):
        yield meter
