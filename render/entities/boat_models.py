"""The models of the rowing boat and of fishing tackle, as coloured quads. Lengths are in blocks.

The hull is lofted: its planks run through a cross-section at each station, from stern to stem.
Like a skeleton, it faces +Z with its left toward +X. Its origin is the middle of its bottom.
"""

import itertools
from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.render.frame.colours import parse_colour
from voxelsea.world.base.arrays import F32x2, F64x2, F64x3
from voxelsea.world.jit.memo import memoised_on_disk


class Part(IntEnum):
    """The models, by number."""

    HULL = 0
    OAR = 1  # it turns about its origin, and its blade is toward +X
    BOBBER = 2
    LINE = 3  # a piece of it: a cube, from the origin to 1 along Z
    LID = 4  # across the hull's rim. It is never seen, and keeps the water out


OARLOCK = (0.66, 0.64, 0.6)  # the left one
BLADE = 1.25  # how far its middle is from the oarlock
STEM = 1.25  # how far ahead the bow meets the water
SEAT_HEIGHT = 0.31

# Along the boat: z, half the beam, and the heights of the bottom and of the rim.
_STATIONS = np.array(
    [
        (-1.1, 0.47, 0.08, 0.6),
        (-0.7, 0.59, 0.02, 0.56),
        (-0.25, 0.66, 0.0, 0.54),
        (0.2, 0.66, 0.0, 0.545),
        (0.6, 0.59, 0.0, 0.57),
        (0.95, 0.43, 0.02, 0.62),
        (1.22, 0.23, 0.06, 0.68),
        (1.42, 0.03, 0.12, 0.75),
    ]
)
# Across it, the edges of the planks: shares of half the beam, and of the way up to the rim.
_SECTION = np.array([(0, 0), (0.5, 0.02), (0.76, 0.22), (0.89, 0.48), (0.96, 0.75), (1, 1)])
_RAKE = 0.28  # by which the foot of the stem lies behind its head
_PLANK, _LAP, _RAIL = 0.045, 0.022, 0.035
_OUTSIDE = ("#7c3524", "#8f3d29", "#f0e9d8", "#f0e9d8", "#1f8a92")  # from the keel up
_INSIDE = ("#a97c48", "#b98b52", "#ad7f49", "#bf9259", "#b08350")
_DARK_WOOD, _PALE_WOOD, _IRON = "#7a5130", "#d2a868", "#4b4d5a"
_RED, _WHITE = "#e0392f", "#fbf6ea"
_THWARTS = ((0.06, 0.38), (-0.95, -0.4))  # from z to z
_FLOOR = 0.1
_MIRROR = np.array((-1, 1, 1))


@memoised_on_disk()
def corners_of(part: Part) -> F32x2:
    """Returns four vertices for each quad, as shaders/entities/boat.vert reads them."""
    builders = {
        Part.HULL: _hull,
        Part.OAR: _oar,
        Part.BOBBER: _bobber,
        Part.LINE: lambda: _box((-0.5, -0.5, 0), (0.5, 0.5, 1), _WHITE),
        Part.LID: _lid,
    }
    return np.concatenate(list(builders[part]()))


def _hull() -> Iterator[F32x2]:
    outer = _left_side(0)
    inner = _left_side(_PLANK)
    for mirror in (1, _MIRROR):
        for edge, (outside, inside) in enumerate(zip(_OUTSIDE, _INSIDE, strict=True)):
            lapped = outer[:, edge] + (_LAP if edge else 0, 0, 0)  # each overlaps the one below
            yield from _strip(lapped * mirror, outer[:, edge + 1] * mirror, outside)
            yield from _strip(outer[:, edge] * mirror, lapped * mirror, _DARK_WOOD)
            yield from _strip(inner[:, edge] * mirror, inner[:, edge + 1] * mirror, inside)
        yield from _beam(outer[:, -1] * mirror, (_PLANK, 0, 0), (0, _RAIL, 0), _DARK_WOOD)
        for rib in inner[1:6, 1:]:
            yield from _beam(rib * mirror, (0.025, 0, 0), (0, 0, 0.03), _DARK_WOOD)
        lock = np.multiply(OARLOCK, mirror)
        yield from _box(lock - (0.06, 0.09, 0.06), lock + np.array((0.02, 0.05, 0.06)), _IRON)
    yield from _ends(outer)
    yield from _furniture()


def _left_side(inset: float) -> F64x3:
    """[station, edge of a plank, xyz]"""
    z, beam, bottom, rim = _STATIONS.T[:, :, None]
    out, up = _SECTION.T
    raked = z - _RAKE * (1 - up) * np.clip(z / z.max(), 0, 1) ** 3
    heights = bottom + inset + (rim - bottom - inset) * up
    return np.stack((np.maximum(beam - inset, 0) * out, heights, raked), axis=2)


def _ends(outer: F64x3) -> Iterator[F32x2]:
    """The flat stern, the stem post, and the little deck behind that."""
    stern = outer[0]
    for edge, colour in enumerate(_OUTSIDE):
        rows = stern[edge : edge + 2]
        yield from _strip(rows, rows * _MIRROR, colour)
        within = rows + np.array((-_PLANK, 0.01, _PLANK))
        yield from _strip(within, within * _MIRROR, _INSIDE[edge])
    rim = np.array([stern[-1], stern[-1] * _MIRROR]) + np.array((0, 0.002, _PLANK / 2))
    yield from _beam(rim, (0, 0, _PLANK), (0, _RAIL, 0), _DARK_WOOD)
    stem = outer[-1, 1:] * (0, 1, 1)
    post = np.vstack((stem, stem[-1] + (0, 0.15, 0.03)))
    yield from _beam(post, (0.055, 0, 0), (0, 0, 0.05), _DARK_WOOD)
    deck = outer[-3:, -1]
    yield from _strip(deck, deck * _MIRROR, _PALE_WOOD)


def _furniture() -> Iterator[F32x2]:
    """The floorboards and the thwarts."""
    for middle, (aft, fore) in ((-0.26, (-0.8, 0.62)), (0, (-0.9, 0.95)), (0.26, (-0.8, 0.62))):
        yield from _box((middle - 0.115, 0.07, aft), (middle + 0.115, _FLOOR, fore), _PALE_WOOD)
    for aft, fore in _THWARTS:
        half = 0.87 * np.interp((aft, fore), _STATIONS[:, 0], _STATIONS[:, 1]) - 0.01
        edge = np.column_stack((half, (SEAT_HEIGHT, SEAT_HEIGHT), (aft, fore)))
        for end in edge:
            ends = np.array([end, end * _MIRROR]) - (0, 0.028, 0)
            yield from _beam(ends, (0, 0, 0.02), (0, 0.03, 0), _DARK_WOOD)
        yield _quad([edge[0], edge[0] * _MIRROR, edge[1] * _MIRROR, edge[1]], _PALE_WOOD)


def _lid() -> Iterator[F32x2]:
    rim = _left_side(0)[:, -1]
    yield from _strip(rim, rim * _MIRROR, _WHITE)


def _oar() -> Iterator[F32x2]:
    yield from _box((-0.5, -0.024, -0.024), (-0.3, 0.024, 0.024), _DARK_WOOD)
    yield from _box((-0.3, -0.03, -0.03), (1.0, 0.03, 0.03), _PALE_WOOD)
    yield from _box((0.95, -0.06, -0.018), (1.08, 0.06, 0.018), _PALE_WOOD)
    yield from _box((1.08, -0.095, -0.016), (1.36, 0.095, 0.016), _PALE_WOOD)
    yield from _box((1.36, -0.095, -0.016), (1.48, 0.095, 0.016), _OUTSIDE[-1])


def _bobber() -> Iterator[F32x2]:
    yield from _box((-0.08, -0.06, -0.08), (0.08, 0.05, 0.08), _WHITE)
    yield from _box((-0.08, 0.05, -0.08), (0.08, 0.14, 0.08), _RED)
    yield from _box((-0.02, 0.14, -0.02), (0.02, 0.26, 0.02), _RED)
    yield from _box((-0.01, -0.3, -0.01), (0.01, -0.06, 0.01), _IRON)


def _box(low: ArrayLike, high: ArrayLike, colour: str) -> Iterator[F32x2]:
    """Its grain runs along its longest side."""
    middle = np.add(low, high) / 2
    halves = np.subtract(high, low) / 2
    wide, thick, long = np.diag(halves)[halves.argsort()]
    yield from _beam(np.array([middle - long, middle + long]), wide, thick, colour)


def _beam(path: F64x2, wide: ArrayLike, thick: ArrayLike, colour: str) -> Iterator[F32x2]:
    """A bar that follows some points. `wide` and `thick` lead from its middle to its sides."""
    signs = np.array(((-1, -1), (1, -1), (1, 1), (-1, 1)))
    edges = path + (signs @ np.array([wide, thick]))[:, None]
    for side in range(4):
        yield from _strip(edges[side - 1], edges[side], colour)
    yield _quad(list(edges[:, 0]), colour)
    yield _quad(list(edges[:, -1]), colour)


def _strip(first: F64x2, second: F64x2, colour: str) -> Iterator[F32x2]:
    """The quads between two rows of points."""
    for (a, d), (b, c) in itertools.pairwise(zip(first, second, strict=True)):
        yield _quad([a, b, c, d], colour)


def _quad(corners: Sequence[ArrayLike], colour: str) -> F32x2:
    """Its grain runs from the first corner to the second. Either side of it may be the front."""
    points = np.array(corners, float)
    normal = np.cross(points[2] - points[0], points[3] - points[1])
    along = points[1] - points[0]
    along /= np.linalg.norm(along) or 1
    normal /= np.linalg.norm(normal) or 1
    quad = np.zeros((4, 12), np.float32)
    quad[:, :3] = points
    quad[:, 3] = points @ along
    quad[:, 4:7] = normal
    quad[:, 7] = (points - points[0]) @ np.cross(normal, along) + points[0, 1]
    quad[:, 8:11] = parse_colour(colour)
    return quad
