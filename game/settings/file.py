"""settings.toml. It is taken a line at a time, so that one mistake costs one setting."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path

from voxelsea.game.settings.settings import OPTIONS, Settings
from voxelsea.world.base.errors import GameError, quoted

_HEADING = "# Voxelsea's settings. Whatever is not here has its default.\n"


def read_settings(path: Path) -> tuple[Settings, list[str]]:
    """Also returns a complaint for each line that was left out."""
    settings, complaints, seen = Settings(), list[tuple[int, str]](), set[str]()
    try:
        lines = _lines(path)
    except GameError as error:
        return settings, [f"{error}; the defaults are used"]
    for number, line in enumerate(lines, 1):
        try:
            for key, value in tomllib.loads(line.lower()).items():
                if key in seen:
                    raise GameError(f"{key} is set twice")
                seen.add(key)
                settings.change(key, str(value))
        except (ValueError, RecursionError):
            shown = quoted(line.strip())
            complaints.append((number, f'{shown} is not like key = 5, key = true or key = "text"'))
        except GameError as error:
            complaints.append((number, str(error)))
    return settings, [f"{path.name}, line {n} is ignored: {why}" for n, why in complaints]


def write_settings(path: Path, changes: Mapping[str, object]) -> None:
    """Every other line stays as it is, and so does a comment."""
    lines = _lines(path) or [_HEADING]
    lines[-1] = lines[-1].removesuffix("\n") + "\n"
    for key, value in changes.items():
        keys = [line.partition("=")[0].strip("\"' \t").lower() for line in lines]
        setting = f"{key} = {json.dumps(value)}"
        if key in keys:
            comment = lines[keys.index(key)].partition("#")[2]
            lines[keys.index(key)] = f"{setting}  #{comment}" if comment else f"{setting}\n"
        else:
            lines.append(f"{setting}  # {OPTIONS[key].help}\n")
    draft = path.with_suffix(".new")
    try:
        draft.write_text("".join(lines), encoding="utf-8", errors="surrogateescape")
        draft.replace(path.resolve())
    except OSError as error:
        raise GameError(f"{path.name} cannot be written: {error.strerror}") from error


def _lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.readlines()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise GameError(f"{path.name} cannot be read: {error.strerror}") from error
    if any("\0" in line for line in lines):
        raise GameError(f"{path.name} is not UTF-8 text; save it as UTF-8")
    return lines
