"""What the Python API asks of a world, and the answers.

Every call is encoded and checked in the same way, whether or not it crosses a socket.
"""

import functools
import math
import operator
from typing import Annotated, Any, Generic, Literal, Self, TypeVar, get_args

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from voxelsea.game.protocol.forms import Form, HudLines, HudPlace
from voxelsea.game.protocol.game_events import EntityRef, GameEvent
from voxelsea.world.base.space import Cell, Point

SCRIPTING_PORT = 4711  # Minecraft Pi's
GREETING = b"voxelsea.connect(1)"  # the first line, with the version. Frames follow it
LENGTH_BYTES = 4  # before each frame
LONGEST_CALL = 64 << 20
MOST_LISTED_CELLS = 1 << 22
Answer = TypeVar("Answer")
Layer = Literal["blocks", "block_types", "sky_light", "block_light", "heights", "biomes"]
Sound = Literal["click", "pop", "hiss", "fuse", "splash", "blast", "thunder", "discovery", "chat"]
_Side = Annotated[int, Meta(ge=1, le=8192)]


class Array(msgspec.Struct, frozen=True):
    """A numpy array of whole numbers, as it is sent."""

    dtype: Literal["u1", "<u2", "<i4"]
    shape: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=32)]
    data: bytes

    def __post_init__(self) -> None:
        if math.prod(self.shape) * np.dtype(self.dtype).itemsize != len(self.data):
            raise ValueError("its data is not of its shape")

    @classmethod
    def of(cls, values: NDArray[Any], dtype: Literal["u1", "<u2", "<i4"]) -> Self:
        return cls(dtype, values.shape, values.astype(dtype, copy=False).tobytes())

    @property
    def values(self) -> NDArray[Any]:
        """It is read-only."""
        return np.frombuffer(self.data, self.dtype).reshape(self.shape)


class Box(msgspec.Struct, frozen=True, tag=True):
    """The cells from one corner to another, with both. Its arrays are [x, y, z]."""

    low: Cell
    high: Cell


class CellList(msgspec.Struct, frozen=True, tag=True):
    """Any cells, as rows of x, y and z."""

    cells: Array

    def __post_init__(self) -> None:
        if self.cells.shape[1:] != (3,) or not 0 < self.cells.shape[0] <= MOST_LISTED_CELLS:
            raise ValueError("those are not rows of x, y and z")


class Values(msgspec.Struct, frozen=True):
    """A number for each cell, and if the numbers stand for names, those."""

    numbers: Array
    names: dict[int, str] | None = None


class WorldFacts(msgspec.Struct, frozen=True):
    """The answer to `Describe`."""

    name: str
    seed: int
    spawn: Point
    ticks: int


class EntityFacts(msgspec.Struct, frozen=True):
    """The answer to `Inspect`."""

    position: Point
    velocity: Point
    yaw: float
    pitch: float
    health: int
    on_ground: bool
    mode: str = ""  # this and the rest are a player's
    held: str = ""
    inventory: dict[str, int] = {}


class Call(msgspec.Struct, Generic[Answer], frozen=True, tag=True):
    """A message from the API to a world. Its type argument is that of its answer."""


class Describe(Call[WorldFacts], frozen=True):
    """Asks for the world's name, seed, spawn and age."""


class Read(Call[Values], frozen=True):
    """Asks for one layer of some cells. Heights and biomes ignore their y."""

    layer: Layer
    where: Box | CellList


class Write(Call[None], frozen=True):
    """Sets blocks. `indices` into `names` has one for each cell, or one for all."""

    where: Box | CellList
    names: list[str]
    indices: Array


class ReadData(Call[dict[str, Any]], frozen=True):
    """Asks for the data that is kept with a block."""

    cell: Cell


class WriteData(Call[None], frozen=True):
    """Replaces the data that is kept with a block."""

    cell: Cell
    json: bytes


class MatchColours(Call[Values], frozen=True):
    """Asks for the plain block that is nearest to each row of red, green and blue."""

    colours: Array


class Run(Call[dict[str, Any]], frozen=True):
    """Runs a line of the console, or its words. `@s` is the `actor`, if there is one."""

    command: str | list[str]
    actor: int | None = None


class Wait(Call[None], frozen=True):
    """Lets some ticks pass."""

    count: Annotated[int, Meta(ge=0, le=1_000_000)]


class Begin(Call[None], frozen=True):
    """Begins a transaction, or joins the one that has begun."""


class End(Call[None], frozen=True):
    """Ends what `Begin` began. One that has failed is taken back."""

    has_failed: bool


class ListPlayers(Call[list[EntityRef]], frozen=True):
    """Asks who is here, in the order in which they came."""


class ListEntities(Call[list[EntityRef]], frozen=True):
    """Asks for the loaded entities, of one kind or of all."""

    kind: str | None


class Summon(Call[EntityRef], frozen=True):
    """Makes an entity."""

    kind: str
    position: Point


class Inspect(Call[EntityFacts | None], frozen=True):
    """Asks for the state of a player or an entity, which has none once it has gone."""

    id: int


class Aim(Call[Cell | None], frozen=True):
    """Asks which block a player or an entity is looking at."""

    id: int


class SetVelocity(Call[None], frozen=True):
    """Throws a player or an entity."""

    id: int
    velocity: Point


class SetHealth(Call[None], frozen=True):
    """Heals or hurts a player or a creature."""

    id: int
    health: int


class GiveItems(Call[None], frozen=True):
    """Gives items to a player. What does not fit falls at their feet."""

    id: int
    item: str
    count: Annotated[int, Meta(ge=1, le=6400)]


class TakeItems(Call[bool], frozen=True):
    """Takes items from a player, if they have so many."""

    id: int
    item: str
    count: Annotated[int, Meta(ge=0)]


class Say(Call[None], frozen=True):
    """Puts text in the chat of one player, or of all."""

    text: Annotated[str, Meta(max_length=4096)]
    player: int | None = None


class Show(Call[None], frozen=True):
    """Puts text on the HUD of one player, or of all. With no seconds, it stays."""

    text: HudLines
    at: HudPlace
    seconds: Annotated[float, Meta(gt=0, le=3600)] | None
    player: int | None = None


class Ask(Call[None], frozen=True):
    """Shows a form to a player."""

    player: int
    form: Form


class PlaySound(Call[None], frozen=True):
    """Plays a sound at a place, or to everyone alike."""

    sound: Sound
    position: Point | None


class TakeEvents(Call[list[GameEvent]], frozen=True):
    """Asks for what has happened since it was last asked."""


class Screenshot(Call[Array], frozen=True):
    """Asks for the player's view, as rows of RGB pixels."""

    size: tuple[_Side, _Side] | None


class Outcome(msgspec.Struct, Generic[Answer], frozen=True):
    """A call's answer, or why it has none."""

    answer: Answer | None = None
    error: str = ""


CALLS = msgspec.msgpack.Decoder(functools.reduce(operator.or_, Call.__subclasses__()))


@functools.cache
def outcome_decoder(kind: type[Call[Any]]) -> msgspec.msgpack.Decoder[Any]:
    (answer,) = get_args(kind.__orig_bases__[0])  # type: ignore[attr-defined]
    return msgspec.msgpack.Decoder(Outcome[answer])  # type: ignore[valid-type]


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(LENGTH_BYTES) + message
