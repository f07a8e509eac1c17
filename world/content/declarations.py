"""Reads the game's TOML, and the additions that extend or replace it."""

import io
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.letter_case import with_lower_keys
from voxelsea.world.base.toml_text import parse_toml
from voxelsea.world.content.additions import DATA, NAME, Additions
from voxelsea.world.jit.memo import memoised_on_disk

_NAME_RULE = "a name is of English letters, digits and underscores"
_KEEP_THEIR_CASE = ("drawing", "hint", "note")

Entry = TypeVar("Entry")


def read_entries(file: str, kind: type[Entry], additions: Additions) -> dict[str, Entry]:
    """The entries of one of the game's files, extended or replaced by the added ones."""
    return own_entries(file, kind) | added_entries(file, kind, additions)


def own_entries(file: str, kind: type[Entry]) -> dict[str, Entry]:
    return _entries(DATA / file, (DATA / file).read_bytes(), kind)


def added_entries(file: str, kind: type[Entry], additions: Additions) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for path, data in additions.all_named(file):
        entries |= _entries(path, data, kind)
    return entries


def families(file: str) -> dict[str, list[str]]:
    """The members of each family in one of the game's own files."""
    tables = _parsed((DATA / file).read_text(encoding="utf-8"))
    return {name: list(table["each"]) for name, table in tables.items() if "each" in table}


def mistake(file: str, name: str, problem: object) -> GameError:
    """The error for an entry that is well formed, but does not fit the rest of the content."""
    return GameError(f"{file}, at {quoted(name)}: {problem}")


@memoised_on_disk()
def _parsed(text: str) -> dict[str, Any]:
    return parse_toml(text)


def _text_of(path: Path, data: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise GameError(f"{path} is not UTF-8 text") from None


def _entries(path: Path, data: bytes, kind: type[Entry]) -> dict[str, Entry]:
    text = _text_of(path, data)
    entries = {}
    name = ""  # of the entry that is being read, for the message
    try:
        for name, as_written in with_lower_keys(_parsed(text)).items():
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
    """Lowers every key and value, except those in which letter case has a meaning."""
    if isinstance(value, dict):
        return {
            key: part if key in _KEEP_THEIR_CASE else _in_lower_case(part)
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
        if isinstance(part, dict):
            return {str(filled(key, member)): own for key, own in part.items()}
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
