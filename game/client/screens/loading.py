"""Shows the progress of some work, and does a slice of it each frame."""

import time
from collections.abc import Iterator

from voxelsea.game.client.screen import Screen
from voxelsea.game.client.ui.style import ACCENT, EDGE, MUTED, PANEL, draw_deep, draw_logo
from voxelsea.render.ui.canvas import Canvas

Step = tuple[str, float]  # what is being done, and the share of it that is

_SLICE_SECONDS = 0.05
_BAR_WIDTH = 200


class LoadingScreen(Screen):
    def __init__(self, canvas: Canvas, work: Iterator[Step]) -> None:
        self._canvas, self._work = canvas, work
        self._progress: Step | None = None  # the first frame shows before any work is done

    def frame(self, seconds: float) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for progress in self._work if self._progress else ():
            self._progress = progress
            if time.perf_counter() > deadline:
                break
        self._progress = label, share = self._progress or ("", 0)
        draw_progress(self._canvas, label, share)


def draw_progress(canvas: Canvas, label: str, share: float) -> None:
    x, y = (canvas.width - _BAR_WIDTH) // 2, canvas.height // 2 + 8
    draw_deep(canvas)
    draw_logo(canvas, y - 80, 5)
    canvas.rect((x, y, _BAR_WIDTH, 9), PANEL)
    canvas.frame((x, y, _BAR_WIDTH, 9), EDGE)
    canvas.rect((x + 2, y + 2, round((_BAR_WIDTH - 4) * share), 5), ACCENT)
    canvas.centred(label, y + 16, MUTED)
