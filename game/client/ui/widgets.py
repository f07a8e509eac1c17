"""Widgets keep no state: a menu makes them afresh whenever it draws or takes an event."""

import time
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from voxelsea.game.client.ui.line import Line
from voxelsea.game.client.ui.style import ACCENT, EDGE, FACE, FAINT, LIT, SHEET, Place, draw_block
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width, wrapped

_PADDING, _KNOB = 5, 6
_TRACK = (0.3, 0.7, 0.85, 0.3)


@dataclass
class Widget:
    rect: Rect
    _: KW_ONLY
    help: str = ""
    enabled: bool = True
    shown: bool = True  # false while it is scrolled out of sight
    scrolls: bool = False
    takes_focus: ClassVar[bool] = True

    def draw(self, canvas: Canvas, lit: bool) -> None:
        pass

    def activate(self) -> None:
        """Enter, or a click unless `press` says otherwise."""

    def press(self, place: Place) -> None:
        self.activate()

    def drag(self, place: Place) -> None:
        pass

    def step(self, direction: int) -> bool:
        """Left or right. If it has no use for them, they move the focus."""
        return False

    @property
    def _baseline(self) -> float:
        return self.rect[1] + (self.rect[3] - LINE_HEIGHT) // 2

    def _draw_pair(self, canvas: Canvas, label: str, value: str, colour: Colour) -> None:
        x, _, width, _ = self.rect
        canvas.text(label, x + _PADDING, self._baseline)
        canvas.text(value, x + width - _PADDING - text_width(value), self._baseline, colour)


@dataclass
class Label(Widget):
    """It wraps onto as many lines as it is high."""

    text: str
    colour: Colour = WHITE
    centred: bool = True
    size: int = 1
    takes_focus = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        x, y, width, height = self.rect
        lines = (
            wrapped(self.text, width / self.size) if height >= 2 * LINE_HEIGHT * self.size else []
        )
        del lines[int(height // LINE_HEIGHT) :]
        for row, line in enumerate(lines or [shortened(self.text, width / self.size)]):
            left = x + (width - text_width(line) * self.size) // 2 * self.centred
            canvas.text(line, left, y + row * LINE_HEIGHT * self.size, self.colour, self.size)


@dataclass
class Drawing(Widget):
    paint: Callable[[Rect], None]
    takes_focus = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        self.paint(self.rect)


@dataclass
class Button(Widget):
    label: str
    action: Callable[[], object]
    value: str = ""  # with one, the label stands to the left and this to the right
    ink: Colour = ACCENT  # of the value
    face: Colour = FACE
    lit_face: Colour = LIT

    def draw(self, canvas: Canvas, lit: bool) -> None:
        x, _, width, _ = self.rect
        draw_block(canvas, self.rect, self.lit_face if lit else self.face, WHITE if lit else EDGE)
        if self.value:
            self._draw_pair(canvas, self.label, self.value, self.ink)
        else:
            label = shortened(self.label, width - _PADDING)
            left = x + (width - text_width(label) + 1) // 2
            canvas.text(label, left, self._baseline, WHITE if self.enabled else FAINT)

    def activate(self) -> None:
        self.action()


@dataclass
class Tile(Widget):
    """A button that its menu paints."""

    paint: Callable[[Rect, bool], None]
    action: Callable[[], object]

    def draw(self, canvas: Canvas, lit: bool) -> None:
        self.paint(self.rect, lit)

    def activate(self) -> None:
        self.action()


@dataclass
class Slider(Widget):
    label: str
    value: str
    share: float
    slide: Callable[[float], None]
    nudge: Callable[[int], None]

    def draw(self, canvas: Canvas, lit: bool) -> None:
        x, y, width, height = self.rect
        travel = round(self.share * (width - _KNOB))
        canvas.rect(self.rect, SHEET)
        canvas.rect((x, y, travel + _KNOB // 2, height), _TRACK)
        canvas.frame(self.rect, WHITE if lit else EDGE)
        for top in (y, y + height - 3):  # it keeps clear of the text
            canvas.rect((x + travel, top, _KNOB, 3), WHITE if lit else ACCENT)
        self._draw_pair(canvas, self.label, self.value, ACCENT)

    def press(self, place: Place) -> None:
        self.drag(place)

    def drag(self, place: Place) -> None:
        self.slide(max(0, min((place[0] - self.rect[0] - _KNOB / 2) / (self.rect[2] - _KNOB), 1)))

    def step(self, direction: int) -> bool:
        self.nudge(direction)
        return True


@dataclass
class Field(Widget):
    line: Line
    placeholder: str = ""
    submit: Callable[[], object] = lambda: None

    def draw(self, canvas: Canvas, lit: bool) -> None:
        """`lit` means that typing goes here."""
        line, room, y = self.line, self.rect[2] - 2 * _PADDING, self._baseline
        first = min(line.first_shown, line.cursor)
        while text_width(line.text[first : line.cursor]) > room:
            first += 1
        while first and text_width(line.text[first - 1 :]) <= room:
            first -= 1
        line.first_shown = first
        canvas.rect(self.rect, SHEET)
        canvas.frame(self.rect, ACCENT if lit else EDGE)
        if lit:
            start, stop = map(self._x_of, (line.span.start, line.span.stop))
            canvas.rect((start, y, stop - start, LINE_HEIGHT), LIT)
        shown = shortened(line.text[first:] or self.placeholder, room, ending="")
        canvas.text(shown, self._x_of(0), y, WHITE if line.text else FAINT)
        if lit and time.monotonic() % 1 < 0.6:
            canvas.rect((self._x_of(line.cursor) - 1, y + 1, 1, LINE_HEIGHT - 2), WHITE)

    def activate(self) -> None:
        self.submit()

    def press(self, place: Place) -> None:
        self.line.move_to(self._letter_at(place))

    def drag(self, place: Place) -> None:
        self.line.move_to(self._letter_at(place), selecting=True)

    def _x_of(self, index: int) -> float:
        width = text_width(self.line.text[self.line.first_shown : index])
        return self.rect[0] + min(_PADDING + width, self.rect[2] - 1)

    def _letter_at(self, place: Place) -> int:
        indices = range(self.line.first_shown, len(self.line.text) + 1)
        return min(indices, key=lambda index: abs(self._x_of(index) - place[0]), default=0)
