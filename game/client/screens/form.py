"""The form that a mod or a script shows."""

from functools import partial

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import draw_box
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import GAP, GOLD, MUTED, ROW, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, TextField, Widget
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.forms import LONGEST_ANSWER, Form
from voxelsea.game.protocol.requests import AnswerForm
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width, wrapped

_WIDTH = 280
_LABEL_WIDTH = 104  # beside a text box
_PITCH = ROW + GAP
_BOX_MARGIN = 24


class FormMenu(Menu):
    """A title, some text, a row for each field, and buttons. The world goes on behind it."""

    covers_messages = True

    def __init__(self, scene: GameScene, number: int, form: Form) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._number = number
        self._form = form
        self._boxes: dict[str, LineBuffer] = {}
        self._chosen: dict[str, str | bool] = {}
        for label, first in form.fields.items():
            if isinstance(first, str):
                self._boxes[label] = LineBuffer(LONGEST_ANSWER, first)
            else:
                self._chosen[label] = first[0] if isinstance(first, list) else first

    def frame(self, seconds: float) -> None:
        self._scene.advance(seconds)
        super().frame(seconds)
        shown = self._scene.session.form
        if not (shown and shown.number == self._number):  # it was withdrawn, or replaced
            self.app.back()

    def key_down(self, name: str) -> None:
        if name == "escape":
            self._answer("")
        else:
            super().key_down(name)

    def arrange(self) -> list[Widget]:
        form = self._form
        rest_height = ROW + (len(form.fields) + 1) * _PITCH
        text = "\n".join(map(printable, form.text.splitlines()))
        most_lines = int(self.canvas.height - _BOX_MARGIN - rest_height) // LINE_HEIGHT
        text_height = min(len(wrapped(text, _WIDTH)), most_lines) * LINE_HEIGHT + GAP if text else 0
        sheet = self.sheet(_WIDTH, rest_height + text_height)
        x, y, width, _ = sheet
        widgets: list[Widget] = [
            Drawing(sheet, partial(draw_box, self.canvas)),
            Label((x, y, width, LINE_HEIGHT), printable(form.title), GOLD),
            Label((x, y + ROW - 2, width, text_height), text, MUTED),
        ]
        for row, label in enumerate(form.fields):
            widgets += self._field(label, (x, y + ROW + text_height + row * _PITCH, width, ROW))
        rects = across(self.footer(sheet), len(form.buttons))
        for rect, button in zip(rects, form.buttons, strict=True):
            widgets.append(Button(rect, printable(button), partial(self._answer, button)))
        return widgets

    def _field(self, label: str, rect: Rect) -> list[Widget]:
        x, y, width, height = rect
        if label in self._boxes:
            box = x + _LABEL_WIDTH, y, width - _LABEL_WIDTH, height
            submit = partial(self._answer, self._form.buttons[0])
            return [
                Label(
                    (x + GAP, y + GAP, _LABEL_WIDTH - 2 * GAP, 0), printable(label), centred=False
                ),
                TextField(box, self._boxes[label], submit=submit),
            ]
        chosen = self._chosen[label]
        value = printable(chosen) if isinstance(chosen, str) else "On" if chosen else "Off"
        value = shortened(value, width / 2)
        name = shortened(printable(label), width - text_width(value) - 4 * GAP)
        return [Button(rect, name, partial(self._advance, label), value)]

    def _advance(self, label: str) -> None:
        choices = self._form.fields[label]
        chosen = self._chosen[label]
        if isinstance(choices, list):
            self._chosen[label] = choices[(choices.index(str(chosen)) + 1) % len(choices)]
        else:
            self._chosen[label] = not chosen

    def _answer(self, button: str) -> None:
        typed = {label: box.text for label, box in self._boxes.items()}
        session = self._scene.session
        session.form = None
        self.app.back()
        session.send(AnswerForm(self._number, button, self._chosen | typed))
