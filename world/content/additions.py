"""The files that extend the game's content: a player's own, a mod's, or a server's."""

import functools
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
_OF_A_MOD = re.compile(rf"^mods/({NAME})/")
_LONGEST_DECLARATION = 1 << 20


class AddedFile(NamedTuple):
    """The bytes of one addition, and the path by which messages name it."""

    path: Path
    data: bytes


@dataclass(frozen=True)
class Additions:
    """Added files, by names such as `blocks.toml` and `mods/bees/textures/blocks/hive.png`.

    They are read at once, so that changing them cannot affect a world that is open.
    """

    folder: Path
    files: Mapping[str, AddedFile]  # a later one has the last word

    @classmethod
    def read(cls, mods: Mapping[str, Path] | None = None) -> Self:
        """Those in some mods' folders, and then those in the data folder."""
        paths = {
            f"mods/{mod}/{name}": path
            for mod, folder in (mods or {}).items()
            for name, path in _paths_in(folder).items()
        }
        paths |= _paths_in(data_folder())
        files = {name: AddedFile(path, path.read_bytes()) for name, path in paths.items()}
        return cls(data_folder(), files)

    @classmethod
    def received(cls, contents: Mapping[str, bytes]) -> Self:
        """Those of a server. They stay in memory, and any that is not an addition is left out."""
        folder = Path("server")
        names = [name for name in contents if _is_addition(_OF_A_MOD.sub("", name))]
        return cls(folder, {name: AddedFile(folder / name, contents[name]) for name in names})

    @property
    def contents(self) -> dict[str, bytes]:
        return {name: file.data for name, file in self.files.items()}

    @property
    def own_contents(self) -> dict[str, bytes]:
        """Those that belong to no mod."""
        return {name: data for name, data in self.contents.items() if not _OF_A_MOD.match(name)}

    @functools.cached_property
    def textures(self) -> dict[str, AddedFile]:
        """The last of each name, such as `textures/blocks/hive.png`."""
        files = {_OF_A_MOD.sub("", name): file for name, file in self.files.items()}
        return {name: file for name, file in files.items() if name.startswith("textures/")}

    def all_named(self, wanted: str) -> list[AddedFile]:
        """Every `blocks.toml`, for example, in order."""
        return [file for name, file in self.files.items() if _OF_A_MOD.sub("", name) == wanted]


def _is_addition(name: str) -> bool:
    return name in DECLARATIONS or bool(_TEXTURE.fullmatch(name))


def _paths_in(folder: Path) -> dict[str, Path]:
    paths = {name: find_file(folder / name) for name in DECLARATIONS}
    paths = {name: path for name, path in paths.items() if path.is_file()}
    for path in paths.values():
        if path.stat().st_size > _LONGEST_DECLARATION:
            raise GameError(f"{path} is too long; the limit is 1 MiB")
    for kind in ("blocks", "items", "models"):
        paths |= _texture_paths(folder, kind)
    return paths


def _texture_paths(folder: Path, kind: str) -> dict[str, Path]:
    """The PNGs of one kind and their `.mcmeta`s. Others are skipped, as a Mac's `._stone.png`."""
    paths = find_file(find_file(folder / "textures") / kind).glob("*")
    named = {f"textures/{kind}/{path.name.lower()}": path for path in paths}
    return {
        name: find_file(path)
        for name, path in named.items()
        if _TEXTURE.fullmatch(name) and path.is_file()
    }
