"""The loading screen."""

import time
from collections.abc import Iterator

from voxelsea.game.client.screen import Screen
from voxelsea.game.client.ui.progress import draw_progress
from voxelsea.render.ui.canvas import Canvas

Step = tuple[str, float]  # a label for what is being done, and the share of it that is done

_WORK_SECONDS = 0.05  # in each frame


class LoadingScreen(Screen):
    """A progress bar over some long work, which it advances a little in each frame."""

    def __init__(self, canvas: Canvas, work: Iterator[Step]) -> None:
        self._canvas = canvas
        self._work = work
        self._progress: Step = ("", 0)
        self._has_drawn = False

    def frame(self, seconds: float) -> None:
        if self._has_drawn:  # the screen appears before any work can hold it up
            self._advance()
        draw_progress(self._canvas, *self._progress)
        self._has_drawn = True

    def _advance(self) -> None:
        deadline = time.perf_counter() + _WORK_SECONDS
        for progress in self._work:
            self._progress = progress
            if time.perf_counter() > deadline:
                break
