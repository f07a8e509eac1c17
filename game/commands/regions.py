"""Commands that select a box, and fill it with shapes."""

import re
from collections.abc import Callable

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.core.tasks import Task
from voxelsea.game.player.whole_blocks import with_whole_blocks
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.block_connections import CONNECTED_PROPERTIES
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing import solids
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.region import Region

_MOST_RADIUS = 124


def box_or_selection(context: CommandContext, args: ArgumentReader) -> Region:
    return args.region() if args.numbers_ahead() >= 6 else context.editor.selection


def size_reply(verb: str, shape: tuple[int, ...], **more: object) -> Reply:
    size = [shape[2], shape[0], shape[1]]
    return Reply(f"{verb} {' x '.join(map(str, size))}", {"size": size, **more})


def select(context: CommandContext, args: ArgumentReader) -> Reply:
    editor = context.editor
    if not args.numbers_ahead() and args.flag("none"):
        args.end()
        editor.corners = [None, None]
        return Reply("Nothing is selected")
    region = args.region() if args else editor.selection
    args.end()
    editor.corners = [region.low, region.high]
    return size_reply("Selected", region.shape, low=list(region.low), high=list(region.high))


def setblock(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    cell = args.cell()
    return _fill(context, args, Region(cell, cell), args.text(), None)


def fill(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = args.region() if args.numbers_ahead() else context.editor.selection
    text = args.text()
    old = args.text() if args.flag("replace") else None
    return _fill(context, args, region, text, old)


def replace(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    old = args.text()
    return _fill(context, args, region, args.text(), old)


def _fill(
    context: CommandContext, args: ArgumentReader, region: Region, text: str, old: str | None
) -> Task[Reply]:
    blocks = context.blocks
    state = blocks.parse(text)
    old_states = None if old is None else blocks.matching(old)
    args.end()
    if old_states is None:
        return (yield from _write(context, RegionFill(region, state), text))
    yield from context.editor.prepare(region)
    where = np.isin(region.read(context.grid), old_states)
    return (yield from _write(context, RegionFill(region, state, where), text))


def hollow(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    shell = context.blocks.parse(args.text()) if args else None
    if shell is not None and context.sim.block_hooks.of(shell).second_part(shell):
        raise GameError(f"a shell cannot be made of {context.blocks[shell].name}")
    args.end()
    inner = solids.interior(np.ones(region.shape, np.bool_))
    if shell is None:
        return _write(context, RegionFill(region, AIR, inner))
    return _write(context, RegionFill(region, np.where(inner, np.uint16(AIR), np.uint16(shell))))


def sphere(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    if args.numbers_ahead() in (0, 6):
        return _solid(context, args, box_or_selection(context, args), solids.ellipsoid)
    x, y, z = args.cell()
    radius = args.whole("the radius", 0, _MOST_RADIUS)
    across = 2 * radius + 1
    region = Region.at((x - radius, y - radius, z - radius), (across, across, across))
    return _solid(context, args, region, solids.ellipsoid)


def cylinder(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    if args.numbers_ahead() in (0, 6):
        return _solid(context, args, box_or_selection(context, args), solids.cylinder)
    x, y, z = args.cell()
    radius = args.whole("the radius", 0, _MOST_RADIUS)
    height = args.whole("the height", 1, HEIGHT)
    across = 2 * radius + 1
    region = Region.at((x - radius, y, z - radius), (height, across, across))
    return _solid(context, args, region, solids.cylinder)


def _solid(
    context: CommandContext,
    args: ArgumentReader,
    region: Region,
    cells_of: Callable[[tuple[int, int, int]], Bool3],
) -> Task[Reply]:
    text = args.text()
    state = context.blocks.parse(text)
    is_hollow = args.flag("hollow")
    args.end()
    where = cells_of(region.shape)
    if is_hollow:
        where = where & ~solids.interior(where)
    return _write(context, RegionFill(region, state, where), text)


def _write(context: CommandContext, fill: RegionFill, text: str = "") -> Task[Reply]:
    """`text` is the block as it was typed. What it spells out is kept, whatever would fit."""
    spelled = set(re.findall(r"(\w+)\s*=", text.lower()))
    yield from context.editor.prepare(fill.region)
    whole = with_whole_blocks(context.sim, fill, spelled)
    if whole.region != fill.region:
        yield from context.editor.prepare(whole.region)
    connecting = spelled.isdisjoint(CONNECTED_PROPERTIES)
    return changed(context.editor.write([whole], context.progress, connecting=connecting))


def undo(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    _require_undo(context)
    count = yield from context.sender.history.undo(context.progress)
    return changed(count, "Undid")


def redo(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    _require_undo(context)
    count = yield from context.sender.history.redo(context.progress)
    return changed(count, "Redid")


def _require_undo(context: CommandContext) -> None:
    """In survival an undo would bring back ore that has been mined."""
    player = context.sender.player
    context.require(Role.PLAYER if player and player.mode == "creative" else Role.BUILDER)
