"""The icon of the treasure map."""

from .canvas import Pixels, sprite
from .palette import ramp

_PARCHMENT = ramp("5c4326 b8965c dcc08a f0dcae")
_INK = ramp("5c4326 c4281e 5b93ad 6b4a2c")

_MAP = """
    .333333.33332.
    33cccc33333322
    3ccccc33b33b32
    3cccc3333bb332
    .ccc33333bb332
    3ccc333db33b3.
    3cc33d33333332
    3cc333333cc332
    3c33d333cccc32
    33d33333ccccc2
    2333322ccccc21
    .22221.222111.
"""


def paint() -> dict[str, Pixels]:
    return {"treasure_map": sprite(_MAP, _PARCHMENT, _INK)}
