"""The files in a resource pack, be it a zip or a folder. A name in a zip is only ever a key."""

import contextlib
import functools
import io
import itertools
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from voxelsea.world.base.errors import GameError

TEXTURES = "assets/minecraft/textures/"
LARGEST_ZIP = 2 << 30
LARGEST_UNPACKED = 1 << 30  # of the files that the game reads
LARGEST_FILE = 128 << 20
MOST_ENTRIES = 100_000
_LARGEST_INDEX = 16 << 20  # the list of names at the end of a zip
_TOO_MANY = f"it has too many files; the limit is {MOST_ENTRIES:,}"
_NOT_A_PACK = "it is not a zip or a folder with a pack.mcmeta"
_ROOT = re.compile(rf"((?:[^/]+/)?)(?:pack\.mcmeta$|{TEXTURES})")
_BEDROCK = re.compile(r"(?:[^/]+/)?textures/(?:blocks/|terrain_texture\.json)")
_WANTED_FOLDER = re.compile(r"[^/]+|([^/]+/)?assets(/minecraft(/textures(/.+)?)?)?")
_DEEPEST = 6  # of the folders in which textures are looked for
# What zipfile raises for a damaged zip. RuntimeError is for one with a password.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)


class NotAPackError(GameError):
    """The file is no attempt at a resource pack, and so may be something else."""


class _Entry(NamedTuple):
    """One file of a pack, in a zip or in a folder."""

    size: int  # unpacked
    open: Callable[[], IO[bytes]]


class PackFiles:
    """A pack's files, by their names in lower case from the folder that has its pack.mcmeta."""

    def __init__(self, entries: Iterable[tuple[str, _Entry]]) -> None:
        listed = list(itertools.islice(entries, MOST_ENTRIES + 1))
        if len(listed) > MOST_ENTRIES:
            raise GameError(_TOO_MANY)
        # Of two names that differ only in case, the one that Minecraft would read comes last.
        listed.sort(key=lambda pair: pair[0])
        named = {_tidied(name): entry for name, entry in listed}
        root = _root_of([name for name in named if not name.startswith("__macosx/")])
        self._entries = {
            name.removeprefix(root): entry for name, entry in named.items() if name.startswith(root)
        }

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def check_unpacked_size(self, names: Iterable[str]) -> None:
        if sum(self._entries[name].size for name in names if name in self) > LARGEST_UNPACKED:
            raise GameError(f"its textures unpack to more than {LARGEST_UNPACKED >> 30} GiB")

    def read(self, name: str, most: int = LARGEST_FILE) -> bytes:
        """At most so many of a file's bytes, or none if there is no such file."""
        if name not in self._entries:
            return b""
        size, open_entry = self._entries[name]
        short_name = name.removeprefix(TEXTURES)
        if size > LARGEST_FILE:
            raise GameError(f"{short_name} is larger than {LARGEST_FILE >> 20} MiB")
        try:
            with open_entry() as file:
                return file.read(min(size, most))
        except (OSError, *_ZIP_ERRORS):
            raise GameError(f"{short_name} is damaged, or cannot be read") from None


@contextlib.contextmanager
def open_pack(path: Path) -> Iterator[PackFiles]:
    """Its errors speak of the pack as "it"."""
    try:
        if path.is_dir():
            yield PackFiles(_folder_entries(path))
        elif path.is_file():
            with _ZipSource(path) as file, _open_zip(file) as archive:
                files = PackFiles(_zip_entries(archive))
                _check_zip(archive, path)
                yield files
        else:
            raise NotAPackError("there is no such zip or folder")
    except OSError as error:
        raise GameError(f"it cannot be read: {str(error.strerror).lower()}") from None


class _ZipSource(io.FileIO):
    """A zip's file. zipfile reads the whole list of names at once, so here that can be refused."""

    is_being_listed = True

    def read(self, size: int | None = -1, /) -> bytes:
        if self.is_being_listed and (size or 0) > _LARGEST_INDEX:
            raise GameError(_TOO_MANY)
        return super().read(size)


def _open_zip(file: _ZipSource) -> zipfile.ZipFile:
    if file.read(2) != b"PK":
        raise NotAPackError(_NOT_A_PACK)
    try:
        archive = zipfile.ZipFile(file)
    except (OSError, *_ZIP_ERRORS):
        raise GameError("it is not a whole zip; download it again") from None
    file.is_being_listed = False
    return archive


def _check_zip(archive: zipfile.ZipFile, path: Path) -> None:
    if path.stat().st_size > LARGEST_ZIP:
        raise GameError(f"it is larger than {LARGEST_ZIP >> 30} GiB")
    for info in archive.infolist():
        # zipfile would unpack the other methods with no bound on memory.
        is_plain = info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        has_password = info.flag_bits & 1
        if has_password or not is_plain:
            raise GameError("it has a password or an unusual compression; unzip it to a folder")


def _zip_entries(archive: zipfile.ZipFile) -> Iterator[tuple[str, _Entry]]:
    for info in archive.infolist():
        yield info.filename, _Entry(info.file_size, functools.partial(archive.open, info))


def _folder_entries(folder: Path, prefix: str = "") -> Iterator[tuple[str, _Entry]]:
    """Goes only where a pack could have textures, since the folder may be anything at all."""
    with os.scandir(folder) as entries:
        for entry in entries:
            name = prefix + entry.name
            with contextlib.suppress(OSError):
                if entry.is_file():
                    yield name, _Entry(entry.stat().st_size, functools.partial(io.FileIO, entry))
                elif name.count("/") < _DEEPEST and _WANTED_FOLDER.fullmatch(name.lower()):
                    yield f"{name}/", _Entry(0, io.BytesIO)
                    yield from _folder_entries(Path(entry), f"{name}/")


def _tidied(name: str) -> str:
    return name.lower().replace("\\", "/").removeprefix("./").removeprefix("/")


def _root_of(names: list[str]) -> str:
    """The folder in which the pack begins: none, or the one that it was zipped in."""
    roots = {match[1] for name in names if (match := _ROOT.match(name))}
    if "" in roots:
        return ""
    if len(roots) > 1:
        raise GameError(f"it holds {len(roots):,} packs; take out the one that you want")
    if roots:
        return roots.pop()
    if any(map(_BEDROCK.match, names)) and any(name.endswith("manifest.json") for name in names):
        raise GameError("it is for Bedrock edition; get the pack's version for Java edition")
    raise NotAPackError(_NOT_A_PACK)
