"""All that is saved beside the blocks and the bodies."""

from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.game.core.clock import Clock
from voxelsea.game.core.player import Player
from voxelsea.game.items.catalogue import BRUSHES
from voxelsea.game.items.inventory import HOTBAR, Inventory
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.gen.search.spawn import find_spawn
from voxelsea.world.storage.file import decoded
from voxelsea.world.storage.names import clean_name
from voxelsea.world.world import World

MOST_WAYPOINTS = 256
_FIRST_BLOCKS = (
    *("grass_block", "stone", "cobblestone", "oak_planks", "oak_log"),
    *("oak_stairs", "oak_slab", "glass", "torch"),
)


class _Hotbar(msgspec.Struct):
    names: Annotated[list[str], Meta(max_length=HOTBAR)]
    selected: Annotated[int, Meta(ge=0, lt=HOTBAR)]


class _WithHotbar(msgspec.Struct):
    """A world may have this in place of an inventory."""

    hotbar: _Hotbar | None = None


class Progress(msgspec.Struct):
    player: Player
    spawn: Point
    inventory: Inventory = msgspec.field(default_factory=Inventory)
    clock: Clock = msgspec.field(default_factory=Clock)
    waypoints: dict[str, Point] = msgspec.field(default_factory=dict)
    bed: tuple[Cell, Point] | None = None  # and where the player stood beside it

    @property
    def home(self) -> Point:
        return self.waypoints.get(self.waypoint_named("home"), self.spawn)

    def waypoint_named(self, text: str) -> str:
        """Its own spelling, since letter case does not tell two apart."""
        name = clean_name(text, "waypoint")
        return next((own for own in self.waypoints if own.casefold() == name.casefold()), name)

    def add_waypoint(self, text: str, position: Point) -> str:
        if (name := self.waypoint_named(text)) in self.waypoints:
            raise GameError(f"there is already a waypoint named {quoted(name)}")
        if len(self.waypoints) >= MOST_WAYPOINTS:
            raise GameError(f"a world keeps at most {MOST_WAYPOINTS} waypoints")
        self.waypoints[name] = position
        return name


def resume(world: World) -> Progress:
    if "progress" in world.file.meta:
        return decode_progress(world.file.meta["progress"])
    spawn, yaw = find_spawn(world.generator)
    creative, brushes = world.file.info.mode == "creative", BRUSHES * world.grid.smooth
    at_hand = (*brushes, *_FIRST_BLOCKS[len(brushes) :]) * creative
    return Progress(Player(spawn, yaw=yaw, creative=creative), spawn, Inventory.of(at_hand))


def decode_progress(text: str) -> Progress:
    progress = decoded(text, Progress, "the saved player is")
    if hotbar := decoded(text, _WithHotbar, "the saved player is").hotbar:
        progress.inventory = Inventory.of(hotbar.names, hotbar.selected)
    return progress
