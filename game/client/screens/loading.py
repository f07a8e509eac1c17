"""Shows the progress of some work, and does a slice of it each frame."""

import time
from collections.abc import Iterator

from game.client.screens.base import ACCENT, EDGE, MUTED, PANEL, Screen
from render.canvas import Canvas

Progress = tuple[str, float]  # what is being done, and the share of it that is

_SLICE_SECONDS = 0.05
_BAR_WIDTH = 200
_BANDS = 24
_SHALLOW, _DEEP = (0.1, 0.42, 0.62), (0.02, 0.07, 0.18)


class Loading(Screen):
    def __init__(self, canvas: Canvas, work: Iterator[Progress]) -> None:
        self._canvas, self._work = canvas, work
        self._progress: Progress = ("", 0)

    def frame(self, seconds: float) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for progress in self._work:
            self._progress = progress
            if time.perf_counter() > deadline:
                break
        self._draw(*self._progress)

    def _draw(self, label: str, share: float) -> None:
        canvas = self._canvas
        for band in range(_BANDS):
            r, g, b = (a + (z - a) * band / _BANDS for a, z in zip(_SHALLOW, _DEEP, strict=True))
            canvas.rect(
                (0, canvas.height * band // _BANDS, canvas.width, canvas.height / _BANDS + 1),
                (r, g, b, 1),
            )
        x, y = (canvas.width - _BAR_WIDTH) // 2, canvas.height // 2 + 8
        canvas.centred("Voxelsea", y - 70, size=4)
        canvas.rect((x, y, _BAR_WIDTH, 9), PANEL)
        canvas.frame((x, y, _BAR_WIDTH, 9), EDGE)
        canvas.rect((x + 2, y + 2, round((_BAR_WIDTH - 4) * share), 5), ACCENT)
        canvas.centred(label, y + 16, MUTED)
