"""Rails, as seen from above with north at the top."""

import numpy as np

from . import palette
from .canvas import Pixels, colour, draw, over, stamp
from .palette import Ramp, ramp

_IRON = ramp("6f727c a3a6ae d3d5d8")
_GOLD = palette.GOLD[:3]

_TIES = """
    ................
    2334333233433332
    1222122222212221
    ................
"""
_RAILS = "..02........20.. ..01........10.. " + "..02........20.. " * 2

# From the south edge to the east one. The accent shades are its ties.
_CURVE = """
    ............dc..
    ............dc..
    ............0000
    ..........002222
    ....dc..00222dc.
    ....dcc022...dc.
    .....d022....dc.
    .....022c....dc.
    ....022dcc...dc.
    ....02..dcc...dc
    ...02....dcc..dc
    ...02.....dcc.dc
    cc022......dcc22
    dd02ccccc...d200
    ..02dddddccc200.
    ..02.....ddd20..
"""

# What lies between the rails. The accent shades are iron.
_WIRES = "1......1 2......2 " * 8
_SENSOR = """
    .bbbbbb.
    bccccccb
    bcb11bba
    bc1321ba
    bc1221ba
    bcb10bba
    bcbbbbba
    .aaaaaa.
"""
_CONTACTS = "...11... ..1221.. ...11... ...00... " * 4


def _straight(metal: Ramp, between: str = ".", top: int = 0) -> Pixels:
    """A piece that runs from north to south, with some art between its rails."""
    ties = draw(_TIES * 4, palette.SPRUCE[1:])
    fittings = colour(stamp([(between, 4, top)]), palette.REDSTONE, _IRON)
    return over(over(ties, fittings), draw(_RAILS * 4, metal))


def paint() -> dict[str, Pixels]:
    straights = {
        "rail": _straight(_IRON),
        "powered_rail": _straight(_GOLD, _WIRES),
        "detector_rail": _straight(_IRON, _SENSOR, top=4),
        "activator_rail": _straight(_IRON, _CONTACTS),
    }
    turned = {f"east_west_{name}": np.rot90(pixels) for name, pixels in straights.items()}
    curve = draw(_CURVE, _IRON, palette.SPRUCE[1:])
    corners = ("south_east", "north_east", "north_west", "south_west")  # anticlockwise
    curves = {f"{corner}_rail": np.rot90(curve, turns) for turns, corner in enumerate(corners)}
    return straights | turned | curves
