"""Letters that the pixel font lacks, from whichever of the system's fonts has them."""

import contextlib
import functools
import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from voxelsea.world.base.arrays import U8x3

MAGNIFIED = 4  # a picture's pixels to one of the interface
_SIZE = 9.5
_BASELINE = 9
_HEIGHT = 12
# Those that Linux, Windows and macOS come with. Pillow knows their folders.
_FILES = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "FreeSerif.ttf"),
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"),
    *("Arial Unicode.ttf", "NotoSans-Regular.ttf", "unifont.otf"),
)
_NO_LETTER = "\U0010ffff"


@functools.cache
def _font(file: str) -> ImageFont.FreeTypeFont | None:
    with contextlib.suppress(OSError):
        return ImageFont.truetype(file, _SIZE * MAGNIFIED)
    return None


@functools.lru_cache(maxsize=4096)
def font_for(letter: str) -> ImageFont.FreeTypeFont | None:
    """Returns the first of the system's fonts that has a letter."""
    if not letter.isprintable():
        return None
    for file in _FILES:
        font = _font(file)
        if font and bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER)):
            return font
    return None


def system_text_width(run: str) -> int:
    """Returns the width of some text of one font, in interface pixels."""
    font = font_for(run[0])
    return math.ceil(font.getlength(run) / MAGNIFIED) if font else 0


def rendered(run: str) -> U8x3:
    """Draws text of one font in white on clear, thickened to stand beside the pixel font."""
    size = (system_text_width(run) + 1) * MAGNIFIED, _HEIGHT * MAGNIFIED
    image = Image.new("RGBA", size, (255, 255, 255, 0))
    origin = (0, _BASELINE * MAGNIFIED)
    font = font_for(run[0])
    ImageDraw.Draw(image).text(origin, run, "white", font, "ls", stroke_width=0.5)
    return np.array(image)
