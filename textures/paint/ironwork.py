"""Metal: solid blocks of it and of gems, bars, chains, iron doors, a lamp and a reactor core."""

import numpy as np

from . import palette
from .canvas import Pixels, art, bevel, colour, draw, stamp
from .carpentry import DOOR_BOTTOM, DOOR_TOP, LANTERN, TRAPDOOR
from .dyed import CONCRETE
from .palette import ramp
from .rocks import TUFF

_IRON = ramp("7f828d a3a6ae c2c4c9 d3d5d8 e2e3e4 f6f6f4")
_COPPER = ramp("7e3f26 9c5131 b4623c c27047 d18155 eba578")
_VERDIGRIS = ramp("2f6a5a 3c8069 489277 53a083 62b092 86cdaa")
_NETHERITE = ramp("1f1a1d 2d272a 3a3336 443c3f 51484a 6c6263")
_DIAMOND = ramp("1b8ea3 2db4c2 4ad3d6 68e4de 92f0e7 e0fff8")
_EMERALD = ramp("0c6a38 13893f 1fab4f 32c55f 58dc7c bdfbc8")
_REDSTONE = ramp("640d16 8a1219 ab191d c42521 de3c2c ff8a6a")
_LAPIS = ramp("172a72 1d378e 2344a6 2b52ba 3e6ad2 d9bf62")
_COAL = ramp("0e0d13 16151c 1d1c24 25242c 302f38 45454f")
_CAST_IRON = ramp("26272e 33353d 3d3f48 484b54 585b65")
_LINKS = ramp("23262f 3a3f4d 555c6e 7d859a")
_BARS = ramp("4b4d57 6f727c 979aa2 c0c2c7")
_SOUL_FLAME = ramp("1f8fb0 3fc4dc 8eeaf2 e4ffff")
_LAMP_OFF = ramp("3a2218 4c2c1c 5e3822 704429 825233 96643f")
_LAMP_ON = ramp("c8702a e8953a f9b850 ffd376 ffe9a8 fffbe0")
_LAMP_FRAME = ramp("2c1a14 43291c 5c3a26")
_ROD = ramp("8c7c96 d9d2e6 f2eefa ffffff")
_CORE = ramp("14245e 1c3f9c 2468d0 35a0ec 7adcfa e0fcff")

_PLATE = """
    5444444444444443
    4333333333333331
    4353333333333531
    4313333334333131
    4333333343333331
    4333333433343331
    4333334333433331
    4333343334333331
    4333433343333331
    4333333433333331
    4333334333333231
    4333333333332331
    4333333333323331
    4352222222222531
    4212222222222121
    3111111111111110
"""

_FACETS = """
    5544444444444443
    5444444444444431
    4434333333333311
    4443222222222211
    4432554333333211
    4432543333343211
    4432433333433211
    4432333334333211
    4432333343333211
    4432333433334211
    4432334333344211
    4432333333443211
    4432222222222111
    4431111111111211
    4311111111111101
    3111111111111110
"""

_TILE = "3333333. 3433333. 3333333. 3333323. 3333333. 3323333. 3333333. ........"

_UPRIGHTS = "..21...21...21.. "
_RAIL = "2232222322222322 1121111211111211 "
# Two strips of links, one half a link above the other, as a chain's model shows them.
_LINK = "232... 2.1.3. 2.1.2. 101.1. ...232 .3.2.1 .2.2.1 .1.101"
_CHAIN_ICON = ".232. .2.1. .2.1. .131. ..2.. ..1.. " * 2 + ".232. .2.1. .2.1. .101."

_LAMP = """
    cbbbbbbbbbbbbbba
    b0112211b112110a
    b1233321b233321a
    b134432bab34431a
    b23442b121b4432a
    b2332b13431b332a
    b122b1345431b21a
    b11b134555431b1a
    bbba245555542aba
    b11b134555431b1a
    b123b1345431b21a
    b2343b13431b432a
    b13443b121b4431a
    b123332bab33321a
    b0112211b112110a
    aaaaaaaaaaaaaaaa
"""

_REACTOR = """
    ffeeeeeeeeeeeeed
    fdddcccddcccdddb
    edfb000db000edfb
    edb0112db2110bbb
    ec012223322210cb
    ec012334433210cb
    ec022344443220cb
    eddd34455443dddb
    ebbb34455443bbcb
    ec022344443220cb
    ec012334433210cb
    ec012223322210cb
    ede0112db2110edb
    edfb000db000edfb
    ecbbcccdccccdbbb
    dbbbbbbbbbbbbbba
"""


def _cut(metal: palette.Ramp) -> Pixels:
    return colour(bevel(np.tile(art(_TILE), (2, 2)), gap=1), metal)


def icons() -> dict[str, Pixels]:
    return {"chain": colour(stamp([(_CHAIN_ICON, 5, 0)]), _BARS)}


def paint() -> dict[str, Pixels]:
    bars = _UPRIGHTS * 2 + _RAIL + _UPRIGHTS * 8 + _RAIL + _UPRIGHTS * 2
    return {
        "iron_block": draw(_PLATE, _IRON),
        "copper_block": draw(_PLATE, _COPPER),
        "oxidized_copper": draw(_PLATE, _VERDIGRIS),
        "netherite_block": draw(_PLATE, _NETHERITE),
        "cut_copper": _cut(_COPPER),
        "oxidized_cut_copper": _cut(_VERDIGRIS),
        "diamond_block": draw(_FACETS, _DIAMOND),
        "emerald_block": draw(_FACETS, _EMERALD),
        "redstone_block": draw(_FACETS, _REDSTONE),
        "lapis_block": draw(TUFF, _LAPIS),
        "coal_block": draw(TUFF, _COAL),
        "cast_iron": draw(CONCRETE, _CAST_IRON),
        "iron_bars": draw(bars, _BARS),
        "chain": colour(stamp([(_LINK, 0, 0), (_LINK, 0, 8)]), _LINKS),
        "iron_door_top": draw(DOOR_TOP, _IRON, palette.IRONWORK),
        "iron_door_bottom": draw(DOOR_BOTTOM, _IRON, palette.IRONWORK),
        "iron_trapdoor": draw(TRAPDOOR, _IRON, palette.IRONWORK),
        "soul_lantern": draw(LANTERN, _SOUL_FLAME, palette.IRONWORK),
        "nether_reactor_core": draw(_REACTOR, _CORE, _IRON),
        "glowing_rod": draw(CONCRETE, _ROD),
        "redstone_lamp": draw(_LAMP, _LAMP_OFF, _LAMP_FRAME),
        "redstone_lamp_on": draw(_LAMP, _LAMP_ON, _LAMP_OFF[3:]),
    }
