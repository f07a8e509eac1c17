"""The blocks that reefs are built of, each patterned like its coral."""

from . import palette
from .canvas import Pixels, art, bevel, colour, stamp

MEANDERS = """
    333.33333..33333
    333.333333.33333
    .33.....33....33
    .33333..33333...
    ..33333..333333.
    3....33......33.
    333..33.3333.33.
    3333.33.3333....
    ..33.33...33.333
    3.33.3333.33.333
    3.33..333.33.33.
    3.333.....33.33.
    3..33333.333.333
    33..3333.33...33
    333......33.3...
    ....333.....333.
"""

SPOTS = [(0, 0), (6, 1), (11, 15), (3, 5), (9, 6), (14, 4), (0, 10), (6, 11), (11, 10)]

MOUTH = ".443. 41023 40132 33322 .221."
PORE = ".43. 4102 3232 .21."
BUBBLE = ".443. 45432 44332 33321 .221."
BEAD = ".43. 4532 3321 .21."
FLAME = "..5.. ..43. .433. 33321 32211 .211."
FLICKER = ".4.. .43. 3332 2211"
ANTLER = "5...5 4.5.4 34431 .331. .131. ..1.."
TINE = "5.4. 4331 .31. .1.."


def _colony(large: str, small: str, background: int, ramp: palette.Ramp) -> Pixels:
    """Covers a tile with a pattern, every fourth one small."""
    stamps = [(small if i % 4 == 1 else large, x, y) for i, (x, y) in enumerate(SPOTS)]
    return colour(stamp(stamps, background), ramp)


def paint() -> dict[str, Pixels]:
    return {
        "tube_coral_block": _colony(MOUTH, PORE, 2, palette.TUBE_CORAL),
        "brain_coral_block": colour(bevel(art(MEANDERS), gap=1), palette.BRAIN_CORAL),
        "bubble_coral_block": _colony(BUBBLE, BEAD, 1, palette.BUBBLE_CORAL),
        "fire_coral_block": _colony(FLAME, FLICKER, 2, palette.FIRE_CORAL),
        "horn_coral_block": _colony(ANTLER, TINE, 2, palette.HORN_CORAL),
    }
