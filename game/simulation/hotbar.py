"""The nine items at hand."""

from typing import Annotated

import msgspec
from msgspec import Meta

from world.blocks import Blocks

SLOTS = 9
FLINT_AND_STEEL = "flint_and_steel"
BUCKETS = ("bucket", "water_bucket", "lava_bucket")  # indexed by fluid
BRUSHES = ("sphere_brush", "box_brush")
WAND = "wand"
TOOLS = (FLINT_AND_STEEL, *BUCKETS, *BRUSHES, WAND)
_FIRST_BLOCKS = (
    "grass_block",
    "stone",
    "cobblestone",
    "oak_planks",
    "oak_log",
    "oak_stairs",
    "oak_slab",
    "glass",
    "torch",
)


class Hotbar(msgspec.Struct):
    names: Annotated[list[str], Meta(min_length=SLOTS, max_length=SLOTS)] = msgspec.field(
        default_factory=lambda: list(_FIRST_BLOCKS)
    )
    selected: Annotated[int, Meta(ge=0, lt=SLOTS)] = 0

    @property
    def held(self) -> str:
        return self.names[self.selected]

    def take(self, name: str) -> None:
        """Puts an item in the hand, from its own slot if it has one."""
        if name in self.names:
            self.selected = self.names.index(name)
        else:
            self.names[self.selected] = name


def item_names(blocks: Blocks) -> list[str]:
    """What one can hold. A wall torch is only what a torch becomes."""
    unheld = {"air", *(state.block.on_wall for state in blocks.states)}
    return [name for name in (*blocks.defaults, *TOOLS) if name not in unheld]


def item_of(blocks: Blocks, name: str) -> str:
    return next((state.name for state in blocks.states if state.block.on_wall == name), name)
