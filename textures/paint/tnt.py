"""TNT: a bundle of sticks, with a fuse on top."""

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
