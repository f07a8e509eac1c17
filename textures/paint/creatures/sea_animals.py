"""The dolphin, the turtle, the squid, the jellyfish, the manta ray, the shark and the whale.

Most of their boxes are carved, and so have patterns, which take the texels of models.toml.
"""

import math

from voxelsea.world.base.rng import seed_for

from ..unfolding import Outfit


def speckle(x: float, y: float, z: float, size: float = 1) -> float:
    """A random number from 0 up to 1 for each cube of a size."""
    return seed_for(0, *(math.floor(along / size) for along in (x, y, z))) % 1000 / 1000


def _dolphin(x: float, y: float, z: float) -> str:
    if (y, z) == (4.5, 10.5):
        return "k"
    if (y, z) == (8.5, 8.5) and abs(x) < 1:
        return "D"
    if z > 11 and y == 2.5:
        return "w"
    belly = 3.0 + 0.8 * math.sin(z / 3.5) if z > -7 else 0
    cape = 6.6 - 1.6 * math.exp(-((z / 5) ** 2))
    return "w" if y < belly else "l" if y < belly + 1.2 else "b" if y < cape else "d"


_DOLPHIN = Outfit(
    "D=44587a d=5f7ca2 b=88a6c4 l=bfd2e2 w=f4f2f2 k=141a26",
    {},
    {
        "body": _dolphin,
        "fin": lambda _x, y, _z: "d" if y < 11 else "D",
        "flipper": lambda x, _y, _z: "b" if x < 5 else "d",
        "fluke": lambda _x, _y, z: "d" if z > -18 else "D",
    },
)

_SCUTES = [(0, -7), (0, -2), (0, 3), (0, 8), (5, -5), (5.5, 0.5), (5, 5.5)]  # x and z


def _shell(x: float, y: float, z: float) -> str:
    if y < 2:
        return "c" if z // 1 % 4 and abs(x) > 1 else "C"
    if y < 3:
        return "o" if (abs(x) + z) // 2 % 2 else "B"
    nearest, second, *_ = sorted(math.dist((abs(x), z), scute) for scute in _SCUTES)
    return "y" if second - nearest < 0.75 else "o" if nearest < 1.3 else "b"


def _scales(x: float, y: float, z: float) -> str:
    return "G" if speckle(abs(x), y, z) < 0.4 else "g"


def _turtle_head(x: float, y: float, z: float) -> str:
    if abs(x) > 2 and (y, z) == (4.5, 13.5):
        return "k"
    return "c" if y < 3 else _scales(x, y, z) if y > 5 else "g"


_TURTLE = Outfit(
    "b=6b4e2a B=4a3a24 o=a8742f y=d8c884 c=f0e6b4 C=d8c88e g=9cba6c G=557a44 k=161a14",
    {},
    {"shell": _shell, "head": _turtle_head, "flipper": _scales, "foot": _scales},
)


def _mantle(x: float, y: float, z: float) -> str:
    if y < 5:
        return "w" if speckle(x, y, z) < 0.85 else "l"
    return "R" if speckle(x, y, z) < 0.08 * (y - 5) else "l" if z < 0 else "r"


def _crown(x: float, y: float, z: float) -> str:
    if abs(x) > 2 and abs(y - 6.5) < 2 and -5 < z < -2:
        return "k" if abs(y - 6.5) < 1 and z < -3 else "e"
    return "r" if y > 5 else "w"


_SQUID = Outfit(
    "r=e8745a R=b04038 l=f6a888 w=fde4d0 k=141220 e=ffffff",
    {"upper_arm": "r rrRrrlrrlrll l r w", "tentacle": "l", "club": "r r r R w"},
    {"mantle": _mantle, "crown": _crown, "fin": lambda x, _y, _z: "r" if x < 5 else "l"},
)


def _bell(x: float, y: float, z: float) -> str:
    is_on_a_rib = min(abs(x), abs(z), abs(abs(x) - abs(z)) + 0.5) < 0.9
    if y < 13:
        return "w" if math.hypot(x, z) > 4.4 else "l" if math.hypot(x, z) < 2.5 else "D"
    if y > 18:
        return "l"
    return "c" if is_on_a_rib else "d" if y > 15 else "D"


_THREADS = """
    l..l..l l..l..l c..c..c c..c..c c..c..c c..c..c d..c..d d..d..d d..d..d l..d..d d..d..l d..d..d
    d..l..d d..d..d D..d..d D..d..D w..d..D ...D..D ...D..D ...D..w ...D... ...D... ...w...
"""
_FRILL = ".ll. cllc .lc. .cl. cll. .lc. .clc .cl. cc.. .cc. ..cc .cc. .c.. .d.. ..d."
_JELLYFISH = Outfit(
    "w=fff0fc l=ffb4ec c=f070d0 d=b040b8 D=70309c",
    {"front_threads": _THREADS, "side_threads": _THREADS, "frill": _FRILL, "cross_frill": _FRILL},
    {"bell": _bell},
)


def _manta(x: float, y: float, z: float) -> str:
    out = abs(x)
    if z > 11 and out < 3:
        return "k"
    if y < 2.5:
        is_a_gill = 1.5 < out < 4 and 1 < z < 9 and z // 1 % 2
        is_a_spot = out < 6 and z < 0 and speckle(x, 0, z) < 0.1
        return "g" if is_a_gill or is_a_spot or out > 19 else "w"
    is_a_chevron = 2 < out < 10 and 1 + out / 3 < z < 9 - out / 3
    if is_a_chevron:
        return "w" if z > 3 + out / 4 else "g"
    return "g" if out > 20 else "d" if speckle(x, 0, z) < 0.85 else "b"


_MANTA_RAY = Outfit(
    "d=2c3850 b=3c4c68 g=8c9cb4 w=f4f6f8 k=10141c",
    {"tail": "d"},
    {"body": _manta, "wing": _manta, "horn": lambda _x, y, _z: "d" if y > 3 else "w"},
)


def _shark(x: float, y: float, z: float) -> str:
    if (y, z) == (6.5, 16.5) and abs(x) > 2:
        return "k"
    if 12 < z < 18 and y < 4 and abs(x) < 2:
        return "r"
    if z in (7.5, 9.5, 11.5) and 4 < y < 8 and abs(x) > 3:
        return "D"
    belly = 4 + speckle(0, 0, z, 2) + max(z - 15, 0) / 4
    return "w" if y < belly else "b" if y < 8 else "d"


_SHARK = Outfit(
    "D=3c4856 d=64748a b=8494a6 w=f2f2ee k=0c0e12 r=a03844 K=20262e",
    {"teeth": "w.w.w w.w.w ..... . .", "rear_fin": "..d .dd ddd ... ... ... ... bbb .bb ..b"},
    {
        "body": _shark,
        "fin": lambda _x, y, _z: "d" if y < 16 else "K",
        "tail_fin": lambda _x, y, _z: "d" if 0 < y < 13 else "K",
        "flipper": lambda x, _y, _z: "d" if x < 12 else "K",
        "jaw": lambda x, y, z: "r" if y > 2 and abs(x) < 2 and z < 16 else "w",
    },
)


def _whale_back(x: float, y: float, z: float) -> str:
    """It darkens toward the spine."""
    if speckle(x, y, z) > 0.985:
        return "l"
    height = y + 2.5 * speckle(x, y, z / 2)
    return "d" if height > 14.5 else "b" if height > 10.5 else "B"


def _whale_throat(x: float, y: float, z: float) -> str:
    """Its pleats run along it: in rows up its sides, and side by side beneath."""
    across = y if abs(x) > 4.5 - max(z - 22, 0) / 4 else abs(x)
    return "p" if -4 < z < 35 and across // 1 % 2 else "w"


def _whale(x: float, y: float, z: float) -> str:
    lip = 9.5 if z > 25 else 8.5 if z > 22 else 7.5
    if abs(x) > 6 and math.hypot(y - 9, z - 18) < 2:
        return "k" if math.hypot(y - 9, z - 18) < 1 else "l"
    if z > 20 and y == lip:
        return "k"
    if z > 24 and y > lip and z // 1 % 4 == 0 and abs(x) in (0.5, 3.5):
        return "l"  # the knobs on its head
    if (abs(x), z) == (0.5, 21.5) and y > 12:
        return "k"
    belly = min(6.6 + max(z - 22, 0) / 4.5, 5.6 + z / 14, 8) if z > -8 else 5 - (z + 8) / 7
    belly += 1.2 * speckle(0, 0, z, 3) - 0.6
    if y < belly and z > -26:
        return _whale_throat(x, y, z)
    return "l" if y < belly + 1 and z > -28 else _whale_back(x, y, z)


def _whale_flipper(x: float, y: float, z: float) -> str:
    is_dark = y > 4.5 and speckle(x, y, z) > (x - 9) / 6 + (z - 13) / 4
    return "B" if is_dark else "p" if speckle(x, y, z) < 0.05 else "w"


def _whale_fluke(x: float, y: float, z: float) -> str:
    is_pale = y < 10 and x > 2 + 2 * speckle(x, y, z) and speckle(x, y, z) < 0.9
    return "w" if is_pale else "b"


_WHALE = Outfit(
    "d=303650 b=3e4868 B=505c80 l=98a4c0 p=bcc0d4 w=fffaf2 k=10141e",
    {},
    {
        "chest": _whale,
        "tail": _whale,
        "hump": _whale_back,
        "flipper": _whale_flipper,
        "fluke": _whale_fluke,
    },
)

OUTFITS = {
    "dolphin": _DOLPHIN,
    "turtle": _TURTLE,
    "squid": _SQUID,
    "blue_squid": _SQUID.recoloured("r=7c68c8 R=483c94 l=b0a4ec w=e8e4ff"),
    "jellyfish": _JELLYFISH,
    "blue_jellyfish": _JELLYFISH.recoloured("w=f0ffff l=a8f4ff c=50c8f8 d=3080e0 D=2c48b0"),
    "amber_jellyfish": _JELLYFISH.recoloured("w=fffce8 l=ffe098 c=ffa850 d=e06c48 D=a04058"),
    "manta_ray": _MANTA_RAY,
    "shark": _SHARK,
    "whale": _WHALE,
}
