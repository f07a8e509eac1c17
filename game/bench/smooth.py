"""The `smooth` benchmark."""

import time
from typing import TYPE_CHECKING

import pyglet

from voxelsea.game.bench.frame import at_the_spot
from voxelsea.game.bench.support import spread
from voxelsea.game.client.headless import PICTURE_SIZE, offscreen_view
from voxelsea.game.client.session import Session
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.world.world import World

if TYPE_CHECKING:
    from voxelsea.game.client.view.view import View

_TURNS, _FRAMES = 6, 5
_STROKES = 60


def measure_smooth(blocky: World, smooth: World, settings: Settings) -> dict[str, float]:
    """The two worlds take turns, so that both meet the same load on the machine."""
    sessions = [at_the_spot(world, settings) for world in (blocky, smooth)]
    views = [offscreen_view(session) for session in sessions]
    from voxelsea.render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    seconds = [0.0, 0.0]
    for view in views:
        view.complete(view.camera(PICTURE_SIZE))
    with Framebuffer(PICTURE_SIZE):
        for turn in range(1 + _TURNS):
            for style, view in enumerate(views):
                started = time.process_time()
                for _ in range(_FRAMES):
                    camera = view.camera(PICTURE_SIZE)
                    view.update(camera)
                    view.draw(camera)
                    pyglet.gl.glFinish()
                if turn > 0:
                    seconds[style] += time.process_time() - started
    return {
        "blocks_cpu_ms": 1000 * seconds[0] / (_TURNS * _FRAMES),
        "smooth_cpu_ms": 1000 * seconds[1] / (_TURNS * _FRAMES),
        "ratio": seconds[1] / seconds[0],
        **_strokes(sessions[1], views[1]),
    }


def _strokes(session: Session, view: "View") -> dict[str, float]:
    """Each is timed until its mesh is on the GPU."""
    seconds = []
    frames = []
    player = session.player
    for stroke in range(_STROKES):
        player.face(player.yaw + 7, 25)
        action = Actions(pressed=frozenset({("attack", "use")[stroke % 2]}))
        started = time.perf_counter()
        waited = 0
        session.interaction.tick(action)
        while not waited or view.renderer.meshes.pending:
            session.world.pool.wait()
            view.update(view.camera(PICTURE_SIZE))
            waited += 1
        seconds.append(time.perf_counter() - started)
        frames.append(waited)
    return {**spread(seconds), "most_frames": max(frames)}
