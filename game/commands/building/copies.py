"""Commands that copy builds within the world."""

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.building.patterns import NOTHING, Mask, not_air, parse_mask
from voxelsea.game.commands.building.writing import copy_region, masked, repeat_region
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.playing import teleports
from voxelsea.game.commands.regions import box_or_selection, size_reply
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, NORMALS, SIDE_NAMES, cell_of
from voxelsea.world.editing.builds import Build
from voxelsea.world.grid.region import Region

MOST_COPIES = 1000
_QUARTERS = {"90": 1, "180": 2, "270": 3}


def copy(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    args.end()
    return copy_to_clipboard(context, region, None)


def copy_to_clipboard(context: CommandContext, region: Region, mask: Mask | None) -> Task[Reply]:
    feet = cell_of(context.position)
    yield from load_around(region.columns())
    build = masked(context, Build.read(context.grid, region), mask)
    context.editor.keep_copy(build, region.low, feet)
    return size_reply("Copied", region.shape)


def rotate(context: CommandContext, args: ArgumentReader) -> Reply:
    """With a target it is Minecraft's, which turns that."""
    if args.count > 1 and not args.numbers_ahead():
        return teleports.rotate(context, args)
    quarters = _QUARTERS[args.choice("angle", _QUARTERS)]
    args.end()
    context.editor.rotate_copy(quarters)
    return size_reply("Turned the copy, which is", context.editor.copied.shape)


def mirror(context: CommandContext, args: ArgumentReader) -> Reply:
    axis = args.choice("axis", ("x", "y", "z"))
    args.end()
    context.editor.mirror_copy(axis)
    return size_reply("Mirrored the copy, which is", context.editor.copied.shape)


def paste(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    corner = args.cell() if args.numbers_ahead() else None
    without_air = args.flag("noair")
    args.end()
    editor = context.editor
    shape = editor.copied.shape
    editor.with_air = not without_air
    editor.pasting = corner is None
    if corner is None:
        return size_reply("Pasting", shape)
    return changed((yield from editor.paste(corner, context.progress, context.new_cause)))


def move(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    offset = [args.whole("the distance", -2 * BORDER, 2 * BORDER) for _ in range(3)]
    args.end()
    target = region.shifted(offset)
    count = yield from copy_region(context, region, target, leaving=NOTHING)
    context.editor.corners = [target.low, target.high]
    return changed(count)


def stack(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    count = args.whole("the number of copies", 1, MOST_COPIES)
    side = SIDE_NAMES.index(args.choice("direction", SIDE_NAMES))
    args.end()
    step = NORMALS[side] * (np.subtract(region.high, region.low) + 1)
    return changed((yield from repeat_region(context, region, step.tolist(), count, None)))


def clone(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    if args.optional("from"):
        args.choice("dimension", ["overworld"])
    source = args.region()
    if args.optional("to"):
        args.choice("dimension", ["overworld"])
    target = Region.at(args.cell(), source.shape)
    connecting = not args.optional("strict")
    mask = None
    match args.optional("replace", "masked", "filtered"):
        case "masked":
            mask = not_air(context.blocks)
        case "filtered":
            mask = parse_mask(context.blocks, args.thing())
    mode = args.choice("mode", ("normal", "force", "move")) if args else "normal"
    args.end()
    overlaps = (np.maximum(source.low, target.low) <= np.minimum(source.high, target.high)).all()
    if overlaps and mode == "normal":
        raise GameError("the two boxes overlap; end the command with force or move")
    leaving = NOTHING if mode == "move" else None
    count = yield from copy_region(context, source, target, mask, leaving, connecting=connecting)
    return changed(count)


COMMANDS = (
    Command(move, "move [BOX] DX DY DZ", "Moves blocks, and leaves air"),
    Command(stack, "stack [BOX] N north|south|west|east|up|down", "Repeats a box"),
    Command(
        clone,
        "clone BOX X Y Z [strict] [replace | masked | filtered MASK] [force|move|normal]",
        "Copies or moves a box, with its lowest corner to there",
    ),
    Command(copy, "copy [BOX]", "Copies a box"),
    Command(
        rotate,
        "rotate 90|180|270, rotate TARGET YAW PITCH, rotate TARGET facing X Y Z, "
        "rotate TARGET facing entity TARGET [eyes|feet]",
        "Turns the copy clockwise, or turns a player or an entity",
    ),
    Command(mirror, "mirror x|y|z", "Mirrors the copy"),
    Command(paste, "paste [X Y Z] [noair]", "Pastes there, or where the player aims"),
)
