"""Opens the window, and fixes the ways in which pyglet's input does not suit a game."""

import contextlib
import functools
import sys
import types
import unicodedata
from collections.abc import Iterator
from typing import Any

import pyglet

from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl import context

Window = Any  # pyglet chooses the class when it is first imported

_DEFAULT_SIZE = (1280, 720)
_MINIMUM_SIZE = (400, 240)
# The keys of a US keyboard, by the scan code of each row's first.
_US_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
_US_KEYS = {first + i: letter for first, row in _US_ROWS.items() for i, letter in enumerate(row)}
_X11_KEYCODE_OFFSET = 8  # from a scan code
# Tab, Alt and both Shifts, by scan code. With another key down, X11 gives them other symbols.
_X11_FIXED_SYMBOLS = {15: 0xFF09, 56: 0xFFE9, 42: 0xFFE1, 54: 0xFFE2}


@contextlib.contextmanager
def open_window(settings: Settings) -> Iterator[Window]:
    """Opens the window and its OpenGL context. It stays hidden until `App.run` shows it."""
    with context.explaining_failure():
        context.configure(windowed=True)
        screen = pyglet.display.get_display().get_default_screen()
        window = context.new_window(
            _window_class(),
            min(_DEFAULT_SIZE[0], screen.width),
            min(_DEFAULT_SIZE[1], screen.height),
            caption="Voxelsea",
            resizable=True,
            file_drops=True,
            visible=False,
            vsync=settings.vsync,
        )
        context.check_version()
    window.set_minimum_size(*_MINIMUM_SIZE)
    with contextlib.closing(window):
        yield window


def forget_pressed_keys(window: Window) -> None:
    """Clears pyglet's record of the keys that are down.

    X11 sends no release after the focus has gone, and pyglet would swallow the next press.
    """
    getattr(window, "pressed_keys", set()).clear()


def _window_class() -> Any:
    """Defines the window's class, which must wait until pyglet has been configured."""
    base: Any = pyglet.window.Window

    class GameWindow(base):  # type: ignore[misc]
        """A window whose key symbols name a key's position, whatever the keyboard's layout.

        macOS needs no change for that.
        """

        def on_resize(self, width: int, height: int) -> None:
            """Does nothing, since each frame sets its own viewport."""

        if sys.platform == "win32":

            @functools.wraps(base._event_key)
            def _event_key(self, message: int, virtual_key: int, details: int) -> object:
                scan_code = (details >> 16) & 0x1FF
                letter = _US_KEYS.get(scan_code, "")
                physical = ord(letter.upper()) if letter.isalnum() else virtual_key
                return super()._event_key(message, physical, details)

        elif sys.platform != "darwin":
            # An input method hands over whole words, but pyglet treats each as one character.
            vars(sys.modules[base.__module__])["unicodedata"] = types.SimpleNamespace(
                category=lambda text: unicodedata.category(text[0])
            )

            def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
                text, symbol = super()._event_text_symbol(event)
                scan_code = event.xkey.keycode - _X11_KEYCODE_OFFSET
                if scan_code in _US_KEYS:
                    return text, ord(_US_KEYS[scan_code])
                return text, _X11_FIXED_SYMBOLS.get(scan_code, symbol)

    return GameWindow
