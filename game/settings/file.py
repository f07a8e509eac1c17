"""Reads and writes settings.toml a line at a time, so that one mistake costs one setting."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from voxelsea.game.settings.settings import OPTIONS, Settings
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.letter_case import find_file
from voxelsea.world.base.toml_text import parse_toml

_HEADING = "# Voxelsea's settings. Whatever is not here has its default.\n"
_VALUE_IN_QUOTES = re.compile(r"""^[^#=]*=\s*(?:"(?:\\.|[^"\\])*"|'[^']*')""")  # it may have a #
_ESCAPE = re.compile(r'\\(?:[\\"]|u[0-9a-fA-F]{4})')


def read_settings(path: Path) -> tuple[Settings, list[str]]:
    """Returns the settings in a file, and a warning for each line that was ignored."""
    settings = Settings()
    try:
        lines = _read_lines(path)
    except GameError as error:
        return settings, [f"{error}; the defaults are used"]
    complaints = []
    seen: set[str] = set()
    for number, line in enumerate(lines, 1):
        try:
            _apply_line(settings, line, seen)
        except GameError as error:
            complaints.append(f"{path.name}, line {number} is ignored: {error}")
    return settings, complaints


def _apply_line(settings: Settings, line: str, seen: set[str]) -> None:
    try:
        for key, value in parse_toml(_tidied(line)).items():
            key = key.lower()
            if key in seen:
                raise GameError(f"{key} is set twice")
            seen.add(key)
            settings.change(key, str(value))
    except (ValueError, RecursionError):
        shown = quoted(line.strip())
        raise GameError(f'{shown} is not like key = 5, key = true or key = "text"') from None


def _tidied(line: str) -> str:
    """Only a pack's path keeps its case. It may be pasted from Windows, with single backslashes."""
    option = OPTIONS.get(_key_of(line))
    if not (option and option.is_pack):
        return line.lower()
    is_pasted = '"' in line and "\\" in _ESCAPE.sub("", line)
    return line.replace("\\", "\\\\") if is_pasted else line


def write_settings(path: Path, changes: Mapping[str, object]) -> None:
    """Rewrites the lines of some settings, or adds them. Other lines and all comments are kept."""
    lines = _read_lines(path) or [_HEADING]
    lines[-1] = lines[-1].removesuffix("\n") + "\n"
    for key, value in changes.items():
        keys = [_key_of(line) for line in lines]
        setting = f"{key} = {json.dumps(value, ensure_ascii=False)}"
        if key in keys:
            index = keys.index(key)
            _, _, comment = _VALUE_IN_QUOTES.sub("", lines[index]).partition("#")
            lines[index] = f"{setting}  #{comment}" if comment else f"{setting}\n"
        else:
            lines.append(f"{setting}  # {OPTIONS[key].help}\n")
    temporary = path.with_suffix(".new")
    try:
        temporary.write_text("".join(lines), encoding="utf-8", errors="surrogateescape")
        temporary.replace(find_file(path).resolve())
    except OSError as error:
        raise GameError(f"{path.name} cannot be written: {error.strerror}") from error


def _key_of(line: str) -> str:
    key, _, _ = line.partition("=")
    return key.strip().strip("\"'").lower()


def _read_lines(path: Path) -> list[str]:
    try:
        with find_file(path).open(encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.readlines()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise GameError(f"{path.name} cannot be read: {error.strerror}") from error
    if any("\0" in line for line in lines):
        raise GameError(f"{path.name} is not UTF-8 text; save it as UTF-8")
    return lines
