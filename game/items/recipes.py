"""What can be made of what, as crafting.toml declares it."""

import fnmatch
import functools
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

import msgspec

from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.stacks import Stack
from voxelsea.world.content.declarations import own_entries

STATIONS = TABLE, FURNACE = "crafting_table", "furnace"


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    needs: str
    count: int = 1
    at: Literal["", "crafting_table", "furnace"] = ""


class Ingredient(NamedTuple):
    number: int
    patterns: tuple[str, ...]

    def fits(self, item: str) -> bool:
        return _fits(self.patterns, item)

    def among(self, counts: Mapping[str, int]) -> int:
        return sum(count for item, count in counts.items() if self.fits(item))


class CraftingRecipe(NamedTuple):
    makes: Stack
    needs: tuple[Ingredient, ...]
    station: str  # empty if it needs none

    def missing(
        self, counts: Mapping[str, int], stations: Collection[str]
    ) -> list[Ingredient | str]:
        """How many more of each ingredient, and then the station."""
        short = [need._replace(number=need.number - need.among(counts)) for need in self.needs]
        absent = [self.station] if self.station and self.station not in stations else []
        return [*(need for need in short if need.number > 0), *absent]

    def use_up(self, inventory: Inventory) -> None:
        """The ingredients must be there. Those in the hotbar go last."""
        for need in self.needs:
            wanted = need.number
            for slot in reversed(inventory.slots):
                wanted -= slot.take(wanted * need.fits(slot.stack.item)).count


@functools.cache
def load_recipes() -> dict[str, CraftingRecipe]:
    return {
        name: CraftingRecipe(
            Stack(name, entry.count), tuple(map(_need, entry.needs.split(","))), entry.at
        )
        for name, entry in own_entries("crafting.toml", _Entry).items()
    }


def book(
    counts: Mapping[str, int], stations: Collection[str], search: str = ""
) -> list[CraftingRecipe]:
    """First those that can be made, and then those whose ingredients are at hand or a step away."""
    recipes = load_recipes()
    ready = {name for name, recipe in recipes.items() if not recipe.missing(counts, stations)}
    near = {*counts, *ready}

    def remoteness(name: str) -> tuple[bool, bool]:
        return name not in ready, not all(any(map(need.fits, near)) for need in recipes[name].needs)

    found = (name for name in recipes if all(word in name for word in search.lower().split()))
    return [recipes[name] for name in sorted(found, key=remoteness)]


@functools.cache
def smelted(item: str) -> Stack:
    """What a furnace turns it into, if anything."""
    recipes = (recipe for recipe in load_recipes().values() if recipe.station == FURNACE)
    return next((recipe.makes for recipe in recipes if recipe.needs[0].fits(item)), Stack())


def _need(text: str) -> Ingredient:
    number, patterns = text.split()
    return Ingredient(int(number), tuple(patterns.split("|")))


@functools.cache
def _fits(patterns: tuple[str, ...], item: str) -> bool:
    return any(fnmatch.fnmatchcase(item, pattern) for pattern in patterns)
