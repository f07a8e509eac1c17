"""How long a block takes to break, and what it leaves."""

import functools
import math
from typing import NamedTuple

import msgspec

from voxelsea.game.items.catalogue import about, item_of
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import own_entries
from voxelsea.world.content.materials import load_materials

_TICKS, _TICKS_WITHOUT_THE_TOOL = 30, 100  # for each unit of hardness
_SPEED_PER_TIER = 2


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    drops: dict[str, float] | None = None
    hardness: float | None = None
    tier: int | None = None


class Harvest(NamedTuple):
    drops: dict[str, float]  # on average
    hardness: float
    tool: str
    tier: int

    def yields_to(self, item: str) -> bool:
        return self._tier_of(item) >= self.tier

    def ticks_with(self, item: str) -> float:
        usual = _TICKS if self.yields_to(item) else _TICKS_WITHOUT_THE_TOOL
        return usual * self.hardness / max(_SPEED_PER_TIER * self._tier_of(item), 1)

    def _tier_of(self, item: str) -> int:
        return about(item).tier * (about(item).tool == self.tool)


@functools.cache
def source_of(item: str) -> str:
    """The first block that leaves an item other than itself, if any does."""
    entries = own_entries("harvest.toml", _Entry).items()
    return next((name for name, own in entries if item != name and item in (own.drops or ())), "")


@functools.cache
def harvest_of(blocks: BlockRegistry, number: int) -> Harvest:
    state, entries = blocks[number], own_entries("harvest.toml", _Entry)
    item, material = item_of(blocks, state.name), load_materials()[state.block.material]
    entry = entries.get(state.name) or entries.get(item, _Entry())
    hardness = material.hardness if entry.hardness is None else entry.hardness
    parts = set(state.properties.values())
    # The halves of a door or a bed go together, and make one item.
    count = 2 if "double" in parts else parts.isdisjoint(("upper", "head"))
    itself = {item: float(count)} if state.boxes and math.isfinite(hardness) else {}
    return Harvest(
        itself if entry.drops is None else entry.drops,
        hardness,
        material.tool,
        material.tier if entry.tier is None else entry.tier,
    )
