"""The screen on which one plays."""

import math
import time
from collections.abc import Callable

from voxelsea.game.client.controls import Controls
from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.hints import draw_hints
from voxelsea.game.client.screen import Screen
from voxelsea.game.client.screens.build_menu import BuildMenu
from voxelsea.game.client.screens.console import Console
from voxelsea.game.client.screens.containers import ContainerMenu
from voxelsea.game.client.screens.death import DeathScreen
from voxelsea.game.client.screens.inventory import InventoryMenu
from voxelsea.game.client.screens.map import Map
from voxelsea.game.client.screens.palette import Palette
from voxelsea.game.client.screens.pause import PauseMenu
from voxelsea.game.client.tuning.preview import Preview
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.protocol.actions import HOLDABLE

_DEGREES_PER_PIXEL = 0.15
_WHEEL_REST_SECONDS = 0.6
_SHORTCUTS = ("undo", "redo", "copy", "paste")
_NO_PANEL = (
    "the tuning panel needs Dear ImGui. In the game's folder, run: pipx install -f '.[tuning]'"
)


class PlayScreen(Screen):
    captures_mouse = True

    def __init__(self, scene: GameScene, leave: Callable[[], None]) -> None:
        self._scene, self._app, self._leave = scene, scene.app, leave
        self._preview = Preview(scene)
        self._history: list[str] = []
        self._wheel, self._wheeled_at = 0.0, -math.inf

    def frame(self, seconds: float) -> None:
        scene, app = self._scene, self._app
        scene.advance(seconds)
        if screen := self._screen_due():
            app.open(screen)
            screen.frame(0)
            return
        scene.draw(seconds)
        scene.draw_hud()
        if scene.hud_shown:
            draw_hints(app.canvas, scene.session, app.settings)
            app.messages.draw(app.canvas)

    def _screen_due(self) -> Screen | None:
        """For what has happened in the last ticks."""
        scene, session, furniture = self._scene, self._scene.session, self._scene.session.furniture
        death, cell, session.death, furniture.opened = session.death, furniture.opened, None, None
        if death or not cell:
            return DeathScreen(scene, death) if death else None
        container = session.nature.stores.at(cell)
        return ContainerMenu(scene, container) if container else InventoryMenu(scene)

    def entered(self) -> None:
        for name in self._app.held:
            for action in self._app.settings.actions_of(name):
                self._scene.controls.resume(action)

    def key_down(self, name: str) -> None:
        for action in ["pause"] if name == "escape" else self._app.settings.actions_of(name):
            if self._app.screen is self:
                self._act(action)

    def _act(self, action: str) -> None:
        scene, app = self._scene, self._app
        if action in (*HOLDABLE, "pick", "drop"):
            action = "drop_stack" if action == "drop" and app.commanding else action
            sight = (scene.camera.eye, scene.session.player.look)
            scene.controls.press(action, time.monotonic(), sight)
        elif action.startswith("slot_"):
            scene.session.inventory.selected = int(action[-1]) - 1
        elif action in ("console", "command"):
            app.open(Console(scene, self._history))
        elif action == "palette":
            app.open(Palette(scene) if scene.session.player.creative else InventoryMenu(scene))
        elif action == "map":
            app.open(Map(scene))
        elif action == "pause" and scene.session.workshop.pasting:
            scene.session.workshop.pasting = False
        elif action == "pause":
            scene.remember_view()
            scene.session.world.save_in_background()
            app.open(PauseMenu(app, self._leave))
        elif action == "build" and scene.session.player.creative:
            app.open(BuildMenu(scene))
        elif action in _SHORTCUTS and app.commanding and scene.session.player.creative:
            scene.run(action)
        elif action == "turn" and scene.session.workshop.pasting:
            scene.run("mirror x" if app.settings.key_sneak in app.held else "rotate 90")
        elif action == "tuning":
            self._tune()
        elif action == "hud":
            scene.hud_shown = not scene.hud_shown
        elif action == "debug":
            scene.debug.shown = not scene.debug.shown

    def _tune(self) -> None:
        try:
            from voxelsea.game.client.tuning.panel import Panel  # an optional extra
        except ImportError:
            self._app.warn(_NO_PANEL)
        else:
            self._app.open(Panel(self._preview))

    def key_up(self, name: str) -> None:
        for action in self._app.settings.actions_of(name):
            self._scene.controls.release(action)

    def dropped(self, path: str) -> None:
        self._scene.run("import " + (f"'{path}'" if '"' in path else f'"{path}"'))

    def turned(self, right: float, up: float) -> None:
        player, settings = self._scene.session.player, self._app.settings
        rate, down = _DEGREES_PER_PIXEL * settings.sensitivity, up if settings.invert_mouse else -up
        player.face(player.yaw + right * rate, player.pitch + down * rate)

    def scrolled(self, up: float) -> None:
        self._wheel, notches = math.modf(self._wheel + up)  # a touchpad sends fractions of one
        inventory, sculptor = self._scene.session.inventory, self._scene.session.hands.sculptor
        # A wheel that is spun along the hotbar passes over a brush.
        if sculptor.in_hand and time.monotonic() - self._wheeled_at > _WHEEL_REST_SECONDS:
            sculptor.resize(int(notches))
        else:
            self._wheeled_at = time.monotonic()
            inventory.selected = (inventory.selected - int(notches)) % HOTBAR

    def release_all(self) -> None:
        self._scene.controls = Controls()
