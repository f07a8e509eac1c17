"""The window on macOS."""

from typing import Any

import pyglet
from pyglet.app import cocoa
from pyglet.window import key
from pyglet.window.cocoa import pyglet_view

from voxelsea.game.client.platforms.game_window import GameWindow, us_symbols

_NS_TERMINATE_CANCEL = 0
_TEXT_EVENTS = ("on_text", "on_text_motion", "on_text_motion_select")
_OPTION_AS_ALT = {key.LOPTION: key.LALT, key.ROPTION: key.RALT}
_COMMANDS = {key.LCOMMAND, key.RCOMMAND}
_SHIFTS = {key.LSHIFT, key.RSHIFT}
_MODIFIERS = {*_COMMANDS, *_SHIFTS, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.CAPSLOCK}

# pyglet would name these keys for what they type, which the layout and even Shift change.
pyglet_view.keymap.update(
    us_symbols({0: "asdfhgzxcv", 11: "bqweryt123465=97-80]ou[ip", 37: "lj'k;\\,/nm.", 50: "`"})
)


@cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")  # type: ignore[untyped-decorator]
def applicationShouldTerminate_(delegate: object, sender: object) -> int:  # noqa: N802
    """Answers Cmd+Q, the Dock's Quit and a log out, which would end the process with no save."""
    for window in pyglet.app.windows:
        window.dispatch_event("on_close")
    return _NS_TERMINATE_CANCEL


# Cocoa may note which methods a delegate has when it is set.
pyglet.app.platform_event_loop.NSApp.setDelegate_(None)
pyglet.app.platform_event_loop.NSApp.setDelegate_(pyglet.app.platform_event_loop.appdelegate)


class MacWindow(GameWindow):
    """The game's window on macOS."""

    def __init__(self, *size: int, **options: object) -> None:
        self._pressed: set[int] = set()
        self._held_text: tuple[Any, ...] = ()  # a text event, whose key's press may be next
        super().__init__(*size, **options)

    def forget_pressed_keys(self) -> None:
        self._pressed.clear()

    def set_fullscreen(self, fullscreen: bool) -> None:
        """pyglet notes the size in pixels and restores it in points, twice as large on Retina."""
        size_in_points = self._width, self._height
        super().set_fullscreen(fullscreen)
        if fullscreen:
            self._windowed_size = size_in_points

    def dispatch_event(self, name: str, *arguments: Any) -> None:
        """Holds text back until the next event or frame, since it comes before its key's press."""
        text, self._held_text = self._held_text, ()
        if name == "on_key_press":
            self._press(*arguments)
        if text:
            super().dispatch_event(*text)
        if name in _TEXT_EVENTS:
            self._held_text = (name, *arguments)
        elif name == "on_key_release":
            self._release(*arguments)
        elif name == "on_mouse_motion":
            self._move(*arguments)
        elif name == "on_mouse_scroll":
            self._scroll(*arguments)
        elif name != "on_key_press":
            super().dispatch_event(name, *arguments)

    def _press(self, symbol: int, modifiers: int) -> None:
        symbol = _OPTION_AS_ALT.get(symbol, symbol)
        self._pressed.add(symbol)
        super().dispatch_event("on_key_press", symbol, modifiers)

    def _release(self, symbol: int, modifiers: int) -> None:
        released = {_OPTION_AS_ALT.get(symbol, symbol)}
        if symbol in _COMMANDS:  # while it is down, Cocoa reports only the modifiers' releases
            released |= self._pressed - _MODIFIERS
        self._pressed -= released
        for each in released:
            super().dispatch_event("on_key_release", each, modifiers)

    def _move(self, x: float, y: float, right: float, up: float) -> None:
        """pyglet gives a drag in points, but a motion in pixels."""
        super().dispatch_event("on_mouse_motion", x, y, right / self.scale, up / self.scale)

    def _scroll(self, x: float, y: float, sideways: float, down: float) -> None:
        """pyglet inverts the wheel, and macOS turns it sideways while Shift is down."""
        up = sideways if self._pressed & _SHIFTS and not down else -down
        super().dispatch_event("on_mouse_scroll", x, y, 0, up)
