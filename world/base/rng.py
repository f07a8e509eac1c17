"""Randomness as a pure function of names and places, so that no draw depends on any other."""

import hashlib

import numpy as np

from voxelsea.world.base.arrays import F64x2, I64x2
from voxelsea.world.jit.kernels import helper, kernel

MASK = 0xFFFFFFFF


def seed_for(*names: object) -> int:
    """63 bits that depend only on the names, so adding a noise leaves the others as they were."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, names)).encode()).digest()[:8]) >> 1


@helper
def _stir(bits: int) -> int:
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & MASK
    bits = (bits ^ bits >> 15) * 0x735A2D97 & MASK
    return bits ^ bits >> 15


@helper
def scramble(seed: int, x: int, y: int, z: int) -> int:
    """32 random bits."""
    return _stir(_stir(_stir(seed + x & MASK) + y & MASK) + z & MASK)


@helper
def roll(seed: int, x: int, y: int, z: int) -> float:
    """From 0 up to 1."""
    return scramble(seed, x, y, z) / (MASK + 1)


@kernel
def rolls(seed: int, cells: I64x2, each: int) -> F64x2:
    """Several for each of some cells."""
    dice = np.empty((len(cells), each))
    for index in range(len(cells)):
        own = scramble(seed, cells[index, 0], cells[index, 1], cells[index, 2])
        for number in range(each):
            dice[index, number] = roll(own, number, 0, 0)
    return dice
