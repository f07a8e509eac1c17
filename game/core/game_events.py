"""Tells mods and scripts what happens in the game, and lets mods forbid some of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from voxelsea.game.core.player import Player
from voxelsea.game.protocol.game_events import PLAYER, EntityRef, EventKind, GameEvent
from voxelsea.world.base.errors import GameError

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


class VetoError(GameError):
    """The reason why a mod or a script has forbidden something."""


class GameEvents:
    """The subscribers to a world's `GameEvent`s. A guest's replica has none."""

    def __init__(self) -> None:
        # Each may raise `VetoError`. They may also edit, and add and remove entities.
        self.vetoers: list[Callable[[GameEvent], None]] = []
        # These may be called in the middle of anything, so they only take note.
        self.listeners: list[Callable[[GameEvent], None]] = []

    def propose(self, kind: EventKind, player: Player | None = None, **fields: Any) -> None:
        """For what is about to happen. It raises `VetoError` if that must not."""
        event = GameEvent(kind, ref_to_player(player) if player else None, **fields)
        for vetoer in list(self.vetoers):
            vetoer(event)
        self._tell(event)

    def announce(self, kind: EventKind, player: Player | None = None, **fields: Any) -> None:
        """For what has happened."""
        self._tell(GameEvent(kind, ref_to_player(player) if player else None, **fields))

    def _tell(self, event: GameEvent) -> None:
        for listener in self.listeners:
            listener(event)


def ref_to_player(player: Player) -> EntityRef:
    return EntityRef(player.number, PLAYER, player.shown_name)


def ref_to_entity(sim: "WorldSimulation", index: int) -> EntityRef:
    entities = sim.grid.entities.all
    return EntityRef(int(entities.id[index]), sim.content.entity_kinds.names[entities.kind[index]])
