"""Dialog boxes: questions and notices that open over a menu."""

from collections.abc import Callable
from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import DANGER, EDGE, GAP, LIT, MUTED, ROW, SHEET, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, TextField, Widget
from voxelsea.game.phrases import sentence
from voxelsea.render.ui.canvas import Canvas, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, wrapped
from voxelsea.world.base.errors import GameError

_WIDTH = 300
_PADDING = 10
_MOST_LINES = 12


class Dialog(Menu):
    """A box that asks before it does an action, with a text field if it is given a `line`.

    `verb` labels the action's button. If the action fails, the dialog stays open and says why.
    With no action it is only a notice.
    """

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        verb: str = "",
        action: Callable[[], object] | None = None,
        line: LineBuffer | None = None,
    ) -> None:
        super().__init__(app)
        self._title = title
        self._text = text
        self._verb = verb
        self._action = action
        self._line = line
        self._error = ""
        self._error_input = ""  # what was typed then; the error shows until that changes
        self.focus = 0 if line else 1  # a plain question starts on Cancel, so Enter is harmless

    def arrange(self) -> list[Widget]:
        failed = self._error and self._error_input == self._typed
        text = self._error if failed else self._text
        text_height = min(len(wrapped(text, _WIDTH)), _MOST_LINES) * LINE_HEIGHT
        field_height = ROW + 2 * GAP if self._line else 0
        sheet = self.sheet(_WIDTH, 2 * ROW + 2 * GAP + text_height + field_height)
        x, y, width, _ = sheet
        text_rect = (x, y + ROW + field_height, width, text_height)
        widgets: list[Widget] = [
            Drawing(sheet, partial(draw_box, self.canvas)),
            Label((x, y, width, LINE_HEIGHT), self._title),
            Label(text_rect, text, WARNING if failed else MUTED),
        ]
        if self._line:
            widgets.append(TextField((x, y + ROW, width, ROW), self._line, submit=self._confirm))
        return [*widgets, *self._buttons(self.footer(sheet))]

    def _buttons(self, footer: Rect) -> list[Button]:
        if not self._action:
            _, middle, _ = across(footer, 3)
            return [Button(middle, "OK", self.app.back)]
        left, right = across(footer, 2)
        return [
            Button(left, self._verb, self._confirm, lit_face=LIT if self._line else DANGER),
            Button(right, "Cancel", self.app.back),
        ]

    @property
    def _typed(self) -> str:
        return self._line.text if self._line else ""

    def _confirm(self) -> None:
        try:
            if self._action:
                self._action()
        except (GameError, OSError) as error:
            self._error = sentence(error)
            self._error_input = self._typed
        else:
            self.app.back()


def draw_box(canvas: Canvas, rect: Rect) -> None:
    """Draws a dialog's box around its contents."""
    x, y, width, height = rect
    box = (x - _PADDING, y - _PADDING, width + 2 * _PADDING, height + 2 * _PADDING)
    canvas.rect(box, SHEET)
    canvas.frame(box, EDGE)


def notice(app: App, title: str, text: object) -> Dialog:
    """Returns a dialog with only an OK button. `text` may be an error."""
    return Dialog(app, title, text if isinstance(text, str) else sentence(text))
