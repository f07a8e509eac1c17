"""Opens the window, and mends the ways in which pyglet's input does not suit a game."""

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

_SIZE, _SMALLEST = (1280, 720), (400, 240)
# The keys of a US keyboard, by the scan code of each row's first.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
_PHYSICAL = {first + i: letter for first, row in _ROWS.items() for i, letter in enumerate(row)}
_X11_OFFSET = 8
# Tab, Alt and both Shifts: with another key down, X11 calls these something else.
_X11_STEADY = {15: 0xFF09, 56: 0xFFE9, 42: 0xFFE1, 54: 0xFFE2}


@contextlib.contextmanager
def open_window(settings: Settings) -> Iterator[Window]:
    """It stays hidden until there is something to show."""
    with context.explaining_failure():
        context.configure(windowed=True)
        screen = pyglet.display.get_display().get_default_screen()
        window = context.new_window(
            _window_class(),
            min(_SIZE[0], screen.width),
            min(_SIZE[1], screen.height),
            caption="Voxelsea",
            resizable=True,
            file_drops=True,
            visible=False,
            vsync=settings.vsync,
        )
        context.check_version()
    window.set_minimum_size(*_SMALLEST)
    with contextlib.closing(window):
        yield window


def forget_pressed_keys(window: Window) -> None:
    """X11 sends no release after the focus has gone, and pyglet would swallow the next press."""
    getattr(window, "pressed_keys", set()).clear()


def _window_class() -> Any:
    """One whose key symbols say where a key is, whatever the layout. macOS does so already."""
    base: Any = pyglet.window.Window

    class GameWindow(base):  # type: ignore[misc]
        def on_resize(self, width: int, height: int) -> None:
            """Each frame sets its own viewport."""

        if sys.platform == "win32":

            @functools.wraps(base._event_key)
            def _event_key(self, message: int, virtual_key: int, details: int) -> object:
                letter = _PHYSICAL.get(details >> 16 & 0x1FF, "")
                physical = ord(letter.upper()) if letter.isalnum() else virtual_key
                return super()._event_key(message, physical, details)

        elif sys.platform != "darwin":
            # An input method hands over whole words, and pyglet asks for a word's category.
            vars(sys.modules[base.__module__])["unicodedata"] = types.SimpleNamespace(
                category=lambda text: unicodedata.category(text[0])
            )

            def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
                text, symbol = super()._event_text_symbol(event)
                code = event.xkey.keycode - _X11_OFFSET
                if code in _PHYSICAL:
                    return text, ord(_PHYSICAL[code])
                return text, _X11_STEADY.get(code, symbol)

    return GameWindow
