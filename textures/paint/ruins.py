"""The blocks of ruins, temples, mines and dungeons."""

import numpy as np

from . import palette
from .canvas import Pixels, art, bevel, colour, draw, over
from .masonry import COBBLES, POLISHED, STONE_BRICKS
from .palette import ramp

_SEA_STONE = ramp("33656a 3d7775 488a82 56998c 66a99a 7bb9ab 97cdbf")
_DARK_SEA_STONE = ramp("11262b 173237 1d3f42 244b4c 2c5856 376862 467a70")
_GLYPH = ramp("1fa8a8 5ff2e0 d8fff6")
_GOLD = ramp("a86a1c c98a1e e6ad26 f6c933 fde05a fff6ad")
_SPONGE = ramp("8a7424 b09a30 cdb63e dcc84c eadb68")
_WET_SPONGE = ramp("4d5620 6f7a28 8f9630 a3a83a b8bd52")
_SILK = ramp("b9bfcc e4e8f0")
_CAGE = ramp("14161f 232838 363d52 535c78")
_EMBERS = ramp("7a1f3a d1452e")
_SHELL = ramp("6b4a2c a8814c d6b579 f3e0ae")
_HEART = ramp("1560a8 2fb6e8 9ff4ff ffffff")

_TILES = """
    3333333.3333333.
    3343333.3333323.
    3333323.3433333.
    3333333.3333333.
    3233333.3333343.
    3333433.3323333.
    3333333.3333333.
    ................
    3333333.3333333.
    3332333.3333433.
    3333333.3233333.
    3433333.3333333.
    3333323.3333333.
    3333333.3343323.
    3333333.3333333.
    ................
"""

# A wave that curls in on itself.
_WAVE = """
    ................
    ................
    ..abbbbbbbbbba..
    ............bb..
    ............bb..
    ..abbbbbba..bb..
    ..bb....bb..bb..
    ..bb..ccbb..bb..
    ..bb..cc....bb..
    ..bb........bb..
    ..bb........bb..
    ..abbbbbbbbbba..
    ................
    ................
    ..ab..abba..ba..
    ................
"""

_ROSETTE = """
    444444444444444.
    445444444444344.
    44...........44.
    44.444444444.44.
    44.4544.4444.44.
    44.444.4.444.44.
    44.44.454.44.44.
    44.4.45554.4.44.
    44.44.454.44.44.
    44.444.4.443.44.
    44.4444.4444.44.
    44.444444444.44.
    44...........44.
    443444444445444.
    444444444444444.
    ................
"""

_CRACKS = """
    ....0...........
    ....01.......0..
    .....0......01..
    .....00....0....
    ...00.10...0....
    ..01...0........
    .......0........
    ................
    ...........0....
    ..........01....
    ..0......00.....
    ..10...001.0....
    ....0.01....00..
    ....001......10.
    .....0..........
    ................
"""

_PORES = """
    3343332333433332
    3103343310333433
    3213333321343103
    3333410333333213
    4333321334333333
    3310333333103343
    3321334333213333
    3333333103333310
    1033433213343321
    2133333333333333
    3334310333410333
    3333321333321334
    3103333343333333
    3213343333103333
    3333333103213433
    2334333213333333
"""

_WEB = """
    1......1.......1
    .1..0001000...1.
    ..10...1...001..
    ..01...1....10..
    .0..1.0100.1..0.
    .0...1.1..1...0.
    0...0.11.1.0...0
    0...0..11..0...0
    1111111111111111
    0...0.111..0...0
    .0..01.1.1.0..0.
    .0..1001001...0.
    ..01...1...1.0..
    ..10...1....1...
    .1..0001000..1..
    1......1......1.
"""

_BARS = """
    3333333333333332
    3222222222222221
    32..32..32..3221
    32..21..21..2.21
    3233233323332321
    3211211121112121
    32..32.a32..3.21
    32..21abb1..2.21
    3233233bb3332321
    3211211a21112121
    32..32..32..3.21
    32..21..21..2.21
    3233233323332321
    32..21..21..2.21
    3222222222222221
    2111111111111110
"""

_CONDUIT = """
    0122221001222210
    1233332112333321
    2332110000112332
    232100aaaa001232
    2310aabbbbaa0132
    2310abbccbba0132
    120abbccccbba021
    010abccddccba010
    010abccddccba010
    120abbccccbba021
    2310abbccbba0132
    2310aabbbbaa0132
    232100aaaa001232
    2332110000112332
    1233332112333321
    0122221001222210
"""


def paint() -> dict[str, Pixels]:
    rosette = bevel(art(_ROSETTE), gap=1)
    dark_slab = colour(np.clip(art(POLISHED) - 1, 0, None), _DARK_SEA_STONE)
    stone_bricks = colour(bevel(art(STONE_BRICKS), gap=1), palette.ROCK)
    return {
        "prismarine": colour(bevel(art(COBBLES), gap=1), _SEA_STONE),
        "dark_prismarine": colour(bevel(art(_TILES), gap=0), _DARK_SEA_STONE),
        "carved_prismarine": over(dark_slab, draw(_WAVE, (), _GLYPH)),
        "cracked_stone_bricks": over(stone_bricks, draw(_CRACKS, palette.ROCK)),
        "chiseled_stone_bricks": colour(rosette, palette.ROCK),
        "cut_sandstone": draw(POLISHED, palette.SANDSTONE),
        "chiseled_sandstone": colour((rosette - 1).clip(0, 5), palette.SANDSTONE),
        "gold_block": draw(POLISHED, _GOLD),
        "sponge": draw(_PORES, _SPONGE),
        "wet_sponge": draw(_PORES, _WET_SPONGE),
        "cobweb": draw(_WEB, _SILK),
        "spawner": draw(_BARS, _CAGE, _EMBERS),
        "conduit": draw(_CONDUIT, _SHELL, _HEART),
    }
