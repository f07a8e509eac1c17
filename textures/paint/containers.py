"""Chests and furnaces, and what one plants."""

from . import palette
from .canvas import Pixels, colour, draw, over, stamp

# Its model shows only the middle fourteen columns and the lower fourteen rows.
CHEST_SIDE = """
    0000000000000000
    0000000000000000
    0000000000000000
    0045544455544400
    0033433334333300
    0023322333232200
    0000000000000000
    0011111111111100
    0044544445544400
    0033334333333300
    0022222222222200
    0044455444454400
    0033333343333300
    0023332233322300
    0012221122211200
    0000000000000000
"""

CHEST_TOP = """
    0000000000000000
    0000000000000000
    0045544455544400
    0033433334333300
    0022222222222200
    0044544445544400
    0033334333333300
    0022222222222200
    0044455444454400
    0033333343333300
    0022222222222200
    0045444554444500
    0033343333433300
    0023322333232200
    0000000000000000
    0000000000000000
"""
CLASP = ".33. 3332 3002 2021 .11."

FURNACE_SIDE = """
    2555555555555552
    4444344444434443
    3333333333333332
    1111111111111111
    4543154443145431
    4332143332143321
    3322133222133221
    1111111111111111
    3145443145443145
    2143332143332143
    2133222133222132
    1111111111111111
    4543154443145431
    4332143332143321
    3222132222132221
    1111111111111111
"""

FURNACE_TOP = """
    2555555555555552
    5444444344444442
    5433333333333332
    5434333333343332
    5433333333333332
    5433311111133332
    5333100000053332
    5433101101053432
    5433100000053332
    5433101011053332
    5433355555533332
    5434333333333332
    5433333334333332
    5433333333333332
    4333332333333322
    2222222222222221
"""
MOUTH = """
    ...555555...
    .5541111445.
    541aaaaaa143
    41aaaaaaaa13
    41aaaaaaaa13
    41aaaaaaaa13
    41abbabbab13
    41bccbcbcb13
    555555555554
"""
FIRE = "...0..0. .0.10.1. 01021010 12132121 23233232"

# The accent shades are its stem.
_SAPLINGS = {
    "round": """
        ....343.....
        ..3443332...
        .343332232..
        .33232c2221.
        ..221cb.343.
        .343.cb33322
        33322cb.221.
        .221ccb.....
        .....cb.....
        .....cb.....
        .....cb.....
        ....bcba....
    """,
    "pointed": """
        .....4......
        .....43.....
        ....4332....
        ...33c221...
        ....4332....
        ..4433c321..
        .332.cb.211.
        ...433322...
        .44332c3221.
        3321.cb..210
        .....cb.....
        ....bcba....
    """,
    "flat": """
        .34443......
        3433322.343.
        .221c1.33322
        ....c...c21.
        ....cb.cb...
        .....cbb....
        .33..cb.....
        3221ccb.....
        .....cb.....
        .....cb.....
        .....cb.....
        ....bcba....
    """,
}
BUSH = """
    .....3..4.....
    ..4.3432332...
    .343232213243.
    ..3212343221..
    .4323432212343
    34321221134322
    .2213432.2221.
    .3432322134321
    34322121232211
    .2211.1021.10.
    ..10.10.010...
    .....0.0.0....
"""
BERRY_SPOTS = [(4, 6), (9, 5), (12, 8), (2, 10), (7, 9), (10, 11), (5, 12)]


def _saplings() -> dict[str, Pixels]:
    kinds = {
        "oak": ("round", palette.VINE, palette.OAK_BARK[1:]),
        "birch": ("round", palette.BIRCH_LEAF, palette.BIRCH_BARK[1:]),
        "spruce": ("pointed", palette.SPRUCE_LEAF, palette.SPRUCE_BARK[1:]),
        "jungle": ("flat", palette.LILY, palette.JUNGLE_BARK[1:]),
        "acacia": ("flat", palette.KELP, palette.ACACIA),
        "cherry": ("round", palette.BLOSSOM, palette.CHERRY_BARK[1:]),
    }
    return {
        f"{wood}_sapling": colour(stamp([(_SAPLINGS[shape], 2, 4)]), leaves, bark)
        for wood, (shape, leaves, bark) in kinds.items()
    }


def paint() -> dict[str, Pixels]:
    chest, furnace = draw(CHEST_SIDE, palette.CHEST), draw(FURNACE_SIDE, palette.ROCK)
    cold = over(furnace, colour(stamp([(MOUTH, 2, 6)]), palette.ROCK, palette.COAL))
    bush = colour(stamp([(BUSH, 1, 4)]), palette.SPRUCE_LEAF)
    berries = colour(stamp(("43 32", *spot) for spot in BERRY_SPOTS), palette.RED_FRUIT)
    return {
        "chest_side": chest,
        "chest_top": draw(CHEST_TOP, palette.CHEST),
        "chest_front": over(chest, colour(stamp([(CLASP, 6, 4)]), palette.TOOL_HEADS["iron"])),
        "furnace_side": furnace,
        "furnace_top": draw(FURNACE_TOP, palette.ROCK),
        "furnace_front": cold,
        "furnace_front_on": over(cold, colour(stamp([(FIRE, 4, 9)]), palette.FLAME)),
        "bare_berry_bush": bush,
        "sweet_berry_bush": over(bush, berries),
        **_saplings(),
    }
