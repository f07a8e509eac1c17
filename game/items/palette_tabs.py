"""Sorts a world's items into the tabs of the creative palette."""

import fnmatch
import tomllib
from collections.abc import Sequence
from typing import NamedTuple

from voxelsea.world.content.additions import DATA


class PaletteTab(NamedTuple):
    """Some items of one sort, and the item that stands for them."""

    name: str
    icon: str
    items: list[str]


def palette_tabs(names: Sequence[str]) -> list[PaletteTab]:
    """The first has every item, in the order of the others. See world/data/palette.toml."""
    declared = tomllib.loads((DATA / "palette.toml").read_text(encoding="utf-8"))
    unsorted = dict.fromkeys(names)
    tabs = []
    for name, entry in declared.items():
        items = []
        for pattern in entry["items"].split():
            for item in fnmatch.filter(list(unsorted), pattern):
                items.append(item)
                del unsorted[item]
        tabs.append(PaletteTab(name, entry["icon"], items))
    if unsorted:
        tabs.append(PaletteTab("Added", next(iter(unsorted)), list(unsorted)))
    everything = [item for tab in tabs for item in tab.items]
    return [PaletteTab("Everything", "bookshelf", everything), *tabs]
