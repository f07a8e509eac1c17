"""Names, numbers and dates as a player reads them."""

import datetime

from voxelsea.world.storage.directory import SavedWorld

_SPELLINGS = {"tnt": "TNT", "hud": "HUD", "and": "and"}


def display_name(name: str) -> str:
    return " ".join(_SPELLINGS.get(word, word.title()) for word in name.split("_"))


def label_of(name: str) -> str:
    return sentence(" ".join(_SPELLINGS.get(word, word) for word in name.split("_")))


def sentence(text: object) -> str:
    return str(text)[:1].upper() + str(text)[1:]


def count_of(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def size_of(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def played_of(entry: SavedWorld) -> str:
    if not entry.played:
        return "not played yet"
    days = (datetime.date.today() - entry.played.date()).days
    day = {0: "today", 1: "yesterday"}.get(days, f"{entry.played:%Y-%m-%d}")
    return f"played {day} at {entry.played:%H:%M}"


def summary_of(entry: SavedWorld) -> str:
    if entry.problem:
        return f"cannot be opened: {entry.problem}"
    return f"{played_of(entry)}, {size_of(entry.size)}"
