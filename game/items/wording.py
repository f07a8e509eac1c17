"""Items and recipes as a player reads them."""

from collections.abc import Iterable

from game.items.catalogue import about
from game.items.recipes import Need
from game.items.stacks import Stack
from game.phrases import display_name


def name_of_need(need: Need) -> str:
    """A stripped log serves as a log, which goes without saying."""
    names = (name for name in need.patterns if not name.startswith("stripped_"))
    return " or ".join(display_name(name.replace("*", "any")) for name in names)


def lack_of(missing: Iterable[Need | str]) -> str:
    *most, last = (
        f"a {display_name(lack)} near by"
        if isinstance(lack, str)
        else f"{lack.number} more of {name_of_need(lack)}"
        for lack in missing
    )
    return " and ".join(filter(None, (", ".join(most), last)))


def powers_of(stack: Stack) -> str:
    item = about(stack.item)
    powers = {
        f"{item.uses - stack.wear:,} uses left" if stack.wear else f"{item.uses:,} uses": item.uses,
        f"Heals {item.heals / 2:g} of 10 hearts": item.heals,
        f"Worn, breath lasts {item.breath:g} times as long": item.breath > 1,
        f"Worn, one sees {item.sight:g} times as far": item.sight > 1,
        f"Worn, one swims {item.swimming:g} times as fast": item.swimming > 1,
    }
    return ", ".join(filter(powers.get, powers))


def description_of(stack: Stack) -> str:
    return f"{display_name(stack.item)}\n{powers_of(stack)}".strip()
