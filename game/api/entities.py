"""Players and entities, as a program sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from voxelsea.game.api.coordinates import as_point
from voxelsea.game.api.errors import Error
from voxelsea.game.api.link import Link
from voxelsea.game.protocol import calls
from voxelsea.game.protocol.forms import Form, HudPlace
from voxelsea.game.protocol.game_events import PLAYER, EntityRef
from voxelsea.world.base.space import Cell, Point, cell_of


class Entity:
    """A creature, a boat, a dropped item or anything else that moves freely.

    Each property asks the world anew. Once the entity has gone, they raise `Error`.
    """

    __slots__ = ("_link", "_ref")  # so that assigning to a misspelt property is an error

    def __init__(self, link: Link, ref: EntityRef) -> None:
        self._link = link
        self._ref = ref

    def __repr__(self) -> str:
        return f"<{self.kind} {self._ref.name or self.id}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self.id == other.id

    def __hash__(self) -> int:
        return self.id

    @property
    def id(self) -> int:
        """A number that is its own for as long as the world lasts."""
        return self._ref.id

    @property
    def kind(self) -> str:
        """Such as "pig", "boat" or "player"."""
        return self._ref.kind

    @property
    def exists(self) -> bool:
        """False once it has died or left, and while its part of the world is not loaded."""
        return self._link.call(calls.Inspect(self.id)) is not None

    @property
    def position(self) -> Point:
        """Where its feet are. Assigning to it teleports."""
        return self._facts.position

    @position.setter
    def position(self, position: ArrayLike) -> None:
        self._run("tp", "@s", *as_point(position))

    @property
    def cell(self) -> Cell:
        """The cell that its feet are in. Assigning to it teleports to the middle of one."""
        return cell_of(self.position)

    @cell.setter
    def cell(self, cell: ArrayLike) -> None:
        x, y, z = cell_of(as_point(cell))
        self.position = x + 0.5, y, z + 0.5

    @property
    def velocity(self) -> Point:
        """In blocks a tick. It can be assigned to."""
        return self._facts.velocity

    @velocity.setter
    def velocity(self, velocity: ArrayLike) -> None:
        self._link.call(calls.SetVelocity(self.id, as_point(velocity)))

    @property
    def yaw(self) -> float:
        """In degrees: 0 faces south, along +z, and 90 faces west."""
        return self._facts.yaw

    @property
    def pitch(self) -> float:
        """In degrees: 0 is level, and 90 looks down."""
        return self._facts.pitch

    @property
    def health(self) -> int:
        """A player has up to 20, and what is not alive has 0. It can be assigned to."""
        return self._facts.health

    @health.setter
    def health(self, health: int) -> None:
        self._link.call(calls.SetHealth(self.id, health))

    @property
    def on_ground(self) -> bool:
        """Whether it is standing on something."""
        return self._facts.on_ground

    @property
    def target(self) -> Cell | None:
        """The block that it is looking at, if there is one within 64 blocks."""
        return self._link.call(calls.Aim(self.id))

    def look_at(self, point: ArrayLike) -> None:
        """Turns it toward a point."""
        self._run("rotate", "@s", "facing", *as_point(point))

    def kill(self) -> None:
        """A creature leaves its loot, and a player comes back at their spawn."""
        self._run("kill", "@s")

    @property
    def _facts(self) -> calls.EntityFacts:
        facts = self._link.call(calls.Inspect(self.id))
        if facts is None:
            raise Error(f"{self!r} has gone; `exists` tells whether one is still there")
        return facts

    def _run(self, *words: object) -> dict[str, Any]:
        return self._link.call(calls.Run(list(map(str, words)), self.id))


class Player(Entity):
    """Someone who is in the world."""

    __slots__ = ()

    @property
    def name(self) -> str:
        """As others see it."""
        return self._ref.name

    @property
    def mode(self) -> str:
        """One of "creative", "survival", "adventure" and "spectator". It can be assigned to."""
        return self._facts.mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self._run("gamemode", mode)

    @property
    def held(self) -> str:
        """The item in their hand, or ""."""
        return self._facts.held

    @property
    def inventory(self) -> dict[str, int]:
        """How many they carry of each item. It is a copy."""
        return self._facts.inventory

    def give(self, item: str, count: int = 1) -> None:
        """Gives them items. What does not fit falls at their feet."""
        self._link.call(calls.GiveItems(self.id, item, count))

    def take(self, item: str, count: int = 1) -> bool:
        """Takes items from them. If they have too few, it takes none and returns False."""
        return self._link.call(calls.TakeItems(self.id, item, count))

    def tell(self, text: object) -> None:
        """Puts text in their chat, and nobody else's."""
        self._link.call(calls.Say(str(text), self.id))

    def show(self, text: object, at: HudPlace = "bar", seconds: float | None = None) -> None:
        """Like `World.show`, for this player alone."""
        self._link.call(calls.Show(str(text), at, seconds, self.id))

    def ask(
        self,
        title: str,
        text: str = "",
        fields: Mapping[str, str | bool | list[str]] | None = None,
        buttons: Sequence[str] = ("OK",),
    ) -> None:
        """Shows them a form. Their answer comes later, as a `FormAnswer` event.

        Each field has a label, and text for a text box, a bool for a switch, or a list of choices.
        """
        if isinstance(buttons, str):
            buttons = [buttons]
        self._link.call(calls.Ask(self.id, Form(title, text, dict(fields or {}), list(buttons))))


def entity_of(link: Link, ref: EntityRef) -> Entity:
    return (Player if ref.kind == PLAYER else Entity)(link, ref)
