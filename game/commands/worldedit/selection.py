"""WorldEdit's commands that make, change and describe the selection."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.building.blocks import tally_of
from voxelsea.game.commands.building.patterns import not_air, parse_mask
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.playing import items
from voxelsea.game.commands.regions import selection_reply, size_reply
from voxelsea.game.commands.worldedit.directions import parse_directions
from voxelsea.game.commands.worldedit.navigation import block_in_sight
from voxelsea.game.core.tasks import LoadColumns, Task
from voxelsea.game.items.names import WAND
from voxelsea.game.phrases import count_of
from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, HEIGHT, SIDE, Cell, cell_of, in_world
from voxelsea.world.grid.region import Region

_MOST_LISTED = 16  # kinds of block, in the text of a distribution


def wand(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    reply = yield from items.give(context, context.reader([WAND], ""))
    return Reply("Left click marks the first corner, and right click the second", reply.data)


def first_corner(context: CommandContext, args: ArgumentReader) -> Reply:
    return _mark(context, 0, _read_corner(context, args))


def second_corner(context: CommandContext, args: ArgumentReader) -> Reply:
    return _mark(context, 1, _read_corner(context, args))


def first_in_sight(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    return _mark(context, 0, (yield from block_in_sight(context)).cell)


def second_in_sight(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    return _mark(context, 1, (yield from block_in_sight(context)).cell)


def _read_corner(context: CommandContext, args: ArgumentReader) -> Cell:
    """WorldEdit puts commas between coordinates. With none, it is where the feet are."""
    words = " ".join(args.rest()).replace(",", " ").split()
    coordinates = context.reader(words or "~~~", "//pos1 [X,Y,Z]")
    cell = coordinates.cell()
    coordinates.end()
    return cell


def _mark(context: CommandContext, index: int, cell: Cell) -> Reply:
    return Reply(context.editor.mark_corner(index, cell), {"position": list(cell)})


def chunk(context: CommandContext, args: ArgumentReader) -> Reply:
    widens = "s" in args.switches("s")
    args.end()
    here = cell_of(context.position)
    region = context.editor.selection if widens else Region(here, here)
    low = region.low[0] & -SIDE, 0, region.low[2] & -SIDE
    high = region.high[0] | SIDE - 1, HEIGHT - 1, region.high[2] | SIDE - 1
    return reselect(context, low, high)


def deselect(context: CommandContext, args: ArgumentReader) -> Reply:
    if args and not args.optional("cuboid"):
        raise GameError("a selection is always a box here; //sphere and //cyl make round shapes")
    args.end()
    context.editor.corners = [None, None]
    return Reply("Nothing is selected")


def expand(context: CommandContext, args: ArgumentReader) -> Reply:
    if args.optional("vert"):
        args.end()
        return _resize(context, (0, -HEIGHT, 0), (0, HEIGHT, 0))
    moves = _read_moves(context, args)
    return _resize(context, moves.clip(max=0).sum(axis=0), moves.clip(min=0).sum(axis=0))


def contract(context: CommandContext, args: ArgumentReader) -> Reply:
    """`//contract 2 down` lowers the top."""
    moves = _read_moves(context, args)
    return _resize(context, moves.clip(min=0).sum(axis=0), moves.clip(max=0).sum(axis=0))


def shift(context: CommandContext, args: ArgumentReader) -> Reply:
    amount = _read_amount(args)
    steps = parse_directions(context, args.text() if args else "me")
    args.end()
    target = context.editor.selection.shifted((amount * np.sum(steps, axis=0)).tolist())
    return reselect(context, target.low, target.high)


def outset(context: CommandContext, args: ArgumentReader) -> Reply:
    margin = _read_margin(args)
    return _resize(context, np.negative(margin), margin)


def inset(context: CommandContext, args: ArgumentReader) -> Reply:
    margin = _read_margin(args)
    return _resize(context, margin, np.negative(margin))


def _read_amount(args: ArgumentReader) -> int:
    return args.whole("the amount", -BORDER, BORDER)


def _read_moves(context: CommandContext, args: ArgumentReader) -> np.ndarray:
    """An offset for each direction, and another for the opposite one, as [move, axis]."""
    amount = _read_amount(args)
    reverse = _read_amount(args) if args.numbers_ahead() else 0
    steps = np.array(parse_directions(context, args.text() if args else "me"))
    args.end()
    return np.concatenate((amount * steps, -reverse * steps))


def _read_margin(args: ArgumentReader) -> Cell:
    switches = args.switches("hv")
    amount = _read_amount(args)
    args.end()
    sideways = amount if "h" in switches or not switches else 0
    return sideways, amount if "v" in switches or not switches else 0, sideways


def _resize(context: CommandContext, low_by: ArrayLike, high_by: ArrayLike) -> Reply:
    """Moves the selection's lowest and highest corners. It stops at the world's top and bottom."""
    region = context.editor.selection
    low, high = np.add(region.low, low_by), np.add(region.high, high_by)
    if (low > high).any():
        raise GameError("that would leave nothing selected")
    low[1] = max(low[1], 0)
    high[1] = min(high[1], HEIGHT - 1)
    return reselect(context, low.tolist(), high.tolist())


def reselect(context: CommandContext, low: Sequence[int], high: Sequence[int]) -> Reply:
    """Selects a box. Each corner stays on its own side, so that one can be marked again."""
    editor = context.editor
    old = list(zip(*(corner or (0, 0, 0) for corner in editor.corners), strict=True))
    ends = [(b, a) if was[0] > was[1] else (a, b) for a, b, was in zip(low, high, old, strict=True)]
    (x1, x2), (y1, y2), (z1, z2) = ends
    first, second = (x1, y1, z1), (x2, y2, z2)
    if not (in_world(first) and in_world(second)):
        raise GameError("that would reach outside the world")
    region = Region.between(first, second)
    editor.corners = [first, second]
    return selection_reply(region)


def size(context: CommandContext, args: ArgumentReader) -> Reply:
    of_clipboard = "c" in args.switches("c")
    args.end()
    if of_clipboard:
        return size_reply("The copy is", context.editor.copied.shape)
    region = context.editor.selection
    reply = selection_reply(region)
    corners = "from {} {} {} to {} {} {}".format(*region.low, *region.high)
    return Reply(f"{reply.text}: {count_of(math.prod(region.shape), 'cell')} {corners}", reply.data)


def count(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    mask = parse_mask(context.blocks, args.thing()) if args else not_air(context.blocks)
    args.end()
    number = int(np.count_nonzero(mask[(yield from _selected_states(context))]))
    return Reply(f"Counted {count_of(number, 'block')}", {"count": number})


def distribution(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    switches = args.switches("cd")
    args.end()
    if "c" in switches:
        states = context.editor.copied.states
    else:
        states = yield from _selected_states(context)
    counts = tally_of(context.blocks, states, by_state="d" in switches)
    lines = [f"{number / states.size:.1%} {name}: {number:,}" for name, number in counts.items()]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"and {len(lines) - _MOST_LISTED} more"]
    return Reply("\n".join(lines), {"counts": counts})


def _selected_states(context: CommandContext) -> Task[U16x3]:
    region = context.editor.selection
    yield LoadColumns(list(region.columns()))
    return region.read(context.grid)


COMMANDS = (
    Command(wand, "//wand", "Gives the wand, which marks corners"),
    Command(first_corner, "//pos1 [X Y Z]", "Marks the first corner there, or at the feet"),
    Command(second_corner, "//pos2 [X Y Z]", "Marks the second corner there, or at the feet"),
    Command(first_in_sight, "//hpos1", "Marks the first corner at the block in sight"),
    Command(second_in_sight, "//hpos2", "Marks the second corner at the block in sight"),
    Command(chunk, "//chunk [-s]", "Selects this column; with -s, all that the selection is in"),
    Command(deselect, "//sel [cuboid]", "Selects nothing", aliases=("//desel", "//deselect")),
    Command(
        expand,
        "//expand AMOUNT [REVERSE] [DIRECTION], //expand vert",
        "Makes the selection larger that way, or as high as the world",
    ),
    Command(
        contract,
        "//contract AMOUNT [REVERSE] [DIRECTION]",
        "Makes the selection smaller, by moving a side that way",
    ),
    Command(shift, "//shift AMOUNT [DIRECTION]", "Moves the selection, but not its blocks"),
    Command(outset, "//outset AMOUNT [-h] [-v]", "Makes the selection larger all round"),
    Command(inset, "//inset AMOUNT [-h] [-v]", "Makes the selection smaller all round"),
    Command(size, "//size [-c]", "Measures the selection, or with -c the copy"),
    Command(count, "//count [MASK]", "Counts the blocks that match"),
    Command(distribution, "//distr [-c] [-d]", "Lists the blocks by their share"),
)
