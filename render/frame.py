"""Packs what every shader shares in a frame. shaders/frame.glsl declares the same layout."""

import numpy as np

from render.atmosphere import POLE, Atmosphere
from render.camera import Camera
from render.scene import Scene
from world.arrays import F32x2, F64x2
from world.blocks import LAVA, TINTS, UNKNOWN, WATER
from world.grid import Grid
from world.light import channels
from world.sampling import liquid_at
from world.space import HEIGHT, Cell, Point, cell_of, column_of

_ANIMATION_SECONDS = 1600  # every animation repeats within this, so a float stays exact
_WATER_SIGHT = 44.0  # in blocks
_TWILIGHT = 6  # the skylight below which one may be in a cave
_ROOF_TO_CAVE = (6, 16)  # blocks overhead
_LAVA_FOG = (0.85, 0.28, 0.04, 2.0)
_BURIED_FOG = (0.0, 0.0, 0.0, 0.01)


def frame_uniforms(camera: Camera, sky: Atmosphere, grid: Grid, scene: Scene) -> F32x2:
    matrix, cell = camera.matrix(), cell_of(camera.eye)
    buried, overburden = _burial(camera.eye, grid)
    rows = [
        *matrix.T,
        *np.linalg.inv(matrix).T,
        np.array([*cell, 0], np.int32).view(np.float32),
        (*np.subtract(camera.eye, cell), camera.distance),
        (*sky.sun, sky.stars),
        (*sky.zenith, scene.seconds % _ANIMATION_SECONDS),
        (*sky.horizon, camera.size[0]),
        (*sky.glow, camera.size[1]),
        (*sky.ambient, buried),
        (*sky.direct, overburden),
        (*sky.shining, channels(grid.light(cell_of(scene.flash[0])))[0] / 15),
        (*POLE, 0),
        _immersion(camera.eye, sky, grid),
        (*np.subtract(scene.flash[0], camera.eye), scene.flash[1]),
        *_tints(cell, grid),
    ]
    return np.stack([np.asarray(row, np.float32) for row in rows])


def _tints(cell: Cell, grid: Grid) -> F64x2:
    x, _, z = cell
    climate = grid.climates.get((x >> 4, z >> 4))
    return climate.tints[:, z & 15, x & 15] / 255 if climate else np.ones((len(TINTS), 4))


def _burial(eye: Point, grid: Grid) -> tuple[float, float]:
    """How far, from 0 to 1, the eye is from daylight, and the height of the surface above it."""
    x, _, z = cell = cell_of(eye)
    darkness = 1 - channels(grid.light(cell))[0] / _TWILIGHT
    if darkness <= 0 or column_of(eye) not in grid.rows:
        return 0, 0
    stack = grid.column_states(column_of(eye))[:, z & 15, x & 15]
    overburden = np.flatnonzero(grid.blocks.tables.opaque[stack]).max(initial=0) - eye[1]
    return darkness * float(np.interp(overburden, _ROOF_TO_CAVE, (0, 1))), overburden


def _immersion(eye: Point, sky: Atmosphere, grid: Grid) -> tuple[float, ...]:
    """The colour of what the eye is inside, and how far one sees in it. Zeros mean air."""
    x, y, z = cell = cell_of(eye)
    state, liquid = grid.state(cell), liquid_at(grid, eye)
    if liquid == WATER:
        tint = _tints(cell, grid)[TINTS.index("water"), :3]
        heights = range(y, HEIGHT)
        dry = (h for h in heights if grid.blocks.tables.fluid[grid.state((x, h, z))] != WATER)
        depth = next(dry, HEIGHT) - eye[1]
        daylight = (sky.ambient + sky.direct / 2) * (0.1 + 0.9 * channels(grid.light(cell))[0] / 15)
        return *(tint * daylight * np.exp(-depth * np.array([0.06, 0.025, 0.015]))), _WATER_SIGHT
    if liquid == LAVA:
        return _LAVA_FOG
    return _BURIED_FOG if state != UNKNOWN and grid.blocks.tables.opaque[state] else (0, 0, 0, 0)
