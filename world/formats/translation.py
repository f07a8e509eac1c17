"""Translates between Minecraft's block states and the game's."""

import fnmatch
import functools
import re
import tomllib
from collections.abc import Container
from typing import Any

import numpy as np

from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import DATA
from voxelsea.world.content.block_types import BlockState, BlockType, state_text
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import families, own_entries
from voxelsea.world.formats.colours import nearest_block
from voxelsea.world.formats.schematics import GAP, NAMESPACE, Schematic, split_state

_GAP_NAME = GAP.removeprefix(NAMESPACE)
_COLOUR = re.compile("#[0-9a-f]{6}")
_MOST_LACKING = 4096  # finding a relative takes a while
_MEANS = {("tall", "low"), ("true", "low"), ("false", "none")}  # a wall's arms, in other versions


def from_schematic(schematic: Schematic, blocks: BlockRegistry) -> tuple[U16x3, dict[str, str]]:
    """Its cells as states, and the name of what stands in for each block that the game lacks.

    Its gaps are air.
    """
    given = {index: split_state(schematic.palette[index]) for index in schematic.used()}
    lacking = {name for name, _ in given.values()} - blocks.defaults.keys() - {_GAP_NAME}
    if len(lacking) > _MOST_LACKING:
        raise GameError(f"it has more than the limit of {_MOST_LACKING:,} unknown blocks")
    colours = sorted(filter(_COLOUR.fullmatch, lacking))
    substituted = {name: _relative(name, blocks.defaults) for name in lacking.difference(colours)}
    names = {_GAP_NAME: "air"} | substituted | {own: nearest_block(own) for own in colours}
    states = np.zeros(len(schematic.palette), np.uint16)
    for index, (name, properties) in given.items():
        states[index] = _with_properties(blocks, names.get(name, name), properties)
    return states[schematic.cells], dict(sorted(substituted.items()))


def nearest_state(text: str, blocks: BlockRegistry) -> int:
    """The game's state that is most like one of Minecraft's."""
    states, _ = from_schematic(Schematic([text], np.zeros((1, 1, 1), np.uint16)), blocks)
    return int(states.item())


def gaps_in(schematic: Schematic) -> Bool3 | None:
    """The cells that are no part of its build, if there are any."""
    is_gap = np.array([split_state(state)[0] == _GAP_NAME for state in schematic.palette])
    gaps: Bool3 = is_gap[schematic.cells]
    return gaps if gaps.any() else None


def to_schematic(build: U16x3, blocks: BlockRegistry) -> tuple[Schematic, dict[str, str]]:
    """The schematic, and the name of what stands in for each block that Minecraft lacks."""
    own = own_entries("blocks.toml", BlockType)
    palette: dict[str, int] = {}
    indices = np.zeros(build.max() + 1, np.uint16)
    substituted = {}
    for number in np.flatnonzero(np.bincount(build.ravel())).tolist():
        name = _minecraft_name(blocks[number], blocks, own)
        indices[number] = palette.setdefault(name, len(palette))
        bare_name = name.removeprefix(NAMESPACE).partition("[")[0]
        if bare_name != blocks[number].bare_name:
            substituted[blocks[number].bare_name] = bare_name
    return Schematic(list(palette), indices[build]), dict(sorted(substituted.items()))


def _minecraft_name(state: BlockState, blocks: BlockRegistry, own: Container[str]) -> str:
    name = state.block.stand_in.removeprefix(NAMESPACE) or state.name
    if "[" in state.block.stand_in:
        return NAMESPACE + re.sub(r"{(\w+)}", lambda key: state.properties.get(key[1], ""), name)
    if not (state.block.stand_in or name in own):  # a player's, whether or not it is still there
        relative = _relative(state.bare_name, own)
        _, given = split_state(str(state))
        return _minecraft_name(blocks[_with_properties(blocks, relative, given)], blocks, own)
    # Only in this game can everything hold water, or be smooth.
    properties = dict(state.properties)
    properties.pop("smooth", None)
    if name in blocks.defaults:  # a sea lantern has no `lit`, though it stands in for a lamp
        allowed = blocks[blocks.defaults[name]].properties
        properties = {key: value for key, value in properties.items() if key in allowed}
    if not any(fnmatch.fnmatchcase(name, kind) for kind in _relatives()["waterlogged"]):
        properties.pop("waterlogged", None)
    return NAMESPACE + state_text(name, properties)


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
