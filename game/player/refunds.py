"""The items that change hands in an undo or a redo, so that none is made or lost."""

from collections import Counter
from typing import NamedTuple

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container, stacks_in
from voxelsea.game.items.stacks import Stack, remove_items, tally_with_wear
from voxelsea.game.phrases import display_name
from voxelsea.game.player.exchanges import Exchange, trade
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.editing.undo import lost_to, restorable_block_entities
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.journal import NO_CAUSE, Transaction


class Price(NamedTuple):
    """An item that leaves a player's inventory, and one that enters. Either may be ""."""

    given: str = ""
    received: str = ""


class Refunds:
    """The accounting of items for one author's undo and redo. A console has no player to pay."""

    def __init__(self, sim: WorldSimulation, player: Player | None) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player

    def refill_containers(
        self, transaction: Transaction, cause: int, new_cause: int, author: Player | None
    ) -> Entities:
        """Pays for the contents of the containers that have come back, so that no item is made.

        They come from what has spilled, and then from the author, who may have picked that up.
        What is in neither place is taken out of the containers. Returns the drops that it took.
        """
        drops = self._sim.drops
        restored = restorable_block_entities(self._grid, transaction).values()
        owed = tally_with_wear(stacks_in(restored))
        spilled = drops.take_back(owed, dropped_by=cause, taken_by=new_cause)
        owed -= tally_with_wear(drops.stacks_in(spilled))
        if not owed:
            return spilled
        if author:
            remove_items(author.inventory.stacks, owed)
        for entity in restored:
            if entity and isinstance(entity.data, Container):
                remove_items(entity.data.stacks, owed)
        return spilled

    def refund(self, transaction: Transaction) -> Price:
        """Gives the author back what a transaction cost, and returns that. It may be nothing."""
        price = Price(transaction.used_item, transaction.left_item)
        if not price.given or self._keep_loot_instead(transaction):
            return Price()
        return price if self.pay(Price(price.received, price.given)) else Price()

    def reverse_exchange(self, transaction: Transaction, cause: int) -> Exchange | None:
        """Trades back the item of a boat or a fish. If that cannot be, all of it stays as it is.

        Returns the exchange that it has reversed, if any.
        """
        exchange: Exchange | None = transaction.exchange
        if not (exchange and self._player):
            return None
        entities = self._grid.entities.all
        made = (entities.cause == cause) & (entities.amount == 0)
        is_possible = made.any() or transaction.removed_entities
        if is_possible and trade(self._sim, self._player, exchange.reversed):
            return exchange
        entities.cause[made] = NO_CAUSE
        transaction.removed_entities.clear()
        if is_possible:  # a fish that stays needs its water
            transaction.records.clear()
        return None

    def repeat_exchange(self, exchange: Exchange | None, revived: I64x1) -> Exchange | None:
        """Makes a trade again, unless the entity that it was for has gone. Returns it if so."""
        has_gone = len(self._grid.entities.indices_of(revived)) < len(revived)
        if has_gone or not (exchange and self._player):
            return None
        if not trade(self._sim, self._player, exchange):
            name = display_name(exchange.given.item)
            raise GameError(f"that needs the {name} that the undo gave back")
        return exchange

    def pay(self, price: Price) -> bool:
        """False, with nothing changed, if the author lacks what they must give."""
        player = self._player
        if player is None:
            return True
        if price.given and not player.inventory.remove_one(price.given):
            return False
        if price.received:
            self._sim.drops.give(Stack(price.received, 1), player)
        return True

    def _keep_loot_instead(self, transaction: Transaction) -> bool:
        """Whether a placed block has dropped already. No later undo then takes that drop back."""
        loss = lost_to(self._grid, transaction)
        if loss is None:
            return False
        other, state = loss
        content = self._sim.content
        if content.items.of_block(content.blocks[state].name) != transaction.used_item:
            return False
        loot = Counter(Stack(item, 1) for item in content.loot[state].drops) & other.made_items
        other.made_items -= loot
        return bool(loot)
