"""Reads the game's TOML, and what a player has put in the data folder to extend or replace it."""

import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.letter_case import find_file, with_lower_keys
from voxelsea.world.base.paths import ROOT, data_folder
from voxelsea.world.base.toml_text import parse_toml

DATA = ROOT / "world" / "data"
NAME = r"[a-z][a-z0-9_]{0,63}"
_NAME_RULE = "a name is of English letters, digits and underscores"
_MOST_BYTES = 1 << 20

Entry = TypeVar("Entry")


def read_entries(file: str, kind: type[Entry]) -> dict[str, Entry]:
    """The entries of one of the game's files, extended or replaced by those in the data folder."""
    return own_entries(file, kind) | added_entries(file, kind)


def own_entries(file: str, kind: type[Entry]) -> dict[str, Entry]:
    return _entries(DATA / file, kind)


def added_entries(file: str, kind: type[Entry]) -> dict[str, Entry]:
    path = find_file(data_folder() / file)
    return _entries(path, kind) if path.is_file() else {}


def families(file: str) -> dict[str, list[str]]:
    """The members of each family in one of the game's own files."""
    tables = tomllib.loads(_text_of(DATA / file))
    return {name: list(table["each"]) for name, table in tables.items() if "each" in table}


def mistake(file: str, name: str, problem: object) -> GameError:
    """The error for an entry that is well formed, but does not fit the rest of the content."""
    return GameError(f"{file}, at {quoted(name)}: {problem}")


def _text_of(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise GameError(f"{path} is too long; the limit is 1 MiB")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise GameError(f"{path} is not UTF-8 text") from None


def _entries(path: Path, kind: type[Entry]) -> dict[str, Entry]:
    text = _text_of(path)
    entries = {}
    name = ""  # of the entry that is being read, for the message
    try:
        for name, as_written in with_lower_keys(parse_toml(text)).items():
            table = _in_lower_case(as_written)
            is_family = isinstance(table, dict) and "each" in table
            for member, entry in _members(table) if is_family else [(name, table)]:
                name = member
                if not re.fullmatch(NAME, name):
                    raise ValueError(_NAME_RULE)
                entries[name] = msgspec.convert(entry, kind)
    except (ValueError, RecursionError, GameError) as error:
        place = f", at {quoted(name)}" if name else ""
        problem = re.sub(r"Expected `str` matching regex '(.*)'", _pattern_in_words, str(error))
        raise GameError(f"{path}{place}: {problem.replace('`$.', '`')}") from None
    return entries


def _pattern_in_words(complaint: re.Match[str]) -> str:
    """What a value must look like, in place of the regular expression that msgspec shows."""
    pattern = complaint[1]
    if "#" in pattern:
        return 'a colour is written like "#88c24e"'
    return _NAME_RULE if NAME in pattern else "a block is written like oak_slab[type=top]"


def _in_lower_case(value: object) -> Any:
    """Lowers every key and value, except a fish's drawing, where letter case has a meaning."""
    if isinstance(value, dict):
        return {
            key: part if key == "drawing" else _in_lower_case(part)
            for key, part in with_lower_keys(value).items()
        }
    if isinstance(value, list):
        return [_in_lower_case(part) for part in value]
    return value.lower() if isinstance(value, str) else value


def _members(family: dict[str, Any]) -> list[tuple[str, object]]:
    """A family's entries, once for each member. `{}` is its name, and `{value}` its value."""
    each = msgspec.convert(family["each"], list[str] | dict[str, Any])
    templates = {name: entry for name, entry in family.items() if name != "each"}
    entries = msgspec.convert(templates, dict[str, dict[str, Any]])

    def filled(part: object, member: str) -> object:
        value = each[member] if isinstance(each, dict) else "{value}"
        if not isinstance(part, str):
            return part
        if part == "{value}":
            return value
        return part.replace("{}", member).replace("{value}", str(value))

    return [
        (name.replace("{}", member), {key: filled(part, member) for key, part in entry.items()})
        for name, entry in entries.items()
        for member in each
    ]
