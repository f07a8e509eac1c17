"""The window on Windows."""

import functools

from pyglet.window import key, win32

from voxelsea.game.client.platforms.game_window import SCAN_CODE_SYMBOLS, GameWindow

_SYMBOLS = SCAN_CODE_SYMBOLS | {0x11C: key.NUM_ENTER}  # which Windows reports as the other Enter
_FIRST_UNUSED_VIRTUAL_KEY = 0x100
_HIGH_SURROGATES = range(0xD800, 0xDC00)

# pyglet looks a key up by its virtual key, which follows the layout. These stand for positions.
win32.keymap.update(
    {_FIRST_UNUSED_VIRTUAL_KEY + scan_code: symbol for scan_code, symbol in _SYMBOLS.items()}
)


class WindowsWindow(GameWindow):
    """The game's window on Windows. `functools.wraps` keeps a handler bound to its messages."""

    _high_surrogate = ""

    def set_vsync(self, vsync: bool) -> None:
        """Outside fullscreen, pyglet leaves vsync to the compositor but never waits for that."""
        super().set_vsync(vsync)
        self.context.set_vsync(vsync)

    @functools.wraps(GameWindow._event_key)
    def _event_key(self, message: int, virtual_key: int, details: int) -> object:
        scan_code = (details >> 16) & 0x1FF
        if scan_code in _SYMBOLS:
            virtual_key = _FIRST_UNUSED_VIRTUAL_KEY + scan_code
        return super()._event_key(message, virtual_key, details)

    @functools.wraps(GameWindow._event_char)
    def _event_char(self, message: int, code: int, details: int) -> object:
        """Joins the two messages in which a character beyond U+FFFF arrives."""
        if code in _HIGH_SURROGATES:
            self._high_surrogate = chr(code)
            return 0
        units = (self._high_surrogate + chr(code)).encode("utf-16", "surrogatepass")
        self._high_surrogate = ""
        return super()._event_char(message, ord(units.decode("utf-16", "replace")[-1]), details)

    def _get_modifiers(self, details: int = 0) -> int:
        """AltGr only types letters, but Windows reports it as Ctrl with Alt."""
        modifiers: int = super()._get_modifiers(details)
        return modifiers & ~key.MOD_CTRL if modifiers & key.MOD_ALT else modifiers
