"""The console. The world goes on behind it, but the keys do not move the player."""

import time

from pyglet.window import key

from game.client.screens.base import MUTED, PANEL, WARNING, Screen
from game.client.screens.overlay import Overlay
from game.client.stage import Stage
from game.commands.context import Context
from game.commands.table import execute
from render.canvas import WHITE
from render.font import LINE_HEIGHT, text_width
from world.errors import GameError

_LONGEST_LINE = 512
_MOST_TICKS = 24_000  # the window stands still while they run


class Console(Overlay):
    def __init__(self, stage: Stage, beneath: Screen) -> None:
        super().__init__(stage, beneath)
        self._context = Context(stage.session, stage.app.settings, stage.photograph, _MOST_TICKS)
        self._history: list[str] = []
        self._recalled = 0
        self._before = self._after = ""  # the cursor
        self._opening = False

    def open(self) -> None:
        self._before = self._after = ""
        self._recalled = len(self._history)
        self._opening = True  # the key that opens it is about to arrive as text as well
        self.stage.app.show(self)

    def frame(self, seconds: float) -> None:
        stage, canvas = self.stage, self.canvas
        stage.advance(seconds)
        stage.draw(seconds)
        stage.messages.draw(canvas, everything=True)
        y, cursor = int(canvas.height) - 42, text_width("/" + self._before)
        x = min(5, canvas.width - 10 - cursor)
        canvas.rect((2, y, canvas.width - 4, LINE_HEIGHT + 2), PANEL)
        canvas.text("/" + self._before + self._after, x, y + 1)
        if not self._before + self._after:
            canvas.text("help lists the commands", x + cursor + 4, y + 1, MUTED)
        if time.monotonic() % 1 < 0.6:
            canvas.rect((x + cursor, y + 2, 1, LINE_HEIGHT - 2), WHITE)

    def key_down(self, symbol: int) -> None:
        self._opening = False
        if symbol in (key.ENTER, key.NUM_ENTER):
            self.close()
            self._run(self._before + self._after)
        else:
            super().key_down(symbol)

    def typed(self, text: str) -> None:
        fits = len(self._before + self._after) < _LONGEST_LINE
        if text.isprintable() and fits and not self._opening:
            self._before = (self._before + text).removeprefix("/")

    def edited(self, motion: int) -> None:
        line, cursor = self._before + self._after, len(self._before)
        if motion in (key.MOTION_UP, key.MOTION_DOWN):
            step = 1 if motion == key.MOTION_DOWN else -1
            self._recalled = max(0, min(self._recalled + step, len(self._history)))
            self._before, self._after = [*self._history, ""][self._recalled], ""
        elif motion == key.MOTION_BACKSPACE:
            self._before = self._before[:-1]
        elif motion == key.MOTION_DELETE:
            self._after = self._after[1:]
        else:
            places = {
                key.MOTION_LEFT: max(cursor - 1, 0),
                key.MOTION_RIGHT: cursor + 1,
                key.MOTION_BEGINNING_OF_LINE: 0,
                key.MOTION_END_OF_LINE: len(line),
            }
            cursor = places.get(motion, cursor)
            self._before, self._after = line[:cursor], line[cursor:]

    def _run(self, line: str) -> None:
        if line.strip() and [line] != self._history[-1:]:
            self._history.append(line)
        try:
            if reply := execute(self._context, line):
                self.stage.messages.add(reply.text)
        except GameError as error:
            self.stage.messages.add(str(error), WARNING)
