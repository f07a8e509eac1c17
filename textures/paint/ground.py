"""What the landscape is made of. These stay calm, as they are seen by the thousand."""

from . import palette
from .canvas import Pixels, art, colour, draw, stamp

STONE = """
    2223333222222122
    2333223322221222
    2222222221112233
    1122222222333332
    2211122233432222
    3332222222222221
    3222233222211122
    2222334332222222
    2112222222222333
    2221101222233322
    2233322112222222
    3343222222222112
    2222222333322223
    2221122223433222
    1112222222222221
    2222222211122222
"""

DIRT = """
    2223322222122232
    2234322112222332
    2221122222332222
    3222222223432212
    2212233222112222
    2222343222222254
    1222211222122210
    2233222222222222
    2332222542223322
    2112222102234322
    2222122222221122
    2222223322222222
    3322234332212223
    4312221112222223
    1122222222332221
    2222122222212222
"""

SAND = """
    2222333222222222
    2233222332222122
    3322112223322223
    2221222212233332
    2222222222112222
    2242222222222222
    2222222333422222
    3222233222233223
    2333322112222332
    2211222222122222
    2222222222222242
    2223332222222222
    2332223322223332
    3221122233332223
    2122222221122222
    2222222422222212
"""

CLAY = """
    2222222333322222
    2223333222233222
    3332222222222233
    2222221111222222
    2211112222212222
    2222222222222222
    3322222223343333
    2233333332222222
    2222222222221112
    1122222221112221
    2211122222222222
    2222222333222222
    2234333222333222
    3322222222222333
    2222211012222222
    2222222221112222
"""

GRASS_TOP = """
    2322122232222322
    2322222432122322
    2122322321222122
    2222321222232222
    3222122222332242
    3212222322212232
    1222242321222212
    2232232122223222
    2332212222323222
    2212222322221222
    2222322322122232
    4222321122222332
    3212122224222122
    1222222323223222
    2223222121223212
    2223122222221222
"""

FRINGE = """
    2322232232223222
    2321232132123212
    1221122121122211
    0121012110121100
    .010.0100.0210..
    ..0...0....10...
    ...........0....
"""


def _grass_side() -> dict[str, Pixels]:
    fringe = stamp([(FRINGE, 0, 0)])
    dirt = art(DIRT)
    # The turf overhangs, so it casts a shadow on the soil.
    dirt[0] = 0
    dirt[1:][fringe[:-1] >= 0] = 0
    return {
        "grass_block_side": colour(dirt, palette.DIRT),
        "grass_block_side_overlay": colour(fringe, palette.GRASS),
    }


def _snow() -> Pixels:
    drift, dimple = "..333.. 3333333 .22113.", ".33. 3221"
    drifts = [(drift, 1, 1), (drift, 10, 5), (drift, 4, 10), (dimple, 12, 13), (dimple, 3, 6)]
    glints = [("4", x, y) for x, y in [(4, 1), (13, 5), (10, 1), (1, 13), (8, 8)]]
    return colour(stamp(drifts + glints, ground=2), palette.SNOW)


def _gravel() -> Pixels:
    large, medium, small = ".44. 4543 3332 .00.", "43. 332 .00", "43 20"
    flint, chip = ".dc. dccb .ba0", "dc b0"
    places = {
        large: [(0, 0), (9, 3), (4, 9), (12, 11)],
        medium: [(7, 0), (2, 5), (14, 7), (8, 12), (1, 13), (13, 15)],
        flint: [(5, 5), (9, 8), (4, 14)],
        small: [(4, 2), (12, 6), (0, 10), (10, 15), (0, 4)],
        chip: [(13, 3), (2, 9), (15, 14)],
    }
    pebbles = [(pebble, x, y) for pebble, spots in places.items() for x, y in spots]
    return colour(stamp(pebbles, ground=1), palette.GRAVEL, palette.FLINT)


def _moss() -> Pixels:
    cushion, tuft = ".343. 34433 33322 .211.", ".4. 353 .21"
    cushions = [(0, 0), (8, 2), (3, 6), (12, 6), (7, 10), (14, 11), (3, 13)]
    tufts = [(13, 2), (9, 7), (11, 14), (5, 2)]
    stamps = [(cushion, x, y) for x, y in cushions] + [(tuft, x, y) for x, y in tufts]
    return colour(stamp(stamps, ground=2), palette.MOSS)


def paint() -> dict[str, Pixels]:
    return {
        "stone": draw(STONE, palette.STONE),
        "dirt": draw(DIRT, palette.DIRT),
        "sand": draw(SAND, palette.SAND),
        "clay": draw(CLAY, palette.CLAY),
        "snow": _snow(),
        "gravel": _gravel(),
        "moss_block": _moss(),
        "grass_block_top": draw(GRASS_TOP, palette.GRASS),
        **_grass_side(),
    }
