"""An item that becomes an entity, or an entity an item, so that an undo makes and loses neither."""

from typing import NamedTuple

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.stacks import EMPTY, Stack


class Exchange(NamedTuple):
    """One item that a player gives up, and one that they receive. Either may be empty."""

    given: Stack = EMPTY
    received: Stack = EMPTY

    @property
    def reversed(self) -> "Exchange":
        return Exchange(self.received, self.given)


def exchange_held(sim: WorldSimulation, player: Player, received: Stack, cause: int) -> None:
    """Trades one of what is in the hand for an item, as a part of a transaction."""
    exchange = Exchange(player.inventory.hand.stack.with_count(1), received)
    trade(sim, player, exchange)
    sim.grid.journal.note_exchange(cause, exchange)


def trade(sim: WorldSimulation, player: Player, exchange: Exchange) -> bool:
    """False, with nothing changed, if the player lacks what they must give."""
    inventory = player.inventory
    if exchange.given:
        slots = (inventory.hand, *inventory.slots)
        slot = next((own for own in slots if own.stack.with_count(1) == exchange.given), None)
        if slot is None:
            return False
        slot.take(1)
        if not slot.stack:
            slot.stack = exchange.received
            return True
    sim.drops.give(exchange.received, player)
    return True
