"""Minecraft Pi's numeric ids and data values, to and from the game's block states."""

import functools
from collections import defaultdict
from typing import NamedTuple

from voxelsea.world.base.errors import GameError
from voxelsea.world.content.block_types import LAVA, SOURCE, WATER, BlockState
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.formats.legacy.ids import legacy_table, state_of_id
from voxelsea.world.formats.schematics import split_state
from voxelsea.world.formats.translation import nearest_state

_DATA_VALUES = 16
# Where the Pi differs from the ids in a .schematic.
_PIS_OWN = {246: "glowing_obsidian", 247: "nether_reactor_core"}
_TALL_GRASS = 31  # whose data value 0, a shrub, is not what a script means
_STILL, _FLOWING = {WATER: 9, LAVA: 11}, {WATER: 8, LAVA: 10}
# For a block that is newer than the ids. Any other is stone.
_IDS_BY_MATERIAL = {
    **{"soil": 3, "planks": 5, "sand": 12, "log": 17, "leaves": 18, "glass": 20},
    **{"plant": _TALL_GRASS, "wool": 35, "ice": 79, "snow": 80},
}
_STONE, _UNLIT_TORCH = 1, 75
_NORTH_WALL = 2  # the least data value of a ladder, a chest or a furnace


class BlockId(NamedTuple):
    """A block as the protocol names it."""

    number: int
    data: int = 0


class BlockIds:
    """Translates for one world, and remembers what it has."""

    def __init__(self, blocks: BlockRegistry) -> None:
        self._blocks = blocks
        self._ids_by_name = _ids_by_name()
        self.state_of = functools.cache(self._state_of)
        self.id_of = functools.cache(self._id_of)

    def _state_of(self, number: int, data: int) -> int:
        if not exists(number):
            raise GameError(f"there is no block with the id {number}")
        return nearest_state(_text_of(number, data % _DATA_VALUES), self._blocks)

    def _id_of(self, number: int) -> BlockId:
        """Of those with the state's name, the one that shares the most properties with it."""
        state = self._blocks[number]
        if state.fluid and (not state.boxes or state.has_tag("aquatic")):
            ids = _STILL if state.level == SOURCE else _FLOWING
            return BlockId(ids[state.fluid], state.level)
        stand_in, _ = split_state(state.block.stand_in or state.name)
        candidates = self._ids_by_name.get(state.name) or self._ids_by_name.get(stand_in)
        if not candidates:
            return BlockId(_IDS_BY_MATERIAL.get(state.block.material, _STONE))
        return min(candidates, key=lambda own: self._differences(state, own))

    def _differences(self, state: BlockState, candidate: BlockId) -> tuple[bool, int]:
        """Which half of a door it is counts before all else."""
        properties = self._blocks[self.state_of(*candidate)].properties
        is_other_half = state.properties.get("half") != properties.get("half")
        return is_other_half, len(state.properties.items() - properties.items())


def exists(number: int) -> bool:
    return str(number) in legacy_table("blocks")


def _text_of(number: int, data: int) -> str:
    if number == _TALL_GRASS:
        data = data or 1
    return _PIS_OWN.get(number) or state_of_id(number, data)


def _is_usual(number: int, data: int) -> bool:
    """False for one that only comes to the same as another, which scripts will look for."""
    text = _text_of(number, data)
    lacks_a_wall = data < _NORTH_WALL and "facing" in text and text == _text_of(number, _NORTH_WALL)
    return not (lacks_a_wall or number == _UNLIT_TORCH or (number, data) == (_TALL_GRASS, 0))


@functools.cache
def _ids_by_name() -> dict[str, list[BlockId]]:
    """The distinct states of each block, with the plainest data values first."""
    ids: dict[str, BlockId] = {}
    for data in range(_DATA_VALUES):
        for number in map(int, legacy_table("blocks")):
            if _is_usual(number, data):
                ids.setdefault(_text_of(number, data), BlockId(number, data))
    by_name = defaultdict(list)
    for text, own in ids.items():
        by_name[split_state(text)[0]].append(own)
    return dict(by_name)
