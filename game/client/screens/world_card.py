"""The card that stands for a world, or for one of its backups, in a list."""

from collections.abc import Sequence

from voxelsea.game.client.ui.style import EDGE, FACE, FAINT, GOLD, LIT, SHEET, draw_block
from voxelsea.game.client.view.thumbnails import thumbnail_picture
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width

CARD_HEIGHT = 42
_THUMBNAIL_SIZE = (64, 36)


def draw_card(
    canvas: Canvas,
    rect: Rect,
    thumbnail: str,
    lines: Sequence[tuple[str, Colour]],
    verb: str,
    *,
    lit: bool,
) -> None:
    """Draws a picture and up to three lines. `verb` says what a click would do."""
    x, y, width, _ = rect
    draw_block(canvas, rect, LIT if lit else FACE, WHITE if lit else EDGE)
    frame = (x + 3, y + 3, *_THUMBNAIL_SIZE)
    if picture := thumbnail_picture(thumbnail):
        canvas.picture(frame, picture)
    else:
        canvas.rect(frame, SHEET)
        canvas.text("No picture", x + 10, y + 15, FAINT)
    left = x + _THUMBNAIL_SIZE[0] + 8
    room = x + width - left - 3
    for row, (text, colour) in enumerate(lines):
        canvas.text(shortened(text, room), left, y + 2 + row * LINE_HEIGHT, colour)
    if lit:
        canvas.text(verb, x + width - 4 - text_width(verb), y + 2 + 2 * LINE_HEIGHT, GOLD)
