"""The game in the window. The screens that show it all run and draw it through this."""

import datetime
import math
import time

from PIL import Image

from game.client.app import App
from game.client.controls import Controls
from game.client.debug import DebugPanel
from game.client.hud import Hud
from game.client.messages import Messages
from game.client.screens.base import WARNING
from game.home import data_folder
from game.simulation.clock import Accumulator
from game.simulation.session import Session
from game.view import Size, View
from render.gl.objects import read_pixels
from world.errors import GameError

_SPRINT_ZOOM, _ZOOM_RATE = 1.1, 12
_WARNING_SECONDS = 20
_STREAMING_SHARE, _LONGEST_FRAME = 0.25, 0.1


class Stage:
    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session = app, session
        self.view = View(session, app.settings)
        self.controls, self.messages = Controls(), Messages()
        self.hud = Hud(app.canvas, session.hotbar, session.grid.blocks, self.view.renderer.faces)
        self.debug = DebugPanel(session, self.view.renderer)
        self.hud_shown = True
        self.camera = self.view.camera(app.size)
        self._accumulator, self._zoom = Accumulator(), 1.0
        self._warned_at = -math.inf

    def advance(self, seconds: float) -> None:
        for _ in range(self._accumulator.ticks_due(seconds)):
            self.session.tick(self.controls.take())
        wanted = _SPRINT_ZOOM if self.session.player.sprinting else 1
        self._zoom = wanted + (self._zoom - wanted) * math.exp(-_ZOOM_RATE * seconds)

    def draw(self, seconds: float) -> None:
        session, blend = self.session, self._accumulator.blend
        session.save_if_due()
        while session.world.warnings:
            self.messages.add(session.world.warnings.popleft(), WARNING)
        self.camera = self.view.camera(self.app.size, blend, self._zoom)
        self.view.renderer.update(self.camera, min(seconds, _LONGEST_FRAME) * _STREAMING_SHARE)
        self.debug.count_frame(seconds)
        if not self.app.hidden:
            self.view.draw(self.camera, blend, outline=self.hud_shown)
            self._draw_hud()

    def _draw_hud(self) -> None:
        if self.hud_shown:
            if self.app.screen.captures_mouse:
                self.hud.draw_crosshair()
            self.hud.draw_hotbar()
            self.debug.draw(self.app.canvas)

    def photograph(self, size: Size | None) -> Image.Image:
        def overlay(size: Size) -> None:
            self.app.begin_canvas(size)
            self._draw_hud()
            self.app.canvas.finish()

        return self.view.photograph(size or self.app.size, overlay if self.hud_shown else None)

    def save_frame(self) -> None:
        """Saves what has just been drawn."""
        name = datetime.datetime.now().strftime("%Y-%m-%d_%H.%M.%S.%f")[:-3]
        path = data_folder() / "screenshots" / f"{name}.png"
        try:
            path.parent.mkdir(exist_ok=True)
            read_pixels(self.app.size).save(path, compress_level=1)
        except OSError as error:
            self.messages.add(f"The screenshot could not be saved: {error}", WARNING)
        else:
            self.messages.add(f"Saved {path}")

    def may_quit(self) -> bool:
        """If the world cannot be saved, it takes two requests in a row. The first warns."""
        try:
            self.session.world.save()
        except GameError as error:
            advice = "Make room on the disk and quit again; otherwise the latest changes are lost."
            self.messages.add(f"{error}\n{advice}", WARNING)
            self.hud_shown, before, self._warned_at = True, self._warned_at, time.monotonic()
            return self._warned_at - before < _WARNING_SECONDS
        return True
