"""Matches a player's file names and keys in any letter case, alike on every system."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from voxelsea.world.base.errors import GameError, quoted

_Value = TypeVar("_Value")


def find_file(path: Path) -> Path:
    """The file or folder that has this name in any letter case. If none has, the path as it is."""
    if not path.parent.is_dir():
        return path
    matches = sorted(
        near for near in path.parent.iterdir() if near.name.lower() == path.name.lower()
    )
    if len(matches) > 1:
        first, second, *_ = matches
        raise GameError(f"{first} and {second.name} differ only in letter case; remove one")
    return matches[0] if matches else path


def with_lower_keys(table: Mapping[str, _Value]) -> dict[str, _Value]:
    """A table with its keys in lower case."""
    written: dict[str, str] = {}
    for key in table:
        first = written.setdefault(key.lower(), key)
        if first != key:
            both = f"{quoted(first)} and {quoted(key)}"
            raise GameError(f"{both} differ only in letter case; remove one")
    return {key.lower(): value for key, value in table.items()}
