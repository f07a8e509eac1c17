"""The screen on which one plays."""

import math
import time
from collections.abc import Callable

from pyglet.window import key

from voxelsea.game.client.controls import Controls
from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.advice import Advice
from voxelsea.game.client.hud.discoveries import DiscoveryNotices
from voxelsea.game.client.hud.hints import draw_hints
from voxelsea.game.client.hud.player_list import draw_player_list
from voxelsea.game.client.hud.script_text import has_sidebar
from voxelsea.game.client.screen import Screen
from voxelsea.game.client.screens.block_menus import menu_of_block
from voxelsea.game.client.screens.build_menu import BuildMenu
from voxelsea.game.client.screens.console import Console
from voxelsea.game.client.screens.death import DeathScreen
from voxelsea.game.client.screens.field_guide import FieldGuideScreen
from voxelsea.game.client.screens.form import FormMenu
from voxelsea.game.client.screens.inventory import InventoryMenu
from voxelsea.game.client.screens.losses import LossNotice
from voxelsea.game.client.screens.map import MapScreen
from voxelsea.game.client.screens.palette import Palette
from voxelsea.game.client.screens.pause import PauseMenu
from voxelsea.game.client.tuning.opening import tuning_screen
from voxelsea.game.client.tuning.preview import RecipePreview
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.protocol.actions import HOLDABLE
from voxelsea.game.protocol.requests import CancelPaste, PinPaste, ResizeBrush, SelectSlot
from voxelsea.game.protocol.roles import Role
from voxelsea.game.settings.settings import OPTIONS
from voxelsea.world.base.space import DOWN, UP, beside, facing

_DEGREES_PER_PIXEL = 0.15
_WHEEL_REST_SECONDS = 0.6
_FORM_REST_SECONDS = 0.4
_MODE_KEYS = {
    "n": ("spectator", "creative"),
    "f4": ("creative", "survival", "adventure", "spectator"),
}
_SPEED_PER_NOTCH = 1.25  # of a spectator
_SHORTCUTS = ("undo", "redo", "copy", "paste")
_NUDGE_KEYS = {
    key.MOTION_UP: "up",
    key.MOTION_DOWN: "down",
    key.MOTION_LEFT: "left",
    key.MOTION_RIGHT: "right",
    key.MOTION_PREVIOUS_PAGE: "pageup",
    key.MOTION_NEXT_PAGE: "pagedown",
}
_TURNS = {"up": 0, "right": 90, "down": 180, "left": 270}  # from the way that the player faces
_VERTICAL = {"pageup": UP, "pagedown": DOWN}
_OF_THE_HANDS = ("palette", "build", *_SHORTCUTS)


class PlayScreen(Screen):
    """The screen on which one plays: it gives keys to the controls, and opens the other screens."""

    captures_mouse = True

    def __init__(self, scene: GameScene, leave: Callable[[], None]) -> None:
        self._scene = scene
        self._session = scene.session
        self._app = scene.app
        self._leave = leave
        self._preview = RecipePreview(scene)
        self._advice = Advice(scene.session)
        self._discoveries = DiscoveryNotices(scene.session, scene.guide_pictures)
        self._history: list[str] = []
        self._had_debug = False  # before F3 was last pressed
        self._entered_at = -math.inf
        self._wheel = 0.0
        self._wheeled_at = -math.inf

    def frame(self, seconds: float) -> None:
        scene = self._scene
        app = self._app
        scene.advance(seconds)
        if screen := self._screen_due():
            app.open(screen)
            screen.frame(0)
            return
        scene.draw(seconds)
        scene.draw_hud()
        if scene.hud_shown:
            if not has_sidebar(scene.session):  # which is in their place
                draw_hints(app.canvas, scene.session, app.settings)
            if not scene.debug.shown:
                self._advice.draw(app.canvas)
            self._discoveries.draw(app.canvas)
            app.messages.draw(app.canvas)
        if app.settings.key_players in app.held:
            draw_player_list(app.canvas, scene.session)

    def _screen_due(self) -> Screen | None:
        """The screen that an event of the last ticks calls for, if any."""
        session = self._session
        if session.world.file.losses:
            return LossNotice(self._app, session.world.file)
        death, session.death = session.death, None
        cell, session.opened = session.opened, None
        if death:
            return DeathScreen(self._scene, death)
        if cell:
            return menu_of_block(self._scene, cell)
        # Or a mod that keeps asking would keep the player from the pause menu.
        has_rested = time.monotonic() - self._entered_at > _FORM_REST_SECONDS
        if session.form and session.form.form and has_rested:
            return FormMenu(self._scene, session.form.number, session.form.form)
        return None

    def entered(self) -> None:
        self._entered_at = time.monotonic()
        for name in self._app.held:
            for action in self._app.settings.actions_of(name):
                self._scene.controls.resume(action)

    def key_down(self, name: str) -> None:
        if name in _MODE_KEYS and self._app.settings.key_debug in self._app.held:
            self._switch_mode(name)
            return
        for action in ["pause"] if name == "escape" else self._app.settings.actions_of(name):
            if self._app.screen is self:
                self._act(action)

    def _act(self, action: str) -> None:
        scene = self._scene
        app = self._app
        if action in (*HOLDABLE, "pick", "drop"):
            action = "drop_stack" if action == "drop" and app.with_ctrl else action
            sight = (scene.eye, scene.session.player.look)
            scene.controls.press(action, time.monotonic(), sight)
        elif action.startswith("slot_"):
            scene.session.send(SelectSlot(int(action[-1]) - 1))
        elif action in ("console", "command"):
            app.open(Console(scene, self._history, is_command=action == "command"))
        elif action in _OF_THE_HANDS and scene.session.player.is_spectator:
            return
        elif action == "palette":
            app.open(Palette(scene) if scene.session.player.creative else InventoryMenu(scene))
        elif action == "map":
            app.open(MapScreen(scene))
        elif action == "guide":
            app.open(FieldGuideScreen(scene))
        elif action == "pause" and scene.session.editor.pasting:
            scene.session.send(CancelPaste())
        elif action == "pause":
            scene.remember_view()
            scene.session.world.save_in_background()
            app.open(PauseMenu(scene, self._leave))
        elif action == "build" and scene.session.sender.role < Role.BUILDER:
            app.warn("that needs the role builder, which the host can give you")
        elif action == "build" and scene.session.player.creative:
            app.open(BuildMenu(scene))
        elif action in _SHORTCUTS and app.commanding and scene.session.player.creative:
            scene.run(action)
        elif action == "turn" and scene.session.editor.pasting:
            scene.run("mirror x" if app.settings.key_sneak in app.held else "rotate 90")
        elif action == "tuning":
            app.open(tuning_screen(self._preview))
        elif action == "hud":
            scene.hud_shown = not scene.hud_shown
        elif action == "perspective":
            scene.view.cycle_perspective()
        elif action == "debug":
            self._had_debug = scene.debug.shown
            scene.debug.shown = not scene.debug.shown

    def _switch_mode(self, key: str) -> None:
        """F3 with N goes into and out of spectator mode, and with F4 through all the modes."""
        modes = _MODE_KEYS[key]
        mode = self._session.player.mode
        following = modes.index(mode) + 1 if mode in modes else 0
        self._scene.run(f"gamemode {modes[following % len(modes)]}")
        self._scene.debug.shown = self._had_debug  # F3 was only the first half of this

    def key_up(self, name: str) -> None:
        for action in self._app.settings.actions_of(name):
            self._scene.controls.release(action)

    def edited(self, motion: int, *, selecting: bool) -> None:
        """The arrow and page keys nudge a paste, unless they have been bound to something else."""
        session = self._session
        name = _NUDGE_KEYS.get(motion)
        if name and session.editor.pasting and not self._app.settings.actions_of(name):
            player = session.player
            corner = session.interaction.paste_corner(self._scene.eye, player.look)
            side = _VERTICAL[name] if name in _VERTICAL else facing(player.yaw + _TURNS[name])
            session.send(PinPaste(beside(corner, side)))

    def dropped(self, path: str) -> None:
        self._scene.run("import " + (f"'{path}'" if '"' in path else f'"{path}"'))

    def turned(self, right: float, up: float) -> None:
        settings = self._app.settings
        rate = _DEGREES_PER_PIXEL * settings.sensitivity
        down = up if settings.invert_mouse else -up
        self._session.turn(right * rate, down * rate)

    def scrolled(self, up: float) -> None:
        self._wheel, notches = math.modf(self._wheel + up)  # a touchpad sends fractions of one
        session = self._session
        # A wheel that is spun along the hotbar passes over a brush.
        has_rested = time.monotonic() - self._wheeled_at > _WHEEL_REST_SECONDS
        if session.player.is_spectator:
            speeds = OPTIONS["flight_speed"]
            wanted = self._app.settings.flight_speed * _SPEED_PER_NOTCH**notches
            self._app.change("flight_speed", round(max(speeds.low, min(wanted, speeds.high)), 2))
        elif session.interaction.brush.in_hand and has_rested:
            session.send(ResizeBrush(int(notches)))
        else:
            self._wheeled_at = time.monotonic()
            session.send(SelectSlot((session.inventory.selected - int(notches)) % HOTBAR))

    def release_all(self) -> None:
        self._scene.controls = Controls()
