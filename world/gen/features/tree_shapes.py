"""The shapes of trees. Each is built in a few random variants, which are then reused."""

import functools
import itertools
import math
from collections.abc import Callable

import numpy as np

from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.jit.memo import memoised_on_disk

REACH = 6  # the furthest that a tree extends sideways from its root
VARIANTS = 8
_WOOD_X, _WOOD_Y, _WOOD_Z, _LEAF = range(4)  # the parts of a tree; wood is numbered by its axis
_ROOT_DEPTH = 2  # below the ground, so that a trunk on a slope has no gap under it
_COMPASS = [(1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7)]


class _TreeBuilder:
    """One variant of a tree while it is drawn: its cells so far, and its random numbers."""

    def __init__(self, variant: int) -> None:
        self.parts: dict[Cell, int] = {}
        self._rolls = (roll(variant, count, 0, 0) for count in itertools.count())

    def uniform(self, low: float, high: float) -> float:
        """The variant's next random number, within a range."""
        return low + (high - low) * next(self._rolls)

    def directions(self, count: int) -> list[tuple[float, float]]:
        """Some compass directions as (east, south), spread about evenly from a random start."""
        start = self.uniform(0, 8)
        return [_COMPASS[int(start + 8 * n / count) % 8] for n in range(count)]

    def limb(self, start: Point, end: Point, *, leafy: bool = False) -> None:
        """Draws a line of cells that share faces: of leaves, or of wood along its longest axis."""
        cell = [round(along) for along in start]
        last = [round(along) for along in end]
        lengths = [abs(b - a) or 1 for a, b in zip(cell, last, strict=True)]
        grain = max((_WOOD_Y, _WOOD_X, _WOOD_Z), key=lengths.__getitem__)
        while True:
            left = [abs(b - a) / n for a, b, n in zip(cell, last, lengths, strict=True)]
            axis = left.index(max(left))
            if leafy:
                self.parts.setdefault((cell[0], cell[1], cell[2]), _LEAF)
            else:
                self.parts[cell[0], cell[1], cell[2]] = grain
            if cell == last:
                return
            cell[axis] += 1 if last[axis] > cell[axis] else -1

    def trunk(self, height: float, x: int = 0, z: int = 0) -> None:
        self.limb((x, -_ROOT_DEPTH, z), (x, height - 1, z))

    def crown(self, centre: Point, radius: float, up: float, down: float) -> None:
        """Draws a ragged ball of leaves, which reaches `up` and `down` from its centre."""
        x, y, z = centre
        spans = [(x - radius, x + radius), (y - down, y + up), (z - radius, z + radius)]
        for cell in itertools.product(*(range(math.ceil(a), math.floor(b) + 1) for a, b in spans)):
            dx = (cell[0] - x) / radius
            dz = (cell[2] - z) / radius
            dy = cell[1] - y
            dy /= up if dy > 0 else down
            if dx * dx + dy * dy + dz * dz < self.uniform(0.75, 1.05):
                self.parts.setdefault((cell[0], cell[1], cell[2]), _LEAF)

    def cells(self) -> I32x2:
        """Returns a row of x, y, z and part for each cell within reach and joined to the root."""
        unvisited = {
            c: part for c, part in self.parts.items() if max(abs(c[0]), abs(c[2])) <= REACH
        }
        connected = [(0, 0, 0, unvisited.pop((0, 0, 0)))]
        for x, y, z, _ in connected:
            for d in (-1, 1):
                near = [(x + d, y, z), (x, y + d, z), (x, y, z + d)]
                connected += [(*cell, unvisited.pop(cell)) for cell in near if cell in unvisited]
        return np.array(connected, np.int32)


def _round(tree: _TreeBuilder, height: float, radius: float) -> None:
    tree.trunk(height)
    tree.crown((0, height - 1.8, 0), radius, 2.9, max(1.3, height / 2 - 1.2))


def _branching(tree: _TreeBuilder, height: float, radius: float) -> None:
    tree.trunk(height)
    tree.crown((0, height - 0.5, 0), radius, 2.4, 1.5)
    for east, south in tree.directions(int(tree.uniform(3, 5.5))):
        fork = height * tree.uniform(0.4, 0.65)
        out = tree.uniform(2.3, 3.6)
        end = (east * out, fork + tree.uniform(1, 3), south * out)
        tree.limb((0, fork, 0), end)
        tree.crown((end[0], end[1] + 0.5, end[2]), radius * tree.uniform(0.8, 1), 2.2, 1.4)


def _cone(tree: _TreeBuilder, height: float, radius: float) -> None:
    tree.trunk(height)
    top = round(height) + 1
    skirt = round(height * tree.uniform(0.15, 0.3))  # the lowest leaves
    tree.limb((0, top - 2, 0), (0, top, 0), leafy=True)
    for y in range(skirt, top - 1):
        wide = 1.15 + (radius - 1) * (top - 2 - y) / max(1, top - 2 - skirt)
        tier = max(1.16, wide * 0.55) if (top - y) % 2 else wide + 0.2  # narrow and wide in turn
        tree.crown((0, y, 0), tier, 0.5, 0.5)


def _umbrella(tree: _TreeBuilder, height: float, radius: float) -> None:
    fork = height * tree.uniform(0.35, 0.55)
    tree.trunk(fork + 1)
    for rank, (east, south) in enumerate(tree.directions(int(tree.uniform(1.7, 3.2)))):
        out = tree.uniform(1.5, 2.8)
        top = max(1, round(height - 1 - 1.6 * rank))
        tree.limb((0, fork, 0), (east * out, top, south * out))
        tree.crown((east * out, top, south * out), radius * (1 - 0.2 * rank), 1.6, 0.5)


def _giant(tree: _TreeBuilder, height: float, radius: float) -> None:
    for x, z in itertools.product(range(-1, 3), repeat=2):
        if x in (0, 1) and z in (0, 1):
            tree.trunk(height, x, z)
        elif x in (0, 1) or z in (0, 1):
            tree.trunk(tree.uniform(-1, 3.4), x, z)
    tree.crown((0.5, height - 1, 0.5), radius, 3.2, 1.3)
    for east, south in tree.directions(3):
        fork = height * tree.uniform(0.45, 0.8)
        end = (0.5 + east * 3.2, round(fork + 2), 0.5 + south * 3.2)
        tree.limb((0, fork, 0), end)
        tree.crown(end, radius * 0.55, 1.9, 0.9)


def _weeping(tree: _TreeBuilder, height: float, radius: float) -> None:
    tree.trunk(height)
    rim = round(height) - 1
    tree.crown((0, rim, 0), radius, 2.8, 0.5)
    for x, y, z in list(tree.parts):
        if y == rim and x * x + z * z > 0.5 * radius * radius and tree.uniform(0, 1) < 0.55:
            tree.limb((x, y, z), (x, max(1, y - tree.uniform(1, 4)), z), leafy=True)


def _palm(tree: _TreeBuilder, height: float, radius: float) -> None:
    lean = int(tree.uniform(1, 2.9))
    top = round(height)
    tree.trunk(2)
    tree.limb((0, 1, 0), (lean, top * 0.7, 0))
    tree.limb((lean, top * 0.7, 0), (lean, top - 1, 0))
    for east, south in _COMPASS:
        diagonal = east != 0 and south != 0
        length = radius * (0.75 if diagonal else 1) * tree.uniform(0.85, 1)
        bend_y = top - 1 if diagonal else top
        bend = (lean + east * length * 0.65, bend_y, south * length * 0.65)
        tree.limb((lean, top, 0), bend, leafy=True)
        tree.limb(bend, (lean + east * length, bend_y - 1.4, south * length), leafy=True)


def _boulder(tree: _TreeBuilder, height: float, radius: float) -> None:
    """A mound of the tree's `wood`, with its `leaves` as a cap."""
    tree.trunk(1)
    tree.crown((0, 0, 0), radius * tree.uniform(0.7, 1), height, height)
    for east, south in tree.directions(2):
        tree.crown((east * radius * 0.5, 0, south * radius * 0.5), radius * 0.6, height * 0.6, 2)
    for x, y, z in tree.parts:
        if (x, y + 1, z) in tree.parts:
            tree.parts[x, y, z] = _WOOD_Y


def _antlers(tree: _TreeBuilder, height: float, radius: float) -> None:
    tree.trunk(max(1, height * 0.5))
    for east, south in tree.directions(int(tree.uniform(3, 6))):
        fork = height * tree.uniform(0, 0.3)
        out = radius * tree.uniform(0.6, 1)
        elbow = (east * out, fork + tree.uniform(0.6, 2), south * out)
        tree.limb((0, fork, 0), elbow)
        tree.limb(elbow, (elbow[0], max(elbow[1], height * tree.uniform(0.5, 1)), elbow[2]))


_SHAPES: dict[str, Callable[[_TreeBuilder, float, float], None]] = {
    "round": _round,
    "branching": _branching,
    "cone": _cone,
    "umbrella": _umbrella,
    "giant": _giant,
    "weeping": _weeping,
    "palm": _palm,
    "boulder": _boulder,
    "antlers": _antlers,
}


@functools.cache
@memoised_on_disk()
def tree_variants(shape: str, trunk: tuple[int, int], radius: float) -> list[I32x2]:
    """The variants of a tree from shortest to tallest, each as rows of x, y, z and part."""
    variants = []
    for variant in range(VARIANTS):
        tree = _TreeBuilder(variant)
        height = trunk[0] + (trunk[1] - trunk[0]) * variant / (VARIANTS - 1)
        _SHAPES[shape](tree, round(height), radius)
        variants.append(tree.cells())
    return variants
