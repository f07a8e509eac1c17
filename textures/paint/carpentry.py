"""Wooden blocks (planks, stripped logs, doors, ladders, the crafting table) and the lantern."""

from . import palette
from .canvas import Pixels, draw
from .wood import PLANKS, RINGS

STRIPPED = """
    3343323433433234
    3343323433433234
    3333323432433234
    3433333432433334
    3433233332333334
    3433233433334333
    3433234433234333
    3333234433234323
    2333334333234323
    2334333333334323
    2334332343333333
    3334332343323343
    3334332343323343
    3333332333323443
    3343333333333433
    3343323433433233
"""

# The accent shades are its hinges and its handle.
DOOR_TOP = """
    1444444444444441
    4333333333333332
    4311111331111132
    ab1....43....432
    ab1....43....432
    431....43....432
    4314444334444432
    4311111331111132
    431....43....432
    431....43....432
    431....43....432
    4314444334444432
    4333333333333332
    433333333333cb32
    433333333333ba32
    4323323323323332
"""

DOOR_BOTTOM = """
    4333333333333332
    4311111331111132
    4312222431222242
    4312332431233242
    4312332431233242
    4312332431233242
    4312332431233242
    4312332431233242
    4312332431233242
    4312332431233242
    ab12332431233242
    ab12222431222242
    4344444334444432
    4333333333333332
    4333333333333332
    1111111111111110
"""

TRAPDOOR = """
    1444444444444441
    43ab33333333ab32
    4333333333333332
    4331111331111332
    4331...431...432
    4331...431...432
    4334444334444432
    4333333333333332
    4333333333333332
    4331111331111332
    4331...431...432
    4331...431...432
    4334444334444432
    4333333cb3333332
    4333333333333332
    1111111111111110
"""

LADDER = (
    """
    ..32........32..
    .55555555555555.
    .22222222222222.
    ..21........21..
"""
    * 4
)

CRAFTING_TABLE_TOP = """
    0111111111111110
    1444444444444441
    1400000000000041
    1404440444044041
    1404330433043041
    1404330433043041
    1400000000000041
    1404440444044041
    1404330433043041
    1404330433043041
    1400000000000041
    1404440444044041
    1404330433043041
    1400000000000041
    1444444444444441
    0111111111111110
"""

# A hammer and a saw hang on it.
CRAFTING_TABLE_SIDE = """
    0444444444444440
    0333333333333330
    0000000000000000
    1133333333333311
    11eddc3333003311
    11dccb3330330311
    1122022222002211
    1133033333dd3311
    1133033333edc311
    1133033333edd311
    1122022222edc211
    1133333333edd311
    1133333333ed3311
    1133333333333311
    1122222222222211
    0011111111111100
"""

# Its sides take the middle six columns, from the foot or from just under a ceiling.
LANTERN = (
    "aaaaaaaaaaaaaaaa " * 7
    + "aaaaabccccbaaaaa " * 2
    + """
    aaaaabbbbbbaaaaa
    aaaaaa1221aaaaaa
    aaaaaa2332aaaaaa
    aaaaaa2332aaaaaa
    aaaaaa1221aaaaaa
    aaaaaa0110aaaaaa
    aaaaabbbbbbaaaaa
"""
)


def paint() -> dict[str, Pixels]:
    textures = {
        "ladder": draw(LADDER, palette.OAK),
        "crafting_table_top": draw(CRAFTING_TABLE_TOP, palette.OAK),
        "crafting_table_side": draw(CRAFTING_TABLE_SIDE, palette.OAK, palette.STEEL),
        "lantern": draw(LANTERN, palette.FLAME, palette.IRONWORK),
    }
    for tree, wood_ramp in palette.TIMBERS.items():
        textures[f"{tree}_planks"] = draw(PLANKS, wood_ramp)
        textures[f"stripped_{tree}_log"] = draw(STRIPPED, wood_ramp)
        textures[f"stripped_{tree}_log_top"] = draw(RINGS, wood_ramp, wood_ramp[1:])
        for part, art in (
            ("door_top", DOOR_TOP),
            ("door_bottom", DOOR_BOTTOM),
            ("trapdoor", TRAPDOOR),
        ):
            textures[f"{tree}_{part}"] = draw(art, wood_ramp, palette.IRONWORK)
    return textures
