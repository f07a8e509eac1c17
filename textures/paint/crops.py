"""Farmland, and each crop at its eight ages."""

import numpy as np

from . import palette
from .canvas import CLEAR, SIZE, Pixels, Shades, art, colour, draw, over, stamp
from .palette import Ramp

FURROWS = """
    3443343344334433
    2332232233223322
    1221121122112211
    0100010010001000
    4334434433443343
    3223323352332232
    2112212211221121
    0010000100100010
    3344334334434433
    2235223223323322
    1122112112212211
    1000100001000100
    4433443343344334
    3322332232233523
    2211221121122112
    0001001000010001
"""
_AGES = 8

# Each is drawn fully grown. A younger one shows only its upper rows, as if it rose from the soil.
BLADES = """
    .....4.......4..
    .4...3....4..3..
    .3...3..4.3..3.4
    .3.4.32.3.3.43.3
    432.3.2.3.23.2.3
    .32.3.2.32.3.232
    ..2.232..2.32.2.
    3.2..22.32..2.2.
    2.12.21.21.32.13
    .21..1.2.1.21.12
    .11.21.1.12.1.1.
    ..1.11.11.1.101.
    .10..0.10.0.10..
"""

# The accent shades are the ears.
EARS = """
    .....e.......e..
    .e...d...e...d..
    .d..edc..d..edc.
    edc.dcb.edc.dcb.
    dcb.edc.dcb.edc.
    edc.dcb.edc.dcb.
    dcb..b.edcb..b.e
    .b.e.3.d.b.e.3.d
    .3edc3edc3edc3ec
    .2dcb2dcb2dcb2db
    .2.b.2.b.2.b.2.b
    32.2.23.22.232.2
    .2.2.2..22.2.2.2
    .1.21.1.21.1.12.
    .1.1..1.11.1.1..
    .0.1..0.10.0.1..
"""

# The accent shades are the roots.
CARROT_TOPS = """
    ..4.......4.....
    .434..4..434..4.
    4.3.4434..3.4434
    .332.434.332.3.4
    4.2.4.3.4.2.332.
    3323.332.323.2.3
    ..2.3.2.3.2.323.
    .121.121.121.2..
    ..1...1...1..1..
"""
CARROT_ROOTS = ".edc.edc.edc.ed. .dcb.dcb.dcb.dc. .dcb..cb.dcb.cb."

POTATO_TOPS = """
    ...43......43...
    ..4332.43.4332..
    43.221433232143.
    332.1.3221.14332
    .2143.11.43.1221
    ..4332.14332.1..
    43.2211.3221.43.
    3321.1.431.14332
    .21.11.321.1.21.
    ...1.1..11.1....
"""
POTATO_FLOWER = ".d. dbd .c."
TUBER = ".ddc. ddccb .cbb."


def _risen(plant: str, rows: int) -> Shades:
    """A tile with the upper rows of a plant along its foot."""
    tile = np.full((SIZE, SIZE), CLEAR)
    tile[-rows:] = art(plant)[:rows]
    return tile


def _between(young: Ramp, old: Ramp, share: float) -> Ramp:
    mixed = np.rint(np.multiply(young, 1 - share) + np.multiply(old, share)).astype(int)
    return tuple((r, g, b, a) for r, g, b, a in mixed.tolist())


def _wheat() -> list[Pixels]:
    """Green blades, and then ears that turn to gold."""
    green = palette.SPROUT
    gold = palette.RIPE_WHEAT
    ages = [colour(_risen(BLADES, rows), green) for rows in (3, 5, 8, 11)]
    for rows, ripeness in ((12, 0.0), (14, 0.25), (15, 0.5), (16, 1.0)):
        stalks = _between(green, gold, ripeness**2)
        ages.append(colour(_risen(EARS, rows), stalks, _between(green, gold, ripeness)))
    return ages


def _carrots() -> list[Pixels]:
    ages = [colour(_risen(CARROT_TOPS, rows), palette.SPROUT) for rows in range(3, 10)]
    ripe = stamp([(CARROT_TOPS, 0, 4), (CARROT_ROOTS, 0, 13)])
    return [*ages, colour(ripe, palette.SPROUT, palette.ORANGE_RUBBER)]


def _potatoes() -> list[Pixels]:
    ages = [colour(_risen(POTATO_TOPS, rows), palette.VINE) for rows in (2, 3, 5, 6, 7, 8, 10)]
    tubers = stamp([(POTATO_TOPS, 0, 4), *((TUBER, x, 13) for x in (0, 5, 11))])
    flowers = stamp([(POTATO_FLOWER, x, y) for x, y in ((2, 2), (7, 4), (11, 2))])
    plant = colour(tubers, palette.VINE, palette.TUBER[1:])
    blossom = colour(flowers, (), palette.POTATO_BLOSSOM)
    return [*ages, over(plant, blossom)]


def paint() -> dict[str, Pixels]:
    crops = {"wheat": _wheat(), "carrots": _carrots(), "potatoes": _potatoes()}
    return {
        "farmland": draw(FURROWS, palette.DIRT),
        "farmland_moist": draw(FURROWS, palette.WET_SOIL),
        **{f"{name}_stage{age}": crops[name][age] for name in crops for age in range(_AGES)},
    }
