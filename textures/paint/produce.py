"""Icons of what comes from creatures and from fields, and of the dishes made of it."""

from . import palette
from .canvas import Pixels, draw, sprite
from .tools import BUCKET

# In each cut of meat, the accent shades are fat and bone.
PORKCHOP = """
    .....ddddd...
    ...dd33333dc.
    ..d334433332c
    .d3344333332c
    .d333333d332c
    d333333dcc32c
    d33332333322c
    d3332222222c.
    c22222ccccc..
    .c222c.......
    ..ccc........
"""

BEEF = """
    ...333333....
    .3344333333..
    334333c33332.
    34333c3333332
    3333c33dd3332
    c333333dc3322
    c2333c3333222
    .c2233c33222c
    ..cc2222222c.
    ....ccccccc..
"""

MUTTON = """
    ......33333..
    ....33443332.
    ...3344333332
    ...3433333332
    ..c3333333322
    ..c3333333221
    ..cc33332221.
    ...cc222211..
    ..ddccc11....
    dddc.........
    ddc..........
    .cc..........
"""

CHICKEN = """
    ..........d.d.
    ...33333..ddd.
    .33444333.dc..
    334433332333.d
    34333332344ddd
    33333323433c.c
    333333233332..
    233333223322..
    .2222221221...
    ..11111111....
"""

ROTTEN_FLESH = """
    .....333.33.
    ...33cc3332.
    ..333cb33322
    .33333332.2.
    .3c32.33222.
    33cb333cc2..
    3333233cb21.
    .322.22221..
    22221.211...
    .2.11.......
"""

EGG = """
    ...433...
    ..44333..
    .4443333.
    .4433332.
    443333332
    433333322
    333333322
    333333222
    .3332221.
    ..22211..
"""

FRIED_EGG = """
    ....33333....
    ..333333333..
    .3333ccc33333
    3333cdccb3333
    3333ccccb3332
    3333cccbb332.
    23333bbb3332.
    .2333333332..
    ..22333222...
    ....222......
"""

LEATHER = """
    33...33...22
    333333322221
    .3332222221.
    ..32222221..
    ..32232221..
    .3322222211.
    .3222223211.
    ..32222221..
    ..32222211..
    .3222222211.
    322211112111
    21...11...11
"""

FEATHER = """
    .........3333
    .......333332
    ......3333232
    .....3333232.
    ....3.332332.
    ....333232...
    ...33323322..
    ...3323322...
    ...323222....
    ...2222......
    ..2..........
    .2...........
    1............
"""

STRING = """
    ..333322.....
    .33232332....
    3323323321...
    3233233212...
    2332332121...
    3323321211...
    .22221211....
    ..211111.32..
    ...........2.
    .......322.2.
    .....32...2..
"""

BONE = """
    .........33..
    .........332.
    .........3333
    ........33222
    .......332...
    ......332....
    .....332.....
    ....332......
    ...332.......
    33332........
    3222.........
    ..32.........
    ..21.........
"""

SEEDS = """
    .....43.....
    .....32...43
    .43.......32
    .32...4.....
    ......32....
    ...43....43.
    ...32....32.
    4...........
    32....43....
    ......32....
"""

# The accent shades are the band that ties the sheaf.
WHEAT = """
    ......4..44...
    .....443.43.44
    .....432432443
    ....343432432.
    ....32432432..
    ....3232.32443
    ....32323.4432
    ...cb3232332..
    ...3cb322.....
    .3323cb.......
    332322........
    2.322.........
    ..2.2.........
"""

CARROT = """
    .........c..c.
    .........cb.cc
    ........cb.cb.
    ......44bbcb..
    .....4433bbccc
    ....443332..b.
    ....423332....
    ...433222.....
    ...43332......
    ..42322.......
    ..332.........
    .32...........
    3.............
"""

POTATO = """
    .....33333..
    ...33443332.
    ..3443331332
    .34333333332
    333313333322
    333333333222
    23333332122.
    .222222222..
    ..221111....
"""

BAKED_POTATO = """
    .....33333..
    ...334dddc2.
    ..34ddeddc32
    .33ddeedcb32
    33cddddcb322
    33bccbbb3222
    23333332122.
    .222222222..
    ..221111....
"""

BREAD = """
    ........3333..
    ......33dd3332
    ....33333dc332
    ...3dd3333c322
    .33333dc333221
    3dd3333c32221.
    333dc3332221..
    3333c322211...
    233222211.....
    .221111.......
"""

# The accent shades are carrot.
CARROT_CAKE = """
    .......dc...
    .....44cb44.
    ...444444444
    .44444444444
    444444444443
    221222122221
    212c22221c21
    444444444433
    22122c212221
    111111111111
"""

BONE_MEAL = """
    ..3.......3.
    .....33.....
    ....3332....
    ...333221...
    ..33323221..
    .3333222221.
    333232222121
    .2222212211.
    ...111111...
"""


def paint() -> dict[str, Pixels]:
    cuts = {
        "porkchop": (PORKCHOP, palette.PORK),
        "beef": (BEEF, palette.RED_MEAT),
        "mutton": (MUTTON, palette.RED_MEAT),
        "chicken": (CHICKEN, palette.POULTRY),
    }
    return {
        **{name: sprite(cut, raw, raw[:1] + palette.FAT) for name, (cut, raw) in cuts.items()},
        **{
            f"cooked_{name}": sprite(cut, palette.ROAST, palette.ROAST[:1] + palette.CRACKLING)
            for name, (cut, _) in cuts.items()
        },
        "rotten_flesh": sprite(ROTTEN_FLESH, palette.ROT, palette.CANE),
        "egg": sprite(EGG, palette.EGGSHELL),
        "fried_egg": sprite(FRIED_EGG, palette.IVORY, palette.DANDELION),
        "milk_bucket": draw(BUCKET, palette.STEEL, palette.SNOW[1:]),
        "leather": sprite(LEATHER, palette.LEATHER),
        "feather": sprite(FEATHER, palette.STRING),
        "string": sprite(STRING, palette.STRING),
        "bone": sprite(BONE, palette.IVORY),
        "bone_meal": sprite(BONE_MEAL, palette.IVORY),
        "wheat_seeds": sprite(SEEDS, palette.VINE),
        "wheat": sprite(WHEAT, palette.STRAW, palette.RED_FRUIT),
        "carrot": sprite(CARROT, palette.ORANGE_RUBBER, palette.STEM),
        "potato": sprite(POTATO, palette.TUBER),
        "baked_potato": sprite(BAKED_POTATO, palette.ROAST, palette.DANDELION),
        "bread": sprite(BREAD, palette.ROAST, palette.ROAST[:1] + palette.CRACKLING),
        "carrot_cake": sprite(CARROT_CAKE, palette.SPONGE, palette.ORANGE_RUBBER),
    }
