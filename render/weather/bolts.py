"""The shape of a bolt of lightning."""

import functools
from collections.abc import Iterator

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2

HEIGHT = 170.0  # from the ground to where it is lost in the clouds
_RAGGEDNESS = 0.13  # how far the middle of a stretch strays, as a share of its length
_TRUNK_HALVINGS = 7
_FORKS = (9, 2)  # of the trunk, and of each of those


@functools.lru_cache(maxsize=8)
def bolt_segments(seed: int) -> F64x2:
    """Returns a row for each straight piece: x, y, z and strength at one end, then at the other.

    Positions are relative to the point that is struck, where the trunk ends.
    """
    rng = np.random.default_rng(seed)
    top = np.array([rng.normal(0, 22), HEIGHT, rng.normal(0, 22)])
    paths = _channels(rng, top, np.zeros(3), strength=1.0, depth=0)
    return np.concatenate([np.hstack((path[:-1], path[1:])) for path in paths])


def _channels(
    rng: np.random.Generator, start: F64x1, end: F64x1, strength: float, depth: int
) -> Iterator[F64x2]:
    """Yields a channel's points with their strengths, and then those of the forks that leave it."""
    points = _ragged_line(rng, start, end, _TRUNK_HALVINGS - 2 * min(depth, 1) - depth // 2)
    strengths = np.linspace(strength, 0.1 * strength if depth else strength, len(points))
    yield np.column_stack((points, strengths))
    if depth == len(_FORKS):
        return
    for index in rng.integers(len(points) // 8, len(points) * 7 // 8, _FORKS[depth]):
        fork = points[index]
        drop = rng.uniform(0.25, 0.6) * (fork[1] - end[1] + 6)
        tip = fork + drop * np.array([rng.normal(0, 0.6), -1, rng.normal(0, 0.6)])
        yield from _channels(rng, fork, tip, (0.7 if depth else 0.5) * strengths[index], depth + 1)


def _ragged_line(rng: np.random.Generator, start: F64x1, end: F64x1, halvings: int) -> F64x2:
    """Midpoint displacement: each stretch is halved, and its middle moved at random."""
    points = np.array([start, end])
    for halving in range(halvings):
        lengths = np.linalg.norm(np.diff(points, axis=0), axis=1, keepdims=True)
        spread = _RAGGEDNESS * min(0.5 + 0.25 * halving, 1.4) * lengths * (1, 0.3, 1)
        middles = (points[:-1] + points[1:]) / 2 + rng.normal(0, spread)
        points = np.insert(points, np.arange(1, len(points)), middles, axis=0)
    return points
