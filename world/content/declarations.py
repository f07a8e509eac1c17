"""Reads the game's TOML, and what a player has put in the data folder to extend or replace it."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.paths import ROOT, data_folder

DATA = ROOT / "world" / "data"
NAME = r"[a-z][a-z0-9_]{0,63}"
_MOST_BYTES = 1 << 20

Entry = TypeVar("Entry")


def own_entries(file: str, kind: type[Entry]) -> dict[str, Entry]:
    return _entries(DATA / file, _text_of(DATA / file), cast(Any, kind))


def added_entries(file: str, kind: type[Entry]) -> dict[str, Entry]:
    path = data_folder() / file
    return _entries(path, _text_of(path), cast(Any, kind)) if path.is_file() else {}


@functools.cache
def families(file: str) -> dict[str, list[str]]:
    """The members of each of the game's own."""
    tables = tomllib.loads(_text_of(DATA / file))
    return {name: list(table["each"]) for name, table in tables.items() if "each" in table}


def _text_of(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise GameError(f"{path} is too long; the limit is 1 MiB")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise GameError(f"{path} is not UTF-8 text") from None


@functools.cache
def _entries(path: Path, text: str, kind: Any) -> dict[str, Any]:
    entries, name = {}, ""
    try:
        for name, table in tomllib.loads(text).items():
            family = isinstance(table, dict) and "each" in table
            for member, entry in _members(table) if family else [(name, table)]:
                if not re.fullmatch(NAME, name := member.lower()):
                    raise ValueError("a name is of letters, digits and underscores")
                entries[name] = msgspec.convert(_in_lower_case(entry), kind)
    except (ValueError, RecursionError, GameError) as error:
        place = f", at {quoted(name)}" if name else ""
        problem = re.sub(r"Expected `str` matching regex '.*'", "it is not well formed", str(error))
        raise GameError(f"{path}{place}: {problem.replace('`$.', '`')}") from None
    return entries


def _in_lower_case(value: object) -> object:
    """Only in a fish's drawing does letter case mean anything."""
    if isinstance(value, dict):
        return {
            k.lower(): v if k.lower() == "drawing" else _in_lower_case(v) for k, v in value.items()
        }
    if isinstance(value, list):
        return list(map(_in_lower_case, value))
    return value.lower() if isinstance(value, str) else value


def _members(family: dict[str, Any]) -> list[tuple[str, object]]:
    """Each entry once for each member. `{}` is the member's name, and `{value}` its value."""
    each = msgspec.convert(family["each"], list[str] | dict[str, Any])
    entries = msgspec.convert(
        {k: v for k, v in family.items() if k != "each"}, dict[str, dict[str, Any]]
    )

    def filled(part: object, member: str) -> object:
        value = each[member] if isinstance(each, dict) else "{value}"
        if not isinstance(part, str):
            return part
        return (
            value
            if part == "{value}"
            else part.replace("{}", member).replace("{value}", str(value))
        )

    return [
        (name.replace("{}", member), {key: filled(part, member) for key, part in entry.items()})
        for name, entry in entries.items()
        for member in each
    ]
