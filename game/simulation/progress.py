"""All that is saved beside the blocks and the bodies."""

import msgspec

from game.simulation.clock import Clock
from game.simulation.hotbar import BRUSHES, Hotbar
from game.simulation.player import Player
from world.errors import GameError, quoted
from world.gen.spawn import find_spawn
from world.space import Point
from world.storage.names import clean_name
from world.world import World

MOST_WAYPOINTS = 256


class Progress(msgspec.Struct):
    player: Player
    spawn: Point
    hotbar: Hotbar = msgspec.field(default_factory=Hotbar)
    clock: Clock = msgspec.field(default_factory=Clock)
    waypoints: dict[str, Point] = msgspec.field(default_factory=dict)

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
    progress = Progress(
        Player(spawn, yaw=yaw, creative=world.file.origin.mode == "creative"), spawn
    )
    if world.grid.smooth:
        progress.hotbar.names[: len(BRUSHES)] = BRUSHES
    return progress


def decode_progress(text: str) -> Progress:
    try:
        return msgspec.json.decode(text, type=Progress)
    except msgspec.DecodeError as error:
        raise GameError(f"the saved player is damaged: {error}") from None
