"""Makes what a recipe says, with the inventory and whichever stations are within reach."""

import fnmatch
import itertools
import math

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.catalogue import about, item_of
from voxelsea.game.items.containers import SMELTING_TICKS, Furnace
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.recipes import FURNACE, STATIONS, CraftingRecipe
from voxelsea.game.items.stacks import Slot, stow, transfer
from voxelsea.game.items.wording import lack_of
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, Cell, cell_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region

_REACH = 5
_PLAIN_FUELS = ("coal", "charcoal", "*_planks", "*_log")


def within_reach(player: Player, cell: Cell) -> bool:
    """With a margin, since a block is touched at its surface."""
    return math.dist(np.add(cell, 0.5), player.eye) <= player.reach + 1.5


class Crafter:
    def __init__(
        self, grid: Grid, player: Player, inventory: Inventory, nature: WorldSimulation
    ) -> None:
        self._grid, self._player, self._inventory, self._nature = grid, player, inventory, nature

    def stations(self) -> dict[str, Cell]:
        """The nearest of each kind."""
        grid, (x, y, z) = self._grid, cell_of(self._player.eye)
        low, high = (max(0, min(level, HEIGHT - 1)) for level in (y - _REACH, y + _REACH))
        region = Region((x - _REACH, low, z - _REACH), (x + _REACH, high, z + _REACH))
        if abs(y - low) > _REACH or not grid.rows.keys() >= set(region.columns()):
            return {}
        states = grid.states_at(addresses := region.addresses(grid))
        found = [
            (name, (x, y, z))
            for state in np.unique(states).tolist()
            if (name := item_of(grid.blocks, grid.blocks[state].name)) in STATIONS
            for x, y, z in grid.cells_at(addresses[states == state]).tolist()
        ]
        return dict(sorted(found, key=lambda pair: -math.dist(pair[1], self._player.eye)))

    def make(self, recipe: CraftingRecipe, most: int, stations: dict[str, Cell]) -> int:
        """Returns how many times it was made or put in the furnace, and raises if it cannot be."""
        inventory = self._inventory
        if missing := recipe.missing(inventory.counts(), stations):
            raise GameError(f"that needs {lack_of(missing)}")
        if recipe.station == FURNACE:
            furnace = self._nature.stores.at(stations[FURNACE])
            assert isinstance(furnace, Furnace)
            return self._load(furnace, recipe, most)
        done, lying = 0, len(self._nature.drops.array)
        # It stops once the inventory has overflowed.
        while done < most and len(self._nature.drops.array) == lying:
            if recipe.missing(inventory.counts(), stations):
                break
            recipe.use_up(inventory)
            self._nature.drops.hand_over(recipe.makes, inventory, self._player)
            done += 1
        self._nature.effects.cues.add("place_wood", self._player.eye)
        return done

    def _load(self, furnace: Furnace, recipe: CraftingRecipe, most: int) -> int:
        raw, fuel, done = furnace.slots
        slots, (need,) = self._inventory.slots[::-1], recipe.needs
        sources = [s for s in slots if need.fits(s.stack.item) and raw.room_for(s.stack)]
        stow(done, self._inventory.slots)
        if not (sources and Slot([done.stack]).room_for(recipe.makes)):
            raise GameError("the furnace is busy")
        before = raw.stack.count
        for source in sources:
            transfer(source, raw, before + most - raw.stack.count)
        # The plainest fuel first. Tools and furniture burn only if put in by hand.
        for pattern, source in itertools.product(_PLAIN_FUELS, slots):
            if fnmatch.fnmatchcase(source.stack.item, pattern):
                transfer(source, fuel, _fuel_wanted(furnace, about(source.stack.item).burns))
        if burns := about(raw.stack.item).burns:  # failing that, some logs fire the others
            wanted = _fuel_wanted(furnace, burns + SMELTING_TICKS)
            transfer(raw, fuel, min(wanted, raw.stack.count - before - 1))
        if not (furnace.fire or fuel.stack):
            stow(raw, self._inventory.slots, raw.stack.count - before)
            raise GameError("that needs coal or wood for fuel")
        return raw.stack.count - before


def _fuel_wanted(furnace: Furnace, ticks_each: int) -> int:
    raw, fuel, _ = furnace.stacks
    stored = furnace.fire + fuel.count * about(fuel.item).burns
    return max(math.ceil((raw.count * SMELTING_TICKS - furnace.heated - stored) / ticks_each), 0)
