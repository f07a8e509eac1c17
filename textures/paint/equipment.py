"""Icons of pickaxes, axes, shovels and hoes, and of diving equipment."""

from . import palette
from .canvas import Pixels, sprite

# The accent shades are the head.
_TOOLS = {
    "pickaxe": """
        ...cdddd.....
        ..bccccddd42.
        ......bbcd31.
        ........4cdc.
        .......43.cd.
        ......42..bcd
        .....43....cd
        ....42.....cd
        ...43......cd
        ..42.......bc
        .43........b.
        42...........
        2............
    """,
    "axe": """
        ......dd....
        .....ddcc...
        ....ddccc42.
        ...ddcccbc1.
        ...dccb4ccb.
        ....cb43bb..
        .....42.....
        ....43......
        ...42.......
        ..43........
        .42.........
        43..........
        2...........
    """,
    "shovel": """
        .........dddc
        ........ddccc
        .......ddcccb
        .......dcbccb
        .......4bccb.
        ......43.bb..
        .....42......
        ....43.......
        ...42........
        ..43.........
        442..........
        32...........
        .2...........
    """,
    "hoe": """
        .....dddd...
        ....dccccd42
        ....bb..bcc1
        ........4b..
        .......43...
        ......42....
        .....43.....
        ....42......
        ...43.......
        ..42........
        .43.........
        42..........
        2...........
    """,
}

MASK = """
    ............43
    ............32
    ............32
    .333333333..32
    3ddccccddc3.32
    3dccccdccb2.32
    3cccb2bccb2.32
    2bbb2.2bbb2.32
    .222...222..32
    ......33...332
    ......2333332.
    .......22222..
"""

AIR_TANK = """
    ..ccbbbb...
    ..bc....b..
    .4433....b.
    443332...b.
    443322...b.
    ccbbbb...b.
    443322..b..
    443322..b..
    443322.cc..
    443322.cb..
    ccbbbb.....
    433221.....
    .22211.....
"""

FLIPPERS = """
    ..cb......cb..
    .cbbb....cbbb.
    .cbbb....cbbb.
    .4cb2....4cb2.
    .4332....4332.
    .4232....4232.
    .42322..44232.
    442322..432322
    432322..432322
    432322..432322
    432322..432322
    3.22.1..3.22.1
"""


def paint() -> dict[str, Pixels]:
    return {
        **{
            f"{material}_{kind}": sprite(shape, palette.STICK, head)
            for material, head in palette.TOOL_HEADS.items()
            for kind, shape in _TOOLS.items()
        },
        "diving_mask": sprite(MASK, palette.ORANGE_RUBBER, palette.LENS),
        "air_tank": sprite(AIR_TANK, palette.YELLOW_PAINT, palette.HOSE),
        "flippers": sprite(FLIPPERS, palette.BLUE_RUBBER, palette.HOSE),
    }
