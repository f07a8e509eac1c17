"""Items and recipes as a player reads them."""

from collections.abc import Iterable

from voxelsea.game.items.names import FISH_BUCKET
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.treasure_maps import destination_of
from voxelsea.game.phrases import display_name, printable
from voxelsea.world.content.crafting import Ingredient
from voxelsea.world.content.items import ItemRegistry, ItemType
from voxelsea.world.content.registry import Content

_RARELY = 0.25  # fewer than so many of an item from each creature


def name_of_ingredient(need: Ingredient) -> str:
    """A stripped log serves as a log, which goes without saying."""
    names = [name for name in need.patterns if not name.startswith("stripped_")] or need.patterns
    return " or ".join(display_name(name.replace("*", "any")) for name in names)


def describe_ingredient(content: Content, need: Ingredient, have: int) -> str:
    """How much of it there is. What is lacking and cannot be made says where it is found."""
    text = f"{min(have, need.number)} of {need.number}  {name_of_ingredient(need)}"
    item, *alternatives = need.patterns
    if have >= need.number or alternatives or item in content.recipes.by_item:
        return text
    source = _creature_that_gives(content, item) or content.loot.source_of(item)
    return f"{text}, from {display_name(source)}" if source else text


def _creature_that_gives(content: Content, item: str) -> str:
    """The one that gives most of an item. What it drops only rarely does not count."""
    yields = {
        name: kind.loot.get(item, 0) + (item in (kind.lays, *kind.fills.values(), *kind.coats))
        for name, kind in content.creatures.items()
    }
    usual = [name for name in yields if yields[name] >= _RARELY]
    return max(usual, key=yields.__getitem__, default="")


def describe_missing(missing: Iterable[Ingredient | str]) -> str:
    *most, last = (
        f"a {display_name(lack)} nearby"
        if isinstance(lack, str)
        else f"{lack.number} more of {name_of_ingredient(lack)}"
        for lack in missing
    )
    return f"{', '.join(most)} and {last}" if most else last


def describe_powers(item: ItemType, wear: int = 0) -> str:
    powers = []
    if item.uses:
        powers.append(f"{item.uses - wear:,} uses left" if wear else f"{item.uses:,} uses")
    if item.damage > 1:
        powers.append(f"{item.damage} damage")
    if item.armour:
        powers.append(f"{item.armour} armour")
    if item.food:
        powers.append(f"{item.food} food")
    if item.heals:
        powers.append(f"Heals {item.heals / 2:g} {'hearts' if item.heals > 2 else 'heart'}")
    if item.breath > 1:
        powers.append(f"Worn, breath lasts {item.breath:g} times as long, once filled in the air")
    if item.sight > 1:
        powers.append(f"Worn, one sees {item.sight:g} times as far")
    if item.swimming > 1:
        powers.append(f"Worn, one swims {item.swimming:g} times as fast")
    return ", ".join(powers)


def name_of_stack(stack: Stack) -> str:
    if stack.item == FISH_BUCKET and stack.data:
        return f"Bucket of {printable(display_name(stack.data))}"
    if destination := destination_of(stack):
        return f"Map: {printable(display_name(destination.name))}"
    return display_name(stack.item)


def describe_stack(items: ItemRegistry, stack: Stack) -> str:
    return f"{name_of_stack(stack)}\n{describe_powers(items[stack.item], stack.wear)}".strip()
