"""The soils of forest floors and swamps."""

from . import palette
from .canvas import Pixels, colour, draw, over, stamp
from .ground import DIRT

NEEDLES = """
    2242221223322212
    2214222332122422
    3221522212224122
    2322122222241223
    2212233442212231
    4222211112232222
    1422222222213242
    2142122522221412
    2222224122222122
    2332241223222222
    2113212221422344
    2222222222142111
    2124433222215222
    2221111224221222
    3222222241222332
    1322122312223211
"""

LITTER = """
    3243223422342233
    2132422124213421
    2221132212221122
    1122211121122211
    01110.0110.1110.
    .00....00...01..
    .............0..
"""

THREADS = """
    2232212223322122
    2342221222232252
    2122332212122221
    1222243222221132
    2252122212332222
    3222211222243212
    2212222522122222
    2123322221222332
    2222432122221242
    1222122223322122
    2332221222432221
    2124222112212522
    2222252222222212
    3212222233212223
    4222122124222123
    2221223222122222
"""

MUD = """
    2223333222222112
    2234443322222222
    2222222112233322
    1122111222344432
    2222222222211112
    3322233322222223
    4332345432211234
    1122111112222211
    2222222222333222
    2112223223454322
    2222222221111122
    2333322222222222
    3445432221122332
    2111112222223443
    2222222333221111
    2222221222222222
"""


def _coarse_dirt() -> Pixels:
    pebble = ".dc. dcba .00."
    grit = "cb 00"
    pebbles = [(pebble, x, y) for x, y in [(1, 1), (10, 3), (5, 8), (13, 10), (7, 13)]]
    grits = [(grit, x, y) for x, y in [(7, 1), (14, 6), (2, 6), (10, 8), (2, 12), (13, 15)]]
    return over(
        draw(DIRT, palette.DIRT), colour(stamp(pebbles + grits), palette.DIRT, palette.FLINT)
    )


def _covered_dirt(cover: palette.Ramp) -> Pixels:
    """The side of dirt that has another soil on top."""
    return over(draw(DIRT, palette.DIRT), colour(stamp([(LITTER, 0, 0)]), cover))


def paint() -> dict[str, Pixels]:
    return {
        "podzol_top": draw(NEEDLES, palette.PODZOL),
        "podzol_side": _covered_dirt(palette.PODZOL),
        "mycelium_top": draw(THREADS, palette.MYCELIUM),
        "mycelium_side": _covered_dirt(palette.MYCELIUM),
        "coarse_dirt": _coarse_dirt(),
        "mud": draw(MUD, palette.MUD),
    }
