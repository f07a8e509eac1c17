"""Every block texture, by name."""

from . import clear, ground, lights, masonry, ores, palette, plants, wood
from .canvas import Pixels, colour, stamp

QUESTION_MARK = ".2222. 22..22 ....22 ...22. ..22.. ..22.. ...... ..22.. ..22.."


def _unknown() -> Pixels:
    square = "11111111 " * 8
    marks = [(square, 0, 0), (square, 8, 8), (QUESTION_MARK, 5, 3)]
    return colour(stamp(marks, ground=0), palette.MISSING)


def paint() -> dict[str, Pixels]:
    textures: dict[str, Pixels] = {}
    for family in (ground, ores, masonry, wood, plants, lights, clear):
        textures |= family.paint()
    return textures | {"unknown": _unknown()}
