"""The messages that cross a connection, beside requests and events. See docs/protocol.md."""

import functools
import operator
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta

from voxelsea.game.core.clock import Clock
from voxelsea.game.core.player import Bobber, Ride
from voxelsea.game.core.saved_state import Rules, WeatherState
from voxelsea.game.items.inventory import ALL_SLOTS, HOTBAR
from voxelsea.game.items.sign_text import Lines
from voxelsea.game.items.stacks import Stack
from voxelsea.game.net.wire.limits import MOST_KEYS
from voxelsea.game.protocol.actions import GameMode
from voxelsea.game.protocol.events import Event
from voxelsea.game.protocol.requests import Request
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import BORDER, SIDE, Cell, ColumnKey, Point
from voxelsea.world.physics.boating import Hull
from voxelsea.world.storage.info import WorldInfo

POSE_GRAINS = 256  # of a pose's position, in one block
_FURTHEST = BORDER // SIDE + 256  # a view reaches beyond the border
_Along = Annotated[int, Meta(ge=-_FURTHEST, le=_FURTHEST)]
_Keys = Annotated[list[tuple[_Along, _Along]], Meta(max_length=MOST_KEYS)]

if TYPE_CHECKING:
    AnyEvent = Event
else:  # the decoder needs each kind named
    AnyEvent = functools.reduce(operator.or_, Event.__subclasses__())


class GuestMessage(msgspec.Struct, frozen=True, tag=True):
    """A message from a guest that is not a request."""


class Login(msgspec.Struct, frozen=True, tag=True):
    """A guest's first message, which proves that they were invited and who they are."""

    version: str
    secret: bytes
    public_key: bytes
    signature: bytes
    name: str = ""  # with none, the server chooses
    exact_name: bool = False  # even if the key has a player of another name here


class Watch(GuestMessage, frozen=True):
    """A guest's wish for some columns, and for every change to them from then on."""

    keys: _Keys


class Unwatch(GuestMessage, frozen=True):
    """The end of a guest's wish for some columns."""

    keys: _Keys


class Fetch(GuestMessage, frozen=True):
    """A guest's wish for some columns as they are now, even if they were never edited."""

    keys: _Keys


class Leave(GuestMessage, frozen=True):
    """A guest's last message, which tells leaving from a lost connection."""


class Pong(GuestMessage, frozen=True):
    """The answer to a `Ping`."""


class ServerMessage(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """A message from a server."""


class Challenge(ServerMessage, frozen=True):
    """A server's first message, with what the guest must sign."""

    version: str
    nonce: bytes


class Welcome(ServerMessage, frozen=True):
    """The answer to a `Login`, with all that a guest needs to generate the world."""

    world: WorldInfo
    additions: dict[str, bytes]
    spawn: Point
    clock: Clock
    player: bytes  # as it is saved
    role: Role
    known_states: int  # those with higher numbers are of blocks that the content lacks


class Disconnect(ServerMessage, frozen=True):
    """A server's last message."""

    reason: str


class Ping(ServerMessage, frozen=True):
    """A server's test that a guest still reads."""


class PaletteEntries(ServerMessage, frozen=True):
    """More of the names that the numbers of block states, items and data stand for, from 0."""

    states: list[str]
    items: list[str]
    data: list[str] = []


class Generated(ServerMessage, frozen=True):
    """The answer for columns that were never edited, which the guest generates."""

    keys: list[ColumnKey]


class ColumnData(ServerMessage, frozen=True):
    """The answer for one column, as a save stores its blocks."""

    key: ColumnKey
    blocks: bytes


class ColumnChange(ServerMessage, frozen=True):
    """What one edit has changed in a watched column. cell_codec.py packs its fields."""

    key: ColumnKey
    states: bytes = b""
    nearness: bytes = b""
    removed_edges: bytes = b""
    added_edges: bytes = b""


class ColumnHash(ServerMessage, frozen=True):
    """The checksum of a watched column, with which a guest can tell that its own differs."""

    key: ColumnKey
    crc: int


class Edited(ServerMessage, frozen=True):
    """The news that some columns which a guest does not watch have been edited."""

    keys: list[ColumnKey]


class Body(msgspec.Struct, frozen=True, array_like=True):
    """All of a player that one tick of movement depends on, beside their input."""

    position: Point
    velocity: Point
    flying: bool
    crouching: bool
    sprinting: bool
    ride: Ride | None = None
    hull: Hull | None = None


class Vitals(msgspec.Struct, frozen=True, array_like=True):
    """A guest's own health, breath and food, and their fishing line."""

    health: int
    breath: int
    hurt_ticks: int
    food: int
    burn_ticks: int
    has_conduit_power: bool
    bobber: Bobber | None = None


class Belongings(msgspec.Struct, frozen=True):
    """A guest's own inventory and selection."""

    stacks: Annotated[list[Stack], Meta(min_length=ALL_SLOTS, max_length=ALL_SLOTS)]
    selected: Annotated[int, Meta(ge=0, lt=HOTBAR)]
    corners: tuple[Cell | None, Cell | None]
    pasting: bool
    pinned_at: Cell | None


class Places(msgspec.Struct, frozen=True):
    """The marks on a guest's own map, and what their field guide has."""

    waypoints: dict[str, Point]
    graves: list[Point]
    bed: tuple[Cell, Point] | None
    seen: list[str]


class Clipboard(msgspec.Struct, frozen=True):
    """What a guest has copied, for its preview. A large one has only its shape."""

    shape: tuple[int, int, int]
    states: bytes


class OpenContainer(msgspec.Struct, frozen=True):
    """A container that a guest has opened, or a half of one, and its data as that is saved."""

    cell: Cell
    data: Any


class Appearance(msgspec.Struct, frozen=True, array_like=True):
    """What shows of a player and seldom changes."""

    name: str
    nickname: str
    role: Role
    mode: GameMode
    skin: str
    held: str
    worn: tuple[str, str, str, str]


class Pose(msgspec.Struct, frozen=True, array_like=True):
    """Where another player is, and what their body is doing."""

    name: str
    position: tuple[int, int, int]  # see POSE_GRAINS
    yaw: int
    pitch: int
    flying: bool
    crouching: bool
    sprinting: bool
    hurt_ticks: int
    swings: int
    is_burning: bool
    ride: Ride | None = None
    bobber: Bobber | None = None


class Update(ServerMessage, frozen=True):
    """What a guest is told after each tick. Whatever is left out has not changed."""

    handled: int  # how many of its requests have been carried out or refused
    backlog: int = 0  # how many of its `Act`s wait for ticks
    body: Body | None = None
    facing: tuple[float, float] | None = None
    vitals: Vitals | None = None
    belongings: Belongings | None = None
    places: Places | None = None
    clipboard: Clipboard | None = None
    containers: list[OpenContainer] | None = None
    signs: list[tuple[Cell, Lines | None]] = []  # with no lines, it is gone or out of sight
    clock: Clock | None = None
    rules: Rules | None = None
    weather: WeatherState | None = None
    appearances: list[Appearance] = []
    poses: list[Pose] = []
    left: list[str] = []
    entities: bytes = b""  # see entity_codec.py
    creatures: bytes = b""  # see creature_codec.py
    removed_entities: list[int] = []
    schools: dict[int, Point] = {}
    events: list[AnyEvent] = []


def _decoder(*kinds: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(functools.reduce(operator.or_, kinds))


FROM_STRANGER = _decoder(Login)
FROM_GUEST = _decoder(*GuestMessage.__subclasses__(), *Request.__subclasses__())
FROM_SERVER = _decoder(*ServerMessage.__subclasses__())
