"""Icons of food and crafting materials."""

from . import palette
from .canvas import Pixels, sprite
from .dyed import shades_of

_DYE_STEPS = (-0.55, -0.22, 0, 0.25)

APPLE = """
    ......b.cc.
    .....bccb..
    ..333b333..
    .344332332.
    34433333322
    34333333322
    33333333321
    33333333221
    .333333221.
    .223222211.
    ..211.111..
"""

BERRIES = """
    ....cc.ccc..
    ...cbbcbbb..
    .....bbb....
    ..343b..b...
    .34332.343..
    .3332134332.
    ..221.33321.
    ...343.221..
    ..34332.....
    ..33321.....
    ...221......
"""

FISH = """
    .....bbb......
    ...222222b...b
    .233333322..cb
    23a34333332ccb
    3444344443ccb.
    .4443444432ccb
    ...33333b...cb
    ......bb.....b
"""

DRIED_KELP = """
    .......2332.
    .....233322.
    ....2322211.
    ...2332221..
    ...232211...
    ..2332221...
    .23222211...
    .3322211....
    232211......
    .2111.......
"""

STICK = """
    ..........43
    .........432
    ........432.
    .......432..
    ......432...
    .....432....
    ....432.....
    ...432......
    ..432.......
    .432........
    432.........
    32..........
"""

FIBRE = """
    ......4..4..
    ......4.43.4
    .....4343.43
    .....343243.
    ....43324...
    ...cc3232233
    ...bcc22....
    .433bcb.....
    43.32b......
    ..3232......
    .32.2.......
"""

SHARD = """
    .....33..
    ....3322.
    ...33221.
    ..332221.
    .3322321.
    .32232211
    332321211
    322221111
    .2211111.
    ...111...
"""

LUMP = """
    ....3332...
    ..3332222..
    .332223221.
    .3222332211
    33222222111
    32232221211
    22222112211
    .221122111.
    ..111111...
"""

NUGGETS = """
    ..3332......
    .333222.....
    3322221.332.
    32222113322.
    .2211132221.
    ..111.22211.
    ..332..111..
    .33221.332..
    .22211.221..
    ..111...1...
"""

INGOT = """
    ........333...
    .....33333333.
    ..333333333332
    33333333332221
    23333332221111
    22332221111111
    2222111111111.
    .222111111....
    ..22111.......
"""

GEM = """
    ..3333332..
    .333232221.
    33322322211
    33333222111
    .323222211.
    ..3222211..
    ...32211...
    ....221....
    .....1.....
"""

CRYSTAL = """
    ...332...
    ..33221..
    .3333221.
    333223211
    332222211
    332222211
    332222211
    323221111
    .2211111.
    ..21111..
    ...111...
"""

POWDER = """
    .....33.....
    ....3322....
    ...332221...
    ..33232212..
    .3322222121.
    332232122111
    .2212211211.
    ...111111...
"""


def paint() -> dict[str, Pixels]:
    metals = {"copper": palette.COPPER, "iron": palette.IRON, "gold": palette.GOLD}
    smelted = metals | {"iron": palette.TOOL_HEADS["iron"]}
    return {
        "apple": sprite(APPLE, palette.RED_FRUIT, palette.STEM),
        "golden_apple": sprite(APPLE, palette.YELLOW_PAINT, palette.STEM),
        "sweet_berries": sprite(BERRIES, palette.RED_FRUIT, palette.STEM),
        "glow_berries": sprite(BERRIES, palette.ORANGE_RUBBER[:1] + palette.BERRY, palette.STEM),
        "raw_fish": sprite(FISH, palette.SCALES, palette.SCALES),
        "cooked_fish": sprite(FISH, palette.ROAST, palette.ROAST),
        "dried_kelp": sprite(DRIED_KELP, palette.DRIED),
        "stick": sprite(STICK, palette.STICK),
        "fibre": sprite(FIBRE, palette.CANE, palette.TWIG),
        "flint": sprite(SHARD, palette.HOSE),
        "coal": sprite(LUMP, palette.COAL),
        "charcoal": sprite(LUMP, palette.CHARCOAL),
        "lapis_lazuli": sprite(SHARD, palette.LAPIS),
        "gunpowder": sprite(POWDER, palette.TOOL_HEADS["stone"]),
        "redstone": sprite(POWDER, palette.REDSTONE),
        "emerald": sprite(CRYSTAL, palette.EMERALD),
        "diamond": sprite(GEM, palette.DIAMOND),
        **{f"raw_{metal}": sprite(NUGGETS, ramp) for metal, ramp in metals.items()},
        **{f"{metal}_ingot": sprite(INGOT, ramp) for metal, ramp in smelted.items()},
        **{
            f"{name}_dye": sprite(POWDER, shades_of(dye, _DYE_STEPS))
            for name, dye in palette.DYES.items()
        },
    }
