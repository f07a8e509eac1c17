"""The registry of items: the blocks that can be held, and the entries of items.toml."""

import threading
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import unknown
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import mistake, read_entries

GearSlot = Literal["face", "back", "legs", "feet"]
GEAR_SLOTS: tuple[GearSlot, ...] = get_args(GearSlot)
Count = Annotated[int, Meta(ge=0, le=1 << 15)]
LONGEST_DATA = 64
StackData = Annotated[str, Meta(max_length=LONGEST_DATA)]
_Boost = Annotated[float, Meta(ge=0.25, le=100)]


class ItemType(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of item: one entry of items.toml, where the keys are explained."""

    aliases: tuple[str, ...] = ()
    stack: Annotated[int, Meta(ge=1, le=64)] = 64
    uses: Count = 0
    tool: str = ""
    tier: Annotated[int, Meta(ge=0, le=100)] = 0
    damage: Count = 1
    food: Annotated[int, Meta(ge=0, le=20)] = 0
    saturation: Annotated[float, Meta(ge=0, le=20)] = 0.0
    heals: Count = 0
    leaves: str = ""
    burns: Count = 0
    plants: str = ""
    summons: str = ""
    worn: GearSlot | None = None
    armour: Annotated[int, Meta(ge=0, le=20)] = 0
    breath: _Boost = 1.0
    sight: _Boost = 1.0
    swimming: _Boost = 1.0

    def __post_init__(self) -> None:
        if self.uses and self.stack != 1:
            raise ValueError("an item with `uses` needs `stack = 1`")


_PLAIN = ItemType()


class Numbering:
    """Gives each text a number, which stands for it in arrays. Any thread may ask for one."""

    def __init__(self, *first: str) -> None:
        self.texts = list(first)  # by number
        self._numbers = {text: number for number, text in enumerate(first)}
        self._lock = threading.Lock()

    def number_of(self, text: str) -> int:
        with self._lock:
            if text not in self._numbers:
                self._numbers[text] = len(self.texts)
                self.texts.append(text)
            return self._numbers[text]


class ItemRegistry:
    """Every item of a world, by name. An unknown name, such as a removed one's, is a plain item."""

    def __init__(self, blocks: BlockRegistry) -> None:
        self.declared = read_entries("items.toml", ItemType, blocks.additions)
        for name, item in self.declared.items():
            if item.plants and item.plants not in blocks.defaults:
                raise mistake("items.toml", name, unknown("block", item.plants, blocks.defaults))
        self._blocks = blocks
        self._aliases = {
            alias: name for name, item in self.declared.items() for alias in item.aliases
        }
        self._types = {
            name: ItemType(burns=blocks.materials[block.material].burns)
            for name, block in blocks.declared.items()
        }
        self._types |= self.declared
        self._held_as = _held_as(blocks)
        holdable = [name for name in blocks.defaults if name not in ("air", *self._held_as)]
        self.names = list(dict.fromkeys([*holdable, *self.declared]))
        for name, item in self.declared.items():
            if item.leaves and item.leaves not in self.names:
                raise mistake("items.toml", name, unknown("item", item.leaves, self.names))
        self._numbering = Numbering()
        self.numbered = self._numbering.texts  # see `number_of`
        self.data = Numbering("")  # of what stacks carry

    def __getitem__(self, name: str) -> ItemType:
        return self._types.get(name, _PLAIN)

    def of_block(self, name: str) -> str:
        """The item that a block is held as: a wall torch is only what a torch becomes."""
        return self._held_as.get(name, name)

    def placed_as(self, item: str) -> int:
        """The block that an item is placed as, or AIR. Wheat is not placed as the crop `wheat`."""
        own = item if self.of_block(item) == item else ""
        return self._blocks.defaults.get(self[item].plants or own, AIR)

    def parse(self, text: str) -> str:
        """The item that a player means by its name, or by that of a block state."""
        name = text.lower().removeprefix("minecraft:")
        if name in self.declared:
            return name
        is_unknown = name.isidentifier() and name not in self._blocks.defaults
        if is_unknown and name in self._aliases:
            return self._aliases[name]
        if is_unknown or self._blocks.parse(text) == AIR:
            raise unknown("item", name, self.names)
        return self.of_block(self._blocks[self._blocks.parse(text)].name)

    def number_of(self, name: str) -> int:
        """An item's index in `numbered`, which stands for it in arrays. Any thread may ask."""
        return self._numbering.number_of(name)


def _held_as(blocks: BlockRegistry) -> dict[str, str]:
    """The item of each block or variant that is not an item itself."""
    items = {block.on_wall: name for name, block in blocks.declared.items() if block.on_wall}
    for name, block in blocks.declared.items():
        if block.item:
            items[name] = block.item
        elif block.variant_of:
            items[name] = blocks[blocks.parse(name)].name
    return {name: item for name, item in items.items() if name != item}
