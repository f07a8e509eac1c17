"""The pause menu. No ticks run behind it."""

from pyglet.window import key, mouse

from game.client.screens.base import ACCENT, EDGE, MUTED, PANEL, Screen
from game.client.screens.overlay import Overlay
from game.client.stage import Stage
from render.canvas import Rect

_WIDTH, _HEIGHT = 160, 20
_HINTS = (
    "WASD walks, Space jumps, Shift sneaks, Ctrl sprints",
    "Space twice flies, E shows the blocks, T takes commands",
)


class Pause(Overlay):
    def __init__(self, stage: Stage, beneath: Screen) -> None:
        super().__init__(stage, beneath)
        self._buttons = [("Back to game", self.close), ("Save and quit", stage.app.quit)]
        self._chosen = 0

    def frame(self, seconds: float) -> None:
        canvas = self.canvas
        self.stage.draw(seconds)
        self.dim()
        canvas.centred("Paused", self._rect(0)[1] - 36, size=2)
        for index, (label, _) in enumerate(self._buttons):
            rect, chosen = self._rect(index), index == self._chosen
            canvas.rect(rect, (0.1, 0.36, 0.52, 0.9) if chosen else PANEL)
            canvas.frame(rect, ACCENT if chosen else EDGE)
            canvas.centred(label, rect[1] + 4)
        for index, hint in enumerate(_HINTS):
            canvas.centred(hint, self._rect(len(self._buttons))[1] + 8 + 12 * index, MUTED)
        self.draw_news()

    def turned(self, right: float, up: float) -> None:
        self._choose_pointed()

    def button_down(self, button: int) -> None:
        if button == mouse.LEFT and self._choose_pointed():
            self._buttons[self._chosen][1]()

    def key_down(self, symbol: int) -> None:
        if symbol in (key.UP, key.DOWN, key.TAB):
            self._chosen = (self._chosen + (-1 if symbol == key.UP else 1)) % len(self._buttons)
        elif symbol in (key.ENTER, key.NUM_ENTER):
            self._buttons[self._chosen][1]()
        else:
            super().key_down(symbol)

    def _choose_pointed(self) -> bool:
        for index in range(len(self._buttons)):
            if self.under_pointer(self._rect(index)):
                self._chosen = index
                return True
        return False

    def _rect(self, index: int) -> Rect:
        top = self.canvas.height // 2 - _HEIGHT // 2 + index * (_HEIGHT + 6)
        return (self.canvas.width - _WIDTH) // 2, top, _WIDTH, _HEIGHT
