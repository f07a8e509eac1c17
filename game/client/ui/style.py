"""The interface's colours and sizes, and the shapes that its screens share."""

import itertools

from voxelsea.render.ui.canvas import Canvas, Colour, Rect
from voxelsea.render.ui.font import text_width

CanvasPoint = tuple[float, float]  # in the canvas's pixels, from the top left

PANEL: Colour = (0.03, 0.07, 0.13, 0.62)  # behind the HUD's text
SHEET: Colour = (0.03, 0.08, 0.15, 0.88)  # behind dialogs, fields and sliders
DIMMING: Colour = (0.02, 0.05, 0.1, 0.55)  # over the world, behind a menu
FACE: Colour = (0.07, 0.2, 0.32, 0.92)  # a button
LIT: Colour = (0.1, 0.4, 0.56, 0.96)  # a highlighted button
DANGER: Colour = (0.6, 0.2, 0.16, 0.96)  # a highlighted button that destroys something
EDGE: Colour = (0.55, 0.75, 0.9, 0.55)  # outlines
ACCENT: Colour = (0.4, 0.85, 0.95, 1)
MUTED: Colour = (0.68, 0.77, 0.86, 1)  # secondary text
FAINT: Colour = (0.47, 0.56, 0.66, 1)  # disabled text and placeholders
WARNING: Colour = (1, 0.62, 0.5, 1)
GOLD: Colour = (1, 0.85, 0.35, 1)

ROW = 20  # a button's height
GAP = 4  # the space between two buttons
LEAST_CANVAS = (400, 240)  # every screen fits in this

_BEVEL_LIGHT = (1, 1, 1, 0.13)
_BEVEL_DARK = (0, 0, 0, 0.3)
_GRADIENT_BANDS = 24
_SHALLOW_WATER = (0.1, 0.42, 0.62)
_DEEP_WATER = (0.02, 0.07, 0.18)
# Each part of the logo, with the colours of its letters' fronts and sides.
_LOGO = (
    ("Voxel", (1, 0.97, 0.88, 1), (0.62, 0.5, 0.36, 1)),
    ("sea", ACCENT, (*_SHALLOW_WATER, 1)),
)


def inside(place: CanvasPoint, rect: Rect) -> bool:
    x, y = place
    left, top, width, height = rect
    return 0 <= x - left < width and 0 <= y - top < height


def across(rect: Rect, count: int) -> list[Rect]:
    """Splits a rectangle into equal columns, with a gap between each two."""
    x, y, width, height = rect
    pitch = (width + GAP) // count
    return [(x + index * pitch, y, pitch - GAP, height) for index in range(count)]


def draw_block(canvas: Canvas, rect: Rect, face: Colour, edge: Colour) -> None:
    """Draws the bevelled rectangle of a button."""
    x, y, width, height = rect
    canvas.rect(rect, face)
    canvas.rect((x + 1, y + 1, width - 2, 1), _BEVEL_LIGHT)
    canvas.rect((x + 1, y + height - 3, width - 2, 2), _BEVEL_DARK)
    canvas.frame(rect, edge)


def draw_deep(canvas: Canvas) -> None:
    """Fills the screen with a gradient from shallow water at the top to deep at the bottom."""
    height = canvas.height / _GRADIENT_BANDS + 1
    for band in range(_GRADIENT_BANDS):
        red, green, blue = (
            shallow + (deep - shallow) * band / _GRADIENT_BANDS
            for shallow, deep in zip(_SHALLOW_WATER, _DEEP_WATER, strict=True)
        )
        top = canvas.height * band // _GRADIENT_BANDS
        canvas.rect((0, top, canvas.width, height), (red, green, blue, 1))


def draw_logo(canvas: Canvas, y: float, size: int) -> None:
    """Draws the game's name, centred, in extruded letters with a dark outline."""
    left = (canvas.width - text_width("Voxelsea") * size) // 2
    outline_offsets = itertools.product((-2, 2 + size // 2), (-2, size // 2, size + 1))
    for right, down in outline_offsets:
        canvas.text("Voxelsea", left + right, y + down, (*_DEEP_WATER, 1), size, shadow=False)
    for word, front, side in _LOGO:
        for depth in reversed(range(size)):
            colour = side if depth else front
            canvas.text(word, left + depth // 2, y + depth, colour, size, shadow=False)
        left += text_width(word) * size
