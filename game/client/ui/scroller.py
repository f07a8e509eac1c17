"""Scrolling lists: as many whole rows of widgets as fit, and a scroll bar for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from voxelsea.game.client.ui.style import EDGE, FAINT, SHEET, CanvasPoint, draw_block
from voxelsea.game.client.ui.widgets import Widget
from voxelsea.render.ui.canvas import Canvas, Rect

_BAR_WIDTH = 6
_SHORTEST_THUMB = 8


class Scroller:
    """The scroll position of a list of widgets, which moves by whole rows."""

    def __init__(self) -> None:
        self.first_row = 0
        # The list as it was last arranged.
        self._top = 0.0
        self._row_height = 1
        self._visible_rows = 1
        self._total_rows = 0

    def arrange(self, area: Rect, pitch: int, rows: Sequence[Sequence[Widget]]) -> list[Widget]:
        """Stacks rows of widgets `pitch` apart in an area, and returns them with a scroll bar.

        Each widget must come placed as if it were in the top row.
        """
        left, top, width, height = area
        self._top = top
        self._row_height = pitch
        self._visible_rows = max(int(height // pitch), 1)
        self._total_rows = len(rows)
        self.scroll(0)  # the list may have shrunk
        widgets = []
        for position, row in enumerate(rows, -self.first_row):
            for widget in row:
                x, y, widget_width, widget_height = widget.rect
                widget.rect = x, y + position * pitch, widget_width, widget_height
                widget.shown = 0 <= position < self._visible_rows
                widget.scrolls = True
                widgets.append(widget)
        bar = (left + width + 2, top, _BAR_WIDTH, self._visible_rows * pitch - 2)
        return [*widgets, _ScrollBar(bar, self, shown=self._total_rows > self._visible_rows)]

    @property
    def thumb(self) -> tuple[float, float]:
        """The share of the rows that is above the visible ones, and the share that is visible."""
        return self.first_row / self._total_rows, self._visible_rows / self._total_rows

    def scroll(self, rows: int) -> None:
        self.first_row = max(0, min(self.first_row + rows, self._total_rows - self._visible_rows))

    def centre_on(self, share: float) -> None:
        """Scrolls to a point in the list, from 0 for its top to 1 for its bottom."""
        first_row = round(share * self._total_rows - self._visible_rows / 2)
        self.scroll(first_row - self.first_row)

    def reveal(self, widget: Widget) -> None:
        """Scrolls just far enough to show a widget, if it is in the list."""
        if not widget.scrolls:
            return
        position = int((widget.rect[1] - self._top) // self._row_height)
        if position < 0:
            self.scroll(position)
        elif position >= self._visible_rows:
            self.scroll(position + 1 - self._visible_rows)


@dataclass
class _ScrollBar(Widget):
    """The bar beside a scrolling list, with a thumb that can be dragged."""

    scroller: Scroller
    takes_focus = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        x, y, width, height = self.rect
        above, visible = self.scroller.thumb
        length = max(round(visible * height), _SHORTEST_THUMB)
        top = y + min(round(above * height), height - length)
        canvas.rect(self.rect, SHEET)
        draw_block(canvas, (x, top, width, length), FAINT, EDGE)

    def press(self, place: CanvasPoint) -> None:
        self.drag(place)

    def drag(self, place: CanvasPoint) -> None:
        _, top, _, height = self.rect
        self.scroller.centre_on((place[1] - top) / height)
