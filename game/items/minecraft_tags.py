"""A container's items and a sign's text as the tags of Minecraft's block entities."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from voxelsea.game.items.containers import Container
from voxelsea.game.items.sign_text import LINES
from voxelsea.game.items.stacks import Stack
from voxelsea.world.content.items import LONGEST_DATA
from voxelsea.world.formats.legacy.ids import item_of_id, legacy_table
from voxelsea.world.formats.nbt import Compound
from voxelsea.world.formats.schematics import NAMESPACE
from voxelsea.world.formats.text_components import text_of, without_formatting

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
    return {"Id": NAMESPACE + kind, "Items": items, **numbers}


def fill_from_tags(container: Container, tags: Compound, aliases: Mapping[str, str]) -> None:
    """Fills an empty container. An item that the game lacks keeps its name, and does nothing.

    `aliases` has the game's item for other names, such as `boat` for `oak_boat`.
    """
    for item in tags.get("Items", []):
        slot = item.get("Slot", 0)
        if 0 <= slot < len(container.stacks) and (stack := stack_from_tags(item)):
            container.stacks[slot] = replace(stack, item=aliases.get(stack.item, stack.item))
    for key, field in container.minecraft_keys.items():
        setattr(container, field, _clamped(tags.get(key, 0)))


def _item_tags(slot: int, stack: Stack) -> Compound:
    tags: Compound = {"Slot": np.int8(slot), "id": NAMESPACE + stack.item, "count": stack.count}
    if stack.wear:
        tags["components"] = {"minecraft:damage": stack.wear}
    if stack.data:
        tags.setdefault("components", {})[_CUSTOM] = {_OWN_KEY: stack.data}
    return tags


def stack_from_tags(tags: Compound) -> Stack | None:
    """`Count` and `tag` became `count` and `components` in Minecraft 1.20.5."""
    name = tags.get("id", "air")
    components = tags.get("components", {})
    wear = components.get("minecraft:damage", tags.get("tag", {}).get("Damage", 0))
    if "Damage" in tags or isinstance(name, int):  # from before 1.13
        name, wear = item_of_id(name, _clamped(tags.get("Damage", 0)))
    name = name.lower().rpartition(":")[2][:_LONGEST_NAME]
    name = str(legacy_table("renamed").get(name, name))
    count = _clamped(tags["count"] if "count" in tags else tags.get("Count", 1))
    if name in ("air", "") or not count:
        return None
    data = str(components.get(_CUSTOM, {}).get(_OWN_KEY, ""))[:LONGEST_DATA]
    return Stack(re.sub("[^a-z0-9]", "_", name), count, _clamped(wear), data=data)


def sign_tags(lines: Sequence[str]) -> Compound:
    """As Minecraft 1.21 has them. The back is blank."""

    def side(texts: Sequence[str]) -> Compound:
        messages = [json.dumps(text) for text in texts]
        return {"messages": messages, "color": "black", "has_glowing_text": np.int8(0)}

    front, back = side(lines), side([""] * LINES)
    return {"Id": NAMESPACE + "sign", "front_text": front, "back_text": back}


def sign_lines(tags: Compound) -> list[str]:
    """A sign's text without its formatting, from any version. If its front is blank, its back."""
    sides = (
        tags.get("front_text", {}).get("messages", []),
        [tags.get(f"Text{number + 1}", "") for number in range(LINES)],  # before 1.20
        tags.get("back_text", {}).get("messages", []),
    )
    for messages in sides:
        lines = [without_formatting(_line_of(message)) for message in messages[:LINES]]
        if any(lines):
            return lines
    return []


def _line_of(message: Any) -> str:
    """A line was plain text until 1.8, then JSON, and from 1.21.5 is plain text or tags."""
    if not isinstance(message, str):
        return text_of(message)
    try:
        return text_of(json.loads(message))
    except (ValueError, TypeError, RecursionError):
        return message


def _clamped(number: float) -> int:
    return max(0, min(int(number), _MOST))
