"""The notice of what damage to a world's file has cost."""

from functools import partial

from pyglet.window import key

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import draw_box
from voxelsea.game.client.ui.style import GAP, ROW, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, Widget
from voxelsea.render.ui.font import LINE_HEIGHT, wrapped
from voxelsea.world.storage.file import WorldFile

_WIDTH = 290  # of the text; with its box, it fits the smallest canvas
_MARGINS = 30
_SCROLLS = {key.MOTION_UP: -1, key.MOTION_DOWN: 1}


class LossNotice(Menu):
    """A box that holds the game still until the player has dismissed a world's losses.

    Space does not dismiss it, since it may open under a player who is jumping.
    """

    def __init__(self, app: App, file: WorldFile) -> None:
        super().__init__(app)
        self._file = file
        self._losses = list(file.losses)
        self._lines = [line for loss in self._losses for line in (*wrapped(loss, _WIDTH), "")]

    def arrange(self) -> list[Widget]:
        room = int(self.canvas.height) - _MARGINS
        sheet = self.sheet(_WIDTH, min(2 * ROW + GAP + len(self._lines) * LINE_HEIGHT, room))
        x, y, width, height = sheet
        line = (x, y + ROW, width, LINE_HEIGHT)
        rows = [[Label(line, text, centred=False)] for text in self._lines]
        area = (x, y + ROW, width, height - 2 * ROW - GAP)
        _, middle, _ = across(self.footer(sheet), 3)
        return [
            Drawing(sheet, partial(draw_box, self.canvas)),
            Label((x, y, width, LINE_HEIGHT), "This world was damaged", WARNING),
            *self.scroller.arrange(area, LINE_HEIGHT, rows),
            Button(middle, "OK", self._dismiss),
        ]

    def key_down(self, name: str) -> None:
        if name == "escape":
            self._dismiss()
        elif name != "space":
            super().key_down(name)

    def edited(self, motion: int, *, selecting: bool) -> None:
        self.scroller.scroll(_SCROLLS.get(motion, 0))

    def _dismiss(self) -> None:
        self._file.dismiss_losses(len(self._losses))
        self.app.back()
