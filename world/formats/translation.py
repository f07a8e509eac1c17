"""Translates between Minecraft's block states and the game's."""

import fnmatch
import functools
import re
import tomllib
from collections.abc import Container
from typing import Any

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.content.additions import DATA
from voxelsea.world.content.block_types import BlockState, BlockType, state_text
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import families, own_entries
from voxelsea.world.formats.schematics import Schematic

_NAMESPACE = "minecraft:"
_PROPERTY = re.compile(r"(\w+)=(\w+)", re.ASCII)
_LONGEST_NAME = 80
_MEANS = {("tall", "low"), ("true", "low"), ("false", "none")}  # a wall's arms, in other versions


def from_schematic(schematic: Schematic, blocks: BlockRegistry) -> tuple[U16x3, dict[str, str]]:
    """Its cells as states, and the name of what stands in for each block that the game lacks."""
    states = np.zeros(len(schematic.palette), np.uint16)
    substituted: dict[str, str] = {}
    for index in np.flatnonzero(np.bincount(schematic.cells.ravel())).tolist():
        name, _, rest = schematic.palette[index].lower().removeprefix(_NAMESPACE).partition("[")
        name = name[:_LONGEST_NAME]
        if name not in blocks.defaults:
            substituted[name] = substituted.get(name) or _relative(name, blocks.defaults)
            name = substituted[name]
        states[index] = _with_properties(blocks, name, dict(re.findall(_PROPERTY, rest)))
    return states[schematic.cells], dict(sorted(substituted.items()))


def to_schematic(build: U16x3, blocks: BlockRegistry) -> tuple[Schematic, dict[str, str]]:
    """The schematic, and the name of what stands in for each block that Minecraft lacks."""
    own = own_entries("blocks.toml", BlockType)
    palette: dict[str, int] = {}
    indices = np.zeros(build.max() + 1, np.uint16)
    substituted = {}
    for number in np.flatnonzero(np.bincount(build.ravel())).tolist():
        name = _minecraft_name(blocks[number], blocks, own)
        indices[number] = palette.setdefault(name, len(palette))
        bare_name = name.removeprefix(_NAMESPACE).partition("[")[0]
        if bare_name != blocks[number].bare_name:
            substituted[blocks[number].bare_name] = bare_name
    return Schematic(list(palette), indices[build]), dict(sorted(substituted.items()))


def _minecraft_name(state: BlockState, blocks: BlockRegistry, own: Container[str]) -> str:
    name = state.block.stand_in.removeprefix(_NAMESPACE) or state.name
    if "[" in state.block.stand_in:
        return _NAMESPACE + re.sub(r"{(\w+)}", lambda key: state.properties.get(key[1], ""), name)
    if not (state.block.stand_in or name in own):  # a player's, whether or not it is still there
        relative = _relative(state.bare_name, own)
        given = dict(re.findall(_PROPERTY, str(state)))
        return _minecraft_name(blocks[_with_properties(blocks, relative, given)], blocks, own)
    # Only in this game can everything hold water, or be smooth.
    properties = dict(state.properties)
    properties.pop("smooth", None)
    if not any(fnmatch.fnmatchcase(name, kind) for kind in _relatives()["waterlogged"]):
        properties.pop("waterlogged", None)
    return _NAMESPACE + state_text(name, properties)


def _with_properties(blocks: BlockRegistry, name: str, given: dict[str, str]) -> int:
    """A block's state with some properties. Those that it has no use for are dropped."""
    number = blocks.defaults[name]
    if "level" in given and given["level"].isdigit() and len(given["level"]) < 3:
        given["level"] = str(min(int(given["level"]), 8))  # all the higher ones are falling
    allowed = blocks[number].block.all_properties
    kept = {
        key: value
        for key, values in allowed.items()
        for value in values
        if given.get(key) == value or (given.get(key), value) in _MEANS
    }
    return blocks.variant(number, **kept)


@functools.cache
def _relatives() -> dict[str, Any]:
    return tomllib.loads((DATA / "relatives.toml").read_text(encoding="utf-8"))


@functools.cache
def _families() -> dict[str, list[str]]:
    return families("blocks.toml")


def _relative(name: str, known: Container[str]) -> str:
    """The known block that is most like one of Minecraft's."""
    name = name.rpartition(":")[2]
    ore = "_".join(name.split("_")[-2:])
    members = {family: _member_in(name, family) for family in _families()}
    for patterns, template in _relatives()["kinds"].items():
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns.split()):
            for choice in template.split():
                if (relative := choice.format(ore=ore, **members)) in known:
                    return str(relative)
    raise AssertionError("the last kind fits every name")


def _member_in(name: str, family: str) -> str:
    """The member of a family, such as a wood, that a name mentions. The longest word wins."""
    words = {member: member for member in _families()[family]}
    for member, likenesses in _relatives()["likenesses"].get(family, {}).items():
        words |= dict.fromkeys(likenesses.split(), member)
    found = [word for word in words if re.search(rf"(^|_){word}s?($|_)", name)]
    return words[max(found, key=len)] if found else ""
