"""Tells a file's format by its content, and reads it with that format's reader."""

import contextlib
import io
import os
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from voxelsea.world.base.errors import GameError
from voxelsea.world.formats import nbt, vox
from voxelsea.world.formats.legacy.renaming import with_modern_names
from voxelsea.world.formats.litematica import read_litematica
from voxelsea.world.formats.mcedit import read_mcedit
from voxelsea.world.formats.schematics import MALFORMED, Schematic
from voxelsea.world.formats.sponge import read_sponge
from voxelsea.world.formats.structure import read_structure

SUFFIXES = (".schem", ".litematic", ".schematic", ".nbt", ".vox")  # only for finding a file

# Each format that is made of NBT: the tags at its root, of which any one tells it, and its reader.
_NBT_FORMATS = {
    "Litematica": ({"Regions"}, read_litematica),
    "Structure": ({"blocks", "palette", "palettes"}, read_structure),
    "MCEdit": ({"Materials"}, read_mcedit),
    "Sponge": ({"Schematic", "Version", "BlockData"}, read_sponge),
}
_UNKNOWN = "it is not a Sponge, Litematica, structure, MCEdit or MagicaVoxel file"
_JAVA_WORLD = (
    "it is a Minecraft world, or part of one. Open that in Minecraft, save the build with"
    " WorldEdit (//copy, then //schem save NAME), Litematica or a structure block, and import"
    " the file that you get"
)
_CONVERTING = "export the build as a Sponge schematic with a world editor such as Amulet"
_BEDROCK_WORLD = f"it is a world of Minecraft's Bedrock Edition. Open it, and {_CONVERTING}"
_BEDROCK_STRUCTURE = f"it is a structure of Minecraft's Bedrock Edition. Instead, {_CONVERTING}"
_ZIP_MAGIC = b"PK\x03\x04"
_SECTOR = 4096  # of a world's region file, whose first two are its index


def read_schematic(path: Path) -> Schematic:
    """Reads a file of any format. Raises GameError, with the reason, if it cannot."""
    return decode_schematic(read_file(path))


def read_file(path: Path) -> bytes:
    """The bytes of a file, unless a glance shows that it cannot be imported."""
    try:
        if path.is_dir():
            names = [found.name for found in path.iterdir()]
            inner = [found.name for found in path.glob("*/level.dat")]
            raise _refusal_of_folder("folder", names + inner)
        if path.exists() and not path.is_file():  # a pipe would never end
            raise GameError("it is not a file")
        with path.open("rb") as file:
            _refuse_zips_and_regions(file)
            data = file.read(nbt.MOST_BYTES + 1)
    except OSError as error:
        raise GameError(str(error.strerror).lower()) from None
    if len(data) > nbt.MOST_BYTES:
        raise GameError(f"it is more than the limit of {nbt.MOST_BYTES >> 20} MiB")
    return data


def decode_schematic(data: bytes) -> Schematic:
    """Like `read_schematic`, for the bytes of a file."""
    _refuse_zips_and_regions(io.BytesIO(data))
    _refuse_bedrock(data)
    name, read = _reader_of(data)
    try:
        return with_modern_names(read())._replace(format=name)
    except KeyError as error:
        raise GameError(f"it is a damaged {name} file, having no {error}") from None
    except MALFORMED:
        raise GameError(f"it is a damaged {name} file") from None


def _reader_of(data: bytes) -> tuple[str, Callable[[], Schematic]]:
    if not data:
        raise GameError("it is empty")
    if data.startswith(vox.MAGIC):
        return "MagicaVoxel", partial(vox.read_vox, data)
    root = nbt.read_nbt(data) or {}
    if isinstance(root.get("Data"), dict):  # level.dat
        raise GameError(_JAVA_WORLD)
    if "Data" in root and "Blocks" in root:  # some programs leave out `Materials`
        return "MCEdit", partial(read_mcedit, root)
    for name, (tags, read) in _NBT_FORMATS.items():
        if not tags.isdisjoint(root):
            return name, partial(read, root)
    raise GameError(_UNKNOWN)


def _refuse_zips_and_regions(file: BinaryIO) -> None:
    """These are often too large to read whole. The file is left at its start."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(_SECTOR)
    if head.startswith(_ZIP_MAGIC):
        names = []
        with contextlib.suppress(zipfile.BadZipFile, NotImplementedError, *MALFORMED):
            names = zipfile.ZipFile(file).namelist()
        raise _refusal_of_folder("zip", [name.rstrip("/").rpartition("/")[2] for name in names])
    # Each entry of a region's index is 0, or a sector's number and a count of sectors.
    starts = [int.from_bytes(head[at : at + 3]) for at in range(0, len(head), 4)]
    if size > 2 * _SECTOR and any(starts) and all(_is_chunk_start(at, size) for at in starts):
        raise GameError(_JAVA_WORLD)
    file.seek(0)


def _is_chunk_start(sector: int, size: int) -> bool:
    return sector == 0 or 2 <= sector < size / _SECTOR


def _refuse_bedrock(data: bytes) -> None:
    """Its NBT is little-endian, and `level.dat` begins with a version and a length."""
    root = b"\x0a\0\0"
    if data.startswith(root) and b"\x09\x0d\0block_indices" in data:
        raise GameError(_BEDROCK_STRUCTURE)
    if data.startswith(root, 8) and int.from_bytes(data[4:8], "little") == len(data) - 8:
        raise GameError(_BEDROCK_WORLD)


def _refusal_of_folder(kind: str, names: list[str]) -> GameError:
    """What to do about a folder or a zip, going by the names of what is in it."""
    names = [name.lower() for name in names]
    if "level.dat" in names and ("levelname.txt" in names or "db" in names):
        return GameError(_BEDROCK_WORLD)
    if "level.dat" in names or any(name.endswith((".mca", ".mcr")) for name in names):
        return GameError(_JAVA_WORLD)
    if not any(name.endswith(SUFFIXES) for name in names):
        return GameError(f"it is a {kind}, with no schematic in it")
    advice = "unpack it, and import" if kind == "zip" else "import"
    return GameError(f"it is a {kind}; {advice} one of the files in it")
