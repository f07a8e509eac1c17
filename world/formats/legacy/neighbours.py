"""Works out what a block from before Minecraft 1.13 left to its neighbours or its block entity."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voxelsea.world.base.space import DOWN, NORMALS, SIDE_NAMES, UP
from voxelsea.world.formats.legacy.ids import item_of_id, legacy_table
from voxelsea.world.formats.nbt import Compound
from voxelsea.world.formats.schematics import (
    Palette,
    Schematic,
    check_palette_length,
    join_state,
    split_state,
)

_State = tuple[str, dict[str, str]]  # a name and its properties
_TALL_PLANTS = ("sunflower", "lilac", "tall_grass", "large_fern", "rose_bush", "peony")
_CHESTS = ("chest", "trapped_chest")
_CLOCKWISE = ("north", "east", "south", "west")
# Along one axis, the cells that have a neighbour at each offset.
_OVERLAP = {-1: slice(1, None), 0: slice(None), 1: slice(None, -1)}


def completed(schematic: Schematic) -> Schematic:
    """The same, with whole doors, tall plants and double chests, coloured beds and filled pots.

    Fences and stairs are left for the game to connect, by its own rules.
    """
    box = _Box(schematic)
    box.revise(UP, _is_lower_door, _with_hinge)
    box.revise(DOWN, _is_upper_half, _like_lower_half)
    for turn, facing in enumerate(_CLOCKWISE):
        for step, half in ((1, "left"), (-1, "right")):
            side = SIDE_NAMES.index(_CLOCKWISE[(turn + step) % 4])
            box.revise(side, partial(_is_single_chest, facing), partial(_joined_chest, half))
    for (x, y, z), tags in schematic.block_entities.items():
        box.cells[y, z, x] = box.index(_with_block_entity(box.states[box.cells[y, z, x]], tags))
    return schematic._replace(palette=box.palette.names, cells=box.cells, is_connected=False)


class _Box:
    """A schematic's cells while they are revised, with each entry of the palette taken apart."""

    def __init__(self, schematic: Schematic) -> None:
        self.palette = Palette()
        self.cells = self.palette.indices(schematic.palette)[schematic.cells]
        self.states = list(map(split_state, self.palette.names))

    def index(self, state: _State) -> int:
        index = self.palette.index(join_state(*state))
        if index == len(self.states):
            self.states.append(state)
        return index

    def revise(
        self,
        side: int,
        applies: Callable[[_State], bool],
        revised: Callable[[_State, _State], _State],
    ) -> None:
        """Replaces some states with what `revised` makes of each and its neighbour on one side."""
        is_revised = np.array([applies(state) for state in self.states])
        if not is_revised.any():
            return
        east, up, south = NORMALS[side].tolist()
        own = self.cells[_OVERLAP[up], _OVERLAP[south], _OVERLAP[east]]
        beside = self.cells[_OVERLAP[-up], _OVERLAP[-south], _OVERLAP[-east]]
        chosen = is_revised[own]
        keys = own[chosen].astype(np.uint32) << 16 | beside[chosen]
        pairs = np.unique(keys)
        check_palette_length(len(pairs))
        states = [revised(self.states[n >> 16], self.states[n & 0xFFFF]) for n in pairs.tolist()]
        own[chosen] = np.array(list(map(self.index, states)), np.uint16)[pairs.searchsorted(keys)]


def _is_lower_door(state: _State) -> bool:
    name, properties = state
    return name.endswith("_door") and properties.get("half") == "lower"


def _with_hinge(lower: _State, upper: _State) -> _State:
    """Only a door's upper half had its hinge, and only the lower had the rest."""
    name, properties = lower
    if upper[0] != name or "hinge" not in upper[1]:
        return lower
    return name, properties | {"hinge": upper[1]["hinge"]}


def _is_upper_half(state: _State) -> bool:
    return state[1].get("half") == "upper"


def _like_lower_half(upper: _State, lower: _State) -> _State:
    """The top of a tall plant did not even say which plant it was."""
    name, properties = lower
    is_same_kind = name == upper[0] or (name in _TALL_PLANTS and upper[0] in _TALL_PLANTS)
    if not is_same_kind or properties.get("half") != "lower":
        return upper
    return name, properties | {"half": "upper"}


def _is_single_chest(facing: str, state: _State) -> bool:
    name, properties = state
    return name in _CHESTS and properties.get("facing") == facing and "type" not in properties


def _joined_chest(half: str, chest: _State, beside: _State) -> _State:
    """Two chests side by side were always one double chest."""
    name, properties = chest
    if beside[0] != name or beside[1].get("facing") != properties["facing"]:
        return chest
    return name, properties | {"type": half}


def _with_block_entity(state: _State, tags: Compound) -> _State:
    name, properties = state
    colours = legacy_table("fields")["colour"]["values"]
    if name.endswith("_bed") and "color" in tags:
        return f"{colours[tags['color'] & 0xF]}_bed", properties
    if name.endswith("_banner") and "Base" in tags:  # which counts from black, as dyes did
        return name.replace("white", colours[15 - (tags["Base"] & 0xF)]), properties
    if name == "flower_pot" and tags.get("Item"):
        plant, _ = item_of_id(tags["Item"], tags.get("Data", 0))
        return state if plant == "air" else (f"potted_{plant}", {})
    return state
