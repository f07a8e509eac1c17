"""What can be made of what, as crafting.toml declares it."""

import fnmatch
import re
from collections.abc import Collection, Mapping
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import mistake, read_entries
from voxelsea.world.content.items import ItemRegistry

FURNACE = "furnace"
_INGREDIENT = re.compile(r"\s*([1-9][0-9]{0,3})\s+([\w*]+(?:\s*\|\s*[\w*]+)*)\s*", re.ASCII)


class _RecipeEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of crafting.toml, where the keys are explained."""

    needs: str
    count: Annotated[int, Meta(ge=1, le=64)] = 1
    at: str = ""


class Ingredient(NamedTuple):
    """One thing that a recipe needs: so many of any of some items."""

    number: int
    patterns: tuple[str, ...]  # as they are written, such as `*_planks`
    items: frozenset[str]  # those that the patterns match

    def fits(self, item: str) -> bool:
        return item in self.items

    def among(self, counts: Mapping[str, int]) -> int:
        """How many of some items would do."""
        return sum(count for item, count in counts.items() if item in self.items)


class CraftingRecipe(NamedTuple):
    """A way to make an item, by hand or at a station such as a crafting table or a furnace."""

    item: str
    amount: int
    needs: tuple[Ingredient, ...]
    station: str  # empty if it needs none

    def missing(
        self, counts: Mapping[str, int], stations: Collection[str]
    ) -> list[Ingredient | str]:
        """How many more of each ingredient it needs, and then the station if that is absent."""
        missing: list[Ingredient | str] = []
        for need in self.needs:
            lacking = need.number - need.among(counts)
            if lacking > 0:
                missing.append(need._replace(number=lacking))
        if self.station and self.station not in stations:
            missing.append(self.station)
        return missing


class RecipeBook:
    """Every crafting and smelting recipe of a world, by the item that it makes."""

    def __init__(self, blocks: BlockRegistry, items: ItemRegistry) -> None:
        self._item_names = items.names
        self._matches = {name: [name] for name in items.names}  # by pattern
        self.by_item: dict[str, CraftingRecipe] = {}
        for name, entry in read_entries("crafting.toml", _RecipeEntry, blocks.additions).items():
            try:
                self.by_item[name] = self._compile(name, entry, blocks, items)
            except GameError as error:
                raise mistake("crafting.toml", name, error) from None
        self.stations = {recipe.station for recipe in self.by_item.values()} - {""}
        self._smelting = {
            item: recipe
            for recipe in reversed(self.by_item.values())
            if recipe.station == FURNACE
            for item in recipe.needs[0].items
        }

    def smelting(self, item: str) -> CraftingRecipe | None:
        """The recipe by which a furnace turns an item into another."""
        return self._smelting.get(item)

    def in_order(
        self, counts: Mapping[str, int], stations: Collection[str]
    ) -> list[CraftingRecipe]:
        """First the recipes that can be made, and then those whose ingredients are a step away."""
        recipes = self.by_item.values()
        ready = {recipe.item for recipe in recipes if not recipe.missing(counts, stations)}
        near = {*counts, *ready}

        def remoteness(recipe: CraftingRecipe) -> tuple[bool, bool]:
            out_of_reach = any(need.items.isdisjoint(near) for need in recipe.needs)
            return recipe.item not in ready, out_of_reach

        return sorted(recipes, key=remoteness)

    def _compile(
        self, name: str, entry: _RecipeEntry, blocks: BlockRegistry, items: ItemRegistry
    ) -> CraftingRecipe:
        if name not in self._matches:
            raise unknown("item", name, items.names)
        if entry.at and entry.at not in blocks.defaults:
            raise unknown("block", entry.at, blocks.defaults)
        needs = tuple(self._ingredient(text) for text in entry.needs.split(",") if text.strip())
        if not needs:
            raise GameError("it needs nothing")
        if len(frozenset().union(*(need.items for need in needs))) < sum(
            len(need.items) for need in needs
        ):
            raise GameError("an item fits two of its needs; name each item once")
        if entry.at == FURNACE and [need.number for need in needs] != [1]:
            raise GameError("a furnace takes one item at a time")
        if entry.at == FURNACE and entry.count > items[name].stack:
            raise GameError("a furnace makes at most one stack at a time")
        return CraftingRecipe(name, entry.count, needs, entry.at)

    def _ingredient(self, text: str) -> Ingredient:
        match = _INGREDIENT.fullmatch(text)
        if not match:
            raise GameError(f"{quoted(text.strip())} is not a count and an item, like 2 stick")
        patterns = tuple(pattern.strip() for pattern in match[2].split("|"))
        for pattern in patterns:
            if pattern not in self._matches:
                self._matches[pattern] = fnmatch.filter(self._item_names, pattern)
            if not self._matches[pattern]:
                raise unknown("item", pattern, self._item_names)
        items = frozenset(item for pattern in patterns for item in self._matches[pattern])
        return Ingredient(int(match[1]), patterns, items)
