"""Commands that copy builds: within the world, and to and from files."""

import os
from pathlib import Path

import numpy as np

from game.commands.context import Context, Reply, changed
from game.commands.regions import box_or_selection, size_reply
from game.commands.words import Words
from game.simulation.workshop import Piece
from world.blocks import AIR
from world.builds.schematics import encode_schematic, read_schematic
from world.builds.translation import from_schematic, to_schematic
from world.builds.turning import mirrored, rotated
from world.errors import GameError, quoted
from world.region import Region
from world.space import BORDER, NORMALS, SIDE_NAMES

_MOST_COPIES = 1000


def copy(context: Context, words: Words) -> Reply:
    region, workshop = box_or_selection(context, words), context.session.workshop
    words.end()
    workshop.clipboard = workshop.read(region)
    return size_reply("Copied", region.shape)


def rotate(context: Context, words: Words) -> Reply:
    degrees, workshop = words.choice("angle", ("90", "180", "270")), context.session.workshop
    words.end()
    workshop.clipboard = rotated(workshop.copied, context.session.grid.blocks, int(degrees) // 90)
    return size_reply("Turned the copy, which is", workshop.clipboard.shape)


def mirror(context: Context, words: Words) -> Reply:
    axis, workshop = words.choice("axis", ("x", "z")), context.session.workshop
    words.end()
    workshop.clipboard = mirrored(workshop.copied, context.session.grid.blocks, axis)
    return size_reply("Mirrored the copy, which is", workshop.clipboard.shape)


def paste(context: Context, words: Words) -> Reply:
    workshop, corner = context.session.workshop, words.cell() if words.numbers_ahead() else None
    with_air = not (words and words.choice("word", ["noair"]))
    words.end()
    shape, workshop.with_air = workshop.copied.shape, with_air
    workshop.pasting = corner is None
    return changed(workshop.paste(corner)) if corner else size_reply("Pasting", shape)


def move(context: Context, words: Words) -> Reply:
    region, workshop = box_or_selection(context, words), context.session.workshop
    offset = [words.whole("the distance", -2 * BORDER, 2 * BORDER) for _ in range(3)]
    words.end()
    target, build = region.shifted(offset), workshop.read(region)
    left = np.ones(region.shape, np.bool_)
    left[region.indices_of(target)] = False
    count = workshop.write([Piece(target, build), Piece(region, AIR, left)])
    workshop.corners = [target.low, target.high]
    return changed(count)


def stack(context: Context, words: Words) -> Reply:
    region, workshop = box_or_selection(context, words), context.session.workshop
    count = words.whole("the number of copies", 1, _MOST_COPIES)
    side = SIDE_NAMES.index(words.choice("direction", SIDE_NAMES))
    words.end()
    step = NORMALS[side] * (np.subtract(region.high, region.low) + 1)
    ends = [region.shifted((step * nth).tolist()) for nth in (1, count)]
    whole = Region.between(min(end.low for end in ends), max(end.high for end in ends))
    repeats = np.floor_divide(whole.shape, region.shape)
    return changed(workshop.write([Piece(whole, np.tile(workshop.read(region), repeats))]))


def import_(context: Context, words: Words) -> Reply:
    path, corner = _path(words.text()), words.cell() if words else None
    words.end()
    workshop = context.session.workshop
    build, substituted = from_schematic(read_schematic(path), context.session.grid.blocks)
    if corner:
        workshop.write([Piece(Region.at(corner, build.shape), build)], joining=False)
    workshop.clipboard, workshop.with_air, workshop.pasting = build, True, corner is None
    placed = int(np.count_nonzero(build != AIR)) if corner else 0
    reply = size_reply("Imported", build.shape, placed=placed, substituted=substituted)
    swaps = ", ".join(
        f"{name!r} as {relative}".replace("'", "") for name, relative in substituted.items()
    )
    return Reply(f"{reply.text}, with {swaps}" if swaps else reply.text, reply.data)


def export(context: Context, words: Words) -> Reply:
    region, name = box_or_selection(context, words), words.text()
    overwrite = bool(words and words.choice("word", ["overwrite"]))
    words.end()
    if (path := _path(name)).suffix.lower() != ".schem":
        raise GameError(f"{quoted(name)} must be a file name that ends in .schem")
    try:
        if path.exists() and not overwrite:
            raise GameError(f"{path} exists; end the command with overwrite to replace it")
        build = context.session.workshop.read(region)
        data = encode_schematic(to_schematic(build, context.session.grid.blocks))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.{os.getpid()}.new")  # a full disk spares the old file
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise GameError(f"cannot write {quoted(name)}: {error}") from error
    reply = size_reply("Exported", region.shape, path=str(path))
    return Reply(f"{reply.text} to {path}", reply.data)


def _path(name: str) -> Path:
    try:
        return Path(name).expanduser().absolute()
    except RuntimeError:
        raise GameError(f"{quoted(name)} names no user's home") from None
