"""Builds a fish from its drawing: each letter is a little box, as thick as the body is there."""

import itertools
from collections.abc import Iterator

import numpy as np

from voxelsea.render.frame.colours import parse_colour
from voxelsea.render.terrain.meshing.models import CORNER_SIGNS, SIDE_AXES
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.base.space import NORMALS
from voxelsea.world.content.sea_life import FishSpecies
from voxelsea.world.jit.memo import memoised_on_disk

# Half thicknesses, in letters.
_FIN = 0.12
_FLANK = 0.5
_MIDDLE = 0.9


@memoised_on_disk()
def fish_corners(species: FishSpecies) -> F32x2:
    """Returns a model's vertices, four to a quad, as shaders/entities/fish.vert reads them.

    The model is 1 long, and faces +X.
    """
    rows = species.drawing.split()[::-1]
    letters = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    body = {spot for spot, letter in letters.items() if letter.isupper()}
    half_widths = dict.fromkeys(letters, _FIN)
    for x, y in body:
        neighbours = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        half_widths[x, y] = _MIDDLE if neighbours <= body else _FLANK
    length = len(rows[0])
    middle = np.array((len(rows[0]) - 1, len(rows) - 1, 0)) / 2
    corners = []
    for (x, y), letter in letters.items():
        colour = parse_colour(species.colours[letter.lower()])
        glows = letter.lower() in species.glows
        for side, offset in _box_corners(half_widths, x, y):
            position = (offset - middle + (x, y, 0)) / length
            # Leaning the normals outward makes the body look round.
            normal = NORMALS[side] + (0, 0.8 * (y - middle[1]) / middle[1], 0)
            corners.append((*position, glows, *normal, 0, *colour, 0))
    return np.array(corners, np.float32)


def _box_corners(
    half_widths: dict[tuple[int, int], float], x: int, y: int
) -> Iterator[tuple[int, F32x2]]:
    """Yields the corners of those sides of a letter's box that no neighbour hides."""
    for (side, (right, up)), (a, b) in itertools.product(SIDE_AXES.items(), CORNER_SIGNS):
        dx, dy, dz = NORMALS[side].tolist()
        if dz or half_widths.get((x + dx, y + dy), 0) < half_widths[x, y]:
            toward = NORMALS[side] + a * NORMALS[right] + b * NORMALS[up]
            yield side, toward * (0.5, 0.5, half_widths[x, y])
