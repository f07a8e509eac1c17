"""Commands about what a player carries."""

from collections import Counter

from voxelsea.game.commands.arguments import ArgumentReader, bare_id
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.targets import names_of
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.stacks import Slot, Stack, stow
from voxelsea.game.items.treasure_maps import destination_of
from voxelsea.game.phrases import printable
from voxelsea.game.player import crafting
from voxelsea.game.player.surroundings import container_slots, load_around_player
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.crafting import FURNACE

_MOST = 6400


def give(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    players = context.read_targets(args)
    item, count = _item_and_count(context, args)
    for player in players:
        yield from load_around_player(context.sim, player)
        if player.creative:
            _give_in_creative(context.sim, player, Stack(item, count))
        else:
            context.sim.drops.give(Stack(item, count or 1), player)
        held = player.inventory.equip(item)
    if players != [context.sender.player]:
        return Reply(f"Gave {item} to {names_of(players)}", {"item": item})
    return Reply(f"Holding {item}" if held else f"No room for {item}", {"item": item})


def _give_in_creative(sim: WorldSimulation, player: Player, stack: Stack) -> None:
    """With no count it is as from the palette. What there is no room for is never made."""
    inventory = player.inventory
    inventory.add(stack)
    if stack.item not in inventory.counts():
        displaced = inventory.pick(stack.item)
        inventory.add(stack.with_count(max(stack.count - 1, 0)))
        sim.drops.give(displaced, player)


def inventory(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    own = context.player.inventory
    counts = own.counts()
    worn = [slot.stack.item for slot in own.gear if slot.stack]
    text = f"Carrying {_listed(counts)}"
    if worn:
        text += f"; wearing {', '.join(worn)}"
    maps = []
    for name, cell in filter(None, map(destination_of, own.stacks)):
        maps.append({"to": name, "position": list(cell)})
        text += f". A map leads to {printable(name)} at {cell[0]} {cell[1]} {cell[2]}"
    held = own.held or None
    return Reply(text, {"items": dict(counts), "held": held, "worn": worn, "maps": maps})


def equip(context: CommandContext, args: ArgumentReader) -> Reply:
    item = read_item(context, args)
    args.end()
    if not context.player.inventory.equip(item):
        raise GameError(f"there is no {item} in the inventory")
    return Reply(f"Holding {item}", {"item": item})


def craft(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    _require_hands(context)
    item, times = _item_and_count(context, args)
    recipe = context.sim.content.recipes.by_item.get(item)
    if not recipe:
        raise GameError(f"no recipe makes {item}")
    yield from load_around_player(context.sim, context.player)
    count = crafting.craft(context.sim, context.player, recipe, times or 1) * recipe.amount
    text = f"Made {count} {item}"
    if recipe.station == FURNACE:
        text = crafting.describe_smelting(context.sim, context.player, item, count)
    return Reply(text, {"item": item, "count": count})


def store(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    slots = yield from _container(context, args)
    item, count = _item_and_count(context, args)
    return _move("Stored", context.player.inventory.slots, slots, item, count)


def take(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    slots = yield from _container(context, args)
    item, count = _item_and_count(context, args) if args else ("", 0)
    return _move("Took", slots, context.player.inventory.slots, item, count)


def _move(verb: str, sources: list[Slot], targets: list[Slot], item: str, count: int) -> Reply:
    """With no item it moves everything, and with no count all of that item."""
    moved = Counter[str]()
    for source in sources:
        before = source.stack
        if before and item in ("", before.item):
            stow(source, targets, count - moved.total() if count else None)
            moved += Counter({before.item: before.count - source.stack.count})
    return Reply(f"{verb} {_listed(moved)}", {"items": dict(moved)})


def _container(context: CommandContext, args: ArgumentReader) -> Task[list[Slot]]:
    _require_hands(context)
    cell = args.cell()
    yield from load_around_player(context.sim, context.player)
    return container_slots(context.sim, context.player, cell)


def _require_hands(context: CommandContext) -> None:
    """The role player covers what hands could do, and a spectator has none."""
    if context.player.is_spectator:
        context.require(Role.BUILDER)


def read_item(context: CommandContext, args: ArgumentReader) -> str:
    items = context.sim.content.items
    word = args.thing()
    name, bracket, _ = bare_id(word).partition("[")
    if bracket and name in items.declared:
        raise GameError(f"this game's items have no components; write just {name}")
    return items.parse(word)


def _item_and_count(context: CommandContext, args: ArgumentReader) -> tuple[str, int]:
    """The count is 0 if it is left out."""
    item = read_item(context, args)
    count = args.whole("the count", 1, _MOST) if args else 0
    args.end()
    return item, count


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {item}" for item, count in counts.items()) or "nothing"


COMMANDS = (
    Command(give, "give [TARGET] ITEM [N]", "Adds an item, and puts it in the hand"),
    Command(inventory, "inventory", "Lists what the player carries", Role.PLAYER),
    Command(equip, "equip CARRIED", "Brings an item to the hand", Role.PLAYER),
    Command(craft, "craft CRAFTABLE [N]", "Follows a recipe, up to N times", Role.PLAYER),
    Command(store, "store X Y Z CARRIED [N]", "Puts an item in a container", Role.PLAYER),
    Command(take, "take X Y Z [ITEM [N]]", "Takes from a container", Role.PLAYER),
)
