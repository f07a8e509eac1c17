"""The blocks that come in sixteen colours: wool, concrete, glass and lamps."""

from . import palette
from .canvas import Pixels, draw
from .palette import Colour, Ramp
from .transparent import PANE

WOOL = """
    3321233432212333
    2122343322123432
    2233432212234321
    3343221223343212
    4322123334322123
    2212234332212334
    1223343221223443
    2334322122334322
    3432212334332212
    3221233432212233
    2123343221223343
    2334332122334322
    3443221223432211
    4322122334321223
    2212233432212334
    2123344322123443
"""

CONCRETE = """
    2222222222212222
    2232222222222222
    2222221222222322
    2222222222222222
    2122222232222222
    2222222222222122
    2222322222222222
    2222222212222222
    2222222222232222
    2322122222222222
    2222222222222212
    2222222322222222
    2212222222122222
    2222222222222232
    2222232222222222
    2222222221222222
"""

# A pane that is brightest in its middle, in a frame of the accent shades.
LAMP = """
    cbbbbbbbbbbbbbba
    bb011111111110aa
    b01122222222110a
    b11223333332211a
    b12233344333221a
    b12333444433321a
    b12334455443321a
    b12344555544321a
    b12344555544321a
    b12334455443321a
    b12333444433321a
    b12233344333221a
    b11223333332211a
    b01122222222110a
    ba011111111110aa
    aaaaaaaaaaaaaaaa
"""


def shades_of(dye: Colour, steps: tuple[float, ...], alphas: tuple[int, ...] = ()) -> Ramp:
    """Makes a ramp from one colour.

    A step below zero goes that fraction of the way to black, and one above zero toward white.
    """

    def shade(step: float, alpha: int) -> Colour:
        r, g, b = (round(part + step * (255 - part if step > 0 else part)) for part in dye[:3])
        return r, g, b, alpha

    return tuple(map(shade, steps, alphas or (255,) * len(steps)))


def paint() -> dict[str, Pixels]:
    textures = {}
    for name, dye in palette.DYES.items():
        textures[f"{name}_wool"] = draw(WOOL, shades_of(dye, (0, -0.1, -0.02, 0.05, 0.12)))
        textures[f"{name}_concrete"] = draw(CONCRETE, shades_of(dye, (0, -0.14, -0.1, -0.06)))
        glass = shades_of(dye, (0, 0.55, -0.25, 0.12), (120, 144, 216, 216))
        textures[f"{name}_stained_glass"] = draw(PANE, glass)
        glow = shades_of(dye, (-0.15, 0, 0.12, 0.3, 0.5, 0.75))
        textures[f"{name}_lamp"] = draw(LAMP, glow, palette.IRONWORK)
        dark = shades_of(dye, (-0.72, -0.68, -0.64, -0.6, -0.55, -0.48))
        textures[f"unlit_{name}_lamp"] = draw(LAMP, dark, palette.IRONWORK)
    return textures
