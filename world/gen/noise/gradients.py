"""Single octaves of gradient noise. They have no table or branch, so their loops vectorise."""

import math

import numpy as np

from voxelsea.world.base.rng import MASK
from voxelsea.world.jit.kernels import helper

_UNITS_LAST = 1.5 * 2**52  # a float of this size has its units in its last bit


@helper
def lerp(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


@helper
def _fade(t: float) -> float:
    return t * t * t * (t * (t * 6 - 15) + 10)


@helper
def _whole(floored: float) -> int:
    """Its low 32 bits. Few processors can convert several floats at once, but all can add them."""
    return int(np.float64(floored + _UNITS_LAST).view(np.int64))


@helper
def _centred(six_bits: int) -> float:
    return float(np.int32(six_bits & 63)) - 31.5


@helper
def _slope(seed: int, i: int, j: int, k: int, dx: float, dy: float, dz: float) -> float:
    """The gradient of lattice point (i, j, k), followed for a step. Its parts reach ±31.5."""
    bits = (seed ^ i * 0x1B873593 ^ j * 0x2C1B3C6D ^ k * 0x297A2D39) & MASK
    bits = (bits ^ bits >> 15) * 0x735A2D97 & MASK
    return _centred(bits >> 26) * dx + _centred(bits >> 20) * dy + _centred(bits >> 14) * dz


@helper
def _sheet(seed: int, j: int, x: float, dy: float, z: float) -> float:
    i, k, dx, dz = _whole(np.floor(x)), _whole(np.floor(z)), x - np.floor(x), z - np.floor(z)
    west, east = _slope(seed, i, j, k, dx, dy, dz), _slope(seed, i + 1, j, k, dx - 1, dy, dz)
    near = lerp(west, east, _fade(dx))
    west = _slope(seed, i, j, k + 1, dx, dy, dz - 1)
    east = _slope(seed, i + 1, j, k + 1, dx - 1, dy, dz - 1)
    return lerp(near, lerp(west, east, _fade(dx)), _fade(dz)) / 32


@helper
def perlin2(seed: int, x: float, z: float) -> float:
    # Turned, or ridges and valleys would favour the directions of the blocks.
    return _sheet(seed, 0, 0.8 * x + 0.6 * z, 0.0, 0.8 * z - 0.6 * x)


@helper
def perlin3(seed: int, x: float, y: float, z: float) -> float:
    j, u, w = _whole(np.floor(y)), 0.8 * x + 0.6 * z, 0.8 * z - 0.6 * x
    dy = y - np.floor(y)
    return lerp(_sheet(seed, j, u, dy, w), _sheet(seed, j + 1, u, dy - 1, w), _fade(dy))


@helper
def _surflet(seed: int, i: int, j: int, k: int, x: float, y: float, z: float) -> float:
    unskew = (i + j + k) * (1 / 6)
    dx, dy, dz = x - i + unskew, y - j + unskew, z - k + unskew
    reach = max(0.0, 0.5 - dx * dx - dy * dy - dz * dz)
    return reach * reach * reach * reach * _slope(seed, i, j, k, dx, dy, dz)


@helper
def simplex3(seed: int, x: float, y: float, z: float) -> float:
    """Sums the four corners of the tetrahedron that holds the point."""
    skew = (x + y + z) * (1 / 3)
    i, j, k = math.floor(x + skew), math.floor(y + skew), math.floor(z + skew)
    u, v, w = x - i, y - j, z - k
    # The corners are reached by a step along each axis, the furthest travelled first.
    rank_x, rank_y, rank_z = (u >= v) + (u >= w), (v > u) + (v >= w), (w > u) + (w > v)
    total = _surflet(seed, i, j, k, x, y, z) + _surflet(seed, i + 1, j + 1, k + 1, x, y, z)
    total += _surflet(seed, i + (rank_x > 1), j + (rank_y > 1), k + (rank_z > 1), x, y, z)
    total += _surflet(seed, i + (rank_x > 0), j + (rank_y > 0), k + (rank_z > 0), x, y, z)
    return total * 2.5
