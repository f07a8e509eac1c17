"""The shapes of trees, each sketched a few times over with different luck."""

import functools
import itertools
import math
from collections.abc import Callable

import numpy as np

from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import Cell, Point

REACH = 6  # from the root, sideways
VARIANTS = 8
_LEAF = 3  # the other parts are wood that runs along x, y or z
_ROOTS = 2  # below the ground, so that a trunk on a slope has no gap under it
_COMPASS = [(1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7)]


class _Sketch:
    def __init__(self, variant: int) -> None:
        self.parts: dict[Cell, int] = {}
        self._rolls = (roll(variant, count, 0, 0) for count in itertools.count())

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * next(self._rolls)

    def around(self, count: int) -> list[tuple[float, float]]:
        """Directions, spread about evenly."""
        start = self.between(0, 8)
        return [_COMPASS[int(start + 8 * n / count) % 8] for n in range(count)]

    def limb(self, start: Point, end: Point, *, leafy: bool = False) -> None:
        """Face to face all the way, with the grain along its longest axis."""
        cell, last = [round(along) for along in start], [round(along) for along in end]
        lengths = [abs(b - a) or 1 for a, b in zip(cell, last, strict=True)]
        grain = max((1, 0, 2), key=lengths.__getitem__)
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
        self.limb((x, -_ROOTS, z), (x, height - 1, z))

    def crown(self, centre: Point, radius: float, up: float, down: float) -> None:
        """A ragged ball of leaves, which reaches `up` and `down` from its centre."""
        x, y, z = centre
        spans = [(x - radius, x + radius), (y - down, y + up), (z - radius, z + radius)]
        for cell in itertools.product(*(range(math.ceil(a), math.floor(b) + 1) for a, b in spans)):
            dx, dy, dz = (cell[0] - x) / radius, cell[1] - y, (cell[2] - z) / radius
            dy /= up if dy > 0 else down
            if dx * dx + dy * dy + dz * dz < self.between(0.75, 1.05):
                self.parts.setdefault((cell[0], cell[1], cell[2]), _LEAF)

    def cells(self) -> I32x2:
        """Rows of x, y, z and part: all that is within reach and joined to the root."""
        loose = {c: part for c, part in self.parts.items() if max(abs(c[0]), abs(c[2])) <= REACH}
        joined = [(0, 0, 0, loose.pop((0, 0, 0)))]
        for x, y, z, _ in joined:
            for d in (-1, 1):
                near = [(x + d, y, z), (x, y + d, z), (x, y, z + d)]
                joined += [(*cell, loose.pop(cell)) for cell in near if cell in loose]
        return np.array(joined, np.int32)


def _round(tree: _Sketch, height: float, radius: float) -> None:
    tree.trunk(height)
    tree.crown((0, height - 1.8, 0), radius, 2.9, max(1.3, height / 2 - 1.2))


def _branching(tree: _Sketch, height: float, radius: float) -> None:
    tree.trunk(height)
    tree.crown((0, height - 0.5, 0), radius, 2.4, 1.5)
    for east, south in tree.around(int(tree.between(3, 5.5))):
        fork, out = height * tree.between(0.4, 0.65), tree.between(2.3, 3.6)
        end = (east * out, fork + tree.between(1, 3), south * out)
        tree.limb((0, fork, 0), end)
        tree.crown((end[0], end[1] + 0.5, end[2]), radius * tree.between(0.8, 1), 2.2, 1.4)


def _cone(tree: _Sketch, height: float, radius: float) -> None:
    tree.trunk(height)
    top, skirt = round(height) + 1, round(height * tree.between(0.15, 0.3))
    tree.limb((0, top - 2, 0), (0, top, 0), leafy=True)
    for y in range(skirt, top - 1):
        wide = 1.15 + (radius - 1) * (top - 2 - y) / max(1, top - 2 - skirt)
        tree.crown((0, y, 0), max(1.16, wide * 0.55) if (top - y) % 2 else wide + 0.2, 0.5, 0.5)


def _umbrella(tree: _Sketch, height: float, radius: float) -> None:
    fork = height * tree.between(0.35, 0.55)
    tree.trunk(fork + 1)
    for rank, (east, south) in enumerate(tree.around(int(tree.between(1.7, 3.2)))):
        out, top = tree.between(1.5, 2.8), max(1, round(height - 1 - 1.6 * rank))
        tree.limb((0, fork, 0), (east * out, top, south * out))
        tree.crown((east * out, top, south * out), radius * (1 - 0.2 * rank), 1.6, 0.5)


def _giant(tree: _Sketch, height: float, radius: float) -> None:
    for x, z in itertools.product(range(-1, 3), repeat=2):
        if x in (0, 1) and z in (0, 1):
            tree.trunk(height, x, z)
        elif x in (0, 1) or z in (0, 1):
            tree.trunk(tree.between(-1, 3.4), x, z)
    tree.crown((0.5, height - 1, 0.5), radius, 3.2, 1.3)
    for east, south in tree.around(3):
        fork = height * tree.between(0.45, 0.8)
        end = (0.5 + east * 3.2, round(fork + 2), 0.5 + south * 3.2)
        tree.limb((0, fork, 0), end)
        tree.crown(end, radius * 0.55, 1.9, 0.9)


def _weeping(tree: _Sketch, height: float, radius: float) -> None:
    tree.trunk(height)
    rim = round(height) - 1
    tree.crown((0, rim, 0), radius, 2.8, 0.5)
    for x, y, z in list(tree.parts):
        if y == rim and x * x + z * z > 0.5 * radius * radius and tree.between(0, 1) < 0.55:
            tree.limb((x, y, z), (x, max(1, y - tree.between(1, 4)), z), leafy=True)


def _palm(tree: _Sketch, height: float, radius: float) -> None:
    lean, top = int(tree.between(1, 2.9)), round(height)
    tree.trunk(2)
    tree.limb((0, 1, 0), (lean, top * 0.7, 0))
    tree.limb((lean, top * 0.7, 0), (lean, top - 1, 0))
    for east, south in _COMPASS:
        long = radius * (0.75 if east and south else 1) * tree.between(0.85, 1)
        bend = (lean + east * long * 0.65, top - bool(east and south), south * long * 0.65)
        tree.limb((lean, top, 0), bend, leafy=True)
        tree.limb(bend, (lean + east * long, bend[1] - 1.4, south * long), leafy=True)


def _boulder(tree: _Sketch, height: float, radius: float) -> None:
    """Wood within, and leaves for a cap."""
    tree.trunk(1)
    tree.crown((0, 0, 0), radius * tree.between(0.7, 1), height, height)
    for east, south in tree.around(2):
        tree.crown((east * radius * 0.5, 0, south * radius * 0.5), radius * 0.6, height * 0.6, 2)
    for x, y, z in tree.parts:
        if (x, y + 1, z) in tree.parts:
            tree.parts[x, y, z] = 1


def _antlers(tree: _Sketch, height: float, radius: float) -> None:
    tree.trunk(max(1, height * 0.5))
    for east, south in tree.around(int(tree.between(3, 6))):
        fork, out = height * tree.between(0, 0.3), radius * tree.between(0.6, 1)
        elbow = (east * out, fork + tree.between(0.6, 2), south * out)
        tree.limb((0, fork, 0), elbow)
        tree.limb(elbow, (elbow[0], max(elbow[1], height * tree.between(0.5, 1)), elbow[2]))


_SHAPES: dict[str, Callable[[_Sketch, float, float], None]] = {
    draw.__name__[1:]: draw
    for draw in (_round, _branching, _cone, _umbrella, _giant, _weeping, _palm, _boulder, _antlers)
}


@functools.cache
def tree_variants(shape: str, trunk: tuple[int, int], radius: float) -> list[I32x2]:
    """From the shortest trunk to the tallest."""
    drawn = []
    for variant in range(VARIANTS):
        tree, height = _Sketch(variant), trunk[0] + (trunk[1] - trunk[0]) * variant / (VARIANTS - 1)
        _SHAPES[shape](tree, round(height), radius)
        drawn.append(tree.cells())
    return drawn
