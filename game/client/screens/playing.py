"""The screen on which one plays."""

import time

from pyglet.window import key

from game.client.controls import BUTTONS, KEYS, Controls
from game.client.screens.base import Screen
from game.client.screens.console import Console
from game.client.screens.palette import Palette
from game.client.screens.pause import Pause
from game.client.stage import Stage
from game.simulation.hotbar import SLOTS

_DEGREES_PER_PIXEL = 0.15


class Playing(Screen):
    captures_mouse = True

    def __init__(self, stage: Stage) -> None:
        self._stage, self._app = stage, stage.app
        self._console = Console(stage, self)
        self._wheel = 0.0

    def frame(self, seconds: float) -> None:
        self._stage.advance(seconds)
        self._stage.draw(seconds)
        if self._stage.hud_shown:
            self._stage.messages.draw(self._app.canvas, everything=False)

    def key_down(self, symbol: int) -> None:
        stage = self._stage
        if symbol in KEYS:
            self._press(KEYS[symbol])
        elif key._1 <= symbol <= key._9:
            stage.session.hotbar.selected = symbol - key._1
        elif symbol in (key.T, key.SLASH, key.NUM_DIVIDE):
            self._console.open()
        elif symbol == key.E:
            self._app.show(Palette(stage, self))
        elif symbol == key.ESCAPE:
            stage.session.world.save_in_background()
            self._app.show(Pause(stage, self))
        elif symbol == key.F1:
            stage.hud_shown = not stage.hud_shown
        elif symbol == key.F2:
            self._app.after_drawing.append(stage.save_frame)
        elif symbol == key.F3:
            stage.debug.shown = not stage.debug.shown

    def key_up(self, symbol: int) -> None:
        self._stage.controls.release(KEYS.get(symbol, ""))

    def button_down(self, button: int) -> None:
        if button in BUTTONS:
            self._press(BUTTONS[button])

    def button_up(self, button: int) -> None:
        self._stage.controls.release(BUTTONS.get(button, ""))

    def turned(self, right: float, up: float) -> None:
        player, rate = (
            self._stage.session.player,
            _DEGREES_PER_PIXEL * self._app.settings.sensitivity,
        )
        player.face(player.yaw + right * rate, player.pitch - up * rate)

    def scrolled(self, up: float) -> None:
        # A touchpad sends fractions of a notch.
        hotbar, notches = self._stage.session.hotbar, int(self._wheel + up)
        self._wheel += up - notches
        hotbar.selected = (hotbar.selected - notches) % SLOTS

    def release_all(self) -> None:
        self._stage.controls = Controls()

    def may_quit(self) -> bool:
        return self._stage.may_quit()

    def _press(self, action: str) -> None:
        sight = (self._stage.camera.eye, self._stage.session.player.look)
        self._stage.controls.press(action, time.monotonic(), sight)
