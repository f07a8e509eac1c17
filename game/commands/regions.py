"""Commands that select a box, and fill it with shapes."""

from collections.abc import Callable

import numpy as np

from game.commands.context import Context, Reply, changed
from game.commands.words import Words
from game.simulation.workshop import Piece
from world.arrays import Bool3
from world.blocks import AIR
from world.builds import solids
from world.joinery import JOINED_PROPERTIES
from world.region import Region
from world.space import HEIGHT

_MOST_RADIUS = 124


def box_or_selection(context: Context, words: Words) -> Region:
    return words.region() if words.numbers_ahead() >= 6 else context.session.workshop.selection


def size_reply(verb: str, shape: tuple[int, ...], **more: object) -> Reply:
    size = [shape[2], shape[0], shape[1]]
    return Reply(f"{verb} {' x '.join(map(str, size))}", {"size": size, **more})


def select(context: Context, words: Words) -> Reply:
    workshop = context.session.workshop
    if words and not words.numbers_ahead():
        words.choice("word", ["none"])
        words.end()
        workshop.corners = [None, None]
        return Reply("Nothing is selected")
    region = words.region() if words else workshop.selection
    words.end()
    workshop.corners = [region.low, region.high]
    return size_reply("Selected", region.shape, low=list(region.low), high=list(region.high))


def setblock(context: Context, words: Words) -> Reply:
    cell, text = words.cell(), words.text()
    return _fill(context, words, Region(cell, cell), text, None)


def fill(context: Context, words: Words) -> Reply:
    region = words.region() if words.numbers_ahead() else context.session.workshop.selection
    text, old = words.text(), None
    if words:
        words.choice("word", ["replace"])
        old = words.text()
    return _fill(context, words, region, text, old)


def replace(context: Context, words: Words) -> Reply:
    region, old = box_or_selection(context, words), words.text()
    return _fill(context, words, region, words.text(), old)


def _fill(context: Context, words: Words, region: Region, text: str, old: str | None) -> Reply:
    blocks, workshop = context.session.grid.blocks, context.session.workshop
    state, only = blocks.parse(text), [] if old is None else blocks.matching(old)
    words.end()
    where = True if old is None else np.isin(workshop.read(region), only)
    # A shape that is spelled out is kept, whatever its neighbours are.
    joining = not any(f"{key}=" in text.lower().replace(" ", "") for key in JOINED_PROPERTIES)
    pieces = [Piece(region, state, where)]
    if blocks[state].block.shape == "door" and region.shape[0] == 1 and "half" not in text.lower():
        pieces.append(Piece(region.shifted((0, 1, 0)), blocks.variant(state, half="upper"), where))
    return changed(workshop.write(pieces, joining=joining))


def hollow(context: Context, words: Words) -> Reply:
    region = box_or_selection(context, words)
    shell = context.session.grid.blocks.parse(words.text()) if words else None
    words.end()
    inner = solids.interior(np.ones(region.shape, np.bool_))
    states = np.where(inner, np.uint16(AIR), np.uint16(shell or AIR))
    return changed(
        context.session.workshop.write([Piece(region, states, shell is not None or inner)])
    )


def sphere(context: Context, words: Words) -> Reply:
    if words.numbers_ahead() in (0, 6):
        return _solid(context, words, box_or_selection(context, words), solids.ellipsoid)
    (x, y, z), radius = words.cell(), words.whole("the radius", 0, _MOST_RADIUS)
    region = Region.at((x - radius, y - radius, z - radius), (2 * radius + 1,) * 3)
    return _solid(context, words, region, solids.ellipsoid)


def cylinder(context: Context, words: Words) -> Reply:
    if words.numbers_ahead() in (0, 6):
        return _solid(context, words, box_or_selection(context, words), solids.cylinder)
    (x, y, z), radius = words.cell(), words.whole("the radius", 0, _MOST_RADIUS)
    shape = words.whole("the height", 1, HEIGHT), 2 * radius + 1, 2 * radius + 1
    return _solid(context, words, Region.at((x - radius, y, z - radius), shape), solids.cylinder)


def _solid(
    context: Context, words: Words, region: Region, cells: Callable[[solids.Shape], Bool3]
) -> Reply:
    state = context.session.grid.blocks.parse(words.text())
    is_hollow = bool(words and words.choice("word", ["hollow"]))
    words.end()
    where = cells(region.shape)
    where = where & ~solids.interior(where) if is_hollow else where
    return changed(context.session.workshop.write([Piece(region, state, where)]))


def undo(context: Context, words: Words) -> Reply:
    words.end()
    return changed(context.session.history.undo(context.session.workshop.progress), "Undid")


def redo(context: Context, words: Words) -> Reply:
    words.end()
    return changed(context.session.history.redo(context.session.workshop.progress), "Redid")
