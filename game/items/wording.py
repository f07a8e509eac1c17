"""Items and recipes as a player reads them."""

from collections.abc import Iterable

from voxelsea.game.items.catalogue import about
from voxelsea.game.items.harvest import source_of
from voxelsea.game.items.recipes import Ingredient, load_recipes
from voxelsea.game.items.stacks import Stack
from voxelsea.game.phrases import display_name


def name_of_need(need: Ingredient) -> str:
    """A stripped log serves as a log, which goes without saying."""
    names = (name for name in need.patterns if not name.startswith("stripped_"))
    return " or ".join(display_name(name.replace("*", "any")) for name in names)


def state_of_need(need: Ingredient, have: int) -> str:
    """What is lacking and cannot be made says where it is found."""
    item = need.patterns[0]
    source = source_of(item) if have < need.number and item not in load_recipes() else ""
    hint = f", from {display_name(source)}" if source and len(need.patterns) == 1 else ""
    return f"{min(have, need.number)} of {need.number}  {name_of_need(need)}{hint}"


def lack_of(missing: Iterable[Ingredient | str]) -> str:
    *most, last = (
        f"a {display_name(lack)} nearby"
        if isinstance(lack, str)
        else f"{lack.number} more of {name_of_need(lack)}"
        for lack in missing
    )
    return " and ".join(filter(None, (", ".join(most), last)))


def powers_of(stack: Stack) -> str:
    item = about(stack.item)
    powers = {
        f"{item.uses - stack.wear:,} uses left" if stack.wear else f"{item.uses:,} uses": item.uses,
        f"Heals {item.heals / 2:g} heart{'s' * (item.heals > 2)}": item.heals,
        f"Worn, breath lasts {item.breath:g} times as long": item.breath > 1,
        f"Worn, one sees {item.sight:g} times as far": item.sight > 1,
        f"Worn, one swims {item.swimming:g} times as fast": item.swimming > 1,
    }
    return ", ".join(filter(powers.get, powers))


def description_of(stack: Stack) -> str:
    return f"{display_name(stack.item)}\n{powers_of(stack)}".strip()
