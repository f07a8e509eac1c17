"""Every block texture, by name."""

import numpy as np

from . import (
    carpentry,
    caves,
    clear,
    coral_blocks,
    coral_fans,
    corals,
    desert,
    dyed,
    ground,
    homestead,
    lights,
    masonry,
    ores,
    palette,
    plants,
    rocks,
    seaweed,
    soils,
    tools,
    undergrowth,
    wood,
)
from .canvas import Pixels, colour, over, stamp

FAMILIES = (
    *(ground, soils, rocks, desert, ores, masonry, wood, lights, clear, tools, carpentry, dyed),
    *(plants, undergrowth, caves, seaweed, corals, coral_fans, coral_blocks, homestead),
)
QUESTION_MARK = ".2222. 22..22 ....22 ...22. ..22.. ..22.. ...... ..22.. ..22.."


def _unknown() -> Pixels:
    square = "11111111 " * 8
    marks = [(square, 0, 0), (square, 8, 8), (QUESTION_MARK, 5, 3)]
    return colour(stamp(marks, ground=0), palette.MISSING)


def _bleed(pixels: Pixels) -> Pixels:
    """Give clear pixels the mean colour, so that mipmaps do not darken a cut-out's edges."""
    seen = pixels[pixels[..., 3] > 0, :3]
    mean = seen.sum(axis=0) // len(seen)
    return over(np.full_like(pixels, (*mean, 0)), pixels)


def paint() -> dict[str, Pixels]:
    textures: dict[str, Pixels] = {}
    for family in FAMILIES:
        textures |= family.paint()
    textures["unknown"] = _unknown()
    return {name: _bleed(pixels) for name, pixels in textures.items()}
