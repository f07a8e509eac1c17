"""The setting `render_scale`."""

import contextlib
import time
from collections.abc import Iterator

from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl.context import is_software
from voxelsea.render.gl.targets import Size
from voxelsea.render.pipeline.scaling import AutoScale, GpuTimer, ScaledPicture

_CARD_RATE, _SOFTWARE_RATE = 60, 20  # the frames a second that `auto` tries to hold


class Resolution:
    """The size at which the window's world is drawn. The interface is always at full size."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._auto = AutoScale()
        self._timer = GpuTimer()
        self._picture = ScaledPicture()

    @property
    def scale(self) -> float:
        wanted = self._settings.render_scale
        return self._auto.scale if wanted == "auto" else wanted

    @contextlib.contextmanager
    def drawing(self, screen_size: Size) -> Iterator[Size]:
        """Yields the size at which to draw the world within a `with` block."""
        seconds = self._timer.take()
        if seconds is not None and self._settings.render_scale == "auto":
            rate = min(_SOFTWARE_RATE if is_software() else _CARD_RATE, self._settings.frame_cap)
            self._auto.note(seconds, 1 / rate, time.monotonic())
        with self._timer.timing(), self._picture.drawing(screen_size, self.scale) as size:
            yield size
