"""What several benchmarks share."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from unittest import mock

import numpy as np
import pyglet

from voxelsea.game.client.session import Session
from voxelsea.render.gl import context
from voxelsea.world.jit.warmup import IMPORT_ROOT


def python_running(code: str) -> tuple[str, ...]:
    """The command line that runs some code with this very copy of the game, from any folder."""
    return sys.executable, "-c", f"import sys; sys.path.insert(0, {str(IMPORT_ROOT)!r}); {code}"


VOXELSEA = python_running("import voxelsea.__main__")


def run(session: Session, *lines: str) -> None:
    """Runs console commands."""
    for line in lines:
        session.run(line)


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
