"""The `frame` benchmark."""

import sys
import time
from collections.abc import Iterator

import pyglet

from voxelsea.game.bench.support import add_around_player, metered_gl, run
from voxelsea.game.client.auto_jump import with_auto_jump
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.client.session import Session
from voxelsea.game.core.clock import NAMED_TIMES, TICKS_PER_SECOND, TickTimer
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.world.world import World

SPOT, YAW, PITCH = (149.5, 113.0, 608.5), 178.0, 8.0  # docs/pictures/bench-frame.jpg
GLANCE = 1.1  # degrees to and fro, so that no frame can reuse the last one's choices
LAP_TICKS = 8 * TICKS_PER_SECOND
_WALK = Actions(frozenset({"forward"}))
_ANIMALS, _ANIMAL_COUNT, _ANIMAL_REACH = ("pig", "cow", "sheep", "chicken"), 24, 40.0


def at_the_spot(world: World, settings: Settings) -> Session:
    session = headless_session(world, settings)
    session.sim.teleport(session.player, SPOT)
    session.player.face(YAW, PITCH)
    session.clock.time = NAMED_TIMES["noon"]
    return session


def walk_a_lap(session: Session) -> Iterator[None]:
    """Walks from the spot while turning once around, and yields after each tick."""
    session.sim.teleport(session.player, SPOT)
    for tick in range(LAP_TICKS):
        session.player.face(YAW - 360 * tick / LAP_TICKS, PITCH)
        session.tick(with_auto_jump(_WALK, session.player, session.grid))
        yield


def measure_frames(world: World, settings: Settings) -> dict[str, float]:
    """Plays two laps in real time, with all their ticks, and times the second."""
    session = at_the_spot(world, settings)
    view = offscreen_view(session)
    from voxelsea.render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    def draw_a_lap() -> list[int]:
        """Returns the number of quads in each frame."""
        lap = walk_a_lap(session)
        timer = TickTimer()
        quads = []
        ticks = 0
        last = time.perf_counter()
        while ticks < LAP_TICKS:
            seconds = time.perf_counter() - last
            last += seconds
            for _ in range(timer.ticks_due(seconds)):
                next(lap, None)
                ticks += 1
            camera = view.camera(PICTURE_SIZE, timer.blend)
            view.keep_up(camera, seconds)
            view.draw(camera, timer.blend)
            pyglet.gl.glFinish()
            quads.append(view.renderer.quads_drawn)
        return quads

    view.complete(view.camera(PICTURE_SIZE))
    with Framebuffer(PICTURE_SIZE):
        view.draw(view.camera(PICTURE_SIZE))
        pyglet.gl.glFinish()
    memory = _peak_memory("standing_rss_mib")
    run(session, "tick 1")
    add_around_player(session, _ANIMALS, _ANIMAL_COUNT, _ANIMAL_REACH)
    with Framebuffer(PICTURE_SIZE):
        draw_a_lap()
        with metered_gl() as meter:
            cpu_started = time.process_time()
            main_started = time.thread_time()
            quads = draw_a_lap()
            cpu = time.process_time() - cpu_started
            main = time.thread_time() - main_started
    frames = len(quads)
    kinds = session.grid.entities.all.kind
    return {
        "frames": frames,
        "cpu_ms_per_frame": cpu / frames * 1000,
        "main_thread_ms": (main - meter.gl_seconds) / frames * 1000,
        "draw_calls": meter.draw_calls // frames,
        "quads": sum(quads) // frames,
        "creatures": int(session.content.entity_kinds.tables.is_creature[kinds].sum()),
        **memory,
        **_peak_memory("peak_rss_mib"),
    }


def _peak_memory(key: str) -> dict[str, float]:
    if sys.platform == "win32":
        return {}
    import resource

    per_mib = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return {key: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_mib}
