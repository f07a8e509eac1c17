"""Small questions and notices, over whichever menu raised them."""

from collections.abc import Callable

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.line import Line
from voxelsea.game.client.ui.style import DANGER, EDGE, GAP, LIT, MUTED, ROW, SHEET, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Field, Label, Widget
from voxelsea.game.phrases import sentence
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT, wrapped
from voxelsea.world.base.errors import GameError

_WIDTH, _PADDING = 300, 10


class Dialog(Menu):
    """If its action fails, it stays open and says why. With no action it is only a notice."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        verb: str = "",
        action: Callable[[], object] | None = None,
        line: Line | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._text = title, text
        self._refusal: tuple[str, str] | None = None  # what was typed, and what was wrong
        self._verb, self._action, self._line = verb, action, line
        self.focus = 0 if line else 1  # where nothing is asked but a yes, Enter must not give it

    def arrange(self) -> list[Widget]:
        text, colour = self._text, MUTED
        if self._refusal and self._refusal[0] == self._typed:
            text, colour = self._refusal[1], WARNING
        lines = min(len(wrapped(text, _WIDTH)), 12) * LINE_HEIGHT
        asking = (ROW + 2 * GAP) * bool(self._line)
        x, y, width, _ = sheet = self.sheet(_WIDTH, 2 * ROW + 2 * GAP + lines + asking)
        widgets: list[Widget] = [
            Drawing(sheet, self._draw_sheet),
            Label((x, y, width, LINE_HEIGHT), self._title),
            Label((x, y + ROW + asking, width, lines), text, colour),
        ]
        if self._line:
            widgets.append(Field((x, y + ROW, width, ROW), self._line, submit=self._agree))
        if not self._action:
            return [*widgets, Button(across(self.footer(sheet), 3)[1], "OK", self.app.back)]
        yes, no = across(self.footer(sheet), 2)
        agree = Button(yes, self._verb, self._agree, lit_face=LIT if self._line else DANGER)
        return [*widgets, agree, Button(no, "Cancel", self.app.back)]

    @property
    def _typed(self) -> str:
        return self._line.text if self._line else ""

    def _draw_sheet(self, rect: Rect) -> None:
        x, y, width, height = rect
        box = (x - _PADDING, y - _PADDING, width + 2 * _PADDING, height + 2 * _PADDING)
        self.canvas.rect(box, SHEET)
        self.canvas.frame(box, EDGE)

    def _agree(self) -> None:
        try:
            if self._action:
                self._action()
        except (GameError, OSError) as error:
            self._refusal = self._typed, sentence(error)
        else:
            self.app.back()


def notice(app: App, title: str, text: object) -> Dialog:
    return Dialog(app, title, text if isinstance(text, str) else sentence(text))
