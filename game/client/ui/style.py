"""The interface's colours and measures."""

import itertools

from voxelsea.render.ui.canvas import Canvas, Colour, Rect
from voxelsea.render.ui.font import text_width

Place = tuple[float, float]  # in the canvas's pixels

PANEL: Colour = (0.03, 0.07, 0.13, 0.62)
SHEET: Colour = (0.03, 0.08, 0.15, 0.88)
DIMMING: Colour = (0.02, 0.05, 0.1, 0.55)
FACE: Colour = (0.07, 0.2, 0.32, 0.92)
LIT: Colour = (0.1, 0.4, 0.56, 0.96)
DANGER: Colour = (0.6, 0.2, 0.16, 0.96)
EDGE: Colour = (0.55, 0.75, 0.9, 0.55)
ACCENT: Colour = (0.4, 0.85, 0.95, 1)
MUTED: Colour = (0.68, 0.77, 0.86, 1)
FAINT: Colour = (0.47, 0.56, 0.66, 1)
WARNING: Colour = (1, 0.62, 0.5, 1)
GOLD: Colour = (1, 0.85, 0.35, 1)

ROW, GAP = 20, 4  # a button's height, and the space between two
LEAST_CANVAS = (400, 240)  # every screen fits in this

_SHEEN, _SHADE = (1, 1, 1, 0.13), (0, 0, 0, 0.3)
_BANDS = 24
_SHALLOW, _DEEP = (0.1, 0.42, 0.62), (0.02, 0.07, 0.18)


def inside(place: Place, rect: Rect) -> bool:
    return 0 <= place[0] - rect[0] < rect[2] and 0 <= place[1] - rect[1] < rect[3]


def across(rect: Rect, count: int) -> list[Rect]:
    """Equal parts, side by side."""
    x, y, width, height = rect
    pitch = (width + GAP) // count
    return [(x + index * pitch, y, pitch - GAP, height) for index in range(count)]


def draw_block(canvas: Canvas, rect: Rect, face: Colour, edge: Colour) -> None:
    """The raised shape of whatever can be pressed."""
    x, y, width, height = rect
    canvas.rect(rect, face)
    canvas.rect((x + 1, y + 1, width - 2, 1), _SHEEN)
    canvas.rect((x + 1, y + height - 3, width - 2, 2), _SHADE)
    canvas.frame(rect, edge)


def draw_deep(canvas: Canvas) -> None:
    """Fills the screen with water that darkens downward."""
    for band in range(_BANDS):
        r, g, b = (a + (z - a) * band / _BANDS for a, z in zip(_SHALLOW, _DEEP, strict=True))
        top = canvas.height * band // _BANDS
        canvas.rect((0, top, canvas.width, canvas.height / _BANDS + 1), (r, g, b, 1))


def draw_logo(canvas: Canvas, y: float, size: int) -> None:
    """Its letters are blocks: it is drawn again and again, each time a little higher."""
    left = (canvas.width - text_width("Voxelsea") * size) // 2
    for right, down in itertools.product((-2, 2 + size // 2), (-2, size // 2, size + 1)):
        canvas.text("Voxelsea", left + right, y + down, (*_DEEP, 1), size, shadow=False)
    for word, face, side in (
        ("Voxel", (1, 0.97, 0.88, 1), (0.62, 0.5, 0.36, 1)),
        ("sea", ACCENT, (0.1, 0.42, 0.62, 1)),
    ):
        for depth in reversed(range(size)):
            canvas.text(
                word, left + depth // 2, y + depth, side if depth else face, size, shadow=False
            )
        left += text_width(word) * size
