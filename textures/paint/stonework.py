"""Stone for builders: deepslate, smooth and tiled stone, pillars, and dyed terracotta."""

import numpy as np

from . import palette
from .canvas import Pixels, art, bevel, colour, draw, mirrored_quarter
from .desert import STRATA
from .dyed import CONCRETE, shades_of
from .ground import DIRT
from .masonry import BRICKS, COBBLES, POLISHED, SANDSTONE, SANDSTONE_TOP, STONE_BRICKS
from .palette import ramp
from .rocks import GRANITE, TUFF

_DEEPSLATE = ramp("34343d 3e3e47 484850 52525a 5e5d64 6d6c71")
_BLACKSTONE = ramp("131017 1d1921 26212a 2f2933 39323c 463e48 575059")
_SMOOTH = ramp("77777d 86868a 9a999b a2a1a1 aaa9a7 b4b2af")
_RED_SANDSTONE = ramp("944820 a45326 b25e2b bc6831 c7743a d48648")
_NETHERRACK = ramp("4a1a1e 5a2022 682827 74302c 823b34 97504a")
_NETHER_BRICK = ramp("24121a 2e161d 381b21 432026 4e272b 5c3032")
_RED_NETHER_BRICK = ramp("380a10 450d12 521115 601618 6e1d1c 822823")
_SOOT = ramp("140a0e 1a0d12")
_END_STONE = ramp("a9a878 bdbd88 cfd098 d9dba3 e2e4af ecedc0 f5f5d4")
_PURPUR = ramp("6c4870 7f5883 8f6692 9c739e a880aa b58fb6 c6a6c5")
_MUD_BRICK = ramp("5e4536 72553f 82634a 8d6d52 99795b a68668 b49678")
_SOUL_SAND = ramp("33251f 402f27 4d392e 584336 654f3f 745d4b")
_BONE = ramp("b3ac90 c6c0a4 d5d0b6 dfdac3 e8e4d0 f3f0e1")
_BASALT = ramp("36363e 46464d 535359 5e5e63 6a6a6e 7b7b7e")
_TERRACOTTAS = {
    "light_gray": "8b6f63",
    "gray": "43322b",
    "black": "2c1d18",
    "red": "954132",
    "lime": "6f7d3a",
    "green": "51592f",
    "cyan": "5a6263",
    "light_blue": "75728f",
    "blue": "4f4363",
    "purple": "7a4a5d",
    "magenta": "9a5b70",
    "pink": "a85553",
}

_LAYERED = """
    3344433222334432
    2233322112223321
    1122211334411122
    3411123443322234
    3322234332211343
    2211112221101232
    1233441110234411
    2344332123443322
    2233221112332211
    1112210344111123
    3441123433223444
    4332212322112333
    2221101211341222
    1134432103443211
    2344322212332223
    1222211111221112
"""

_SMALL_TILES = """
    4444444.333.4444
    4454444.333.4443
    4444434.323.4444
    ................
    333.5444444.3333
    333.4444344.3233
    323.4444444.3333
    ................
    4.3333333.444444
    4.3323333.445444
    4.3333323.444434
    ................
    44444.444.333333
    44344.454.333323
    44444.444.323333
    ................
"""

_SQUARES = "4444444. 4454444. 4444434. 4444444. 4344444. 4444544. 4444444. ........"
_FLUTES = "1454244324432431 1454244324432431 1444245324432431 1454244324532431"
_HOLLOW = "11222222 12333333 23444444 23411111 23412222 23412333 23412344 23412341"
_SCROLL = "44444444 43333333 43111113 43144413 43141413 43141113 43144444 43111111"


def _smooth_stone(height: int) -> Pixels:
    """Slabs of some height, each in a darker frame."""
    slab = art(CONCRETE)[:height] + 1
    slab[[0, -1]] = slab[:, [0, -1]] = 1
    slab[-1] = 0
    return colour(np.tile(slab, (16 // height, 1)), _SMOOTH)


def paint() -> dict[str, Pixels]:
    bricks = bevel(art(STONE_BRICKS), gap=1)
    textures = {
        "deepslate": draw(_LAYERED, _DEEPSLATE),
        "deepslate_top": draw(TUFF, _DEEPSLATE),
        "cobbled_deepslate": colour(bevel(art(COBBLES), gap=1), palette.SLATE),
        "polished_deepslate": draw(POLISHED, _DEEPSLATE),
        "deepslate_tiles": colour(
            bevel(art(_SMALL_TILES) - (art(_SMALL_TILES) > 0)), palette.SLATE
        ),
        "polished_blackstone": draw(POLISHED, _BLACKSTONE[1:]),
        "polished_blackstone_bricks": colour(bricks, _BLACKSTONE),
        "polished_basalt_side": draw(f"{_FLUTES} " * 4, _BASALT),
        "polished_basalt_top": colour(mirrored_quarter(_HOLLOW), _BASALT),
        "smooth_stone": _smooth_stone(16),
        "smooth_stone_slab_side": _smooth_stone(8),
        "red_sandstone": draw(SANDSTONE, _RED_SANDSTONE),
        "red_sandstone_top": draw(SANDSTONE_TOP, _RED_SANDSTONE),
        "cut_red_sandstone": draw(POLISHED, _RED_SANDSTONE),
        "smooth_quartz": draw(CONCRETE, palette.QUARTZ[1:]),
        "quartz_bricks": colour((bricks - 1).clip(0, 5), palette.QUARTZ),
        "quartz_pillar": draw(f"{_FLUTES} " * 4, palette.QUARTZ),
        "chiseled_quartz_block": colour(
            mirrored_quarter(_SCROLL.replace("1", "0")), palette.QUARTZ
        ),
        "netherrack": draw(GRANITE, _NETHERRACK),
        "nether_bricks": draw(BRICKS, _NETHER_BRICK, _SOOT),
        "red_nether_bricks": draw(BRICKS, _RED_NETHER_BRICK, _SOOT),
        "soul_sand": draw(TUFF, _SOUL_SAND),
        "end_stone": draw(TUFF, _END_STONE[1:]),
        "end_stone_bricks": colour(bricks, _END_STONE),
        "purpur_block": colour(bevel(np.tile(art(_SQUARES), (2, 2)), gap=1), _PURPUR),
        "packed_mud": draw(DIRT, _MUD_BRICK[1:]),
        "mud_bricks": colour(bricks, _MUD_BRICK),
        "bone_block_side": draw(f"{_FLUTES} " * 4, _BONE),
        "bone_block_top": colour(mirrored_quarter(_HOLLOW), _BONE),
    }
    for dye, code in _TERRACOTTAS.items():
        shades = shades_of(ramp(code)[0], (-0.07, -0.035, 0, 0.02, 0.05))
        textures[f"{dye}_terracotta"] = draw(STRATA, shades)
    return textures
