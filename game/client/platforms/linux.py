"""The window on Linux, under X11."""

import types
import unicodedata
from typing import Any

from pyglet.window import key, xlib

from voxelsea.game.client.platforms.game_window import SCAN_CODE_SYMBOLS, GameWindow

_KEYCODE_OFFSET = 8  # from a scan code
# With another key down, X11 gives Tab, Alt and the Shifts other symbols.
_SYMBOLS = SCAN_CODE_SYMBOLS | {15: key.TAB, 56: key.LALT, 42: key.LSHIFT, 54: key.RSHIFT}

# An input method hands over whole words, but pyglet treats each as one character.
xlib.unicodedata = types.SimpleNamespace(category=lambda text: unicodedata.category(text[0]))


class LinuxWindow(GameWindow):
    """The game's window under X11."""

    def forget_pressed_keys(self) -> None:
        """Clears pyglet's record of the keys, or it would take the next press for a repeat."""
        getattr(self, "pressed_keys", set()).clear()  # only with a server that reports repeats

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        text, symbol = super()._event_text_symbol(event)
        return text, _SYMBOLS.get(event.xkey.keycode - _KEYCODE_OFFSET, symbol)
