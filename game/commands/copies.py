"""Commands that copy builds: within the world, and to and from files."""

import os
from pathlib import Path

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.regions import box_or_selection, size_reply
from voxelsea.game.core.tasks import LoadColumns, Task
from voxelsea.game.player.region_editor import RegionFill
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import BORDER, NORMALS, SIDE_NAMES
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build
from voxelsea.world.formats.schematics import encode_schematic, read_schematic
from voxelsea.world.formats.translation import from_schematic, to_schematic
from voxelsea.world.grid.region import Region

_MOST_COPIES = 1000


def copy(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    args.end()
    yield LoadColumns(list(region.columns()))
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
    fills = [RegionFill.of(build, target.low), RegionFill(region, AIR, vacated)]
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


def import_(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    path = _path(args.text())
    corner = args.cell() if args else None
    args.end()
    editor = context.editor
    states, substituted = from_schematic(read_schematic(path), context.blocks)
    build = Build(states)
    placed = 0
    if corner:
        fill = RegionFill.of(build, corner)
        yield from editor.prepare(fill.region)
        editor.write([fill], context.progress, connecting=False)
        placed = int(np.count_nonzero(states != AIR))
    editor.clipboard = build
    editor.with_air = True
    editor.pasting = corner is None
    reply = size_reply("Imported", build.shape, placed=placed, substituted=substituted)
    swaps = ", ".join(f"{name!r} as {relative}" for name, relative in substituted.items())
    text = f"{reply.text}, with {swaps}".replace("'", "") if swaps else reply.text
    return Reply(text, reply.data)


def export(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    name = args.text()
    overwrite = args.flag("overwrite")
    args.end()
    path = _path(name)
    if path.suffix.lower() != ".schem":
        raise GameError(f"{quoted(name)} must be a file name that ends in .schem")
    try:
        if path.exists() and not overwrite:
            raise GameError(f"{path} exists; end the command with overwrite to replace it")
        yield LoadColumns(list(region.columns()))
        _replace_file(
            path, encode_schematic(to_schematic(region.read(context.grid), context.blocks))
        )
    except (OSError, ValueError) as error:
        raise GameError(f"cannot write {quoted(name)}: {error}") from error
    reply = size_reply("Exported", region.shape, path=str(path))
    return Reply(f"{reply.text} to {path}", reply.data)


def _replace_file(path: Path, data: bytes) -> None:
    """Writes by way of another file, so that a full disk spares the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        temporary.write_bytes(data)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _path(name: str) -> Path:
    try:
        return Path(name).expanduser().absolute()
    except RuntimeError:
        raise GameError(f"{quoted(name)} names no user's home") from None
