"""Draws the world smaller than the screen, and chooses how much smaller."""

import contextlib
import functools
import statistics
from collections.abc import Iterator

from pyglet import gl

from voxelsea.render.gl.objects import generate
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import (
    BYTES,
    DEPTH,
    RenderTarget,
    Size,
    Texture,
    current_framebuffer,
    draw_into,
)

_SCALES = (1.0, 0.85, 0.72, 0.6, 0.5)
_JUDGED_SECONDS, _JUDGED_FRAMES = 1.0, 8  # each choice rests on at least this much
_HEADROOM = 0.9
_LEAST_GAIN = 0.93  # the share of the time that may be left after a step down, if it is to be kept
_FIRST_PATIENCE, _MOST_PATIENCE = 45.0, 360.0  # seconds
_HEAVIER = 1.5  # a scene that takes so much longer may be slow for another reason


class AutoScale:
    """Chooses the largest scale at which the graphics card keeps up."""

    def __init__(self) -> None:
        self._step = 0
        self._times: list[float] = []
        self._since: float | None = None
        self._time_before_step: float | None = None  # just after a step down
        self._no_lower_until = 0.0
        self._time_not_saved = 0.0  # of the frames that the last useless step down did not help
        self._no_trial_until = 0.0  # of a larger scale than seems to fit
        self._patience = _FIRST_PATIENCE

    @property
    def scale(self) -> float:
        return _SCALES[self._step]

    def note(self, drawing_seconds: float, budget: float, now: float) -> None:
        """Takes the time that the card spent on a frame, and the time that it may spend."""
        if self._since is None:
            self._since = now
        self._times.append(drawing_seconds)
        if now - self._since >= _JUDGED_SECONDS and len(self._times) >= _JUDGED_FRAMES:
            self._choose(statistics.median(self._times), budget, now)
            self._times.clear()
            self._since = now

    def _choose(self, seconds: float, budget: float, now: float) -> None:
        before, self._time_before_step = self._time_before_step, None
        if before and seconds > _LEAST_GAIN * before:  # it is not the pixels that take the time
            self._step -= 1
            self._no_lower_until = self._after_a_wait(now)
            self._time_not_saved = max(before, seconds)
        elif seconds > budget:
            may_help = now >= self._no_lower_until or seconds > _HEAVIER * self._time_not_saved
            if may_help and self._step < len(_SCALES) - 1:
                self._step += 1
                self._time_before_step = seconds
                self._no_lower_until = now
                self._no_trial_until = now + self._patience
        elif self._step:
            growth = (_SCALES[self._step - 1] / self.scale) ** 2
            if seconds * growth < _HEADROOM * budget:
                self._step -= 1
            elif now >= self._no_trial_until:  # not all of the time grows with the pixels
                self._step -= 1
                self._no_trial_until = self._after_a_wait(now)

    def _after_a_wait(self, now: float) -> float:
        """Each wait is twice the last, so that a scale that will not do is tried ever less."""
        self._patience = min(2 * self._patience, _MOST_PATIENCE)
        return now + self._patience


class GpuTimer:
    """Times the graphics card's work, without waiting for it. Some frames go untimed."""

    def __init__(self) -> None:
        self._query = _the_query()
        self._is_pending = False

    @contextlib.contextmanager
    def timing(self) -> Iterator[None]:
        if self._is_pending:
            yield
            return
        gl.glBeginQuery(gl.GL_TIME_ELAPSED, self._query)
        try:
            yield
        finally:
            gl.glEndQuery(gl.GL_TIME_ELAPSED)
            self._is_pending = True

    def take(self) -> float | None:
        """The seconds that the last timed work took, once it has finished."""
        if not (self._is_pending and self._read(gl.GL_QUERY_RESULT_AVAILABLE)):
            return None
        self._is_pending = False
        return self._read(gl.GL_QUERY_RESULT) / 1e9

    def _read(self, name: int) -> int:
        value = gl.GLuint64()
        gl.glGetQueryObjectui64v(self._query, name, value)
        return int(value.value)


@functools.cache
def _the_query() -> int:
    """One serves each world in turn, since pyglet has no safe way to free one."""
    return generate(gl.glGenQueries)


class ScaledPicture:
    """An offscreen picture that is stretched over the screen."""

    def __init__(self) -> None:
        self._target = RenderTarget(Texture(Unit.inset, BYTES), Texture(Unit.inset, DEPTH))

    @contextlib.contextmanager
    def drawing(self, screen_size: Size, scale: float) -> Iterator[Size]:
        """Yields the size at which to draw within a `with` block."""
        if scale == 1:
            yield screen_size
            return
        screen = current_framebuffer()
        width, height = (max(round(along * scale), 1) for along in screen_size)
        self._target.draw_into((width, height))
        yield width, height
        draw_into(screen, screen_size)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._target.id)
        colours = gl.GL_COLOR_BUFFER_BIT
        gl.glBlitFramebuffer(0, 0, width, height, 0, 0, *screen_size, colours, gl.GL_LINEAR)
        draw_into(screen, screen_size)
