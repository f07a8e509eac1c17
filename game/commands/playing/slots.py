"""Minecraft's commands that empty slots, or put something in one."""

from voxelsea.game.commands.arguments import ArgumentReader, bare_id
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.playing.items import read_item
from voxelsea.game.commands.targets import names_of
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.items.containers import Container
from voxelsea.game.items.inventory import FIRST_GEAR, HOTBAR, SLOTS
from voxelsea.game.items.stacks import EMPTY, Slot, Stack, slots_of
from voxelsea.game.phrases import count_of
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import Cell, column_of

_HAND = ("weapon", "weapon.mainhand")
_INDICES = {
    **{f"hotbar.{index}": index for index in range(HOTBAR)},
    **{f"inventory.{index - HOTBAR}": index for index in range(HOTBAR, SLOTS)},
    **{f"container.{index}": index for index in range(SLOTS)},
    **{f"armor.{on}": FIRST_GEAR + n for n, on in enumerate(("head", "chest", "legs", "feet"))},
}
SLOT_NAMES = (*_HAND, *_INDICES)


def clear(context: CommandContext, args: ArgumentReader) -> Reply:
    """With a count of 0 it only counts."""
    players = context.read_targets(args)
    item = read_item(context, args) if args and not args.optional("*") else ""
    most = args.whole("the count", 0, 2**31 - 1) if args else None
    args.end()
    count = sum(_clear(player, item, most) for player in players)
    verb = "Found {} on" if most == 0 else "Took {} from"
    return Reply(f"{verb.format(count_of(count, 'item'))} {names_of(players)}", {"count": count})


def _clear(player: Player, item: str, most: int | None) -> int:
    inventory = player.inventory
    count = 0
    for slot in slots_of(inventory.items, inventory.stacks):
        if item not in ("", slot.stack.item):
            continue
        if most == 0:
            count += slot.stack.count
        elif most is None or count < most:
            count += slot.take(most and most - count).count
    return count


def item(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    if args.optional("modify"):
        raise GameError("this game has no item modifiers; use item replace")
    args.choice("word", ["replace"])
    holders = _read_holders(context, args)
    slot_name = args.text()
    is_copy = args.choice("word", ("with", "from")) == "from"
    sources = _read_holders(context, args) if is_copy else []
    source_slot = args.text() if is_copy else ""
    stack = EMPTY if is_copy else _read_stack(context, args)
    args.end()
    cells = [holder for holder in (*holders, *sources) if not isinstance(holder, Player)]
    yield from load_around(map(column_of, cells))
    if is_copy:
        stack = _slot_of(context, sources[0], source_slot).stack
    slots = [_slot_of(context, holder, slot_name) for holder in holders]
    if stack and not all(slot.accepts(stack.item) for slot in slots):
        raise GameError(f"{stack.item} cannot go in {slot_name.lower()}")
    for slot in slots:
        slot.stack = stack
    text = f"Put {stack.count} {stack.item} in" if stack else "Emptied"
    return Reply(f"{text} {slot_name.lower()}", {"item": stack.item or None, "count": stack.count})


def _read_holders(context: CommandContext, args: ArgumentReader) -> list[Player | Cell]:
    if args.choice("word", ("entity", "block")) == "block":
        return [args.cell()]
    return list(context.select_players(args.text()))


def _read_stack(context: CommandContext, args: ArgumentReader) -> Stack:
    if bare_id(args.peek()) == "air":
        args.text()
        return EMPTY
    name = read_item(context, args)
    most = context.sim.content.items[name].stack
    return Stack(name, args.whole("the count", 1, most) if args else 1)


def _slot_of(context: CommandContext, holder: Player | Cell, word: str) -> Slot:
    """A block's column must be loaded."""
    name = word.lower()
    if isinstance(holder, Player):
        if name not in SLOT_NAMES:
            examples = "weapon, hotbar.0 to 8, inventory.0 to 26, or armor.head to armor.feet"
            raise GameError(f"a player has no slot {quoted(word)}; write {examples}")
        return holder.inventory.hand if name in _HAND else holder.inventory.slot(_INDICES[name])
    container = context.sim.block_hooks.block_entity(holder)
    if not isinstance(container, Container):
        raise GameError("the block at {} {} {} holds no items".format(*holder))
    slots = {f"container.{n}": own for n, own in enumerate(container.slots(context.sim.content))}
    if name not in slots:
        raise GameError(f"that block has container.0 to {len(slots) - 1}, and no {quoted(word)}")
    return slots[name]


COMMANDS = (
    Command(clear, "clear [TARGET] [ITEM [N]]", "Takes all items away, or up to N of one"),
    Command(
        item,
        "item replace entity TARGET SLOT with ITEM [N], "
        "item replace block X Y Z SLOT with ITEM [N], "
        "item replace [entity TARGET | block X Y Z] SLOT from [entity TARGET | block X Y Z] SLOT",
        "Puts an item in one slot",
    ),
)
