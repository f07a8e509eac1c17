"""The names of keys and mouse buttons. A key is named for its place on a US keyboard."""

import string
import sys

KEY_NAMES = (
    *string.ascii_lowercase,
    *string.digits,
    *(f"f{number}" for number in range(1, 13)),
    *(f"num_{digit}" for digit in string.digits),
    *("num_add", "num_subtract", "num_multiply", "num_divide", "num_decimal", "num_enter"),
    *("space", "shift", "ctrl", "alt", "tab", "capslock", "enter", "backspace", "escape"),
    *("up", "down", "left", "right", "insert", "delete", "home", "end", "pageup", "pagedown"),
    *("grave", "minus", "equal", "bracketleft", "bracketright", "backslash"),
    *("semicolon", "apostrophe", "comma", "period", "slash"),
    *("mouse_left", "mouse_middle", "mouse_right", "mouse_4", "mouse_5"),
    "none",
)
_LABELS = {
    "grave": "`",
    "minus": "-",
    "equal": "=",
    "bracketleft": "[",
    "bracketright": "]",
    "backslash": "\\",
    "semicolon": ";",
    "apostrophe": "'",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "escape": "Esc",
    "alt": "Option" if sys.platform == "darwin" else "Alt",
    "mouse_left": "Left click",
    "mouse_middle": "Middle click",
    "mouse_right": "Right click",
}


def key_label(name: str) -> str:
    """Returns a key's name as the player sees it."""
    return _LABELS.get(name, name.replace("_", " ").capitalize())
