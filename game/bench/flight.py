"""The `flight`, `endurance` and `scale` benchmarks."""

import math
import time
from collections.abc import Iterator

import msgspec
import numpy as np
import psutil
import pyglet

from voxelsea.game.bench.frame import SPOT
from voxelsea.game.bench.support import metered_gl, run, spread
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.core.clock import TICKS_PER_SECOND, TickTimer
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.render.frame.camera import Camera
from voxelsea.render.gl.context import is_software
from voxelsea.render.terrain.meshing.occlusion import OPEN_SLOT
from voxelsea.world.base.space import SIDE, Point, column_of, square
from voxelsea.world.world import World

_DISTANCE, _HEIGHT, _YAW, _PITCH = 256, 200.0, -60.0, 15.0
_SPRINT = Actions(frozenset({"forward", "sprint"}))
_FRAME_SECONDS, _LEG_SECONDS = 1 / 60, 15
_SCALE_FRAMES, _SCALE_DISTANCES = 100, (128, 256, 384, 512)


class _Flight:
    """A player in flight and their view, run frame by frame as the window would."""

    def __init__(self, world: World, settings: Settings, start: Point | None) -> None:
        self.settings = settings
        self.session = headless_session(world, settings)
        run(self.session, "time set noon", "fly on")
        if start:
            self.session.sim.teleport(self.session.player, start)
            self.session.player.face(_YAW, _PITCH)
        self.view = offscreen_view(self.session)
        self._timer = TickTimer()
        self.camera = self.view.camera(PICTURE_SIZE)
        self.view.complete(self.camera)

    def see_as_far_as(self, distance: int) -> None:
        self.settings.view_distance = distance
        self.view.complete(self.view.camera(PICTURE_SIZE))

    def frame(self, seconds: float, actions: Actions = _SPRINT) -> None:
        """One frame as the window runs it, without its interface and its sound."""
        for _ in range(self._timer.ticks_due(seconds)):
            self.session.tick(actions)
        self.camera = self.view.camera(PICTURE_SIZE, self._timer.blend)
        self.view.keep_up(self.camera, seconds)
        self.view.draw(self.camera, self._timer.blend)

    def in_real_time(self) -> Iterator[tuple[float, float]]:
        """Yields each frame's time on the main thread and by the clock, with that in OpenGL."""
        began = last = time.perf_counter()
        while (now := time.perf_counter()) - began < _LEG_SECONDS:
            started = time.thread_time()
            self.frame(now - last)
            pyglet.gl.glFinish()
            yield time.thread_time() - started, time.perf_counter() - now
            last = now
            time.sleep(max(now + _FRAME_SECONDS - time.perf_counter(), 0))

    def nearest_gap(self) -> float:
        """The distance to the nearest column in sight that has no mesh."""
        camera = self.camera
        meshed = self.view.renderer.meshes.store.keys
        missing = camera.load_area.in_view() - set(map(tuple, meshed.tolist()))
        return min((_gap_in_sight(camera, key) for key in missing), default=camera.distance)


def _gap_in_sight(camera: Camera, key: tuple[int, int]) -> float:
    middles = np.array([(*(SIDE * (np.array(key) + 0.5)), y) for y in range(8, 256, SIDE)])[
        :, [0, 2, 1]
    ]
    seen = camera.sees(middles, np.full(len(middles), SIDE * 0.87)).any()
    return math.dist(middles[0, ::2], camera.eye[::2]) - SIDE * 0.71 if seen else camera.distance


def _at_distance(settings: Settings, distance: int) -> Settings:
    return msgspec.structs.replace(settings, view_distance=distance)


def measure_flight(world: World, settings: Settings) -> dict[str, float]:
    """A software renderer cannot make sixty frames a second, so there the timed leg skips the
    driver's drawing. A second leg draws everything, at whatever rate it can."""
    flight = _Flight(world, _at_distance(settings, _DISTANCE), (SPOT[0], _HEIGHT, SPOT[2]))
    from voxelsea.render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    seconds, clocked, gaps, calls = [], [], [], []
    with Framebuffer(PICTURE_SIZE):
        flight.frame(0)
        with metered_gl(skipping_draws=is_software()) as meter:
            for main_thread, by_the_clock in flight.in_real_time():
                clocked.append(by_the_clock - meter.gl_seconds)
                seconds.append(main_thread - meter.gl_seconds)
                calls.append(meter.draw_calls)
                gaps.append(flight.nearest_gap())
                meter.gl_seconds = meter.draw_calls = 0
        drawn = [flight.nearest_gap() for _ in flight.in_real_time()]
    return {
        "frames": len(seconds),
        **spread(seconds),
        "clock_p99_ms": spread(clocked)["p99_ms"],
        "blocks_a_second": math.dist(flight.camera.eye[::2], SPOT[::2]) / (2 * _LEG_SECONDS),
        "draw_calls": max(calls),
        "nearest_gap": min(gaps + drawn),
        "drawn_fps": len(drawn) / _LEG_SECONDS,
    }


def measure_endurance(world: World, settings: Settings) -> dict[str, float]:
    """Twenty minutes of the game's time, as fast as its columns load, with a frame each second."""
    flight = _Flight(world, _at_distance(settings, _DISTANCE), (SPOT[0], _HEIGHT + 60, SPOT[2]))
    from voxelsea.render.gl.objects import Framebuffer

    renderer = flight.view.renderer
    memory = []
    with Framebuffer((160, 90)):
        for second in range(1, 20 * 60 + 1):
            for _ in range(TICKS_PER_SECOND):
                flight.session.tick(_SPRINT)
            camera = flight.view.camera((160, 90))
            flight.view.complete(camera)
            flight.view.draw(camera)
            if second % 60 == 0:
                # A software renderer's buffers are in the process's own memory.
                gpu = 0 if is_software() else renderer.gpu_bytes
                memory.append((psutil.Process().memory_info().rss + gpu) / 2**20)
    return {
        "blocks_flown": math.dist(flight.session.player.position[::2], SPOT[::2]),
        "mib_at_5_minutes": memory[4],
        "mib_at_20_minutes": memory[-1],
        "growth": max(memory[4:]) / memory[4],
    }


def measure_scale(world: World, settings: Settings) -> dict[str, float]:
    """The median main-thread time of a frame, turning on the spot."""
    flight = _Flight(world, _at_distance(settings, SIDE), None)
    from voxelsea.render.gl.objects import Framebuffer

    store = flight.view.renderer.meshes.store
    figures = {}
    with Framebuffer(PICTURE_SIZE):
        for radius in range(1, 5):
            flight.see_as_far_as(math.ceil(radius * SIDE * math.sqrt(2)) + 1)  # to its corners
            keys = store.keys.copy()
            near = square(column_of(flight.camera.eye), radius)
            outside = np.abs(keys - column_of(flight.camera.eye)).max(axis=1) > radius
            store.keys[outside] = keys[OPEN_SLOT]
            figures[f"ms_at_{len(near)}_columns"] = _turning(flight)
            store.keys[:] = keys
        figures["growth"] = figures["ms_at_81_columns"] / figures["ms_at_9_columns"]
        for distance in _SCALE_DISTANCES:
            flight.see_as_far_as(distance)
            figures[f"ms_at_view_{distance}"] = _turning(flight)
    return figures


def _turning(flight: _Flight) -> float:
    player = flight.session.player
    seconds = []
    with metered_gl(skipping_draws=is_software()) as meter:
        for _ in range(_SCALE_FRAMES):
            player.face(player.yaw + 360 / _SCALE_FRAMES, 0)
            meter.gl_seconds = 0
            started = time.thread_time()
            flight.frame(_FRAME_SECONDS, Actions())
            seconds.append(time.thread_time() - started - meter.gl_seconds)
    return spread(seconds)["median_ms"]
