"""Takes pyglet's events, names their keys, and hands them to the top screen."""

import re
import time

from pyglet.window import key, mouse

from voxelsea.game.client.app import App
from voxelsea.game.client.screens.packs import title_of
from voxelsea.game.settings.keys import KEY_NAMES
from voxelsea.render.packs.archive import NotAPackError
from voxelsea.world.base.errors import GameError

_FOCUS_CLICK_SECONDS = 0.1
# The game's name for each of pyglet's key symbols.
_KEYS = {
    symbol: name
    for name in KEY_NAMES
    for spelling in ("{}", "_{}", "L{}", "R{}")  # digits begin with _, and modifiers have two sides
    if (symbol := getattr(key, spelling.format(name.upper()), None)) is not None
}
_BUTTONS = {
    mouse.LEFT: "mouse_left",
    mouse.MIDDLE: "mouse_middle",
    mouse.RIGHT: "mouse_right",
    mouse.MOUSE4: "mouse_4",
    mouse.MOUSE5: "mouse_5",
}


class WindowEvents:
    """The window's event handlers, which pyglet finds by their names.

    One that returns True keeps pyglet's default handler from closing the window.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._focused = True
        self._focused_at = 0.0
        self._key_consumed = False  # the last key opened a screen or was bound, so is not text

    def on_close(self) -> bool:
        self._app.quit()
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        screen = self._app.screen
        captured = screen.captures_keys
        if symbol in _KEYS:
            self._press(_KEYS[symbol], modifiers)
        self._key_consumed = captured or self._app.screen is not screen
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key_consumed = False
        self._release(_KEYS.get(symbol, ""))

    def on_text(self, text: str) -> None:
        if not self._key_consumed and text != "\r":
            self._app.screen.typed(text)

    def on_text_motion(self, motion: int, selecting: bool = False) -> None:
        if not self._key_consumed:
            self._app.screen.edited(motion, selecting=selecting)

    def on_text_motion_select(self, motion: int) -> None:
        self.on_text_motion(motion, selecting=True)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float, *_: int) -> None:
        app = self._app
        app.window_pointer = x, y
        has_moved = dx or dy  # X11 also reports a warp to where the pointer already is
        if has_moved and not app.settling and (self._focused or not app.screen.captures_mouse):
            app.screen.turned(dx, dy)
        app.settling = False

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._app.window_pointer = x, y
        # The click that brings the window back is not meant for the block in front.
        just_focused = time.perf_counter() - self._focused_at < _FOCUS_CLICK_SECONDS
        if button in _BUTTONS and not (just_focused and self._app.screen.captures_mouse):
            self._press(_BUTTONS[button], modifiers)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._release(_BUTTONS.get(button, ""))

    def on_mouse_scroll(self, x: float, y: float, right: float, up: float) -> None:
        self._app.screen.scrolled(up)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        """A resource pack applies on any screen. Other files are the screen's to handle."""
        if not paths:
            return
        app = self._app
        try:
            app.use_pack(paths[0], installing=True)
        except NotAPackError:
            app.screen.dropped(paths[0])
        except GameError as error:
            app.warn(error)
        else:
            app.messages.add(f"Resource pack: {title_of(app.settings.resource_pack)}")

    def on_resize(self, width: int, height: int) -> None:
        self._app.capture_mouse()

    def on_activate(self) -> None:
        self._app.settling = True
        self._focused = True
        self._focused_at = time.perf_counter()

    def on_deactivate(self) -> None:
        self._focused = False
        self._app.release_keys()

    def on_hide(self) -> None:
        self._app.hidden = True

    def on_show(self) -> None:
        self._app.hidden = False

    def _press(self, name: str, modifiers: int) -> None:
        app = self._app
        app.held.add(name)
        app.with_ctrl = bool(modifiers & key.MOD_CTRL)
        app.commanding = bool(modifiers & key.MOD_ACCEL)
        # In a menu, the global actions need a function key: any other may be meant as text.
        is_function_key = re.fullmatch(r"f\d+", name)
        if app.screen.captures_mouse or (is_function_key and not app.screen.captures_keys):
            actions = app.settings.actions_of(name)
            if "screenshot" in actions:
                app.screenshot_wanted = True
            if "fullscreen" in actions:
                app.change("fullscreen", not app.settings.fullscreen)
        app.screen.key_down(name)

    def _release(self, name: str) -> None:
        self._app.held.discard(name)
        self._app.screen.key_up(name)
