"""Blocks that glow."""

from . import palette
from .canvas import Pixels, art, bevel, colour, draw, stamp

# Three rows of flame, a charred one, then the stick.
TORCH = "32 21 10 aa db ec dc eb dc db"

LAVA = """
    0112333211012211
    1122343221112211
    2223454322223322
    3344433433334332
    4543222344454443
    4322111223443334
    3211001122332223
    3211111223321123
    3322122234221112
    3433222343211112
    3432211233221122
    4322111123322223
    5432222234432234
    3344433344334344
    2223455432223432
    1122344321112321
"""

GLOWSTONE = """
    .333..3443.222..
    34443.4554.232.3
    34543.3443..2..3
    3443...33.33....
    .33..2...3443.22
    ....232.34554.23
    33.22222.4443.22
    443.222...33...3
    543....333...334
    44.33.34443.2.34
    3.3443.4554.22..
    ..4554.3443.232.
    2.3443..33..222.
    22.33.22...3....
    32...2322.343.22
    2.....22...3...2
"""

MAGMA = """
    b2332bc23322bd22
    22211c2221110c22
    2110bd1211100b11
    b10bcedb1100bcb0
    cbbc232cbbbcdccb
    2cd23221c232c232
    1b222111b2211b22
    0b121110c1110b11
    bcb1100bdb10bcb0
    2cdcbbbcedcbc23c
    22c2332dc232b221
    11b22211b2221b11
    10b1211022110b10
    0bcb1100b1100cb0
    bdedbb0bcb00bdcb
    c22ccbcdcbbbced2
"""

SEA_LANTERN = """
    0111111111111110
    1332222332222331
    1321123443211230
    1211234444321120
    1212344334432120
    1223443443443220
    1234434554344320
    1344345555434430
    1344345555434430
    1234434554344320
    1223443443443220
    1212344334432120
    1211234444321120
    1321123443211230
    1332222332222330
    0000000000000000
"""


def paint() -> dict[str, Pixels]:
    return {
        "torch": colour(stamp([(TORCH, 7, 6)]), palette.FLAME, palette.STICK),
        "lava": draw(LAVA, palette.LAVA),
        "magma_block": draw(MAGMA, palette.MAGMA_CRUST, palette.LAVA),
        "glowstone": colour(bevel(art(GLOWSTONE)).clip(0, 5), palette.GLOWSTONE),
        "sea_lantern": draw(SEA_LANTERN, palette.SEA_LANTERN),
    }
