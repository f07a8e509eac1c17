"""What mods and scripts are told of. game/api/events.py gives each kind its public form."""

from typing import Literal

import msgspec

from voxelsea.world.base.space import Cell, Point

EventKind = Literal[
    "Start",
    "PlayerJoin",
    "PlayerLeave",
    "PlayerDeath",
    "CreatureDeath",
    "Chat",
    "BlockBreak",
    "BlockPlace",
    "BlockUse",
    "Attack",
    "ArrowHit",
    "Explosion",
    "FormAnswer",
]
VETOABLE = ("Chat", "BlockBreak", "BlockPlace", "BlockUse", "Attack", "Explosion")
PLAYER = "player"  # their kind, among those of entities


class EntityRef(msgspec.Struct, frozen=True):
    """What never changes of a player or an entity. A player's id is their negative `number`."""

    id: int
    kind: str
    name: str = ""  # of a player


class GameEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that has happened, or is about to. Each kind fills in only some of the fields."""

    kind: EventKind
    player: EntityRef | None = None
    target: EntityRef | None = None
    cell: Cell | None = None
    side: str = ""
    position: Point | None = None
    block: str = ""
    item: str = ""
    text: str = ""
    cause: str = ""
    power: float = 0.0
    title: str = ""
    button: str = ""
    values: dict[str, str | bool] = {}
    recipient: str = ""  # the only mod or script that is told, if it is not for all
