"""The game in the window. The screens that show it all run and draw it through this."""

import math
import time
from dataclasses import replace

from PIL import Image

from voxelsea.game.client.app import App
from voxelsea.game.client.controls import Controls
from voxelsea.game.client.hud.debug import DebugPanel
from voxelsea.game.client.hud.gauges import draw_gauges, draw_veil
from voxelsea.game.client.hud.hud import Hud
from voxelsea.game.client.screen import Background
from voxelsea.game.client.ui.progress import draw_progress
from voxelsea.game.client.view.thumbnails import take_thumbnail
from voxelsea.game.client.view.view import Size, View
from voxelsea.game.client.view.view_model import ViewModel
from voxelsea.game.commands.context import Context
from voxelsea.game.commands.table import execute
from voxelsea.game.core.clock import Accumulator
from voxelsea.game.simulation.session import Session
from voxelsea.render.gl.targets import draw_into
from voxelsea.world.base.errors import GameError

_WARNING_SECONDS = 20
_PATIENCE_SECONDS = 0.4
_MOST_TICKS = 24_000  # in a command; the window stands still while they run


class GameScene(Background):
    def __init__(self, app: App, session: Session) -> None:
        self.app, self.session = app, session
        self.view, self.controls = View(session, app.settings), Controls()
        self.hud = Hud(app.canvas, session.inventory, session.grid.blocks, self.view.renderer.faces)
        self.debug = DebugPanel(session, self.view.renderer)
        self.hud_shown = True
        self.camera = self.view.camera(app.size)
        self._accumulator, self._view_model = Accumulator(), ViewModel(session, app.settings)
        self._warned_at = self._drawn_at = -math.inf
        self.context = Context(session, app.settings, self.photograph, _MOST_TICKS, app.keep)
        session.workshop.progress = self._show_progress

    def run(self, line: str) -> None:
        """A console command."""
        try:
            if reply := execute(self.context, line):
                self.app.messages.add(reply.text)
        except GameError as error:
            self.app.warn(error)

    def _show_progress(self, label: str, share: float) -> None:
        """The loop is held up meanwhile, so this makes a frame of its own."""
        if time.monotonic() - self._drawn_at > _PATIENCE_SECONDS:
            app = self.app
            draw_into(0, app.size)
            app.begin_canvas(app.size)
            draw_progress(app.canvas, label, share)
            app.canvas.finish()
            app.window.flip()
            app.begin_canvas(app.size)
            self._drawn_at = time.monotonic() - _PATIENCE_SECONDS / 2

    def advance(self, seconds: float) -> None:
        for _ in range(self._accumulator.ticks_due(seconds)):
            self.session.tick(self.controls.take())
        while self.session.notices:
            self.app.messages.add(self.session.notices.popleft())
        self._view_model.follow(seconds)
        self.app.speakers.listen(self.session)

    def keep_up(self, seconds: float) -> None:
        """All of a frame's work but the ticks and the drawing."""
        world, blend, view_model = self.session.world, self._accumulator.blend, self._view_model
        world.pool.resize(self.app.settings.workers)
        self.session.save_if_due()
        while world.warnings:
            self.app.warn(world.warnings.popleft())
        camera = self.view.camera(self.app.size, blend, view_model.zoom)
        self.camera = replace(camera, eye=view_model.bobbed(camera.eye, blend))
        self.view.renderer.keep_up(self.camera, seconds)
        self.debug.count_frame(seconds)

    def draw(self, seconds: float, *, with_hand: bool = True) -> None:
        self.keep_up(seconds)
        self._drawn_at = time.monotonic() + seconds  # the next is due a frame from now
        if not self.app.hidden:
            blend = self._accumulator.blend
            hand = self._view_model.hand(blend) if self.hud_shown and with_hand else None
            self.view.draw(self.camera, blend, hand)

    def draw_hud(self) -> None:
        draw_veil(self.app.canvas, self.session)
        if self.hud_shown:
            if self.app.screen.captures_mouse:
                self.hud.draw_crosshair()
            sculptor, mortal = self.session.hands.sculptor, not self.session.player.creative
            radius = f", radius {sculptor.radius:g}" * sculptor.in_hand
            self.hud.draw_hotbar(radius, above_gauges=mortal)
            if mortal:
                draw_gauges(self.app.canvas, self.hud, self.session)
            self.debug.draw(self.app.canvas)

    def photograph(self, size: Size | None) -> Image.Image:
        def overlay(size: Size) -> None:
            self.app.begin_canvas(size)
            self.draw_hud()
            self.app.canvas.finish()

        picture = self.view.photograph(size or self.app.size, overlay if self.hud_shown else None)
        self.app.begin_canvas(self.app.size)
        return picture

    def remember_view(self) -> None:
        self.session.thumbnail = take_thumbnail(self.view)
        self.app.begin_canvas(self.app.size)

    def may_leave(self) -> bool:
        """If the world cannot be saved, it takes two requests in a row. The first warns."""
        self.remember_view()
        try:
            self.session.world.save()
        except GameError as error:
            advice = "If the disk is full, make room. Then quit again, saved or not."
            self.app.warn(f"{error}\n{advice}")
            self.hud_shown, before, self._warned_at = True, self._warned_at, time.monotonic()
            return self._warned_at - before < _WARNING_SECONDS
        return True
