"""Commands that copy builds within the world."""

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.regions import box_or_selection, size_reply
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.world.base.space import BORDER, NORMALS, SIDE_NAMES
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.region import Region

_MOST_COPIES = 1000


def copy(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    args.end()
    yield from load_around(region.columns())
    context.editor.clipboard = Build.read(context.grid, region)
    return size_reply("Copied", region.shape)


def rotate(context: CommandContext, args: ArgumentReader) -> Reply:
    degrees = args.choice("angle", ("90", "180", "270"))
    args.end()
    editor = context.editor
    editor.clipboard = editor.copied.rotated(context.blocks, int(degrees) // 90)
    return size_reply("Turned the copy, which is", editor.clipboard.shape)


def mirror(context: CommandContext, args: ArgumentReader) -> Reply:
    axis = args.choice("axis", ("x", "z"))
    args.end()
    editor = context.editor
    editor.clipboard = editor.copied.mirrored(context.blocks, axis)
    return size_reply("Mirrored the copy, which is", editor.clipboard.shape)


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
    return changed((yield from editor.paste(corner, context.progress)))


def move(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    offset = [args.whole("the distance", -2 * BORDER, 2 * BORDER) for _ in range(3)]
    args.end()
    target = region.shifted(offset)
    yield from context.editor.prepare(target, region)
    vacated = np.ones(region.shape, np.bool_)
    vacated[region.indices_of(target)] = False
    build = Build.read(context.grid, region)
    hollow = build.surface and build.surface.left_behind(context.grid, region, vacated)
    fills = [RegionFill.of(build, target.low), RegionFill(region, AIR, vacated, surface=hollow)]
    count = context.editor.write(fills, context.progress, moving=True)
    context.editor.corners = [target.low, target.high]
    return changed(count)


def stack(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    count = args.whole("the number of copies", 1, _MOST_COPIES)
    side = SIDE_NAMES.index(args.choice("direction", SIDE_NAMES))
    args.end()
    step = NORMALS[side] * (np.subtract(region.high, region.low) + 1)
    ends = [region.shifted((step * nth).tolist()) for nth in (1, count)]
    whole = Region.between(min(end.low for end in ends), max(end.high for end in ends))
    yield from context.editor.prepare(whole, reading=region)
    copies = Build.read(context.grid, region).tiled(whole.shape)
    return changed(context.editor.write([RegionFill.of(copies, whole.low)], context.progress))
