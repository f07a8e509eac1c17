"""Things for a home: the barrel, the flower pot, the lever and a campfire's ashes."""

from . import palette
from .canvas import Pixels, colour, draw, over, stamp
from .palette import ramp
from .rocks import TUFF

_CLAY = ramp("6e3626 8a452e a05436 b0623f c47650")
_ASH = ramp("1d1a1b 2a2627 383334 454041 57514f 77706b")
_EMBERS = ramp("2a0f0b 4e160c 84230c bf420e f08a1c ffd35a")

# The accent shades are its hoops.
_STAVES = """
    1443144314431443
    1433143314331433
    1432143314321433
    cccbccccccbccccc
    aaaaaaaaaaaaaaaa
    0322032203220322
    1443144315431443
    1543144314431453
    1443145314431443
    1443144314421443
    1433143314331433
    ccccccbccccccbcc
    aaaaaaaaaaaaaaaa
    0322032203220322
    1433143214331433
    1332133213321332
"""

_HEAD = """
    0111111111111110
    1444444444444441
    1400000000000031
    1403333433333431
    1402222222222231
    1401111111111131
    1403343333343431
    1402222222222231
    1402232222322231
    1401111111111131
    1403333433333431
    1402222222222231
    1402222232222231
    1404444444444431
    1333333333333331
    0111111111111110
"""
_HANDLE = ".cc. b..b a..a .aa."
_POT_SIDE = "444444 333332 111111 233321 233221 122210"
_LEVER = "cc bb 43 32 43 32 32 42 32 21"


def paint() -> dict[str, Pixels]:
    head = draw(_HEAD, palette.SPRUCE)
    pot = colour(stamp([(_POT_SIDE, 5, 10)], background=4), _CLAY)
    lever = colour(stamp([(_LEVER, 7, 6)], background=3), palette.STICK, palette.REDSTONE)
    return {
        "barrel_side": draw(_STAVES, palette.SPRUCE, palette.IRONWORK),
        "barrel_top": over(head, colour(stamp([(_HANDLE, 6, 6)]), (), palette.STEEL)),
        "barrel_bottom": head,
        "flower_pot": pot,
        "lever": lever,
        "ashes": draw(TUFF, _ASH),
        "embers": draw(TUFF, _EMBERS),
    }
