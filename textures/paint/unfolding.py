"""Paints the texture of a box model, from a drawing of each of its boxes.

A drawing has up to five faces side by side: the front, the left side, the back, the top and the
bottom. The right side mirrors the left. With no back, the front is used. With no top or bottom, it
has the colour of the back's first or last texel. A face that is too small for its box is tiled.
Each letter is a colour, and `.` is clear.

A face can also have a drawing of its own, under a name such as `body.top`. A flat box has one
face, which is seen from the front, the left or above. A top is drawn with its front downward.

A carved box has a pattern in place of a drawing: a function that gives the letter at a point of
the model.
"""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voxelsea.render.models.box_model import POSITION, TEXEL, Box, BoxModel
from voxelsea.world.content.model_textures import Size

from .canvas import Pixels
from .palette import Colour, ramp

_GRAIN = 0.025  # how much texels of one colour differ, as a share of it

Pattern = Callable[[float, float, float], str]


class Outfit(NamedTuple):
    """The art of one model."""

    colours: str  # such as "a=ff8000 b=203040"
    drawings: dict[str, str]  # by the name of the box
    patterns: dict[str, Pattern] | None = None

    def recoloured(self, colours: str) -> "Outfit":
        return self._replace(colours=f"{self.colours} {colours}")


def unfold(model: BoxModel, outfit: Outfit) -> Pixels:
    colours = {entry[0]: ramp(entry[2:])[0] for entry in outfit.colours.split()}
    colours["."] = (0, 0, 0, 0)
    texture = np.zeros((model.texture_size, model.texture_size, 4), np.uint8)
    boxes = {box.name: box for box in reversed(model.boxes)}
    for name, patches in model.patches.items():
        if outfit.patterns and name in outfit.patterns:
            _paint_pattern(texture, model, boxes[name], outfit.patterns[name], colours)
            continue
        for face, rows in _faces_of(name, boxes[name].size, outfit.drawings).items():
            left, top, width, height = patches[face]
            for y, x in itertools.product(range(height), range(width)):
                row = rows[y % len(rows)]
                texture[top + y, left + x] = colours[row[x % len(row)]]
    return _grainy(texture)


def _paint_pattern(
    texture: Pixels, model: BoxModel, box: Box, pattern: Pattern, colours: dict[str, Colour]
) -> None:
    """Each quad gets the colour at the middle of its cell."""
    for quads in model.faces(box).values():
        first, second, _, last = quads[0, :, POSITION]
        inward = np.cross(last - first, second - first)
        for middle in quads.mean(axis=1, dtype=float):
            x, y, z = np.round(middle[POSITION] + inward / 2, 2).tolist()
            column, row = middle[TEXEL].astype(int)
            texture[row, column] = colours[pattern(x, y, z)]


def _faces_of(box: str, size: Size, drawings: dict[str, str]) -> dict[str, list[str]]:
    if 0 in size:
        rows = drawings[box].split()
        mirrored = [row[::-1] for row in rows]
        from_the_side = {"front": rows, "back": mirrored, "left": rows, "right": mirrored}
        return from_the_side | {"top": rows, "bottom": rows[::-1]}
    faces = _faces(drawings[box])
    return {face: drawings.get(f"{box}.{face}", "").split() or faces[face] for face in faces}


def _faces(drawing: str) -> dict[str, list[str]]:
    lines = [line.split() for line in drawing.strip().splitlines()]
    columns = [list(filter(None, column)) for column in itertools.zip_longest(*lines)]
    faces = dict(zip(("front", "left", "back", "top", "bottom"), columns, strict=False))
    left = faces.setdefault("left", faces["front"])
    back = faces.setdefault("back", faces["front"])
    faces["right"] = [row[::-1] for row in left]
    faces.setdefault("top", [back[0][0]])
    faces.setdefault("bottom", [back[-1][-1]])
    return faces


def _grainy(texture: Pixels) -> Pixels:
    """Varies the brightness a little, so that a face of one colour matches the blocks around it."""
    y, x = np.ogrid[: len(texture), : len(texture)]
    steps = (x * x * 7 + y * y * 11 + x * y * 5 + x * 3) // 4 % 3
    texture[..., :3] = texture[..., :3] * (1 - _GRAIN * steps[..., None])
    return texture
