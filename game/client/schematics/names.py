"""Turns what a player types into the name of a file, and never into a path."""

import re

from voxelsea.game.commands.schematics import EXPORT_SUFFIX
from voxelsea.world.base.errors import GameError

_UNSAFE_LETTERS = '/\\:*?"<>|'
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # Windows has these


def file_name(typed: str) -> str:
    """The name of the file for what was typed, if that is only a name, on every system."""
    name = typed.strip()
    if name.lower().endswith(EXPORT_SUFFIX):
        name = name[: -len(EXPORT_SUFFIX)]
    if not name:
        raise GameError("it needs a name")
    if any(letter in _UNSAFE_LETTERS for letter in name):
        raise GameError(f"a name cannot have any of {' '.join(_UNSAFE_LETTERS)}")
    if name.startswith("."):
        raise GameError("a name cannot begin with a dot")
    if _DEVICES.fullmatch(name.partition(".")[0].strip()):
        raise GameError("Windows has another use for that name")
    return name + EXPORT_SUFFIX
