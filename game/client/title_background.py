"""The reef behind the title screen: a real world that is thrown away afterward."""

import contextlib
import functools
import logging
import math
import time
from dataclasses import replace

from voxelsea.game.client.app import App
from voxelsea.game.client.screen import Background
from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.progress import PREPARING
from voxelsea.game.client.ui.style import MUTED, draw_deep
from voxelsea.game.client.view.view import View
from voxelsea.game.core.clock import NAMED_TIMES, Clock, TickTimer
from voxelsea.game.core.saved_state import WorldState
from voxelsea.game.protocol.requests import Look
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.game.worlds import WorldOptions, world_at
from voxelsea.render.gl.context import is_software
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import BYTES, DEPTH, RenderTarget, Texture, draw_into
from voxelsea.world.base.errors import GameError
from voxelsea.world.jit.tiers import Tier
from voxelsea.world.jit.warmup import share_ready

_SEED, _SPOT, _YAW, _PITCH = 3, (-89.0, 89.6, -523.0), -76.0, 7.0
_SWEEP_DEGREES, _SWEEP_SECONDS = 28, 90
_DISTANCE = 64
_FADE_SECONDS = 1.5
_SOFTWARE_LINES = 270  # any more, and the menus would be slow to answer
_STREAMING_SECONDS = 0.02
_NOTE_RISE = 16
_IDLE_SECONDS = 0.03  # in each frame, which leaves the processor to the compiler
_log = logging.getLogger(__name__)


class TitleBackground(Background):
    """Deep water, and then the reef, once the kernels that it needs have been compiled."""

    def __init__(self, app: App, closing: contextlib.ExitStack) -> None:
        self._app = app
        self._closing = closing

    def draw(self, seconds: float) -> None:
        canvas = self._app.canvas
        share = share_ready(Tier.PLAY)
        if share < 1:
            draw_deep(canvas)
            canvas.centred(f"{PREPARING}: {share:.0%}", canvas.height - _NOTE_RISE, MUTED)
            time.sleep(_IDLE_SECONDS)
        elif self._reef:
            self._reef.draw(seconds)
        else:
            draw_deep(canvas)

    @functools.cached_property
    def _reef(self) -> "_Reef | None":
        try:
            return _Reef(self._app, self._closing)
        except (GameError, OSError):  # a mistake in the additions, which opening a world will name
            _log.exception("the title screen's reef did not load")
            return None


class _Reef:
    """A reef, seen by a diver who slowly looks around."""

    def __init__(self, app: App, closing: contextlib.ExitStack) -> None:
        info = WorldOptions(_SEED).info("Reef")
        world = closing.enter_context(world_at(None, info, app.settings.workers))
        noon = Clock(time=NAMED_TIMES["noon"], running=False)
        self._app = app
        self._session = Session(Simulation(world, app.settings, WorldState(_SPOT, clock=noon)))
        self._session.run("fly on")
        self._view = View(self._session)
        self._timer = TickTimer()
        self._picture = Texture(Unit.inset, BYTES)
        self._target = RenderTarget(self._picture, Texture(Unit.inset, DEPTH))
        self._age = 0.0  # since all of it had loaded

    def draw(self, seconds: float) -> None:
        app = self._app
        session = self._session
        shrinking = max(app.size[1] / _SOFTWARE_LINES, 1) if is_software() else 1
        size = math.ceil(app.size[0] / shrinking), math.ceil(app.size[1] / shrinking)
        sweep = _SWEEP_DEGREES * math.sin(math.tau * self._age / _SWEEP_SECONDS)
        session.send(Look(_YAW + sweep, _PITCH))
        camera = replace(self._view.camera(size), distance=_DISTANCE, horizon=0)
        self._view.update(camera, _STREAMING_SECONDS)
        if self._age < _FADE_SECONDS:
            draw_deep(app.canvas)
        if app.hidden or not (self._age or self._view.renderer.meshes.pending == 0):
            return
        self._age += seconds
        session.sim.are_creatures_paused = share_ready(Tier.REST) < 1
        for _ in range(self._timer.ticks_due(seconds)):
            session.tick()
        app.speakers.listen(session)
        self._target.draw_into(size)
        self._view.draw(camera, self._timer.blend)
        draw_into(0, app.size)
        upside_down = (0, app.canvas.height, app.canvas.width, -app.canvas.height)
        app.canvas.picture(upside_down, self._picture, (1, 1, 1, min(self._age / _FADE_SECONDS, 1)))
