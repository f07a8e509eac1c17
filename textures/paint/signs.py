"""Textures for the HUD and the player: hearts, food, armour, bubbles, a flame and mining cracks."""

import re

from . import palette
from .canvas import SIZE, Pixels, draw, sprite

HEART = ".33.33. 3433332 3333332 .33322. ..322.. ...2..."
HALF_HEART = ".33.bb. 3433bbb 3333bbb .333bb. ..32b.. ...2..."
EMPTY_HEART = ".bb.bb. bbbbbbb bbbbbbb .bbbbb. ..bbb.. ...b..."
FOOD = ".3333.. 343332. 333332. 233321. .2221d. .....dd .....d."
ARMOUR = "33...22 3332221 3322221 .32221. .32221. .22111."
BUBBLE = "..222.. .23221. 2332211 2222211 .22211. ..111.."
FLAME = """
    ....1.....
    ....11....
    ...121..1.
    ..1221.11.
    1.12221121
    1122322221
    1223332221
    1223333221
    .12333321.
    ..123321..
"""

# A shade is the stage of mining at which that pixel cracks. The texture stores it as alpha.
CRACKS = """
    ..9......8....9.
    ..8......7...8..
    ...7.9..6...78..
    98.66...5..6..9.
    ..7..5..4.5.....
    ......43.34...89
    9..7...2.2..67..
    .86.4..10..5....
    ...5.32001344...
    ..6....1.1...56.
    .7....2...3....7
    89...34...4.8..8
    ....5..5...5....
    ..76...6...66...
    .8..8...7.8..78.
    9...9...8..9...9
"""


def _gauge(name: str, full: Pixels, empty: Pixels, filled: slice) -> dict[str, Pixels]:
    """A sign when it is full, half full and empty. `filled` is the columns that a half has."""
    half = empty.copy()
    half[:, filled] = full[:, filled]
    return {name: full, f"half_{name}": half, f"empty_{name}": empty}


def _hollow(shape: str) -> Pixels:
    return sprite(re.sub(r"\w", "b", shape), (), palette.COAL)


def paint() -> dict[str, Pixels]:
    hearts = {"heart": HEART, "half_heart": HALF_HEART, "empty_heart": EMPTY_HEART}
    food = sprite(FOOD, palette.ROAST, palette.ROAST[:1] + palette.FAT)
    armour = sprite(ARMOUR, palette.COAL[:1] + palette.TOOL_HEADS["iron"][1:])
    return {
        **{name: sprite(art, palette.HEART, palette.COAL) for name, art in hearts.items()},
        **_gauge("food", food, _hollow(FOOD), slice(SIZE // 2 - 1, SIZE)),
        **_gauge("armour", armour, _hollow(ARMOUR), slice(SIZE // 2)),
        "bubble": sprite(BUBBLE, palette.LENS),
        "flame": sprite(FLAME, palette.FLAME),
        "cracks": draw(CRACKS, tuple((0, 0, 0, 255 - 25 * stage) for stage in range(10))),
    }
