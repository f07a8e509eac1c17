"""TNT, and what one holds that is not a block."""

from . import palette
from .canvas import Pixels, colour, draw, over, stamp

# Four sticks, under a paper band.
TNT_SIDE = """
    2321232123212321
    3431343134313431
    3321332133213321
    3320332033203320
    1110111011101110
    dddddddddddddddc
    caaacaccacaaaccb
    ccaccaacaccacccb
    ccaccacaaccacccb
    ccaccaccaccacccb
    bbbbbbbbbbbbbbbb
    2210221022102210
    3320332033203320
    3321332133213321
    3321332133213321
    1210121012101210
"""

STICK_END = ("1331", "3b42", "3422", "0220")
FUSE = "....a... ...aa... .a.ae... ..aedeaa aaeedea. ...eea.. ...aa.a. ...a...."

FLINT_AND_STEEL = """
    ................
    ....0000........
    ...044430.......
    ..04300320......
    .0430..020......
    .040....0.......
    .030............
    .030......aa....
    .0320.0..adca...
    ..03203.adccba..
    ...0221.adccbba.
    ....00.adccbcba.
    .......accbbbba.
    .......abbbbba..
    ........aaaaa...
    ................
"""

# The accent shades are what it holds.
BUCKET = """
    ................
    ................
    .....000000.....
    ...0033443300...
    ..03aabbbbaa30..
    ..0abbcdcbbca0..
    ..03bccbbcdb20..
    ..043333322210..
    ..034433322210..
    ...0443332210...
    ...0343332210...
    ...0343322210...
    ....03332210....
    ....02222110....
    .....000000.....
    ................
"""


def _stick_ends() -> Pixels:
    rows = " ".join(row * 4 for row in STICK_END * 4)
    return draw(rows, palette.DYNAMITE, palette.LABEL)


def paint() -> dict[str, Pixels]:
    fuse = colour(stamp([(FUSE, 4, 4)]), palette.DYNAMITE, palette.LABEL)
    return {
        "tnt_side": draw(TNT_SIDE, palette.DYNAMITE, palette.LABEL),
        "tnt_top": over(_stick_ends(), fuse),
        "tnt_bottom": _stick_ends(),
    }


def paint_items() -> dict[str, Pixels]:
    return {
        "flint_and_steel": draw(FLINT_AND_STEEL, palette.STEEL, palette.COAL),
        "bucket": draw(BUCKET, palette.STEEL, palette.HOLLOW),
        "water_bucket": draw(BUCKET, palette.STEEL, palette.CLEAR_WATER),
        "lava_bucket": draw(BUCKET, palette.STEEL, palette.LAVA[2:]),
    }
