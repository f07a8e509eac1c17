"""What the simulation tells its clients. They choose how each looks and sounds."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from voxelsea.game.protocol.forms import Form, HudLines, HudPlace
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import Cell, Point

RemovalReason = Literal["broken", "blasted", "washed_away", "decayed"]


class Event(msgspec.Struct, frozen=True, tag=True):
    """A message from the simulation to a client, about something that has happened."""


# These go to one client.


class CommandReplied(Event, frozen=True):
    """The answer to a command, for a person and for a script."""

    text: str
    data: dict[str, object]


class CommandFailed(Event, frozen=True):
    """The reason why a command failed. It has changed nothing."""

    reason: str


class Refused(Event, frozen=True):
    """The reason why a request was not carried out."""

    reason: str


class Message(Event, frozen=True):
    """A line of text for the player to read."""

    text: str


class SettingChanged(Event, frozen=True):
    """The news that a command has changed a setting, which the client may write to its file."""

    key: str


class MenuOpened(Event, frozen=True):
    """The news that the player has used a block, such as a chest, whose menu should open."""

    cell: Cell


class Teleported(Event, frozen=True):
    """The news that the player has been moved at once, so that the view should not glide there."""


class Slept(Event, frozen=True):
    """The news that the player has slept through the night."""


class Discovered(Event, frozen=True):
    """The player has seen something for the first time, and their field guide now has it."""

    key: str


class Hurt(Event, frozen=True):
    """The news that the player has lost health."""


class Died(Event, frozen=True):
    """The news of the player's death: of what, where, and whether they dropped anything."""

    damage: str
    position: Point
    dropped_items: bool


class HudText(Event, frozen=True):
    """Text that a mod or a script puts on the HUD, in place of what it had there."""

    owner: str
    place: HudPlace
    text: HudLines
    seconds: float | None = None  # with none, it stays


class FormShown(Event, frozen=True):
    """A form for the player to answer. With none, the one of that number is withdrawn."""

    number: int
    form: Form | None


class ModHooks(Event, frozen=True):
    """What a guest must know of the server's mods, to complete commands and predict clicks."""

    commands: dict[str, Role]  # the usage of each, and who may run it
    used_blocks: list[str]
    used_items: list[str]


# These go to every client.


class Chatted(Event, frozen=True):
    """A line of chat."""

    speaker: str
    text: str


class SoundEvent(Event, frozen=True):
    """A sound to play at a place in the world."""

    sound: str  # a key of RECIPES in game/client/sound/recipes.py
    position: Point | None  # None for what is all around
    loudness: float = 1.0


class BlockPlaced(Event, frozen=True):
    """The news that a player has placed a block, or swung or picked one."""

    cell: Cell
    state: int


class BlockBroken(Event, frozen=True):
    """The news that a player has broken a block. `BlocksRemoved` has all that went with it."""

    cell: Cell
    state: int


class BlockStruck(Event, frozen=True):
    """One blow at a block that is being mined."""

    point: Point
    state: int


class BlocksRemoved(Event, frozen=True):
    """The news that some blocks have gone, with the states that they had and the reason."""

    reason: RemovalReason
    cells: list[Cell]
    states: list[int]


class LiquidHardened(Event, frozen=True):
    """The news that water and lava have met, and left rock in some cells."""

    cells: list[Cell]


class Splashed(Event, frozen=True):
    """The news that a player or some entities have fallen into a liquid."""

    points: list[Point]
    fluid: int
    speed: float


class Exploded(Event, frozen=True):
    """The news of a blast."""

    centre: Point
    power: float


class LightningStruck(Event, frozen=True):
    """The news of a bolt of lightning."""

    point: Point


class FlintStruck(Event, frozen=True):
    """The news that a player has used flint and steel."""

    point: Point


class Fertilised(Event, frozen=True):
    """The news that a player has used bone meal."""

    cell: Cell


class FishCaught(Event, frozen=True):
    """The news that a player has caught a fish."""

    point: Point


def places_of(event: Event) -> Sequence[Point]:
    """Where something has happened. There is no place for what is told to a player anywhere."""
    match event:
        case BlockPlaced() | BlockBroken() | Fertilised():
            return [event.cell]
        case BlockStruck() | FlintStruck() | FishCaught() | LightningStruck():
            return [event.point]
        case BlocksRemoved() | LiquidHardened():
            return event.cells
        case Splashed():
            return event.points
        case Exploded():
            return [event.centre]
        case SoundEvent() if event.position:
            return [event.position]
    return []
