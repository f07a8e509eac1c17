"""Textures for the HUD and the player: hearts, bubbles, a flame and mining cracks."""

from . import palette
from .canvas import Pixels, draw, sprite

HEART = ".33.33. 3433332 3333332 .33322. ..322.. ...2..."
HALF_HEART = ".33.bb. 3433bbb 3333bbb .333bb. ..32b.. ...2..."
EMPTY_HEART = ".bb.bb. bbbbbbb bbbbbbb .bbbbb. ..bbb.. ...b..."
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


def paint() -> dict[str, Pixels]:
    hearts = {"heart": HEART, "half_heart": HALF_HEART, "empty_heart": EMPTY_HEART}
    return {
        **{name: sprite(art, palette.HEART, palette.COAL) for name, art in hearts.items()},
        "bubble": sprite(BUBBLE, palette.LENS),
        "flame": sprite(FLAME, palette.FLAME),
        "cracks": draw(CRACKS, tuple((0, 0, 0, 255 - 25 * stage) for stage in range(10))),
    }
