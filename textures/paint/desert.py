"""Dry country: red sand, banded terracotta and cactus."""

from . import palette
from .canvas import Pixels, draw
from .ground import SAND

STRATA = """
    2222233333222222
    3333322222333223
    2222222222222222
    2111222222221112
    2222111011122222
    2222222222222222
    3344332222223333
    2222223333332222
    2222222222222222
    1122222221112221
    2211122222222222
    2222222222222222
    2223333443222222
    3332222222332233
    2222222222222222
    2222211122221012
"""

# The model hides the outer columns of the side and the outer ring of the top.
CACTUS_SIDE = """
    2342023432023421
    2342023432023421
    23b2023432023b21
    2a1a02343202a1a1
    2342023432023421
    2342023b32023421
    234202a1a2023421
    2342023432023421
    2342023432023421
    2342023432023421
    23b2023432023b21
    2a1a02343202a1a1
    2342023432023421
    2342023b32023421
    234202a1a2023421
    2342023432023421
"""

CACTUS_TOP = """
    1111111111111111
    1122012332102211
    12b3113443113b21
    1234213bb3124321
    1012421331242101
    1111242332421111
    1233124dd4213321
    134b33dbbd33b431
    134b33dbac33b431
    1233124cc4213321
    1111242332421111
    1012421331242101
    1234213bb3124321
    12b3113443113b21
    1122012332102211
    1111111111111111
"""


def paint() -> dict[str, Pixels]:
    return {
        "red_sand": draw(SAND, palette.RED_SAND),
        "terracotta": draw(STRATA, palette.TERRACOTTA),
        "orange_terracotta": draw(STRATA, palette.ORANGE_TERRACOTTA),
        "yellow_terracotta": draw(STRATA, palette.YELLOW_TERRACOTTA),
        "white_terracotta": draw(STRATA, palette.WHITE_TERRACOTTA),
        "brown_terracotta": draw(STRATA, palette.BROWN_TERRACOTTA),
        "cactus_side": draw(CACTUS_SIDE, palette.CACTUS, palette.SPINE),
        "cactus_top": draw(CACTUS_TOP, palette.CACTUS, palette.SPINE),
    }
