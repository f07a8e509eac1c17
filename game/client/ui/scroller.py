"""Shows as many whole rows of widgets as fit in a rectangle, and a bar for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from voxelsea.game.client.ui.style import EDGE, FAINT, SHEET, Place, draw_block
from voxelsea.game.client.ui.widgets import Widget
from voxelsea.render.ui.canvas import Canvas, Rect

_BAR_WIDTH, _LEAST_THUMB = 6, 8


class Scroller:
    def __init__(self) -> None:
        self.first_row = 0
        self._top, self._pitch, self._fitting, self._rows = 0.0, 1, 1, 0

    def arrange(self, area: Rect, pitch: int, rows: Sequence[Sequence[Widget]]) -> list[Widget]:
        """Each widget comes placed as if it were in the top row."""
        left, self._top, width, height = area
        self._pitch, self._fitting, self._rows = pitch, max(int(height // pitch), 1), len(rows)
        self.scroll(0)
        for number, row in enumerate(rows, -self.first_row):
            for widget in row:
                x, y, *size = widget.rect
                widget.rect = x, y + number * pitch, size[0], size[1]
                widget.shown, widget.scrolls = 0 <= number < self._fitting, True
        bar = (left + width + 2, self._top, _BAR_WIDTH, self._fitting * pitch - 2)
        return [
            *(w for row in rows for w in row),
            _Bar(bar, self, shown=self._rows > self._fitting),
        ]

    @property
    def thumb(self) -> tuple[float, float]:
        """The share of the rows that is above those shown, and the share that is shown."""
        return self.first_row / self._rows, self._fitting / self._rows

    def scroll(self, rows: int) -> None:
        self.first_row = max(0, min(self.first_row + rows, self._rows - self._fitting))

    def centre_on(self, share: float) -> None:
        self.scroll(round(share * self._rows - self._fitting / 2) - self.first_row)

    def reveal(self, widget: Widget) -> None:
        row = int((widget.rect[1] - self._top) // self._pitch) * widget.scrolls
        self.scroll(min(row, 0) + max(row + 1 - self._fitting, 0))


@dataclass
class _Bar(Widget):
    scroller: Scroller
    takes_focus = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        (x, y, width, height), (above, shown) = self.rect, self.scroller.thumb
        length = max(round(shown * height), _LEAST_THUMB)
        canvas.rect(self.rect, SHEET)
        top = y + min(round(above * height), height - length)
        draw_block(canvas, (x, top, width, length), FAINT, EDGE)

    def press(self, place: Place) -> None:
        self.drag(place)

    def drag(self, place: Place) -> None:
        self.scroller.centre_on((place[1] - self.rect[1]) / self.rect[3])
