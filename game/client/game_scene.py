"""The game in the window. The screens that show it all run and draw it through this."""

import functools
import math
import time
from collections.abc import Callable
from dataclasses import replace

from PIL import Image

from voxelsea.game.client.app import PATIENCE_SECONDS, App
from voxelsea.game.client.auto_jump import with_auto_jump
from voxelsea.game.client.controls import Controls
from voxelsea.game.client.hud.debug import DebugPanel
from voxelsea.game.client.hud.gauges import draw_gauges, draw_overlay
from voxelsea.game.client.hud.guide_pictures import GuidePictures
from voxelsea.game.client.hud.held_map import HeldMap
from voxelsea.game.client.hud.hud import Hud
from voxelsea.game.client.hud.script_text import draw_script_text, draw_scripting_sign
from voxelsea.game.client.screen import Background
from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import WARNING
from voxelsea.game.client.view.resolution import Resolution
from voxelsea.game.client.view.thumbnails import take_thumbnail
from voxelsea.game.client.view.view import View
from voxelsea.game.client.view.view_model import ViewModel
from voxelsea.game.commands.playing.places import teleport_offered_by
from voxelsea.game.core.clock import TickTimer
from voxelsea.game.items.palette_tabs import PaletteTab, palette_tabs
from voxelsea.game.phrases import display_name, printable
from voxelsea.game.player.sender import LocalServices
from voxelsea.game.protocol import events
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.requests import RunCommand
from voxelsea.game.scripting.port import ScriptingPort
from voxelsea.render.gl.targets import Size
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import data_folder
from voxelsea.world.jit.tiers import Tier
from voxelsea.world.jit.warmup import share_ready

_WARNING_SECONDS = 20
_MOST_TICKS = 24_000  # in a command; the window stands still while they run


class GameScene(Background):
    """The open world as the window shows it: its session, view, HUD and controls."""

    def __init__(self, app: App, session: Session) -> None:
        self.app = app
        self.session = session
        self.view = View(session)
        self.controls = Controls()
        self.hud = Hud(app.canvas, session.inventory, session.content, self.view.renderer.faces)
        self.guide_pictures = GuidePictures(session, self.hud)
        self._held_map = HeldMap(session)
        self._resolution = Resolution(app.settings)
        self.debug = DebugPanel(session, self.view.renderer, self._resolution)
        self.palette_tab = 0  # the index of the last that was shown
        self.hud_shown = True
        self.disconnected: Callable[[str], None] = lambda reason: None  # it must close the scene
        self.reopen: Callable[[], None] = lambda: None  # and so must this, for `reload`
        self.scripting = ScriptingPort(session.sim, session.simulation.tasks, session.sender)
        self.camera = self.view.camera(app.size)
        self.eye = self.view.eye()  # from which the player aims
        self._timer = TickTimer()
        self._view_model = ViewModel(session)
        self._warned_at = -math.inf
        self._loading_seconds = 0.0  # for which a command has been waiting for columns
        session.sender.local = LocalServices(
            self.photograph,
            app.show_progress,
            _MOST_TICKS,
            data_folder(),
            self.view.choose_perspective,
        )

    @functools.cached_property
    def palette_tabs(self) -> list[PaletteTab]:
        return palette_tabs(self.session.content.items.names)

    @property
    def never_pauses(self) -> bool:
        return self.session.is_shared or self.scripting.script_count > 0

    def run(self, line: str) -> None:
        """Sends a console command. Its answer shows among the messages when it comes."""
        self.session.send(RunCommand(line))

    def keep_going(self, seconds: float) -> None:
        """Serves scripts. A world with guests or scripts in it ticks behind every menu."""
        session = self.session
        if session.end_reason:
            self.disconnected(session.end_reason)
            return
        if session.simulation.mods.wants_reopening and not self.app.screen.delays_reopening:
            self.reopen()
            return
        if not session.sim.is_replica:
            self.scripting.poll(seconds)
        if self.never_pauses:
            session.poll()
            self._run_ticks(seconds)
            session.simulation.save_if_due()

    def advance(self, seconds: float) -> None:
        """For a screen that does not pause the game."""
        if not self.never_pauses:
            self._fast_forward()
            self._run_ticks(seconds)

    def update(self, seconds: float) -> None:
        """A frame's work other than ticks and drawing: streaming, meshing, saving and messages."""
        session = self.session
        blend = self._timer.blend
        session.world.pool.resize(self.app.settings.workers)
        session.simulation.save_if_due()
        self._fast_forward()
        camera = self.view.camera(self.app.size, blend, self._view_model.zoom)
        self.camera = replace(camera, eye=self._view_model.bobbed(camera.eye, blend))
        self.eye = self._view_model.bobbed(self.view.eye(blend), blend)
        self.view.keep_up(self.camera, seconds)
        self._show_messages()
        is_loading = session.share_loaded is not None
        self._loading_seconds = self._loading_seconds + seconds if is_loading else 0
        self.debug.count_frame(seconds)

    def draw(self, seconds: float, *, with_hand: bool = True) -> None:
        self.update(seconds)
        if not self.app.hidden:
            blend = self._timer.blend
            hand = self._view_model.hand(blend) if self.hud_shown and with_hand else None
            with self._resolution.drawing(self.camera.size) as size:
                self.view.draw(replace(self.camera, size=size), blend, hand)

    def draw_hud(self) -> None:
        canvas = self.app.canvas
        session = self.session
        draw_overlay(canvas, session)
        if not self.hud_shown:
            return
        is_spectator = session.player.is_spectator
        if self.app.screen.captures_mouse and self.view.is_first_person and not is_spectator:
            self.hud.draw_crosshair()
        brush = session.interaction.brush
        detail = f", radius {brush.radius:g}" if brush.in_hand else ""
        if brush.in_hand and brush.kind == "paint" and brush.paint:
            detail += f", {display_name(session.grid.blocks[brush.paint].bare_name)}"
        if not is_spectator:
            self.hud.draw_hotbar(detail, above_gauges=not session.player.creative)
            self._held_map.draw(canvas)
        if not session.player.creative:
            draw_gauges(self.hud, session)
        share = session.share_loaded
        if share is not None and self._loading_seconds > PATIENCE_SECONDS:
            canvas.centred(f"Loading the land: {share:.0%}", 8)
        elif session.sim.are_creatures_paused:
            canvas.centred("Preparing the creatures...", 8)
        if session.is_stalled:
            canvas.centred("Waiting for the server...", 22, WARNING)
        if self.scripting.number:
            draw_scripting_sign(canvas, self.scripting.script_count)
        draw_script_text(canvas, session)
        self.debug.draw(canvas)

    def photograph(self, size: Size | None) -> Image.Image:
        def overlay(size: Size) -> None:
            self.app.begin_canvas(size)
            self.draw_hud()
            self.app.canvas.finish()

        picture = self.view.photograph(size or self.app.size, overlay if self.hud_shown else None)
        self.app.begin_canvas(self.app.size)
        return picture

    def remember_view(self) -> None:
        if self.session.sim.is_replica:
            return
        self.session.simulation.thumbnail = take_thumbnail(self.view)
        self.app.begin_canvas(self.app.size)

    def may_leave(self) -> bool:
        """If the world cannot be saved, it takes two requests in a row. The first warns."""
        self.remember_view()
        try:
            self.session.save()
        except GameError as error:
            advice = "If the disk is full, make room. Then quit again, saved or not."
            self.app.warn(f"{error}\n{advice}")
            self.hud_shown = True
            before, self._warned_at = self._warned_at, time.monotonic()
            return self._warned_at - before < _WARNING_SECONDS
        return True

    def _run_ticks(self, seconds: float) -> None:
        self.session.sim.are_creatures_paused = share_ready(Tier.REST) < 1
        for _ in range(self._timer.ticks_due(seconds * self.session.pace)):
            self.session.tick(self._take_actions())
            self.session.simulation.tasks.run()
        self._view_model.follow(seconds)
        self.app.speakers.listen(self.session)

    def _take_actions(self) -> Actions:
        session = self.session
        actions = self.controls.take()
        asked = session.sender.view_overrides.auto_jump
        is_on = session.settings.auto_jump if asked is None else asked
        return with_auto_jump(actions, session.player, session.grid) if is_on else actions

    def _fast_forward(self) -> None:
        """Runs the ticks of a `tick` or `hold` command all at once, if nobody else is affected."""
        session = self.session
        if not session.is_shared and session.simulation.tasks.wants_tick(session.player.name):
            session.finish_tasks()

    def _show_messages(self) -> None:
        warnings = self.session.world.warnings
        while warnings:
            self.app.warn(warnings.popleft())
        while self.session.inbox:
            match self.session.inbox.popleft():
                case events.Message(text):
                    self.app.messages.add(text)
                case events.CommandReplied(text, data):
                    self.app.messages.add(text, command=teleport_offered_by(data))
                case events.Chatted(speaker, text):
                    self.app.messages.add(printable(f"{_as_speaker(speaker)} {text}"))
                    self.app.speakers.play(events.SoundEvent("chat", None))
                case events.Refused(reason) | events.CommandFailed(reason):
                    self.app.warn(reason)
                case events.SettingChanged(key):
                    self.app.keep(key)


def _as_speaker(name: str) -> str:
    """The server, a script and a mod have names in round brackets, which no player can."""
    return f"[{name.strip('()')}]" if name.startswith("(") else f"<{name}>"
