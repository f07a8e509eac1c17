"""Single octaves of Perlin and simplex noise, with no table or branch, so that loops vectorise."""

import math

import numpy as np

from voxelsea.world.base.rng import MASK
from voxelsea.world.jit.kernels import helper

_MAGIC_FLOAT = 1.5 * 2**52  # a float of this size has its units in its last bit


@helper
def lerp(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


@helper
def _fade(t: float) -> float:
    """Perlin's quintic easing curve."""
    return t * t * t * (t * (t * 6 - 15) + 10)


@helper
def _to_int(floored: float) -> int:
    """Converts a whole float to an int, of which only the low 32 bits are right.

    Few processors can convert several floats at once, but all can add them.
    """
    return int(np.float64(floored + _MAGIC_FLOAT).view(np.int64))


@helper
def _gradient_component(six_bits: int) -> float:
    """Maps six random bits to the range ±31.5."""
    return float(np.int32(six_bits & 63)) - 31.5


@helper
def _gradient_dot(seed: int, i: int, j: int, k: int, dx: float, dy: float, dz: float) -> float:
    """The dot product of an offset with the hashed gradient of lattice point (i, j, k)."""
    bits = (seed ^ i * 0x1B873593 ^ j * 0x2C1B3C6D ^ k * 0x297A2D39) & MASK
    bits = (bits ^ bits >> 15) * 0x735A2D97 & MASK
    gx = _gradient_component(bits >> 26)
    gy = _gradient_component(bits >> 20)
    gz = _gradient_component(bits >> 14)
    return gx * dx + gy * dy + gz * dz


@helper
def _perlin_plane(seed: int, j: int, x: float, dy: float, z: float) -> float:
    """Blends the gradients at the four corners of a square on lattice level `j`."""
    i, k = _to_int(np.floor(x)), _to_int(np.floor(z))
    dx, dz = x - np.floor(x), z - np.floor(z)
    north_west = _gradient_dot(seed, i, j, k, dx, dy, dz)
    north_east = _gradient_dot(seed, i + 1, j, k, dx - 1, dy, dz)
    north = lerp(north_west, north_east, _fade(dx))
    south_west = _gradient_dot(seed, i, j, k + 1, dx, dy, dz - 1)
    south_east = _gradient_dot(seed, i + 1, j, k + 1, dx - 1, dy, dz - 1)
    south = lerp(south_west, south_east, _fade(dx))
    return lerp(north, south, _fade(dz)) / 32


@helper
def perlin2(seed: int, x: float, z: float) -> float:
    # The plane is rotated, or ridges and valleys would line up with the block grid.
    return _perlin_plane(seed, 0, 0.8 * x + 0.6 * z, 0.0, 0.8 * z - 0.6 * x)


@helper
def perlin3(seed: int, x: float, y: float, z: float) -> float:
    u, w = 0.8 * x + 0.6 * z, 0.8 * z - 0.6 * x  # rotated, as in `perlin2`
    j = _to_int(np.floor(y))
    dy = y - np.floor(y)
    below = _perlin_plane(seed, j, u, dy, w)
    above = _perlin_plane(seed, j + 1, u, dy - 1, w)
    return lerp(below, above, _fade(dy))


@helper
def _simplex_corner(seed: int, i: int, j: int, k: int, x: float, y: float, z: float) -> float:
    """What one corner of a simplex adds to the noise at a point."""
    unskew = (i + j + k) * (1 / 6)
    dx, dy, dz = x - i + unskew, y - j + unskew, z - k + unskew
    falloff = max(0.0, 0.5 - dx * dx - dy * dy - dz * dz)
    return falloff * falloff * falloff * falloff * _gradient_dot(seed, i, j, k, dx, dy, dz)


@helper
def simplex3(seed: int, x: float, y: float, z: float) -> float:
    """3D simplex noise: the sum over the four corners of the tetrahedron that holds the point."""
    skew = (x + y + z) * (1 / 3)
    i, j, k = math.floor(x + skew), math.floor(y + skew), math.floor(z + skew)
    u, v, w = x - i, y - j, z - k
    # The corners are reached by a step along each axis, the furthest travelled first.
    rank_x = (u >= v) + (u >= w)
    rank_y = (v > u) + (v >= w)
    rank_z = (w > u) + (w > v)
    total = _simplex_corner(seed, i, j, k, x, y, z)
    total += _simplex_corner(seed, i + 1, j + 1, k + 1, x, y, z)
    total += _simplex_corner(seed, i + (rank_x > 1), j + (rank_y > 1), k + (rank_z > 1), x, y, z)
    total += _simplex_corner(seed, i + (rank_x > 0), j + (rank_y > 0), k + (rank_z > 0), x, y, z)
    return total * 2.5
