"""Packs the uniforms that all shaders share in a frame."""

import math

import numpy as np
from numpy.typing import ArrayLike
from pyglm import glm

from voxelsea.render.frame.atmosphere import SKY_AXIS
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.weather import SceneWeather
from voxelsea.render.sea.waves import PATTERN_BLOCKS, PATTERN_SECONDS, waves_at
from voxelsea.world.base.arrays import F32x2, F64x2
from voxelsea.world.base.space import Cell, Point, cell_of, column_of
from voxelsea.world.content.block_types import LAVA, TINTS, UNKNOWN, WATER
from voxelsea.world.content.texture_images import SIDES
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import channels
from voxelsea.world.physics.immersion import liquid_at
from voxelsea.world.physics.sampling import surroundings
from voxelsea.world.world import World

_CAVE_SKYLIGHT = 6  # the skylight below which one may be in a cave
_ROOF_TO_CAVE = (6, 16)  # blocks overhead
_LAVA_FOG = (0.72, 0.08, 0.002, 2.0)
_LAVA_MARGIN = 0.12  # nearer to its surface than this, one would see through it
_ROCK_FOG = (0.0, 0.0, 0.0, 0.01)
_NO_FOG = (0.0, 0.0, 0.0, 0.0)
_SPECTATORS_LIGHT = 0.6  # of a lamp's, everywhere, while the eye is underground
_RAIN_FOG, _SNOW_FOG = 5, 22
_CLOUD_BLOCKS = 4096  # the side of their tile
_CLOUD_DRIFT = (-2.4, -0.8)  # in blocks a second
_EXPOSURES = ((0, 2, 12, 60), (1.0, 1.2, 1.5, 1.8))  # by depth: a diver's eyes get used to the dark
_GAMMAS = ((0, 0.5, 1), (0.6, 0.5, 0.36))  # by the brightness setting


def frame_uniforms(
    frame: FrameContext,
    world: World,
    to_shadow: F64x2,
    shares: tuple[float, float],
    texture_side: int,
) -> F32x2:
    """Returns the `Frame` block of shaders/include/frame.glsl, as rows of four floats.

    `shares` are those of the land around the eye that have rain, and that have snow.
    """
    grid = world.grid
    scene = frame.scene
    camera = frame.camera
    sky = frame.sky
    x, y, z = camera.eye
    matrix = camera.matrix()
    cell = cell_of(camera.eye)
    eye = grid.ground.open_point(camera.eye)
    in_cave, ground_above = _cave_depth(eye, grid)
    clouds = np.add((x, z), np.multiply(_CLOUD_DRIFT, scene.seconds)) % _CLOUD_BLOCKS
    held_light = channels(int(grid.blocks.tables.emission[scene.lamp]))[1:]
    flash_position, flash_radius = scene.flash
    flash_skylight = channels(grid.light(cell_of(flash_position)))[0] / 15
    exposure = np.interp(frame.waterline, *_EXPOSURES)
    gamma = np.interp(frame.graphics.brightness, *_GAMMAS)
    weather = scene.weather
    strengths = frame.graphics.strengths
    air_fog = strengths.air_fog + (1 - in_cave) * _weather_fog(weather, *shares)
    parts: list[ArrayLike] = [
        matrix.T,
        glm.inverse(glm.dmat4(matrix)).to_list(),
        to_shadow.T,
        np.array([*cell, frame.sea_overhead], np.int32).view(np.float32),
        (*np.subtract(camera.eye, cell), max(camera.distance, camera.horizon)),
        (x % PATTERN_BLOCKS, y, z % PATTERN_BLOCKS, frame.waterline),
        (*sky.sun, sky.stars),
        (*sky.zenith, scene.seconds % PATTERN_SECONDS),
        (*sky.horizon, frame.graphics.detail),
        (*sky.glow, sky.mist),
        (*sky.ambient, in_cave),
        (*sky.direct, ground_above),
        (*sky.light_direction, flash_skylight),
        (*sky.refracted_light_direction, exposure),
        (*SKY_AXIS, frame.graphics.cloud_thickness),
        _NO_FOG if scene.is_spectating else _inside_fog(eye, grid),
        (*np.subtract(flash_position, camera.eye), flash_radius),
        (*camera.size, *clouds),
        surroundings(grid, np.array([eye], np.float64))[0, :4],
        waves_at(scene.seconds, frame.graphics.strengths.wave_height),
        _tints(cell, grid),
        (*np.divide(held_light, 15), world.generator.sea_level),
        (*np.subtract(scene.lamp_position, camera.eye), math.log2(texture_side / SIDES[0])),
        (gamma, camera.distance, frame.graphics.small_plant_distance, weather.wetness),
        (air_fog, *strengths[2:], weather.rain, weather.thunder),
        (_SPECTATORS_LIGHT * in_cave if scene.is_spectating else 0, 0, 0, 0),
    ]
    return np.concatenate(parts, axis=None, dtype=np.float32).reshape(-1, 4)


def sea_overhead(eye: Point, grid: Grid) -> int:
    """Returns the number of cells of water through which daylight comes to the eye."""
    x, y, z = cell = cell_of(eye)
    if column_of(eye) not in grid.rows or not channels(grid.light(cell))[0]:
        return 0
    overhead = grid.stack(x, z)[max(y, 0) :]
    return int(np.count_nonzero(grid.blocks.tables.fluid[overhead] == WATER))


def _weather_fog(weather: SceneWeather, rain: float, snow: float) -> float:
    """Returns what rain and snow add to the setting `air_fog`."""
    return weather.rain * (1 + _RAIN_FOG * rain + _SNOW_FOG * snow) * (1 + 0.1 * weather.thunder)


def _tints(cell: Cell, grid: Grid) -> F64x2:
    x, _, z = cell
    climate = grid.climates.get((x >> 4, z >> 4))
    return climate.tints[:, z & 15, x & 15] / 255 if climate else np.ones((len(TINTS), 4))


def _cave_depth(eye: Point, grid: Grid) -> tuple[float, float]:
    """Returns how far the eye is from daylight, from 0 to 1, and the ground's height above it."""
    x, _, z = cell = cell_of(eye)
    darkness = 1 - channels(grid.light(cell))[0] / _CAVE_SKYLIGHT
    if darkness <= 0 or column_of(eye) not in grid.rows:
        return 0, 0
    stack = grid.stack(x, z)
    ground_above = np.flatnonzero(grid.blocks.tables.opaque[stack]).max(initial=0) - eye[1]
    return darkness * float(np.interp(ground_above, _ROOF_TO_CAVE, (0, 1))), ground_above


def _inside_fog(eye: Point, grid: Grid) -> tuple[float, ...]:
    """Returns the colour of the lava or rock that the eye is inside, and how far one sees in it."""
    just_below = (eye[0], eye[1] - _LAVA_MARGIN, eye[2])
    if LAVA in (liquid_at(grid, eye), liquid_at(grid, just_below)):
        return _LAVA_FOG
    return _ROCK_FOG if is_in_rock(eye, grid) else _NO_FOG


def is_in_rock(eye: Point, grid: Grid) -> bool:
    """Returns whether a point is inside an opaque block."""
    state = grid.state(cell_of(eye))
    return state != UNKNOWN and bool(grid.blocks.tables.opaque[state])
