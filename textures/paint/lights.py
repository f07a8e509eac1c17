"""Blocks that glow."""

from . import palette
from .canvas import Pixels, art, bevel, colour, draw, stamp
from .palette import ramp

_RED_FLAME = ramp("a81218 e8241c ff5238 ffb49a")
_RED_CRACKS = ramp("4a0f22 96141e e02a20 ff8250")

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
    1122210a12233211
    2233210b01222212
    232211ac10112110
    121100bdba001000
    000abcb10bcbaa0a
    aab10011200dcb10
    10012233210c0112
    11223332210b1223
    2123222110a01232
    211221100ab01221
    10011100bc010110
    ba0000acdb0000ab
    10abcbb10ccba001
    21100c1110010112
    22210b0123221122
    122110a112332221
"""

GLOWING_OBSIDIAN = """
    2210b43322a01122
    210ac3222ab43321
    104bdba21c432210
    03ac21bcbdb22110
    1ab2221101ca1101
    bc022110540b10ab
    2a10110433acbbc2
    22110a3322b210a2
    21101ba22ac11022
    100443cbbdba0101
    0143acb01ac04430
    133ab22100b53221
    0abc221103acb221
    bcdb21103222cbab
    43ac110102211a03
    3220b01110110043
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
        "redstone_torch": colour(stamp([(TORCH, 7, 6)]), _RED_FLAME, palette.STICK),
        "glowing_obsidian": draw(GLOWING_OBSIDIAN, palette.OBSIDIAN, _RED_CRACKS),
        "lava": draw(LAVA, palette.LAVA),
        "magma_block": draw(MAGMA, palette.MAGMA_CRUST, palette.MAGMA_CRACKS),
        "glowstone": colour(bevel(art(GLOWSTONE)).clip(0, 5), palette.GLOWSTONE),
        "sea_lantern": draw(SEA_LANTERN, palette.SEA_LANTERN),
    }
