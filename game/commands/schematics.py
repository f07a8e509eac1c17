"""Commands that copy builds to and from files."""

import contextlib
import functools
from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec
import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply, with_suffix
from voxelsea.game.commands.regions import box_or_selection, size_reply
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.phrases import count_of
from voxelsea.game.player.region_editor import CopyOrigin
from voxelsea.game.protocol.roles import Role
from voxelsea.game.schematic_builds import Imported, build_of, schematic_of
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.files import replace_file
from voxelsea.world.base.letter_case import find_file
from voxelsea.world.base.space import BORDER, Cell, in_world
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.formats.reading import SUFFIXES, decode_schematic, read_schematic
from voxelsea.world.formats.sponge import encode_sponge
from voxelsea.world.grid.region import Region

LARGEST_TRANSFER = 16 << 20  # of a file between a guest and a server
FOLDER = "schematics"  # in the data folder
EXPORT_SUFFIX = ".schem"
_MOST_LISTED = 8  # stand-ins in a reply's text. Its data has them all


class Exported(msgspec.Struct):
    """A schematic's bytes, and the stand-ins that other programs will see in it."""

    file: bytes
    substituted: dict[str, str]


def import_(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    path, corner = read_import(context, args)
    try:
        schematic = read_schematic(path)
        imported = build_of(context.sim, schematic)
    except GameError as error:
        raise GameError(f"cannot import {path}: {error}") from None
    return _paste(context, imported, corner, schematic.offset)


def import_upload(context: CommandContext, data: bytes, corner: Cell | None) -> Task[Reply]:
    """The server's half of a guest's `import`."""
    context.require(Role.BUILDER)
    try:
        schematic = decode_schematic(data)
        imported = build_of(context.sim, schematic)
    except GameError as error:
        raise GameError(f"cannot import that file: {error}") from None
    return (yield from _paste(context, imported, corner, schematic.offset))


def read_import(context: CommandContext, args: ArgumentReader) -> tuple[Path, Cell | None]:
    """The file that an `import` names, and where it is to go."""
    path = context.path_of(args.text().rstrip("/\\"), FOLDER)  # a world's folder gets advice
    corner = args.cell() if args else None
    args.end()
    return _found(path), corner


def importable_files(context: CommandContext) -> list[str]:
    """The files that `import` finds by a bare name, going by their suffixes."""
    try:
        paths = list(context.path_of("any", FOLDER).parent.iterdir())
    except (GameError, OSError):
        return []
    return sorted(path.name for path in paths if path.suffix.lower() in SUFFIXES)


def _found(path: Path) -> Path:
    """The file of that name or, failing that, of that name with a suffix, in any letter case."""
    with_suffixes = [path.with_name(path.name + suffix) for suffix in SUFFIXES]
    with contextlib.suppress(OSError):  # reading it will give the reason
        for candidate in (path, *with_suffixes):
            found = candidate if candidate.exists() else find_file(candidate)
            if found.is_file():
                return found
    return path


def _paste(
    context: CommandContext, imported: Imported, corner: Cell | None, offset: Cell
) -> Task[Reply]:
    editor = context.editor
    build, substituted, emptied, is_connected = imported
    placed = 0
    if corner:
        fill = RegionFill.of(build, corner)
        yield from editor.prepare(fill.region)
        cause = context.new_cause()
        editor.write([fill], context.progress, connecting=not is_connected, cause=cause)
        placed = int(np.count_nonzero(build.states != AIR))
    editor.clipboard = build
    editor.origin = CopyOrigin(None, offset if max(map(abs, offset)) <= BORDER else (0, 0, 0))
    editor.with_air = True
    editor.pasting = corner is None
    reply = size_reply("Imported", build.shape, placed=placed, substituted=substituted)
    text = reply.text + _listed(", with ", substituted)
    if emptied:
        text += f". The items in {count_of(emptied, 'block')} that cannot hold any are left out"
    return Reply(text, reply.data)


def export(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    return export_with(context, args, functools.partial(encode_region, context))


def export_with(
    context: CommandContext, args: ArgumentReader, encode: Callable[[Region | None], Task[Exported]]
) -> Task[Reply]:
    """An `export` whose file is made by `encode`, which for a guest asks the server."""
    if args.peek().lower() == "clipboard" and args.count > 1:
        args.text()
        region = None
        shape = context.editor.copied.shape
    else:
        region = box_or_selection(context, args)
        shape = region.shape
    path = export_path(context.path_of(args.text(), FOLDER))
    overwrite = args.flag("overwrite")
    args.end()
    try:
        if path.exists() and not overwrite:
            raise GameError("it exists; to replace it, add overwrite, or for //schem add -f")
        exported = yield from encode(region)
        replace_file(path, exported.file)
    except (GameError, OSError, ValueError) as error:
        raise GameError(f"cannot write {quoted(path.name)}: {error}") from error
    reply = size_reply("Exported", shape, path=str(path), substituted=exported.substituted)
    stand_ins = _listed(". Other programs will see ", exported.substituted)
    return Reply(f"{reply.text} to {path}{stand_ins}", reply.data)


def export_path(path: Path) -> Path:
    """It refuses the suffix of a format that the game only reads."""
    if path.suffix.lower() in set(SUFFIXES) - {EXPORT_SUFFIX}:
        raise GameError(f"only {EXPORT_SUFFIX} is written, which WorldEdit and Litematica load")
    return with_suffix(path, [EXPORT_SUFFIX])


def export_download(context: CommandContext, low: Cell | None, high: Cell | None) -> Task[Reply]:
    """The server's half of a guest's `export`. With no corners, it is of the clipboard."""
    context.require(Role.BUILDER)
    region = None
    if low and high:
        if not (in_world(low) and in_world(high)):
            raise GameError("that is outside the world")
        region = Region.between(low, high)
    exported = yield from encode_region(context, region)
    if len(exported.file) > LARGEST_TRANSFER:
        raise too_large_to_send()
    return Reply("Exported", msgspec.structs.asdict(exported))


def encode_region(context: CommandContext, region: Region | None) -> Task[Exported]:
    """The file of a region or, with none, of the clipboard."""
    if region:
        yield from load_around(region.columns())
    build = Build.read(context.grid, region) if region else context.editor.copied
    schematic, substituted = schematic_of(context.sim, build)
    if not region and context.editor.origin:
        schematic = schematic._replace(offset=context.editor.origin.offset)
    return Exported(encode_sponge(schematic), substituted)


def too_large_to_send() -> GameError:
    return GameError(f"a guest's schematic can be at most {LARGEST_TRANSFER >> 20} MiB")


def _listed(opening: str, substituted: Mapping[str, str]) -> str:
    """A file's own names may hold control codes, which are escaped."""
    swaps = [f"{name} as {other}" for name, other in substituted.items()]
    text = ", ".join(swaps[:_MOST_LISTED]).encode("unicode_escape").decode()
    if len(swaps) > _MOST_LISTED:
        text += f" and {len(swaps) - _MOST_LISTED:,} more"
    return opening + text if swaps else ""
