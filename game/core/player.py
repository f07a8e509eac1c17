"""A player's state: all that is saved of them."""

import functools
import math
from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.game.core.hazards import FULL_BREATH
from voxelsea.game.items.inventory import ALL_SLOTS, HOTBAR, Inventory
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol.actions import GameMode
from voxelsea.world.base.errors import DamageError, GameError, quoted
from voxelsea.world.base.rng import seed_for
from voxelsea.world.base.space import BORDER, HEIGHT, Bounds, Cell, Point, look_direction
from voxelsea.world.content.items import ItemRegistry
from voxelsea.world.grid.creature_state import HURT_TICKS
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.boating import MANNED_HEIGHT, Hull, Oars
from voxelsea.world.physics.collision import GRAIN, snap, standing_box, sweep
from voxelsea.world.storage.names import clean_name

OWNER = "Player"  # the name of the one who plays a world alone
WIDTH = 0.6
STANDING_HEIGHT, CROUCHING_HEIGHT = 1.8, 1.5
STANDING_EYE, CROUCHING_EYE = 1.62, 1.27
SEATED_EYE = 1.35
CEILING = 2 * HEIGHT  # one can fly above the highest block, but only so far
FULL_HEALTH, FULL_FOOD = 20, 20
FIRST_SATURATION = 5.0
MOST_WAYPOINTS = 256
_CONDUIT_SIGHT = 3.5
_STANDING_BOX = standing_box((0, 0, 0), WIDTH, STANDING_HEIGHT)
_CROUCHING_BOX = standing_box((0, 0, 0), WIDTH, CROUCHING_HEIGHT)
_SEATED_BOX = standing_box((0, 0, 0), WIDTH, MANNED_HEIGHT)


class Ride(msgspec.Struct, frozen=True, array_like=True):
    """A player's place in a boat."""

    boat: int  # its id
    seat: Annotated[int, Meta(ge=0, le=1)]  # 0 is the rower's
    oars: Oars = Oars()


class Bobber(msgspec.Struct, frozen=True, array_like=True):
    """The end of a player's fishing line."""

    position: Point
    is_afloat: bool = False
    bite_in: int | None = None  # ticks, once a fish is on its way. From 0 down, it is biting

    @property
    def has_bite(self) -> bool:
        return self.bite_in is not None and self.bite_in <= 0


class Player(msgspec.Struct):
    """One player in a world: their body, health, mode, inventory and marked places."""

    position: Point  # of the feet
    inventory: Inventory
    name: str = OWNER  # by which the world knows them
    nickname: str = ""  # by which others know the owner
    skin: str = "auto"
    velocity: Point = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    flying: bool = False
    crouching: bool = False
    sprinting: bool = False
    creative: bool = True  # a spectator is too: they fly, and nothing hurts or hunts them
    may_build: bool = True  # false makes adventure of survival, and a spectator of creative
    health: int = FULL_HEALTH
    breath: int = FULL_BREATH  # in ticks
    food: int = FULL_FOOD
    saturation: float = FIRST_SATURATION  # it is used up before any food
    exhaustion: float = 0.0
    food_ticks: int = 0  # spent in healing or in starving, toward the next point of health
    burn_ticks: int = 0
    conduit_ticks: int = 0  # for which they still have a conduit's power
    grace_ticks: int = 0  # after a death, for which no creature attacks them
    damage_owed: float = 0.0  # the part of a point that is left when armour has lessened a hit
    fall_distance: float = 0.0  # since the feet last had a hold
    hurt_ticks: int = 0  # for which the last damage is still felt
    last_damage: str = ""  # what that was
    waypoints: dict[str, Point] = {}
    bed: tuple[Cell, Point] | None = None  # and where the player stood beside it
    spawn_point: Point | None = None  # where they come back if they have no bed
    seen: list[str] = []  # the keys of their field guide's entries, in the order of discovery
    graves: list[int] = []  # see `Entities.grave`
    swings: int = 0  # of the arm, counted so that those who watch miss none
    ride: Ride | None = None
    hull: Hull | None = None  # of the boat that they row, which moves with each of their steps
    bobber: Bobber | None = None

    @property
    def shown_name(self) -> str:
        return self.nickname or self.name

    @property
    def number(self) -> int:
        """What creatures know them by. It is negative, and so is no entity's id."""
        return _number_of(self.name)

    @property
    def size(self) -> tuple[float, float]:
        """Their width and height."""
        if self.ride:
            return WIDTH, MANNED_HEIGHT
        return WIDTH, CROUCHING_HEIGHT if self.crouching else STANDING_HEIGHT

    @property
    def mode(self) -> GameMode:
        if self.creative:
            return "creative" if self.may_build else "spectator"
        return "survival" if self.may_build else "adventure"

    @property
    def is_spectator(self) -> bool:
        return self.mode == "spectator"

    @property
    def reach(self) -> float:
        return 5.0 if self.creative else 4.5

    @property
    def sight(self) -> float:
        """How many times further than usual they see under water."""
        return max(self.inventory.boost("sight"), _CONDUIT_SIGHT if self.conduit_ticks else 0)

    @property
    def box(self) -> Bounds:
        x, y, z = self.position
        on_foot = _CROUCHING_BOX if self.crouching else _STANDING_BOX
        x0, y0, z0, x1, y1, z1 = _SEATED_BOX if self.ride else on_foot
        return x + x0, y + y0, z + z0, x + x1, y + y1, z + z1

    @property
    def eye(self) -> Point:
        x, y, z = self.position
        on_foot = CROUCHING_EYE if self.crouching else STANDING_EYE
        return x, y + (SEATED_EYE if self.ride else on_foot), z

    @property
    def look(self) -> Point:
        return look_direction(self.yaw, self.pitch)

    def set_mode(self, mode: GameMode) -> None:
        self.creative = mode in ("creative", "spectator")
        self.may_build = mode in ("creative", "survival")

    def on_ground(self, grid: Grid) -> bool:
        return self.velocity[1] <= 0 and sweep(grid, self.box, 1, -GRAIN) == 0

    def can_reach(self, cell: Cell) -> bool:
        """Whether a block is within reach, with a margin since it is touched at its surface."""
        return math.dist([along + 0.5 for along in cell], self.eye) <= self.reach + 1.5

    def face(self, yaw: float, pitch: float) -> None:
        self.yaw = (yaw + 180) % 360 - 180
        self.pitch = max(-90.0, min(pitch, 90.0))

    def place(self, position: Point) -> None:
        """Puts the feet there, or as near as the world's limits allow."""
        x, z = (max(-BORDER, min(along, BORDER + 1 - GRAIN)) for along in position[::2])
        self.position = snap(x), snap(min(position[1], CEILING)), snap(z)

    def hurt(self, amount: float, damage: str) -> None:
        if amount > 0 and not self.creative and self.health > 0:
            points, self.damage_owed = divmod(self.damage_owed + amount, 1)
            self.health = max(self.health - int(points), 0)
            self.hurt_ticks = HURT_TICKS
            self.last_damage = damage

    def waypoint_named(self, text: str) -> str:
        """A waypoint's own spelling of its name, since letter case does not tell two apart."""
        name = clean_name(text, "waypoint")
        return next((own for own in self.waypoints if own.casefold() == name.casefold()), name)

    def add_waypoint(self, text: str) -> str:
        """Marks where they are, and returns its name."""
        name = self.waypoint_named(text)
        if name in self.waypoints:
            raise GameError(f"there is already a waypoint named {quoted(name)}")
        if len(self.waypoints) >= MOST_WAYPOINTS:
            raise GameError(f"a world keeps at most {MOST_WAYPOINTS} waypoints")
        self.waypoints[name] = self.position
        return name


@functools.lru_cache(maxsize=256)
def _number_of(name: str) -> int:
    return -1 - (seed_for("player", name) >> 2)


class _SavedInventory(msgspec.Struct):
    """An inventory as it is saved, without the registry of items."""

    stacks: Annotated[list[Stack], Meta(min_length=ALL_SLOTS, max_length=ALL_SLOTS)]
    selected: Annotated[int, Meta(ge=0, lt=HOTBAR)]


def encode_player(player: Player) -> bytes:
    def save_inventory(inventory: Inventory) -> _SavedInventory:
        return _SavedInventory(inventory.stacks, inventory.selected)

    return msgspec.json.encode(player, enc_hook=save_inventory)


def decode_player(data: bytes, items: ItemRegistry) -> Player:
    def load_inventory(_: type, value: object) -> Inventory:
        saved = msgspec.convert(value, _SavedInventory)
        return Inventory(items, saved.stacks, saved.selected)

    try:
        return msgspec.json.decode(data, type=Player, dec_hook=load_inventory)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise DamageError(f"its data is damaged: {error}") from None
