"""Minecraft's numeric ids and data values, from before 1.13, as its modern names."""

import functools
import operator
import re
import tomllib
from typing import Any

from voxelsea.world.content.additions import DATA
from voxelsea.world.formats.schematics import NAMESPACE, split_state

_FIELD = re.compile(r"{(\w+)}")
_ALL_BITS = 0b1111


def state_of_id(number: int, data: int = 0) -> str:
    """The state of a block, such as `minecraft:red_wool` for 35 and 14.

    An id that Minecraft never had is a mod's, and is named as in `mod:block_300`.
    """
    entry = legacy_table("blocks").get(str(number))
    return NAMESPACE + _spelled(entry, data) if entry else f"mod:block_{number}"


def item_of_id(identifier: int | str, damage: int) -> tuple[str, int]:
    """An item's name and its wear, from its number or its old name, and its `Damage`.

    For some items that tag is wear, and for others it says which kind they are.
    """
    if isinstance(identifier, str):
        name, _ = split_state(identifier)
        if name not in legacy_table("numbers"):
            return name, damage
        identifier = legacy_table("numbers")[name]
    key = str(operator.index(identifier))
    entry = legacy_table("items").get(key) or legacy_table("blocks").get(key, f"item_{key}")
    name = _spelled(entry, damage).partition("[")[0]
    has_kinds = isinstance(entry, list) or "{" in entry
    return name, 0 if has_kinds else damage


def legacy_table(name: str) -> dict[str, Any]:
    """One table of minecraft_ids.toml, where they are explained."""
    table: dict[str, Any] = _tables()[name]
    return table


@functools.cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((DATA / "minecraft_ids.toml").read_text(encoding="utf-8"))


def _spelled(entry: str | list[str], data: int) -> str:
    """An entry with each of its fields filled in from a data value."""
    if isinstance(entry, list):
        entry = _chosen(entry, _ALL_BITS, data)
    while match := _FIELD.search(entry):
        field = legacy_table("fields")[match[1]]
        entry = entry.replace(match[0], _chosen(field["values"], field["bits"], data))
    return entry


def _chosen(values: list[str], bits: int, data: int) -> str:
    lowest_bit = bits & -bits
    index = (data & bits) // lowest_bit
    return values[index] if index < len(values) else values[0]
