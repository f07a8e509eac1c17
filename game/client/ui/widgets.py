"""Labels, buttons, sliders and text fields. They keep no state: menus rebuild them each time."""

import time
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import (
    ACCENT,
    EDGE,
    FACE,
    FAINT,
    LIT,
    SHEET,
    CanvasPoint,
    draw_block,
)
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width, wrapped

_PADDING = 5
_KNOB_WIDTH = 6
_SLIDER_FILL = (0.3, 0.7, 0.85, 0.3)


@dataclass
class Widget:
    """A rectangle in a menu that draws itself, and may answer the mouse and the keyboard."""

    rect: Rect
    _: KW_ONLY
    help: str = ""
    enabled: bool = True
    shown: bool = True  # false while it is scrolled out of sight
    scrolls: bool = False  # it is in a scrolling list
    takes_focus: ClassVar[bool] = True

    def draw(self, canvas: Canvas, lit: bool) -> None:
        """`lit` means highlighted: it has the focus, or the pointer is on it."""

    def activate(self) -> None:
        """Handles Enter, and by default a click too."""

    def press(self, place: CanvasPoint) -> None:
        """Handles a press of the left mouse button."""
        self.activate()

    def drag(self, place: CanvasPoint) -> None:
        """Handles the pointer's motion after `press`, until the button is let go."""

    def step(self, direction: int) -> bool:
        """Handles the left (-1) or right (1) arrow. If it returns False, the focus moves."""
        return False

    @property
    def _baseline(self) -> float:
        """The y at which a line of text is centred in the widget."""
        return self.rect[1] + (self.rect[3] - LINE_HEIGHT) // 2

    def _draw_label_and_value(self, canvas: Canvas, label: str, value: str, colour: Colour) -> None:
        x, _, width, _ = self.rect
        canvas.text(label, x + _PADDING, self._baseline)
        canvas.text(value, x + width - _PADDING - text_width(value), self._baseline, colour)


@dataclass
class Label(Widget):
    """Text that wraps onto as many lines as fit, or is shortened if only one does."""

    text: str
    colour: Colour = WHITE
    centred: bool = True
    size: int = 1
    takes_focus = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        x, y, width, height = self.rect
        room = width / self.size
        line_height = LINE_HEIGHT * self.size
        lines = []
        if height >= 2 * line_height:
            lines = wrapped(self.text, room)[: int(height // LINE_HEIGHT)]
        for row, line in enumerate(lines or [shortened(self.text, room)]):
            indent = (width - text_width(line) * self.size) // 2 if self.centred else 0
            canvas.text(line, x + indent, y + row * line_height, self.colour, self.size)


@dataclass
class Drawing(Widget):
    """A picture that its menu paints with a callback. It takes no input."""

    paint: Callable[[Rect], None]
    takes_focus = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        self.paint(self.rect)


@dataclass
class Button(Widget):
    """A button with a label and, optionally, the value that it changes."""

    label: str
    action: Callable[[], object]
    value: str = ""  # if there is one, the label goes to the left and this to the right
    ink: Colour = ACCENT  # the value's colour
    face: Colour = FACE
    lit_face: Colour = LIT

    def draw(self, canvas: Canvas, lit: bool) -> None:
        x, _, width, _ = self.rect
        draw_block(canvas, self.rect, self.lit_face if lit else self.face, WHITE if lit else EDGE)
        if self.value:
            self._draw_label_and_value(canvas, self.label, self.value, self.ink)
        else:
            label = shortened(self.label, width - _PADDING)
            left = x + (width - text_width(label) + 1) // 2
            canvas.text(label, left, self._baseline, WHITE if self.enabled else FAINT)

    def activate(self) -> None:
        self.action()


@dataclass
class PaintedButton(Widget):
    """A button that its menu paints with a callback."""

    paint: Callable[[Rect, bool], None]
    action: Callable[[], object]

    def draw(self, canvas: Canvas, lit: bool) -> None:
        self.paint(self.rect, lit)

    def activate(self) -> None:
        self.action()


@dataclass
class Slider(Widget):
    """A labelled number that is changed by dragging, or with the left and right arrows."""

    label: str
    value: str
    share: float  # the knob's position, from 0 to 1
    slide: Callable[[float], None]  # takes the share that the knob was dragged to
    nudge: Callable[[int], None]  # takes -1 or 1, from the arrow keys

    def draw(self, canvas: Canvas, lit: bool) -> None:
        x, y, width, height = self.rect
        travel = round(self.share * (width - _KNOB_WIDTH))
        canvas.rect(self.rect, SHEET)
        canvas.rect((x, y, travel + _KNOB_WIDTH // 2, height), _SLIDER_FILL)
        canvas.frame(self.rect, WHITE if lit else EDGE)
        for top in (y, y + height - 3):  # the knob is two marks, clear of the text
            canvas.rect((x + travel, top, _KNOB_WIDTH, 3), WHITE if lit else ACCENT)
        self._draw_label_and_value(canvas, self.label, self.value, ACCENT)

    def press(self, place: CanvasPoint) -> None:
        self.drag(place)

    def drag(self, place: CanvasPoint) -> None:
        x, _, width, _ = self.rect
        share = (place[0] - x - _KNOB_WIDTH / 2) / (width - _KNOB_WIDTH)
        self.slide(max(0, min(share, 1)))

    def step(self, direction: int) -> bool:
        self.nudge(direction)
        return True


@dataclass
class TextField(Widget):
    """A box to type one line of text in. Enter calls `submit`."""

    line: LineBuffer
    placeholder: str = ""
    submit: Callable[[], object] = lambda: None

    def draw(self, canvas: Canvas, lit: bool) -> None:
        line = self.line
        room = self.rect[2] - 2 * _PADDING
        y = self._baseline
        self._scroll_to_cursor(room)
        canvas.rect(self.rect, SHEET)
        canvas.frame(self.rect, ACCENT if lit else EDGE)
        if lit:
            start = self._x_of(line.span.start)
            stop = self._x_of(line.span.stop)
            canvas.rect((start, y, stop - start, LINE_HEIGHT), LIT)
        shown = shortened(line.text[line.first_shown :] or self.placeholder, room, ending="")
        canvas.text(shown, self._x_of(0), y, WHITE if line.text else FAINT)
        if lit and time.monotonic() % 1 < 0.6:  # the cursor blinks
            canvas.rect((self._x_of(line.cursor) - 1, y + 1, 1, LINE_HEIGHT - 2), WHITE)

    def activate(self) -> None:
        self.submit()

    def press(self, place: CanvasPoint) -> None:
        self.line.move_to(self._letter_at(place))

    def drag(self, place: CanvasPoint) -> None:
        self.line.move_to(self._letter_at(place), selecting=True)

    def _scroll_to_cursor(self, room: float) -> None:
        """Keeps the cursor in view, and leaves no room unused while any text is hidden."""
        line = self.line
        first = min(line.first_shown, line.cursor)
        while text_width(line.text[first : line.cursor]) > room:
            first += 1
        while first and text_width(line.text[first - 1 :]) <= room:
            first -= 1
        line.first_shown = first

    def _x_of(self, index: int) -> float:
        """Returns where the letter at an index begins, kept within the field."""
        width = text_width(self.line.text[self.line.first_shown : index])
        return self.rect[0] + min(_PADDING + width, self.rect[2] - 1)

    def _letter_at(self, place: CanvasPoint) -> int:
        indices = range(self.line.first_shown, len(self.line.text) + 1)
        return min(indices, key=lambda index: abs(self._x_of(index) - place[0]), default=0)
