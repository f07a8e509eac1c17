"""How long a block takes to break, and what it drops, as loot.toml declares it."""

import math
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import unknown
from voxelsea.world.content.block_types import BlockState
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import added_entries, mistake, read_entries
from voxelsea.world.content.items import ItemRegistry, ItemType

_TICKS, _TICKS_WITHOUT_THE_TOOL = 30, 100  # for each unit of hardness
_SPEED_PER_TIER = 2


class _LootEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of loot.toml, where the keys are explained."""

    drops: dict[str, Annotated[float, Meta(ge=0, le=64)]] | None = None
    hardness: Annotated[float, Meta(ge=0)] | None = None
    tier: Annotated[int, Meta(ge=0, le=100)] | None = None


class BlockLoot(NamedTuple):
    """What a block state drops when it is broken, and the time and the tool that this takes."""

    drops: dict[str, float]  # on average
    hardness: float
    tool: str
    tier: int

    def yields_to(self, held: ItemType) -> bool:
        """Whether it drops anything when it is broken with an item."""
        return self._tier_of(held) >= self.tier

    def ticks_with(self, held: ItemType) -> float:
        usual = _TICKS if self.yields_to(held) else _TICKS_WITHOUT_THE_TOOL
        return usual * self.hardness / max(_SPEED_PER_TIER * self._tier_of(held), 1)

    def _tier_of(self, held: ItemType) -> int:
        return held.tier if held.tool == self.tool else 0


class LootTables:
    """The loot of every block state of a world, by the state's number."""

    def __init__(self, blocks: BlockRegistry, items: ItemRegistry) -> None:
        self._blocks = blocks
        self._items = items
        self._entries = read_entries("loot.toml", _LootEntry, blocks.additions)
        added = added_entries("loot.toml", _LootEntry, blocks.additions)
        for name, entry in self._entries.items():
            if name in added and name not in blocks.defaults:
                raise mistake("loot.toml", name, unknown("block", name, blocks.defaults))
            for item in (entry.drops or {}).keys() - items.names:
                raise mistake("loot.toml", name, unknown("item", item, items.names))

    def __getitem__(self, number: int) -> BlockLoot:
        state = self._blocks[number]
        item = self._items.of_block(state.name)
        names = (name for name in (state.variant, state.name, item) if name in self._entries)
        entry = self._entries.get(next(names, ""), _LootEntry())
        material = self._blocks.material_of(state)
        hardness = material.hardness if entry.hardness is None else entry.hardness
        tier = material.tier if entry.tier is None else entry.tier
        if entry.drops is not None:
            drops = entry.drops
        elif state.boxes and math.isfinite(hardness):
            drops = {item: float(_items_in(state))}
        else:
            drops = {}
        return BlockLoot(drops, hardness, material.tool, tier)

    def source_of(self, item: str) -> str:
        """The first block that drops an item other than itself, if any does."""
        for name, entry in self._entries.items():
            if item != name and item in (entry.drops or ()):
                return name
        return ""


def _items_in(state: BlockState) -> int:
    """A double slab is two items. The halves of a door or a bed go together, and make one."""
    properties = state.properties
    if properties.get("type") == "double":
        return 2
    return 0 if properties.get("half") == "upper" or properties.get("part") == "head" else 1
