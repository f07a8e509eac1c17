"""What happens in a world, as a program is told of it."""

import dataclasses
from dataclasses import dataclass, field

from voxelsea.game.api.entities import Entity, Player, entity_of
from voxelsea.game.api.errors import Error
from voxelsea.game.api.link import Link
from voxelsea.game.protocol.game_events import EntityRef, GameEvent
from voxelsea.world.base.space import Cell, Point


@dataclass
class Event:
    """Something that has happened, or that in a mod's handler is about to."""

    _may_be_cancelled: bool = field(default=False, init=False, repr=False, compare=False)
    _refusal: str = field(default="", init=False, repr=False, compare=False)

    def cancel(self, reason: str = "that is not allowed here") -> None:
        """Forbids it, and tells the player why.

        Only a mod can: `BlockBreak`, `BlockPlace`, `BlockUse`, `Attack`, `Chat` and `Explosion`.
        """
        if not self._may_be_cancelled:
            raise Error(f"this {type(self).__name__} has happened, and cannot be cancelled")
        self._refusal = str(reason).strip() or "that is not allowed here"


@dataclass
class Start(Event):
    """A mod has been loaded, or reloaded, and can now use its world."""


@dataclass
class PlayerJoin(Event):
    """A player has come into the world."""

    player: Player


@dataclass
class PlayerLeave(Event):
    """A guest is leaving."""

    player: Player


@dataclass
class PlayerDeath(Event):
    """A player has died, of a `cause` such as "fall" or "zombie"."""

    player: Player
    cause: str
    position: Point


@dataclass
class CreatureDeath(Event):
    """A creature has died. Only its `kind` and `id` can still be read."""

    target: Entity
    position: Point


@dataclass
class Chat(Event):
    """A player says something to everyone."""

    player: Player
    text: str


@dataclass
class BlockBreak(Event):
    """A player breaks a block, digs smooth ground, or fills a bucket."""

    player: Player
    cell: Cell
    block: str


@dataclass
class BlockPlace(Event):
    """A player places a block, lights a fire, or empties a bucket."""

    player: Player
    cell: Cell
    block: str


@dataclass
class BlockUse(Event):
    """A player right-clicks a `side` of a block, such as "up" or "north", holding an `item`.

    It comes before whatever that does, and repeats while the button is down.
    """

    player: Player
    cell: Cell
    block: str
    side: str
    item: str


@dataclass
class Attack(Event):
    """A player strikes a creature or another player, holding an `item`."""

    player: Player
    target: Entity
    item: str


@dataclass
class ArrowHit(Event):
    """A player's arrow has hit the block in a `cell`, or a `target`."""

    player: Player
    position: Point
    cell: Cell | None
    target: Entity | None


@dataclass
class Explosion(Event):
    """A blast breaks blocks. If that is cancelled, it still throws and hurts."""

    position: Point
    power: float


@dataclass
class FormAnswer(Event):
    """A player has answered a form of `Player.ask`. The `button` is "" if they closed it."""

    player: Player
    title: str
    button: str
    values: dict[str, str | bool]


KINDS = {kind.__name__: kind for kind in Event.__subclasses__()}


def event_of(link: Link, source: GameEvent) -> Event:
    kind = KINDS[source.kind]
    values = (getattr(source, own.name) for own in dataclasses.fields(kind) if own.init)
    return kind(*(entity_of(link, own) if isinstance(own, EntityRef) else own for own in values))
