"""The screen on which one plays."""

import math
import time
from collections.abc import Callable

from game.client.controls import Controls
from game.client.hints import draw_hints
from game.client.screens.base import Screen
from game.client.screens.console import Console
from game.client.screens.containers import ContainerMenu
from game.client.screens.death import Died
from game.client.screens.inventory import InventoryMenu
from game.client.screens.map import Map
from game.client.screens.palette import Palette
from game.client.screens.pause import Pause
from game.client.screens.workbench import Workbench
from game.client.stage import Stage
from game.client.tuning.preview import Preview
from game.items.inventory import HOTBAR
from game.simulation.actions import HOLDABLE

_DEGREES_PER_PIXEL = 0.15
_WHEEL_REST_SECONDS = 0.6
_SHORTCUTS = ("undo", "redo", "copy", "paste")
_NO_PANEL = (
    "the tuning panel needs Dear ImGui. In the game's folder, run: pipx install -f '.[tuning]'"
)


class Playing(Screen):
    captures_mouse = True

    def __init__(self, stage: Stage, leave: Callable[[], None]) -> None:
        self._stage, self._app, self._leave = stage, stage.app, leave
        self._preview = Preview(stage)
        self._history: list[str] = []
        self._wheel, self._wheeled_at = 0.0, -math.inf

    def frame(self, seconds: float) -> None:
        stage, app = self._stage, self._app
        stage.advance(seconds)
        if screen := self._screen_due():
            app.open(screen)
            screen.frame(0)
            return
        stage.draw(seconds)
        stage.draw_hud()
        if stage.hud_shown:
            draw_hints(app.canvas, stage.session, app.settings)
            app.messages.draw(app.canvas)

    def _screen_due(self) -> Screen | None:
        """For what has happened in the last ticks."""
        stage, session, furniture = self._stage, self._stage.session, self._stage.session.furniture
        death, cell, session.death, furniture.opened = session.death, furniture.opened, None, None
        if death or not cell:
            return Died(stage, death) if death else None
        container = session.nature.stores.at(cell)
        return ContainerMenu(stage, container) if container else InventoryMenu(stage)

    def entered(self) -> None:
        for name in self._app.held:
            for action in self._app.settings.actions_of(name):
                self._stage.controls.resume(action)

    def key_down(self, name: str) -> None:
        for action in ["pause"] if name == "escape" else self._app.settings.actions_of(name):
            if self._app.screen is self:
                self._act(action)

    def _act(self, action: str) -> None:
        stage, app = self._stage, self._app
        if action in (*HOLDABLE, "pick", "drop"):
            action = "drop_stack" if action == "drop" and app.commanding else action
            sight = (stage.camera.eye, stage.session.player.look)
            stage.controls.press(action, time.monotonic(), sight)
        elif action.startswith("slot_"):
            stage.session.inventory.selected = int(action[-1]) - 1
        elif action in ("console", "command"):
            app.open(Console(stage, self._history))
        elif action == "palette":
            app.open(Palette(stage) if stage.session.player.creative else InventoryMenu(stage))
        elif action == "map":
            app.open(Map(stage))
        elif action == "pause" and stage.session.workshop.pasting:
            stage.session.workshop.pasting = False
        elif action == "pause":
            stage.remember_view()
            stage.session.world.save_in_background()
            app.open(Pause(app, self._leave))
        elif action == "build" and stage.session.player.creative:
            app.open(Workbench(stage))
        elif action in _SHORTCUTS and app.commanding and stage.session.player.creative:
            stage.run(action)
        elif action == "turn" and stage.session.workshop.pasting:
            stage.run("mirror x" if app.settings.key_sneak in app.held else "rotate 90")
        elif action == "tuning":
            self._tune()
        elif action == "hud":
            stage.hud_shown = not stage.hud_shown
        elif action == "debug":
            stage.debug.shown = not stage.debug.shown

    def _tune(self) -> None:
        try:
            from game.client.tuning.panel import Panel  # an optional extra
        except ImportError:
            self._app.warn(_NO_PANEL)
        else:
            self._app.open(Panel(self._preview))

    def key_up(self, name: str) -> None:
        for action in self._app.settings.actions_of(name):
            self._stage.controls.release(action)

    def dropped(self, path: str) -> None:
        self._stage.run("import " + (f"'{path}'" if '"' in path else f'"{path}"'))

    def turned(self, right: float, up: float) -> None:
        player, settings = self._stage.session.player, self._app.settings
        rate, down = _DEGREES_PER_PIXEL * settings.sensitivity, up if settings.invert_mouse else -up
        player.face(player.yaw + right * rate, player.pitch + down * rate)

    def scrolled(self, up: float) -> None:
        self._wheel, notches = math.modf(self._wheel + up)  # a touchpad sends fractions of one
        inventory, sculptor = self._stage.session.inventory, self._stage.session.hands.sculptor
        # A wheel that is spun along the hotbar passes over a brush.
        if sculptor.in_hand and time.monotonic() - self._wheeled_at > _WHEEL_REST_SECONDS:
            sculptor.resize(int(notches))
        else:
            self._wheeled_at = time.monotonic()
            inventory.selected = (inventory.selected - int(notches)) % HOTBAR

    def release_all(self) -> None:
        self._stage.controls = Controls()
