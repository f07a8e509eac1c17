"""Specks that are only for show. They change nothing, and are not saved."""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike, NDArray

from world.arrays import F64x2
from world.blocks import WATER, BlockTables
from world.cells import Cells, state_at
from world.grid import Grid
from world.jit import helper, kernel


class Speck(IntEnum):
    CHIP = 0
    FIRE = 1
    SMOKE = 2
    STEAM = 3
    SPARK = 4
    DROP = 5
    BUBBLE = 6


# By speck: gravity, the share of its speed that it keeps, its longest life, and the most at once.
_HABITS = np.array(
    [
        (0.04, 0.97, 26, 1500),
        (-0.004, 0.72, 16, 160),
        (-0.008, 0.86, 56, 260),
        (-0.006, 0.88, 26, 260),
        (0.025, 0.93, 22, 600),
        (0.04, 0.97, 18, 1200),
        (-0.02, 0.82, 44, 600),
    ]
)
_GRAVITY, _KEEP, _LIFE, _MOST = range(4)
_PARTICLE = np.dtype(
    [
        ("position", np.float64, 3),
        ("velocity", np.float64, 3),
        ("position_before", np.float64, 3),
        ("size", np.float32),
        ("variety", np.float32),  # from 0 to 1
        ("age", np.int16),
        ("life", np.int16),
        ("state", np.uint16),  # the block that a chip came from
        ("speck", np.uint8),
    ],
    align=True,
)
ParticleArray = Annotated[NDArray[np.void], _PARTICLE, 1]


class Particles:
    def __init__(self) -> None:
        self.array: ParticleArray = np.zeros(0, _PARTICLE)
        self.random = np.random.default_rng(0)

    def emit(
        self,
        speck: Speck,
        origins: ArrayLike,
        each: int,
        *,
        size: float,
        spread: float = 0.0,
        speed: float = 0.0,
        rise: float = 0.0,
        states: ArrayLike = 0,
    ) -> None:
        """They burst from a ball around each origin. The fuller the air, the fewer are added."""
        origins, random = np.reshape(origins, (-1, 3)), self.random
        room = _HABITS[speck, _MOST] - np.count_nonzero(self.array["speck"] == speck)
        count = int(min(math.ceil(each * len(origins) * room / _HABITS[speck, _MOST]), room))
        if count <= 0:
            return
        chosen = random.permutation(max(count, len(origins)))[:count] % len(origins)
        ways = random.normal(size=(count, 3))
        ways *= np.sqrt(random.random((count, 1))) / np.linalg.norm(ways, axis=1, keepdims=True)
        new = np.zeros(count, _PARTICLE)
        new["position"] = new["position_before"] = origins[chosen] + ways * spread
        new["velocity"] = ways * speed + random.uniform(0.5, 1, (count, 1)) * (0, rise, 0)
        new["size"], new["variety"] = size * random.uniform(0.6, 1, count), random.random(count)
        new["life"] = _HABITS[speck, _LIFE] * random.uniform(0.5, 1, count)
        new["speck"], new["state"] = speck, np.broadcast_to(states, len(origins))[chosen]
        self.array = np.concatenate((self.array, new), dtype=_PARTICLE)

    def step(self, grid: Grid) -> None:
        if len(self.array):
            _step(grid.cells, grid.blocks.tables, _HABITS, self.array)
            self.array = self.array[self.array["age"] < self.array["life"]]


@helper
def _is_solid(cells: Cells, blocks: BlockTables, x: float, y: float, z: float) -> bool:
    state = state_at(cells, math.floor(x), math.floor(y), math.floor(z))
    return bool(blocks.collides[state] and y % 1 * 16 < blocks.boxes[state, 0, 4])


@kernel
def _step(cells: Cells, blocks: BlockTables, habits: F64x2, particles: ParticleArray) -> None:
    for particle in particles:
        at, velocity, habit = particle["position"], particle["velocity"], habits[particle["speck"]]
        velocity[1] -= habit[_GRAVITY]
        free = not _is_solid(cells, blocks, at[0], at[1], at[2])  # one born in a block can leave
        for axis in range(3):
            before = particle["position_before"][axis] = at[axis]
            at[axis] += velocity[axis]
            velocity[axis] *= habit[_KEEP]
            if free and _is_solid(cells, blocks, at[0], at[1], at[2]):
                at[axis] = before
                for slowed in range(3):
                    velocity[slowed] *= 0.2 if slowed == axis else 0.6
        state = state_at(cells, math.floor(at[0]), math.floor(at[1]), math.floor(at[2]))
        wet, speck = blocks.fluid[state] == WATER, particle["speck"]
        burst = speck == Speck.BUBBLE and not wet
        drowned = wet and velocity[1] < 0 and (speck == Speck.DROP or speck == Speck.SPARK)
        particle["age"] = particle["life"] if burst or drowned else particle["age"] + 1
