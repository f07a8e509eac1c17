"""The `smooth` benchmark."""

import statistics
import time
from typing import TYPE_CHECKING

import numpy as np
import pyglet
from msgspec.structs import replace

from voxelsea.game.bench.frame import SPOT, at_the_spot
from voxelsea.game.bench.support import spread
from voxelsea.game.client.headless import PICTURE_SIZE, offscreen_view
from voxelsea.game.client.session import Session
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.render.terrain.smooth.extracting import SmoothResolution
from voxelsea.render.terrain.smooth.octree import build_octree
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey, column_of, square
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import NO_HERMITE
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.field import density_field
from voxelsea.world.world import World

if TYPE_CHECKING:
    from voxelsea.game.client.view.view import View

_TURNS, _FRAMES = 6, 5
_STROKES = 60
_RIM = SmoothResolution().rim


def measure_smooth(
    blocky: World, smooth: World, uniform: World, settings: Settings
) -> dict[str, float]:
    """`smooth` and `uniform` are the same world, for `adaptive` and for `dual_contouring`.

    The three take turns, so that all meet the same load on the machine.
    """
    sessions = [
        at_the_spot(blocky, settings),
        at_the_spot(smooth, settings),
        at_the_spot(uniform, replace(settings, extractor="dual_contouring", voxel_scale=1)),
    ]
    views = [offscreen_view(session) for session in sessions]
    blocks_ms, smooth_ms, uniform_ms = _frame_milliseconds(views)
    triangles, all_triangles = (view.renderer.ground_triangles_drawn for view in views[1:])
    return {
        "blocks_cpu_ms": blocks_ms,
        "smooth_cpu_ms": smooth_ms,
        "ratio": smooth_ms / blocks_ms,
        "dual_contouring_cpu_ms": uniform_ms,
        "frame_share": smooth_ms / uniform_ms,
        "triangles": triangles,
        "triangle_share": triangles / all_triangles,
        **_section_bytes(smooth.grid, column_of(SPOT)),
        **_strokes(sessions[1], views[1]),
    }


def _frame_milliseconds(views: list["View"]) -> list[float]:
    from voxelsea.render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    seconds = [0.0] * len(views)
    for view in views:
        view.complete(view.camera(PICTURE_SIZE))
    with Framebuffer(PICTURE_SIZE):
        for turn in range(1 + _TURNS):
            for number, view in enumerate(views):
                started = time.process_time()
                for _ in range(_FRAMES):
                    camera = view.camera(PICTURE_SIZE)
                    view.update(camera)
                    view.draw(camera)
                    pyglet.gl.glFinish()
                if turn > 0:
                    seconds[number] += time.process_time() - started
    return [1000 * total / (_TURNS * _FRAMES) for total in seconds]


def _section_bytes(grid: Grid, centre: ColumnKey) -> dict[str, float]:
    """The mean size of an octree, over the sections of nine columns that have a surface."""
    sizes = []
    for key in square(centre, 1):
        for section in range(1, SECTIONS - 1):
            corner = np.multiply((key[0], section, key[1]), SIDE)
            region = Region(tuple(corner - _RIM), tuple(corner + SIDE - 1 + _RIM))
            densities = grid.ground.densities(region.addresses(grid))
            field = density_field(densities, (-_RIM,) * 3, (SIDE + _RIM,) * 3, NO_HERMITE)
            if densities.min() < 0 < densities.max():
                octree = build_octree(field)
                sizes.append(sum(array.nbytes for array in (*octree.leaves, octree.codes)))
    return {"octree_bytes": statistics.mean(sizes), "dense_bytes": grid.cells.pool[0].nbytes}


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
