"""The `frame` benchmark."""

import sys
import time

import pyglet

from voxelsea.game.bench.support import metered_gl
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.client.session import Session
from voxelsea.game.core.clock import NAMED_TIMES
from voxelsea.game.settings.settings import Settings
from voxelsea.world.world import World

SPOT, YAW, PITCH = (149.5, 113.0, 608.5), 178.0, 8.0  # docs/pictures/bench-frame.jpg
GLANCE = 1.1  # degrees to and fro, so that no frame can reuse the last one's choices
_WARM_UP, _FRAMES = 5, 40


def at_the_spot(world: World, settings: Settings) -> Session:
    session = headless_session(world, settings)
    session.sim.teleport(session.player, SPOT)
    session.player.face(YAW, PITCH)
    session.clock.time = NAMED_TIMES["noon"]
    return session


def measure_frames(world: World, settings: Settings) -> dict[str, float]:
    session = at_the_spot(world, settings)
    view = offscreen_view(session)
    from voxelsea.render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    def draw(frames: int) -> None:
        for frame in range(frames):
            session.player.face(YAW + GLANCE * (frame % 2), PITCH)
            camera = view.camera(PICTURE_SIZE)
            view.update(camera)
            view.draw(camera)
            pyglet.gl.glFinish()

    view.complete(view.camera(PICTURE_SIZE))
    with Framebuffer(PICTURE_SIZE):
        draw(_WARM_UP)
        with metered_gl() as meter:
            cpu_started = time.process_time()
            main_started = time.thread_time()
            draw(_FRAMES)
            cpu = time.process_time() - cpu_started
            main = time.thread_time() - main_started
    return {
        "cpu_ms_per_frame": cpu / _FRAMES * 1000,
        "main_thread_ms": (main - meter.gl_seconds) / _FRAMES * 1000,
        "draw_calls": meter.draw_calls // _FRAMES,
        "quads": view.renderer.quads_drawn,
        **_peak_memory(),
    }


def _peak_memory() -> dict[str, float]:
    if sys.platform == "win32":
        return {}
    import resource

    per_mib = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return {"peak_rss_mib": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_mib}
