"""Reads the files of a folder in the background, for a picture and a few facts of each."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.schematics.isometric import isometric_picture
from voxelsea.game.client.ui.background_pictures import BackgroundPictures
from voxelsea.render.gl.targets import Texture
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.formats.metadata import read_states
from voxelsea.world.formats.reading import read_schematic

_NO_PICTURE = np.zeros((1, 1, 4), np.uint8)


class ListedFile(NamedTuple):
    """A file as it was when it was listed. Once it changes it is another, and is read again."""

    path: Path
    changed_at: float
    size: int


class Preview(NamedTuple):
    """What a file turned out to hold, or else the problem with it."""

    format: str = ""
    shape: tuple[int, ...] = ()
    block_count: int = 0
    problem: str = ""
    picture: Texture | None = None


def files_in(folder: Path) -> list[ListedFile]:
    """All that is not hidden, the newest first. No name says whether a file can be read."""
    files = []
    for path in folder.glob("[!.]*"):
        with contextlib.suppress(OSError):  # it has just gone, or is a broken link
            status = path.stat()
            files.append(ListedFile(path, status.st_mtime, status.st_size))
    return sorted(files, key=lambda file: (-file.changed_at, file.path))


class FilePreviews:
    """A cache of the previews of files, each made on another thread when it is first wanted."""

    def __init__(self, blocks: BlockRegistry, faces: Faces, size: tuple[int, int]) -> None:
        self._blocks = blocks
        self._faces = faces
        self._size = size  # of a picture
        self._pictures = BackgroundPictures(self._read)
        self._facts: dict[ListedFile, Preview] = {}  # each is there before its picture is

    def get(self, files: Sequence[ListedFile]) -> dict[ListedFile, Preview]:
        """Those that are ready. The others are read in this order."""
        pictures = zip(files, self._pictures.get(files), strict=True)
        return {file: self._facts[file]._replace(picture=own) for file, own in pictures if own}

    def _read(self, file: ListedFile) -> U8x3:
        try:
            schematic = read_schematic(file.path)
            states = read_states(schematic, self._blocks)
        except GameError as error:
            self._facts[file] = Preview(problem=str(error))
            return _NO_PICTURE
        count = int(np.count_nonzero(states != AIR))
        self._facts[file] = Preview(schematic.format, states.shape, count)
        return isometric_picture(states, self._blocks, self._faces, self._size)
