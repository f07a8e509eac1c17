"""A screen that lies over the game until Esc closes it."""

import time

from pyglet.window import key

from game.client.screens.base import Screen
from game.client.stage import Stage
from render.canvas import Rect


class Overlay(Screen):
    def __init__(self, stage: Stage, beneath: Screen) -> None:
        self.stage, self.canvas, self._beneath = stage, stage.app.canvas, beneath
        self._opened = time.monotonic()

    def close(self) -> None:
        self.stage.app.show(self._beneath)

    def key_down(self, symbol: int) -> None:
        if symbol == key.ESCAPE:
            self.close()
        elif symbol == key.F2:
            self.stage.app.after_drawing.append(self.stage.save_frame)

    def may_quit(self) -> bool:
        return self.stage.may_quit()

    def under_pointer(self, rect: Rect) -> bool:
        x, y = self.stage.app.pointer
        return 0 <= x - rect[0] < rect[2] and 0 <= y - rect[1] < rect[3]

    def draw_news(self) -> None:
        """Only the messages that came after it opened, since they lie over it."""
        self.stage.messages.draw(self.canvas, everything=False, since=self._opened)

    def dim(self) -> None:
        self.canvas.rect((0, 0, self.canvas.width, self.canvas.height), (0.02, 0.05, 0.1, 0.5))
