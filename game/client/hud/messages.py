"""The lines of text above the hotbar: commands' answers, and warnings."""

import time
from collections import deque
from dataclasses import dataclass

from voxelsea.game.client.ui.style import ACCENT, PANEL, WARNING
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, text_width, wrapped

_SECONDS_SHOWN = 8
_SECONDS_FADING = 1
_BOTTOM_MARGIN = 52  # clears the hotbar
_CLICK = "Click here, with the console open, to go there"


@dataclass(frozen=True)
class _Message:
    """One line of the message log."""

    text: str
    colour: Colour
    added: float  # by `time.monotonic`
    command: str = ""  # that a click on it runs


class Messages:
    """The message log, like Minecraft's chat. A line fades out a few seconds after it is added."""

    def __init__(self) -> None:
        self._newest_first: deque[_Message] = deque(maxlen=100)
        self.links: list[tuple[Rect, str]] = []  # the lines last drawn that run a command

    def add(self, text: str, colour: Colour = WHITE, *, command: str = "") -> None:
        if colour == WARNING and self._newest_first and self._newest_first[0].text == text:
            self._newest_first.popleft()  # a refused click that is tried again shows once
        for line in text.splitlines():
            self._newest_first.appendleft(_Message(line, colour, time.monotonic(), command))
        if command:
            self._newest_first.appendleft(_Message(_CLICK, ACCENT, time.monotonic(), command))

    def __len__(self) -> int:
        return len(self._newest_first)

    def clear(self) -> None:
        self._newest_first.clear()

    def draw(
        self,
        canvas: Canvas,
        *,
        everything: bool = False,
        since: float = 0,
        skipped: int = 0,
        raised: int = 0,
    ) -> None:
        """Draws the messages upward from the newest.

        `everything` includes those that have faded, `since` hides those added before a time,
        `skipped` scrolls past the newest few, and `raised` leaves some rows free below them.
        """
        self.links = []
        y = canvas.height - _BOTTOM_MARGIN - raised * LINE_HEIGHT
        for message in list(self._newest_first)[skipped:]:
            seconds_left = message.added + _SECONDS_SHOWN - time.monotonic()
            opacity = 1 if everything else round(min(seconds_left / _SECONDS_FADING, 1), 1)
            if opacity <= 0 or y < 0 or message.added < since:
                return
            for line in reversed(wrapped(message.text, canvas.width - 12)):
                y -= LINE_HEIGHT
                box = (2, int(y), text_width(line) + 6, LINE_HEIGHT)
                canvas.rect(box, (*PANEL[:3], PANEL[3] * opacity))
                canvas.text(line, 5, y, (*message.colour[:3], opacity))
                if message.command:
                    self.links.append((box, message.command))
