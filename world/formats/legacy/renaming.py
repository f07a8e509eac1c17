"""Gives the blocks of a file from another version of Minecraft the names of 1.21."""

import functools
import operator
import re

from voxelsea.world.formats.legacy.ids import legacy_table, state_of_id
from voxelsea.world.formats.legacy.neighbours import completed
from voxelsea.world.formats.schematics import Schematic, join_state, split_state

# Data versions. A program that does not know which to write may put 0 or 1.
_BEFORE_1_13 = range(100, 1451)
_IN_1_13 = range(1451, 1901)
_BLOCK_IDS = range(256)
_PROPERTY = re.compile(r"{(\w+)}")


def with_modern_names(schematic: Schematic) -> Schematic:
    version = operator.index(schematic.data_version)
    if version in _BEFORE_1_13 and not any(map(_is_modern, schematic.palette)):
        return completed(schematic._replace(palette=list(map(_flattened, schematic.palette))))
    renamed = legacy_table("renamed")
    if version in _IN_1_13:
        renamed = renamed | legacy_table("renamed_in_1_14")
    palette = list(schematic.palette)
    for index, state in enumerate(palette):
        name, properties = split_state(state)
        if name in renamed:
            palette[index] = join_state(renamed[name], properties)
    return schematic._replace(palette=palette)


def _is_modern(state: str) -> bool:
    """Whether 1.12 had no such state. Some programs label every file as of that version."""
    name, properties = split_state(state)
    return "waterlogged" in properties or name in _names_new_in_1_13()


@functools.cache
def _names_new_in_1_13() -> set[str]:
    changed = legacy_table("numbers")
    unchanged = {_name_of(number) for number in _BLOCK_IDS if number not in changed.values()}
    modern = {_name_of(number, data) for number in _BLOCK_IDS for data in range(16)}
    return modern - unchanged - changed.keys()


def _name_of(number: int, data: int = 0) -> str:
    name, _ = split_state(state_of_id(number, data))
    return name


def _flattened(state: str) -> str:
    """A state of 1.12, when one name served many blocks: `wool[color=red]` is `red_wool`."""
    name, properties = split_state(state)
    modern = legacy_table("old_states").get(name, "")
    if not modern or not properties.keys() >= set(_PROPERTY.findall(modern)):
        number = legacy_table("numbers").get(name, -1)
        modern = _name_of(number) if number in _BLOCK_IDS else name
    words = legacy_table("old_words")["any"] | legacy_table("old_words").get(name, {})
    modern = _PROPERTY.sub(lambda key: words.get(properties[key[1]], properties[key[1]]), modern)
    name, implied = split_state(modern)
    if name.endswith("torch") and properties.get("facing", "up") != "up":
        name = name.replace("torch", "wall_torch")
    if name.endswith("_log") and properties.get("axis") == "none":
        name = name.replace("_log", "_wood")
    return join_state(name, properties | implied)
