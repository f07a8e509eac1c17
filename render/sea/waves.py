"""Gerstner waves. shaders/water/waves.glsl moves the vertices by the same table and map."""

import math

import numpy as np

from voxelsea.render.sea.swell import LEVEL, MAP_SIDE, STRENGTH
from voxelsea.world.base.arrays import F64x1, F64x2, U8x3
from voxelsea.world.base.space import Point
from voxelsea.world.jit.kernels import helper, kernel

# Every pattern repeats within these, so floats suffice.
PATTERN_BLOCKS = 128
PATTERN_SECONDS = 1600
STEEPNESS = 0.8  # how far a vertex moves sideways, for each block that it moves up
FADE = (64, 96)  # blocks from the eye, between which the waves die away

# Crests in PATTERN_BLOCKS along x and along z, crests in PATTERN_SECONDS, and height above rest.
_WAVES = np.array([(5, 2, 290, 0.15), (4, -7, 370, 0.09), (11, 4, 460, 0.06), (6, 15, 530, 0.035)])


def waves_at(seconds: float, height: float = 1.0) -> F64x2:
    """Returns a row for each wave: radians a block along x and z, its phase, and its height."""
    waves: F64x2 = _WAVES * (math.tau / PATTERN_BLOCKS, math.tau / PATTERN_BLOCKS, 1, height)
    waves[:, 2] = -math.tau * (_WAVES[:, 2] * seconds / PATTERN_SECONDS % 1)
    return waves


@helper
def _vertex_offset(swell: U8x3, waves: F64x2, eye: Point, x: int, level: int, z: int) -> Point:
    texel = swell[z % MAP_SIDE, x % MAP_SIDE]
    far = (math.sqrt((x - eye[0]) ** 2 + (z - eye[2]) ** 2) - FADE[0]) / (FADE[1] - FADE[0])
    strength = (texel[LEVEL] == level) * texel[STRENGTH] / 255 * max(0.0, min(1 - far, 1.0))
    east = up = south = 0.0
    for wave in waves:
        angle = wave[0] * (x % PATTERN_BLOCKS) + wave[1] * (z % PATTERN_BLOCKS) + wave[2]
        sideways = STEEPNESS * wave[3] * math.cos(angle) / math.hypot(wave[0], wave[1])
        east, south = east + sideways * wave[0], south + sideways * wave[1]
        up += wave[3] * math.sin(angle)
    return strength * east, strength * up, strength * south


@kernel
def wave_heights(swell: U8x3, waves: F64x2, eye: Point, points: F64x2) -> F64x1:
    """Returns how far the drawn surface is above its rest, over or under each point.

    A point's y chooses the water, by the cell in which its surface lies.
    """
    heights = np.empty(len(points))
    for index in range(len(points)):
        level = math.floor(points[index, 1])
        east = 0.0
        up = 0.0
        south = 0.0
        for _ in range(3):  # waves move water sideways too, so it looks for where this came from
            x, z = points[index, 0] - east, points[index, 2] - south
            east = up = south = 0.0
            for corner in range(4):
                i = math.floor(x) + (corner & 1)
                k = math.floor(z) + (corner >> 1)
                weight = (1 - abs(x - i)) * (1 - abs(z - k))
                dx, dy, dz = _vertex_offset(swell, waves, eye, i, level, k)
                east = east + weight * dx
                up = up + weight * dy
                south = south + weight * dz
        heights[index] = up
    return heights
