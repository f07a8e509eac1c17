"""Every item: the blocks, and those of items.toml."""

import functools
from typing import Literal, get_args

import msgspec

from voxelsea.world.base.errors import unknown
from voxelsea.world.content.blocks import BlockRegistry, load_blocks
from voxelsea.world.content.declarations import own_entries
from voxelsea.world.content.materials import load_materials

FLINT_AND_STEEL = "flint_and_steel"
BUCKETS = ("bucket", "water_bucket", "lava_bucket")  # indexed by fluid
BRUSHES = ("sphere_brush", "box_brush")
WAND = "wand"
CATCH = "raw_fish"
Worn = Literal["face", "back", "feet"]
WORN: tuple[Worn, ...] = get_args(Worn)


class Item(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of items.toml, where the keys are explained."""

    stack: int = 64
    uses: int = 0
    tool: str = ""
    tier: int = 0
    heals: int = 0
    burns: int = 0
    plants: str = ""
    worn: Worn | None = None
    breath: float = 1.0
    sight: float = 1.0
    swimming: float = 1.0


@functools.cache
def load_items() -> dict[str, Item]:
    return own_entries("items.toml", Item)


@functools.cache
def about(name: str) -> Item:
    """Any name will do, such as that of a block that has been taken out of the game."""
    if name in load_items():
        return load_items()[name]
    block = load_blocks().declared.get(name)
    return Item(burns=load_materials()[block.material].burns if block else 0)


def item_names(blocks: BlockRegistry) -> list[str]:
    own = [name for name in blocks.defaults if name != "air" and item_of(blocks, name) == name]
    return list(dict.fromkeys([*own, *load_items()]))


def item_of(blocks: BlockRegistry, name: str) -> str:
    """A wall torch is only what a torch becomes."""
    return _forms(blocks).get(name, name)


def parse_item(blocks: BlockRegistry, text: str) -> str:
    name = text.lower().removeprefix("minecraft:")
    if name in load_items():
        return name
    if (name.isidentifier() and name not in blocks.defaults) or not (state := blocks.parse(text)):
        raise unknown("item", name, item_names(blocks))
    return item_of(blocks, blocks[state].name)


@functools.cache
def _forms(blocks: BlockRegistry) -> dict[str, str]:
    declared = blocks.declared.items()
    on_walls = {block.on_wall: name for name, block in declared if block.on_wall}
    return on_walls | {name: block.item for name, block in declared if block.item}
