"""Makes what a recipe says, with a player's inventory and whichever stations are within reach."""

import fnmatch
import itertools
import math

import numpy as np

from voxelsea.game.blocks.furnace import SMELTING_TICKS, FurnaceData
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.stacks import Slot, Stack, stow, transfer
from voxelsea.game.items.wording import describe_missing
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, Cell, cell_of
from voxelsea.world.content.crafting import FURNACE, CraftingRecipe
from voxelsea.world.content.items import ItemRegistry
from voxelsea.world.content.registry import Content
from voxelsea.world.grid.region import Region

_REACH = 5
_PLAIN_FUELS = ("coal", "charcoal", "*_planks", "*_log")


def stations_near(sim: WorldSimulation, player: Player) -> dict[str, Cell]:
    """The nearest crafting table, furnace or other station of each kind."""
    grid = sim.grid
    x, y, z = cell_of(player.eye)
    low, high = (max(0, min(level, HEIGHT - 1)) for level in (y - _REACH, y + _REACH))
    region = Region((x - _REACH, low, z - _REACH), (x + _REACH, high, z + _REACH))
    if abs(y - low) > _REACH or not grid.rows.keys() >= set(region.columns()):
        return {}
    addresses = region.addresses(grid)
    states = grid.states_at(addresses)
    found = []
    for state in np.unique(states).tolist():
        block = grid.blocks[state]
        # Whatever smelts is a furnace, whatever it is called.
        name = FURNACE if block.behaviour == FURNACE else block.name
        if name in sim.content.recipes.stations:
            cells = grid.cells_at(addresses[states == state]).tolist()
            found += [(name, (x, y, z)) for x, y, z in cells]
    return dict(sorted(found, key=lambda pair: -math.dist(pair[1], player.eye)))


def craft(sim: WorldSimulation, player: Player, recipe: CraftingRecipe, most: int) -> int:
    """Follows a recipe up to so many times, or loads a furnace for it. Returns how many times."""
    inventory = player.inventory
    stations = stations_near(sim, player)
    if missing := recipe.missing(inventory.counts(), stations):
        raise GameError(f"that needs {describe_missing(missing)}")
    if recipe.station == FURNACE:
        furnace = sim.block_hooks.block_entity(stations[FURNACE])
        if not isinstance(furnace, FurnaceData):
            raise GameError("that furnace does not smelt")
        return _load_furnace(sim.content, inventory, furnace, recipe, most)
    done = 0
    has_room = True
    while done < most and has_room and not recipe.missing(inventory.counts(), stations):
        _use_up(inventory, recipe)
        has_room = sim.drops.give(Stack(recipe.item, recipe.amount), player)
        done += 1
    sim.play_sound("place_wood", player.eye)
    return done


def describe_smelting(sim: WorldSimulation, player: Player, item: str, count: int) -> str:
    """Says what the nearest furnace will make, now that `craft` has loaded it for so many."""
    furnace = sim.block_hooks.block_entity(stations_near(sim, player)[FURNACE])
    if _fuel_wanted(sim.content.items, furnace, SMELTING_TICKS):
        return f"The furnace is loaded for {count} {item}, but needs more fuel to finish"
    return f"The furnace will make {count} {item}"


def _use_up(inventory: Inventory, recipe: CraftingRecipe) -> None:
    """Takes the ingredients, which must be there. Those in the hotbar go last."""
    for need in recipe.needs:
        wanted = need.number
        for slot in reversed(inventory.slots):
            if need.fits(slot.stack.item):
                wanted -= slot.take(wanted).count


def _load_furnace(
    content: Content, inventory: Inventory, furnace: FurnaceData, recipe: CraftingRecipe, most: int
) -> int:
    """Puts in up to so many of the ingredient, with enough fuel. Returns how many."""
    items = content.items
    raw, fuel, done = furnace.slots(content)
    slots = inventory.slots[::-1]
    (need,) = recipe.needs
    sources = [slot for slot in slots if need.fits(slot.stack.item) and raw.room_for(slot.stack)]
    stow(done, inventory.slots)
    if not (sources and Slot(items, [done.stack]).room_for(Stack(recipe.item, recipe.amount))):
        raise GameError("the furnace is busy")
    before = raw.stack.count
    for source in sources:
        transfer(source, raw, before + most - raw.stack.count)
    # The plainest fuel first. Tools and furniture burn only if put in by hand.
    for pattern, source in itertools.product(_PLAIN_FUELS, slots):
        burns = items[source.stack.item].burns
        if burns and fnmatch.fnmatchcase(source.stack.item, pattern):
            transfer(source, fuel, _fuel_wanted(items, furnace, burns))
    if burns := items[raw.stack.item].burns:  # failing that, some logs fire the others
        wanted = _fuel_wanted(items, furnace, burns + SMELTING_TICKS)
        transfer(raw, fuel, min(wanted, raw.stack.count - before - 1))
    if not (furnace.burn_ticks or fuel.stack):
        stow(raw, inventory.slots, raw.stack.count - before)
        raise GameError("that needs coal or wood for fuel")
    return raw.stack.count - before


def _fuel_wanted(items: ItemRegistry, furnace: FurnaceData, ticks_each: int) -> int:
    raw, fuel, _ = furnace.stacks
    needed = raw.count * SMELTING_TICKS - furnace.smelt_ticks
    stored = furnace.burn_ticks + fuel.count * items[fuel.item].burns
    return max(math.ceil((needed - stored) / ticks_each), 0)
