"""Commands that select a box, and fill it with shapes."""

from collections.abc import Callable

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import Context, Reply, changed
from voxelsea.game.player.region_editor import Piece
from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.blocks import AIR
from voxelsea.world.editing import solids
from voxelsea.world.editing.connections import CONNECTED_PROPERTIES
from voxelsea.world.grid.region import Region

_MOST_RADIUS = 124


def box_or_selection(context: Context, args: ArgumentReader) -> Region:
    return args.region() if args.numbers_ahead() >= 6 else context.session.workshop.selection


def size_reply(verb: str, shape: tuple[int, ...], **more: object) -> Reply:
    size = [shape[2], shape[0], shape[1]]
    return Reply(f"{verb} {' x '.join(map(str, size))}", {"size": size, **more})


def select(context: Context, args: ArgumentReader) -> Reply:
    workshop = context.session.workshop
    if args and not args.numbers_ahead():
        args.choice("word", ["none"])
        args.end()
        workshop.corners = [None, None]
        return Reply("Nothing is selected")
    region = args.region() if args else workshop.selection
    args.end()
    workshop.corners = [region.low, region.high]
    return size_reply("Selected", region.shape, low=list(region.low), high=list(region.high))


def setblock(context: Context, args: ArgumentReader) -> Reply:
    cell, text = args.cell(), args.text()
    return _fill(context, args, Region(cell, cell), text, None)


def fill(context: Context, args: ArgumentReader) -> Reply:
    region = args.region() if args.numbers_ahead() else context.session.workshop.selection
    text, old = args.text(), None
    if args:
        args.choice("word", ["replace"])
        old = args.text()
    return _fill(context, args, region, text, old)


def replace(context: Context, args: ArgumentReader) -> Reply:
    region, old = box_or_selection(context, args), args.text()
    return _fill(context, args, region, args.text(), old)


def _fill(
    context: Context, args: ArgumentReader, region: Region, text: str, old: str | None
) -> Reply:
    blocks, workshop = context.session.grid.blocks, context.session.workshop
    state, only = blocks.parse(text), [] if old is None else blocks.matching(old)
    args.end()
    where = True if old is None else np.isin(workshop.read(region), only)
    # A shape that is spelled out is kept, whatever its neighbours are.
    joining = not any(f"{key}=" in text.lower().replace(" ", "") for key in CONNECTED_PROPERTIES)
    pieces = [Piece(region, state, where)]
    if blocks[state].block.shape == "door" and region.shape[0] == 1 and "half" not in text.lower():
        pieces.append(Piece(region.shifted((0, 1, 0)), blocks.variant(state, half="upper"), where))
    return changed(workshop.write(pieces, joining=joining))


def hollow(context: Context, args: ArgumentReader) -> Reply:
    region = box_or_selection(context, args)
    shell = context.session.grid.blocks.parse(args.text()) if args else None
    args.end()
    inner = solids.interior(np.ones(region.shape, np.bool_))
    states = np.where(inner, np.uint16(AIR), np.uint16(shell or AIR))
    return changed(
        context.session.workshop.write([Piece(region, states, shell is not None or inner)])
    )


def sphere(context: Context, args: ArgumentReader) -> Reply:
    if args.numbers_ahead() in (0, 6):
        return _solid(context, args, box_or_selection(context, args), solids.ellipsoid)
    (x, y, z), radius = args.cell(), args.whole("the radius", 0, _MOST_RADIUS)
    region = Region.at((x - radius, y - radius, z - radius), (2 * radius + 1,) * 3)
    return _solid(context, args, region, solids.ellipsoid)


def cylinder(context: Context, args: ArgumentReader) -> Reply:
    if args.numbers_ahead() in (0, 6):
        return _solid(context, args, box_or_selection(context, args), solids.cylinder)
    (x, y, z), radius = args.cell(), args.whole("the radius", 0, _MOST_RADIUS)
    shape = args.whole("the height", 1, HEIGHT), 2 * radius + 1, 2 * radius + 1
    return _solid(context, args, Region.at((x - radius, y, z - radius), shape), solids.cylinder)


def _solid(
    context: Context, args: ArgumentReader, region: Region, cells: Callable[[solids.Shape], Bool3]
) -> Reply:
    state = context.session.grid.blocks.parse(args.text())
    is_hollow = bool(args and args.choice("word", ["hollow"]))
    args.end()
    where = cells(region.shape)
    where = where & ~solids.interior(where) if is_hollow else where
    return changed(context.session.workshop.write([Piece(region, state, where)]))


def undo(context: Context, args: ArgumentReader) -> Reply:
    args.end()
    return changed(context.session.history.undo(context.session.workshop.progress), "Undid")


def redo(context: Context, args: ArgumentReader) -> Reply:
    args.end()
    return changed(context.session.history.redo(context.session.workshop.progress), "Redid")
