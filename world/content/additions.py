"""The files that extend the game's content: a player's own, or those that a server has sent."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.letter_case import find_file
from voxelsea.world.base.paths import ROOT, data_folder

DATA = ROOT / "world" / "data"
NAME = r"[a-z][a-z0-9_]{0,63}"
DECLARATIONS = (
    *("blocks.toml", "catches.toml", "crafting.toml", "creatures.toml", "entities.toml"),
    *("field_guide.toml", "fish.toml", "items.toml", "loot.toml", "materials.toml"),
    *("models.toml", "sea_plants.toml", "voices.toml"),
)
_TEXTURE = re.compile(rf"textures/(blocks|items|models)/{NAME}\.png(\.mcmeta)?")
_LONGEST_DECLARATION = 1 << 20


class AddedFile(NamedTuple):
    """The bytes of one addition, and the path by which messages name it."""

    path: Path
    data: bytes


@dataclass(frozen=True)
class Additions:
    """Added files, by names such as `blocks.toml` and `textures/blocks/marble.png`.

    They are read at once, so that changing them cannot affect a world that is open.
    """

    folder: Path
    files: Mapping[str, AddedFile]

    @classmethod
    def read(cls) -> Self:
        """Those in the data folder."""
        folder = data_folder()
        paths = {name: find_file(folder / name) for name in DECLARATIONS}
        paths = {name: path for name, path in paths.items() if path.is_file()}
        for path in paths.values():
            if path.stat().st_size > _LONGEST_DECLARATION:
                raise GameError(f"{path} is too long; the limit is 1 MiB")
        for kind in ("blocks", "items", "models"):
            paths |= _texture_paths(folder, kind)
        return cls(folder, {name: AddedFile(at, at.read_bytes()) for name, at in paths.items()})

    @classmethod
    def received(cls, contents: Mapping[str, bytes]) -> Self:
        """Those of a server. They stay in memory, and any that is not an addition is left out."""
        folder = Path("server")
        names = [name for name in contents if name in DECLARATIONS or _TEXTURE.fullmatch(name)]
        return cls(folder, {name: AddedFile(folder / name, contents[name]) for name in names})

    @property
    def contents(self) -> dict[str, bytes]:
        return {name: file.data for name, file in self.files.items()}


def _texture_paths(folder: Path, kind: str) -> dict[str, Path]:
    """The PNGs of one kind and their `.mcmeta`s. Others are skipped, as a Mac's `._stone.png`."""
    paths = find_file(find_file(folder / "textures") / kind).glob("*")
    named = {f"textures/{kind}/{path.name.lower()}": path for path in paths}
    return {
        name: find_file(path)
        for name, path in named.items()
        if _TEXTURE.fullmatch(name) and path.is_file()
    }
