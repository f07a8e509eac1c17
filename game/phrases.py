"""Formats names, numbers and dates for the player to read."""

import datetime
from collections.abc import Mapping
from pathlib import Path

from voxelsea.world.base.errors import quoted
from voxelsea.world.storage.backups import BEFORE_RESTORE, BEFORE_UPGRADE, Backup
from voxelsea.world.storage.summary import SavedWorld, parse_time

_SPELLINGS = {"tnt": "TNT", "hud": "HUD", "and": "and"}


def display_name(name: str) -> str:
    """Turns "flint_and_steel" into "Flint and Steel"."""
    return " ".join(_SPELLINGS.get(word, word.title()) for word in name.split("_"))


def label_of(name: str) -> str:
    """Turns "view_distance" into "View distance"."""
    return sentence(" ".join(_SPELLINGS.get(word, word) for word in name.split("_")))


def sentence(text: object) -> str:
    """Capitalises the first letter, unless it begins a name such as `view_distance`."""
    words = str(text)
    is_name = "_" in words.partition(" ")[0]
    return words if is_name else words[:1].upper() + words[1:]


def count_of(number: int, thing: str) -> str:
    """Returns a phrase such as "1 block" or "1,200 blocks"."""
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def size_of(size: int) -> str:
    """Formats a number of bytes."""
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def played_of(entry: SavedWorld) -> str:
    """Says when a world was last played."""
    if not entry.played:
        return "not played yet"
    days = (datetime.date.today() - entry.played.date()).days
    day = {0: "today", 1: "yesterday"}.get(days, f"{entry.played:%Y-%m-%d}")
    return f"played {day} at {entry.played:%H:%M}"


def reason_of(backup: Backup) -> str:
    """Says why a backup was made."""
    reasons = {BEFORE_RESTORE: "kept before a restore", BEFORE_UPGRADE: "kept before an upgrade"}
    return reasons.get(backup.reason, "daily backup")


def as_played(meta: Mapping[str, str]) -> str:
    """Says which state of a world a backup holds. It may be older than the backup itself."""
    played = parse_time(meta.get("played", ""))
    return f"as played on {played:%Y-%m-%d at %H:%M:%S}" if played else "as first made"


def kept_as(path: Path | None) -> str:
    """Says what became of the state that a restore replaced."""
    if path is None:
        return "Its file is back."
    if path.suffix == ".sqlite":
        return "What it replaced is now the newest backup."
    return f"What it replaced was damaged, and is kept beside it as {path.name}"


def missing_file(entry: SavedWorld) -> str:
    """Says how to get back a world of which only the backups are left."""
    how = f"see Restore in the list of worlds, or 'voxelsea worlds restore {entry.path.name}'"
    return (
        f"the file of an earlier world {quoted(entry.name)} is missing, but it has backups: {how}"
    )


def summary_of(entry: SavedWorld) -> str:
    """Says when a world was last played and how big it is, or why it cannot be opened."""
    if entry.problem:
        return f"cannot be opened: {entry.problem}"
    return f"{played_of(entry)}, {size_of(entry.size)}"


def printable(text: str) -> str:
    """Someone else's text on one line, without the codes that a terminal or a log would obey."""
    return "".join(filter(str.isprintable, " ".join(text.split())))
