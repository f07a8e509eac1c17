"""Builds a fish from its drawing: each letter is a little box, as thick as the body is there."""

import itertools
from collections.abc import Iterator

import numpy as np

from voxelsea.render.frame.colours import shown
from voxelsea.render.terrain.meshing.models import CORNER_SIGNS, SIDE_AXES
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.base.space import NORMALS
from voxelsea.world.content.sea_life import Species

_FIN, _FLANK, _MIDDLE = 0.12, 0.5, 0.9  # half thicknesses, in letters


def fish_corners(species: Species) -> F32x2:
    """Four rows to a quad. shaders/entities/fish.vert reads them. It is 1 long, and faces +X."""
    rows = species.drawing.split()[::-1]
    letters = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    body = {spot for spot, letter in letters.items() if letter.isupper()}
    halves = dict.fromkeys(letters, _FIN)
    for x, y in body:
        halves[x, y] = (
            _MIDDLE if {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= body else _FLANK
        )
    length, middle = len(rows[0]), np.array((len(rows[0]) - 1, len(rows) - 1, 0)) / 2
    corners = []
    for (x, y), letter in letters.items():
        colour, glows = shown(species.colours[letter.lower()]), letter.lower() in species.glows
        for side, offset in _box_corners(halves, x, y):
            position = (offset - middle + (x, y, 0)) / length
            # Leaning the normals outward makes the body look round.
            normal = NORMALS[side] + (0, 0.8 * (y - middle[1]) / middle[1], 0)
            corners.append((*position, glows, *normal, 0, *colour, 0))
    return np.array(corners, np.float32)


def _box_corners(
    halves: dict[tuple[int, int], float], x: int, y: int
) -> Iterator[tuple[int, F32x2]]:
    """Of the sides that no neighbour hides."""
    for (side, (right, up)), (a, b) in itertools.product(SIDE_AXES.items(), CORNER_SIGNS):
        dx, dy, dz = NORMALS[side].tolist()
        if dz or halves.get((x + dx, y + dy), 0) < halves[x, y]:
            toward = NORMALS[side] + a * NORMALS[right] + b * NORMALS[up]
            yield side, toward * (0.5, 0.5, halves[x, y])
