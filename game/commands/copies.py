"""Commands that copy builds: within the world, and to and from files."""

import os
from pathlib import Path

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import Context, Reply, changed
from voxelsea.game.commands.regions import box_or_selection, size_reply
from voxelsea.game.player.region_editor import Piece
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import BORDER, NORMALS, SIDE_NAMES
from voxelsea.world.content.blocks import AIR
from voxelsea.world.editing.transforms import mirrored, rotated
from voxelsea.world.formats.schematics import encode_schematic, read_schematic
from voxelsea.world.formats.translation import from_schematic, to_schematic
from voxelsea.world.grid.region import Region

_MOST_COPIES = 1000


def copy(context: Context, args: ArgumentReader) -> Reply:
    region, workshop = box_or_selection(context, args), context.session.workshop
    args.end()
    workshop.clipboard = workshop.read(region)
    return size_reply("Copied", region.shape)


def rotate(context: Context, args: ArgumentReader) -> Reply:
    degrees, workshop = args.choice("angle", ("90", "180", "270")), context.session.workshop
    args.end()
    workshop.clipboard = rotated(workshop.copied, context.session.grid.blocks, int(degrees) // 90)
    return size_reply("Turned the copy, which is", workshop.clipboard.shape)


def mirror(context: Context, args: ArgumentReader) -> Reply:
    axis, workshop = args.choice("axis", ("x", "z")), context.session.workshop
    args.end()
    workshop.clipboard = mirrored(workshop.copied, context.session.grid.blocks, axis)
    return size_reply("Mirrored the copy, which is", workshop.clipboard.shape)


def paste(context: Context, args: ArgumentReader) -> Reply:
    workshop, corner = context.session.workshop, args.cell() if args.numbers_ahead() else None
    with_air = not (args and args.choice("word", ["noair"]))
    args.end()
    shape, workshop.with_air = workshop.copied.shape, with_air
    workshop.pasting = corner is None
    return changed(workshop.paste(corner)) if corner else size_reply("Pasting", shape)


def move(context: Context, args: ArgumentReader) -> Reply:
    region, workshop = box_or_selection(context, args), context.session.workshop
    offset = [args.whole("the distance", -2 * BORDER, 2 * BORDER) for _ in range(3)]
    args.end()
    target, build = region.shifted(offset), workshop.read(region)
    left = np.ones(region.shape, np.bool_)
    left[region.indices_of(target)] = False
    count = workshop.write([Piece(target, build), Piece(region, AIR, left)])
    workshop.corners = [target.low, target.high]
    return changed(count)


def stack(context: Context, args: ArgumentReader) -> Reply:
    region, workshop = box_or_selection(context, args), context.session.workshop
    count = args.whole("the number of copies", 1, _MOST_COPIES)
    side = SIDE_NAMES.index(args.choice("direction", SIDE_NAMES))
    args.end()
    step = NORMALS[side] * (np.subtract(region.high, region.low) + 1)
    ends = [region.shifted((step * nth).tolist()) for nth in (1, count)]
    whole = Region.between(min(end.low for end in ends), max(end.high for end in ends))
    repeats = np.floor_divide(whole.shape, region.shape)
    return changed(workshop.write([Piece(whole, np.tile(workshop.read(region), repeats))]))


def import_(context: Context, args: ArgumentReader) -> Reply:
    path, corner = _path(args.text()), args.cell() if args else None
    args.end()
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


def export(context: Context, args: ArgumentReader) -> Reply:
    region, name = box_or_selection(context, args), args.text()
    overwrite = bool(args and args.choice("word", ["overwrite"]))
    args.end()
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
