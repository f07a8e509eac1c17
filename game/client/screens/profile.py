"""The row of a menu in which one chooses the name and the look that others will see."""

from collections.abc import Callable
from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import GAP, ROW, across
from voxelsea.game.client.ui.widgets import Button, Drawing, TextField, Widget
from voxelsea.game.core.player import OWNER
from voxelsea.game.core.roster import LONGEST_NAME
from voxelsea.game.phrases import sentence
from voxelsea.game.settings.settings import OPTIONS
from voxelsea.render.models.player import skin_of
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.portraits import FACE_SIDE, draw_face

PORTRAIT = ROW + GAP


class Profile:
    """A field for one's name, and a button that goes through the skins."""

    def __init__(self, app: App, name: str) -> None:
        self._app = app
        self._line = LineBuffer(LONGEST_NAME, name)

    @property
    def name(self) -> str:
        return self._line.text.strip()

    def widgets(self, row: Rect, submit: Callable[[], object]) -> list[Widget]:
        x, y, width, height = row
        name, look = across((x + PORTRAIT, y, width - PORTRAIT, height), 2)
        skin = self._app.settings.skin
        skins = OPTIONS["skin"].choices
        change = partial(self._app.change, "skin", skins[(skins.index(skin) + 1) % len(skins)])
        shown = skin_of(skin, self.name or OWNER)
        return [
            Drawing(row, lambda _: draw_face(self._app.canvas, shown, x, y, height / FACE_SIDE)),
            TextField(name, self._line, "Your name", submit, help="Others see it over your head"),
            Button(look, "Look", change, sentence(skin), help=OPTIONS["skin"].help),
        ]
