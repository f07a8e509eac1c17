"""The `frame` benchmark."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from unittest import mock

import pyglet

from game.script import PICTURE_SIZE, offscreen_view
from game.settings import Settings
from game.simulation.clock import NAMED_TIMES
from game.simulation.session import Session
from world.world import World

SPOT, YAW, PITCH = (149.5, 113.0, 608.5), 178.0, 8.0  # docs/pictures/bench-frame.jpg
_WARM_UP, _FRAMES = 5, 40


@dataclass
class _Meter:
    gl_seconds: float = 0.0
    draw_calls: int = 0


def measure_frames(world: World, settings: Settings) -> dict[str, float]:
    session = Session(world, settings)
    session.teleport(SPOT)
    session.player.face(YAW, PITCH)
    session.clock.time = NAMED_TIMES["noon"]
    view = offscreen_view(session, settings)
    from render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    def draw(frames: int) -> None:
        for _ in range(frames):
            camera = view.camera(PICTURE_SIZE)
            view.renderer.update(camera)
            view.draw(camera)
            pyglet.gl.glFinish()

    view.renderer.complete(view.camera(PICTURE_SIZE))
    with Framebuffer(PICTURE_SIZE):
        draw(_WARM_UP)
        with _metered_gl() as meter:
            cpu_started, main_started = time.process_time(), time.thread_time()
            draw(_FRAMES)
            cpu, main = time.process_time() - cpu_started, time.thread_time() - main_started
    return {
        "cpu_ms_per_frame": cpu / _FRAMES * 1000,
        "main_thread_ms": (main - meter.gl_seconds) / _FRAMES * 1000,
        "draw_calls": meter.draw_calls // _FRAMES,
        "quads": view.renderer.quads_drawn,
        **_peak_memory(),
    }


@contextlib.contextmanager
def _metered_gl() -> Iterator[_Meter]:
    """Wraps every OpenGL function, to count draws and the main thread's time inside the driver."""
    meter = _Meter()

    def metered(name: str, function: Callable[..., object]) -> Callable[..., object]:
        draws = name.startswith(("glDrawArrays", "glDrawElements", "glMultiDraw"))

        def call(*arguments: object) -> object:
            started = time.thread_time()
            result = function(*arguments)
            meter.gl_seconds += time.thread_time() - started
            meter.draw_calls += draws
            return result

        return call

    functions = {n: f for n, f in vars(pyglet.gl.gl).items() if n.startswith("gl") and callable(f)}
    with mock.patch.dict(
        vars(sys.modules["pyglet.gl"]), {n: metered(n, f) for n, f in functions.items()}
    ):
        yield meter


def _peak_memory() -> dict[str, float]:
    if sys.platform == "win32":
        return {}
    import resource

    per_mib = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return {"peak_rss_mib": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_mib}
