"""Makes what a recipe says, with the inventory and whichever stations are within reach."""

import fnmatch
import itertools
import math

import numpy as np

from game.items.catalogue import about, item_of
from game.items.containers import SMELTING_TICKS, Furnace
from game.items.inventory import Inventory
from game.items.recipes import FURNACE, STATIONS, Recipe
from game.items.stacks import Slot, stow, transfer
from game.items.wording import lack_of
from game.simulation.nature import Nature
from game.simulation.player import Player
from world.errors import GameError
from world.grid import Grid
from world.region import Region
from world.space import HEIGHT, Cell, cell_of

_REACH = 5
_PLAIN_FUELS = ("coal", "charcoal", "*_planks", "*_log")


def within_reach(player: Player, cell: Cell) -> bool:
    """With a margin, since a block is touched at its surface."""
    return math.dist(np.add(cell, 0.5), player.eye) <= player.reach + 1.5


class Crafter:
    def __init__(self, grid: Grid, player: Player, inventory: Inventory, nature: Nature) -> None:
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

    def make(self, recipe: Recipe, most: int, stations: dict[str, Cell]) -> int:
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

    def _load(self, furnace: Furnace, recipe: Recipe, most: int) -> int:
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
