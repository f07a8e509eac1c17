"""What a garden has: paths, hay, gourds, vines, tulips, and the plants that are two blocks tall."""

import numpy as np

from . import palette
from .canvas import CLEAR, SIZE, Pixels, art, colour, draw, mirrored_quarter, over, stamp
from .ground import DIRT
from .palette import Ramp, ramp
from .plants import OAK_LEAVES, canopy

_PATH = ramp("866a3c 937642 9d8149 a68b51 b1975d bfa974")
_PUMPKIN = ramp("8f4310 b45a14 d0711b e08423 ee9a33")
_MELON = ramp("2f5a1c 3f7322 5c9129 86b134 a8c64a")
_TWINE = ramp("7a2f1c 9c4426")
_STALK = ramp("3e4a1e 5c6a28 7d8a3a")
_CARVED = ramp("2a140a 43200c")
_BUSH = ramp("24522c 2f6b33 428a38 62aa44")
_ROSE = ramp("7c1626 b82230 e8423e")
_LILAC = ramp("9a62b8 c08ad8 e6c0f2")
_PEONY = ramp("d078a8 f0a6cc ffdcec")
_TULIPS = {
    "red": ramp("9c1f2e d3302f f0553b"),
    "orange": ramp("c9581a f08222 ffb04a"),
    "white": ramp("b9c2d6 e2e7ee ffffff"),
    "pink": ramp("d078a8 f0a6cc ffdcec"),
}

_STRAWS = "3423342433243342 3433242432343243 2433342332343343 "
_BALE = (_STRAWS + "abbabbbabbabbbab aaaaaaaaaaaaaaaa " + _STRAWS) * 2
_RIBS = "1232134322343123 " + "1343134432344134 " * 2 + "0343134431344034 " * 10
_RIBS += "0232133321333023 " * 2 + "0121012210122012"
_STRIPES = "1033102431033102 0134201341024310 1023410342013420 0133201331034210 "
_CROWN = "11212212 12323323 23134324 12313424 23431323 23342122 12223210 23443200"
_FACE = """
    .00......00.
    0110....0110
    1111....1111
    .....00.....
    .....11.....
    0..........0
    100.0000.001
    .1101111011.
    ..11.11.11..
"""

_TULIP = """
    .2.2.2.
    .12121.
    .11211.
    .01110.
    ..000..
    ...b...
    c..b...
    bc.b..c
    .b.b.cb
    .abbcb.
    ..abb..
    ...a...
"""

_VINE = """
    ..32....1...32..
    .3321..21..3321.
    .221.32.1...21..
    ..1.3321.1..1...
    ..1..21..132.1..
    .1...1...3321.1.
    32...1....21..32
    321.1.....1..332
    21..132...1...21
    .1..3321.1....1.
    .1...21.32...1..
    ..1..1.3321..1..
    ..321...21..132.
    .3321...1...3321
    ..21...1.....21.
    ...1...1.....1..
"""

# Each blade's foot, its height, and how far it leans, in pixels.
_BLADES = (
    (1, 17, -1),
    (3, 25, -2),
    (5, 21, 1),
    (6, 30, -2),
    (8, 27, 2),
    (10, 31, 1),
    (11, 19, -2),
    (13, 24, 2),
    (14, 15, 1),
)
_LEAF = ".32. 3221 .10."
_FOLIAGE = (
    (6, 27),
    (3, 24),
    (9, 24),
    (1, 20),
    (6, 21),
    (11, 20),
    (3, 17),
    (9, 17),
    (0, 14),
    (6, 14),
    (12, 14),
    (3, 11),
    (9, 11),
    (6, 8),
)
_BLOOMS = ((2, 8), (10, 7), (6, 3), (6, 12), (11, 15), (1, 17))


def _tall(stamps: list[tuple[str, int, int]]) -> np.ndarray:
    """Prints each (art, x, y) on a picture that is two tiles high."""
    picture = np.full((2 * SIZE, SIZE), CLEAR)
    for text, x, y in stamps:
        shades = art(text)
        place = picture[y : y + shades.shape[0], x : x + shades.shape[1]]
        place[...] = np.where(shades == CLEAR, place, shades)
    return picture


def _halves(name: str, picture: Pixels) -> dict[str, Pixels]:
    return {f"{name}_top": picture[:SIZE], f"{name}_bottom": picture[SIZE:]}


def _tall_grass() -> Pixels:
    marks = [
        (str(min(4 * up // height + foot % 2, 3)), foot + round(lean * (up / height) ** 2), 31 - up)
        for foot, height, lean in _BLADES
        for up in range(height)
    ]
    return colour(_tall(marks), palette.BLADE)


def _large_fern() -> Pixels:
    """Fronds that rise from a stem in pairs, and are shorter toward its tip."""
    marks = [("1", 7, y) for y in range(3, 32)]
    for y in range(6, 30, 3):
        for out in range(1, min(y // 3, 7) + 1):
            shade = str(min(1 + out // 2, 3))
            marks += [
                (f"{shade} 1" if out < y // 4 else shade, 7 + way * out, y - out // 2)
                for way in (-1, 1)
            ]
    return colour(_tall(marks), palette.BLADE)


def _shrub(bloom: str, petals: Ramp) -> Pixels:
    stems = [("0", x, y) for x in (6, 9) for y in range(8, 32)]
    leaves = [(_LEAF, x, y) for x, y in _FOLIAGE]
    return colour(_tall(stems + leaves + [(bloom, x, y) for x, y in _BLOOMS]), _BUSH, petals)


def _crown(skin: Ramp) -> Pixels:
    stalk = colour(stamp([("21 10", 7, 7)]), _STALK)
    return over(colour(mirrored_quarter(_CROWN), skin), stalk)


def paint() -> dict[str, Pixels]:
    pumpkin = draw(_RIBS, _PUMPKIN)
    face = stamp([(_FACE, 2, 4)])
    path = draw(DIRT, _PATH)
    textures = {
        "dirt_path_top": path,
        "dirt_path_side": np.vstack((path[:4], draw(DIRT, palette.DIRT)[4:])),
        "hay_block_side": draw(_BALE, palette.STRAW, _TWINE),
        "hay_block_top": colour(art(DIRT).clip(1, 4), palette.STRAW),
        "pumpkin_side": pumpkin,
        "pumpkin_top": _crown(_PUMPKIN),
        "carved_pumpkin": over(pumpkin, colour(face, _CARVED)),
        "jack_o_lantern": over(pumpkin, colour(face, palette.FLAME[2:])),
        "melon_side": draw(_STRIPES * 4, _MELON),
        "melon_top": _crown(_MELON),
        "vine": draw(_VINE, palette.LEAF),
        "dark_oak_leaves": canopy(OAK_LEAVES, ramp("666666 808080 999999 b2b2b2 cccccc")),
        **_halves("tall_grass", _tall_grass()),
        **_halves("large_fern", _large_fern()),
        **_halves("rose_bush", _shrub(".cb. cabb bbaa .aa.", _ROSE)),
        **_halves("lilac", _shrub(".c. cbc bcb aba bab .a.", _LILAC)),
        **_halves("peony", _shrub(".ccb. cbcbb bcbba .baa.", _PEONY)),
    }
    for name, petals in _TULIPS.items():
        textures[f"{name}_tulip"] = colour(stamp([(_TULIP, 4, 4)]), petals, palette.STEM)
    return textures
