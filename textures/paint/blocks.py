"""Every block texture, by name."""

import numpy as np

from . import (
    carpentry,
    caves,
    containers,
    coral_blocks,
    coral_fans,
    corals,
    crops,
    deep,
    desert,
    dyed,
    fire,
    garden,
    ground,
    homeware,
    ironwork,
    lights,
    masonry,
    ores,
    palette,
    plants,
    rails,
    rocks,
    ruins,
    saplings,
    seaweed,
    soils,
    stonework,
    tnt,
    transparent,
    undergrowth,
    wood,
)
from .canvas import Pixels, colour, over, stamp

FAMILIES = (
    ground,
    soils,
    rocks,
    desert,
    ores,
    masonry,
    wood,
    lights,
    transparent,
    tnt,
    carpentry,
    dyed,
    plants,
    undergrowth,
    caves,
    seaweed,
    corals,
    coral_fans,
    coral_blocks,
    containers,
    saplings,
    crops,
    fire,
    ruins,
    deep,
    stonework,
    ironwork,
    homeware,
    garden,
    rails,
)
QUESTION_MARK = ".2222. 22..22 ....22 ...22. ..22.. ..22.. ...... ..22.. ..22.."


def _missing_texture() -> Pixels:
    square = "11111111 " * 8
    marks = [(square, 0, 0), (square, 8, 8), (QUESTION_MARK, 5, 3)]
    return colour(stamp(marks, background=0), palette.MISSING)


def _alpha_bleed(pixels: Pixels) -> Pixels:
    """Gives clear pixels the mean colour, so that mipmaps do not darken a cut-out's edges."""
    visible = pixels[pixels[..., 3] > 0, :3]
    mean = visible.sum(axis=0) // len(visible)
    return over(np.full_like(pixels, (*mean, 0)), pixels)


def paint() -> dict[str, Pixels]:
    textures: dict[str, Pixels] = {}
    for family in FAMILIES:
        textures |= family.paint()
    textures["unknown"] = _missing_texture()
    return {name: _alpha_bleed(pixels) for name, pixels in textures.items()}
