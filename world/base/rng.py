"""Random numbers that are hashed from names and positions, so that none depends on another."""

import hashlib

import numpy as np

from voxelsea.world.base.arrays import F64x2, I64x2
from voxelsea.world.jit.kernels import helper, kernel

MASK = 0xFFFFFFFF


def seed_for(*names: object) -> int:
    """Hashes names to a 63-bit seed, so that adding a noise leaves the others as they were."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, names)).encode()).digest()[:8]) >> 1


@helper
def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & MASK
    bits = (bits ^ bits >> 15) * 0x735A2D97 & MASK
    return bits ^ bits >> 15


@helper
def scramble(seed: int, x: int, y: int, z: int) -> int:
    """Hashes a seed and a position to 32 random bits."""
    return _mix(_mix(_mix(seed + x & MASK) + y & MASK) + z & MASK)


@helper
def roll(seed: int, x: int, y: int, z: int) -> float:
    """Hashes a seed and a position to a random number from 0 up to 1."""
    return scramble(seed, x, y, z) / (MASK + 1)


@kernel
def rolls(seed: int, cells: I64x2, each: int) -> F64x2:
    """Returns `each` random numbers from 0 up to 1 for every cell, as [cell, number]."""
    values = np.empty((len(cells), each))
    for index in range(len(cells)):
        cell_seed = scramble(seed, cells[index, 0], cells[index, 1], cells[index, 2])
        for number in range(each):
            values[index, number] = roll(cell_seed, number, 0, 0)
    return values
