"""Particles, which are only for show. They change nothing, and are not saved."""

import math
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.records import joined, without
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import WATER
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.density import density_at, is_smooth
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, kernel


class ParticleKind(IntEnum):
    """The kinds of particle, each with a look and a way of moving."""

    CHIP = 0
    FIRE = 1
    SMOKE = 2
    STEAM = 3
    SPARK = 4
    DROP = 5
    BUBBLE = 6
    HEART = 7
    FLAME = 8
    GLINT = 9
    INK = 10


class Burst(NamedTuple):
    """A pattern of particles that fly apart from a ball around a point."""

    kind: ParticleKind
    each: int
    size: float
    spread: float = 0.0  # the ball's radius
    speed: float = 0.0
    rise: float = 0.0  # more speed, upward
    lift: float = 0.0  # how far the ball is above the point


# By kind: gravity, the share of its speed that it keeps, its longest life, and the most at once.
_MOTIONS = np.array(
    [
        (0.04, 0.97, 26, 1500),
        (-0.004, 0.72, 16, 160),
        (-0.008, 0.86, 56, 260),
        (-0.006, 0.88, 26, 260),
        (0.025, 0.93, 22, 600),
        (0.04, 0.97, 18, 1200),
        (-0.02, 0.82, 44, 600),
        (-0.003, 0.85, 34, 120),
        (-0.012, 0.85, 11, 800),
        (-0.002, 0.9, 34, 200),
        (0.0, 0.86, 90, 160),
    ]
)
_GRAVITY, _KEEP = 0, 1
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
        ("kind", np.uint8),
    ],
    align=True,
)
ParticleArray = Annotated[NDArray[np.void], _PARTICLE, 1]


class Particles:
    """All the particles that a client shows, as an array of records."""

    def __init__(self) -> None:
        self.array: ParticleArray = np.zeros(0, _PARTICLE)
        self.rng = np.random.default_rng(0)

    def emit(self, burst: Burst, origins: F64x2, scale: float = 1, states: ArrayLike = 0) -> None:
        """Adds a burst at each origin. The more there are of that kind, the fewer are added."""
        rng = self.rng
        _, _, life, most = _MOTIONS[burst.kind]
        room = most - np.count_nonzero(self.array["kind"] == burst.kind)
        count = int(min(math.ceil(burst.each * len(origins) * room / most), room))
        if count == 0:
            return
        chosen = rng.permutation(max(count, len(origins)))[:count] % len(origins)
        offsets = rng.normal(size=(count, 3))
        rises, sizes, lives = rng.uniform(0.5, 1, (3, count))
        offsets *= np.sqrt(rng.random((count, 1)) / (offsets * offsets).sum(axis=1, keepdims=True))
        up = np.array((0, scale, 0))
        new = np.zeros(count, _PARTICLE)
        new["position"] = origins[chosen] + offsets * burst.spread * scale + up * burst.lift
        new["position_before"] = new["position"]
        new["velocity"] = offsets * burst.speed * scale + np.outer(rises, up * burst.rise)
        new["size"] = burst.size * scale * sizes
        new["life"] = life * lives
        new["kind"] = burst.kind
        new["variety"] = rng.random(count)
        new["state"] = np.broadcast_to(states, len(origins))[chosen]
        self.array = joined(self.array, new)

    def step(self, grid: Grid) -> None:
        if len(self.array):
            _step(grid.cells, grid.blocks.tables, _MOTIONS, self.array)
            self.array = without(self.array, self.array["age"] >= self.array["life"])


@helper
def _is_solid(cells: Cells, blocks: BlockTables, x: float, y: float, z: float) -> bool:
    state = state_at(cells, math.floor(x), math.floor(y), math.floor(z))
    if blocks.smooth[state] or (is_smooth(cells) and not blocks.collides[state]):
        return density_at(cells, blocks, (x, y, z)) > 0
    return bool(blocks.collides[state] and y % 1 * 16 < blocks.boxes[state, 0, 4])


@kernel
def _step(cells: Cells, blocks: BlockTables, motions: F64x2, particles: ParticleArray) -> None:
    for particle in particles:
        at = particle["position"]
        velocity = particle["velocity"]
        kind = particle["kind"]
        motion = motions[kind]
        velocity[1] -= motion[_GRAVITY]
        free = not _is_solid(cells, blocks, at[0], at[1], at[2])  # one born in a block can leave
        for axis in range(3):
            before = particle["position_before"][axis] = at[axis]
            at[axis] += velocity[axis]
            velocity[axis] *= motion[_KEEP]
            if free and _is_solid(cells, blocks, at[0], at[1], at[2]):
                at[axis] = before
                for slowed in range(3):
                    velocity[slowed] *= 0.2 if slowed == axis else 0.6
        state = state_at(cells, math.floor(at[0]), math.floor(at[1]), math.floor(at[2]))
        wet = blocks.fluid[state] == WATER
        burst = kind == ParticleKind.BUBBLE and not wet
        drowned = (
            wet and velocity[1] < 0 and (kind == ParticleKind.DROP or kind == ParticleKind.SPARK)
        )
        particle["age"] = particle["life"] if burst or drowned else particle["age"] + 1
