"""A container's contents as the tags of Minecraft's block entities, for schematics."""

import re

import numpy as np

from voxelsea.game.items.containers import Container
from voxelsea.game.items.stacks import Stack
from voxelsea.world.content.items import LONGEST_DATA
from voxelsea.world.formats.nbt import Compound

_NAMESPACE = "minecraft:"
_MOST = 0x7FFF  # of a count, a tool's wear or a furnace's ticks
_LONGEST_NAME = 80
_CUSTOM, _OWN_KEY = "minecraft:custom_data", "voxelsea"  # where the `data` of a stack goes


def to_tags(kind: str, container: Container) -> Compound:
    """As Minecraft 1.21 has them."""
    items = [_item_tags(slot, stack) for slot, stack in enumerate(container.stacks) if stack]
    numbers = {
        key: np.int16(min(getattr(container, field), _MOST))
        for key, field in container.minecraft_keys.items()
    }
    return {"Id": _NAMESPACE + kind, "Items": items, **numbers}


def fill_from_tags(container: Container, tags: Compound) -> None:
    """Fills an empty container. An item that the game lacks keeps its name, and does nothing."""
    for item in tags.get("Items", []):
        slot = item.get("Slot", 0)
        if 0 <= slot < len(container.stacks) and (stack := stack_from_tags(item)):
            container.stacks[slot] = stack
    for key, field in container.minecraft_keys.items():
        setattr(container, field, _clamped(tags.get(key, 0)))


def _item_tags(slot: int, stack: Stack) -> Compound:
    tags: Compound = {"Slot": np.int8(slot), "id": _NAMESPACE + stack.item, "count": stack.count}
    if stack.wear:
        tags["components"] = {"minecraft:damage": stack.wear}
    if stack.data:
        tags.setdefault("components", {})[_CUSTOM] = {_OWN_KEY: stack.data}
    return tags


def stack_from_tags(tags: Compound) -> Stack | None:
    """`Count` and `tag` became `count` and `components` in Minecraft 1.20.5."""
    name = str(tags.get("id", "air")).lower().rpartition(":")[2][:_LONGEST_NAME]
    if name in ("air", ""):
        return None
    count = tags["count"] if "count" in tags else tags.get("Count", 1)
    components = tags.get("components", {})
    wear = components.get("minecraft:damage", tags.get("tag", {}).get("Damage", 0))
    data = str(components.get(_CUSTOM, {}).get(_OWN_KEY, ""))[:LONGEST_DATA]
    return Stack(re.sub("[^a-z0-9]", "_", name), _clamped(count), _clamped(wear), data=data)


def _clamped(number: float) -> int:
    return max(0, min(int(number), _MOST))
