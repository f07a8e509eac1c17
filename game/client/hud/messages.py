"""The lines of text above the hotbar: commands' answers, and warnings."""

import time
from collections import deque
from dataclasses import dataclass

from voxelsea.game.client.ui.style import PANEL
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour
from voxelsea.render.ui.font import LINE_HEIGHT, text_width, wrapped

_SECONDS_SHOWN, _SECONDS_FADING = 8, 1
_ABOVE_HOTBAR = 52


@dataclass(frozen=True)
class _Message:
    text: str
    colour: Colour
    added: float


class Messages:
    def __init__(self) -> None:
        self._newest_first: deque[_Message] = deque(maxlen=100)

    def add(self, text: str, colour: Colour = WHITE) -> None:
        for line in text.splitlines():
            self._newest_first.appendleft(_Message(line, colour, time.monotonic()))

    def __len__(self) -> int:
        return len(self._newest_first)

    def clear(self) -> None:
        self._newest_first.clear()

    def draw(
        self, canvas: Canvas, *, everything: bool = False, since: float = 0, skipped: int = 0
    ) -> None:
        y = canvas.height - _ABOVE_HOTBAR
        for message in list(self._newest_first)[skipped:]:
            left = message.added + _SECONDS_SHOWN - time.monotonic()
            opacity = 1 if everything else round(min(left / _SECONDS_FADING, 1), 1)
            if opacity <= 0 or y < 0 or message.added < since:
                return
            for line in reversed(wrapped(message.text, canvas.width - 12)):
                y -= LINE_HEIGHT
                box = (2, int(y), text_width(line) + 6, LINE_HEIGHT)
                canvas.rect(box, (*PANEL[:3], PANEL[3] * opacity))
                canvas.text(line, 5, y, (*message.colour[:3], opacity))
