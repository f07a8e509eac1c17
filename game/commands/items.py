"""Commands about what the player carries."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import Context, Reply
from voxelsea.game.items.catalogue import parse_item
from voxelsea.game.items.containers import Container
from voxelsea.game.items.recipes import FURNACE, load_recipes
from voxelsea.game.items.stacks import Slot, Stack, stow, tally
from voxelsea.game.player.crafting import within_reach
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import column_of

_MOST = 6400


def give(context: Context, args: ArgumentReader) -> Reply:
    session, inventory = context.session, context.session.inventory
    item, count = _item_and_count(context, args)
    if session.player.creative:
        inventory.add(Stack(item, count))
        inventory.conjure(item)
    else:
        session.nature.drops.hand_over(Stack(item, count or 1), inventory, session.player)
    held = inventory.equip(item)
    return Reply(f"Holding {item}" if held else f"No room for {item}", {"item": item})


def inventory(context: Context, args: ArgumentReader) -> Reply:
    args.end()
    own = context.session.inventory
    counts, worn = own.counts(), [slot.stack.item for slot in own.gear if slot.stack]
    text = f"Carrying {_listed(counts)}" + f"; wearing {', '.join(worn)}" * bool(worn)
    return Reply(text, {"items": dict(counts), "held": own.held or None, "worn": worn})


def equip(context: Context, args: ArgumentReader) -> Reply:
    item = parse_item(context.session.grid.blocks, args.text())
    args.end()
    if not context.session.inventory.equip(item):
        raise GameError(f"there is no {item} in the inventory")
    return Reply(f"Holding {item}", {"item": item})


def craft(context: Context, args: ArgumentReader) -> Reply:
    item, times = _item_and_count(context, args)
    if not (recipe := load_recipes().get(item)):
        raise GameError(f"no recipe makes {item}")
    crafter = context.session.crafter
    with context.loaded([column_of(context.session.player.position)]):
        count = crafter.make(recipe, times or 1, crafter.stations()) * recipe.makes.count
    verb = "The furnace will make" if recipe.station == FURNACE else "Made"
    return Reply(f"{verb} {count} {item}", {"item": item, "count": count})


def store(context: Context, args: ArgumentReader) -> Reply:
    container = _container(context, args)
    item, count = _item_and_count(context, args)
    return _move("Stored", context.session.inventory.slots, container.slots, item, count)


def take(context: Context, args: ArgumentReader) -> Reply:
    container = _container(context, args)
    item, count = _item_and_count(context, args) if args else ("", 0)
    return _move("Took", container.slots, context.session.inventory.slots, item, count)


def _move(verb: str, sources: list[Slot], targets: list[Slot], item: str, count: int) -> Reply:
    """With no item, everything. With no count, all of it."""
    before = tally(slot.stack for slot in sources)
    for source in sources:
        moved = (before - tally(slot.stack for slot in sources)).total()
        if item in ("", source.stack.item):
            stow(source, targets, count - moved if count else None)
    counts = before - tally(slot.stack for slot in sources)
    return Reply(f"{verb} {_listed(counts)}", {"items": dict(counts)})


def _container(context: Context, args: ArgumentReader) -> Container:
    cell = args.cell()
    if not within_reach(context.session.player, cell):
        raise GameError("that is out of reach")
    with context.loaded([column_of(cell)]):
        if not (container := context.session.nature.stores.at(cell)):
            raise GameError("there is no chest or furnace at {} {} {}".format(*cell))
    return container


def _item_and_count(context: Context, args: ArgumentReader) -> tuple[str, int]:
    item = parse_item(context.session.grid.blocks, args.text())
    count = args.whole("the count", 1, _MOST) if args else 0
    args.end()
    return item, count


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {item}" for item, count in counts.items()) or "nothing"
