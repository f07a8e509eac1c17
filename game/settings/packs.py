"""The setting `resource_pack`: finds the pack that it names, and keeps that in memory."""

import contextlib
import filecmp
import itertools
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from voxelsea.render.packs.archive import NotAPackError
from voxelsea.render.packs.pack import NO_PACK, ResourcePack, read_pack
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.letter_case import find_file
from voxelsea.world.base.paths import data_folder
from voxelsea.world.base.progress import ProgressCallback

NONE = "none"  # the setting's value for the game's own textures
_WORDS_FOR_NONE = (NONE, "", "off", "false", "default")
_MOST_NAMED_PROBLEMS = 3


def packs_folder() -> Path:
    usual = data_folder() / "packs"
    return usual if usual.is_dir() else find_file(usual)


def installed_packs() -> list[str]:
    """The names of the zips and folders in `packs/`."""
    paths = [path for path in packs_folder().glob("[!.]*") if path.name != "__MACOSX"]
    zips = [path for path in paths if path.suffix.lower() == ".zip"]
    folders = filter(os.path.isdir, paths)  # Path's own raises for a link that cannot be followed
    names = {path.name for path in (*zips, *folders)}
    return sorted(names, key=str.casefold)


def tidy_name(text: str) -> str:
    name = text.strip()
    return NONE if name.lower() in _WORDS_FOR_NONE else name


def find_pack(name: str) -> Path:
    """The pack of a name in `packs/`, in any letter case and with or without .zip; or a path."""
    installed = installed_packs()
    for wanted in (name, f"{name}.zip"):
        alike = [each for each in installed if each.casefold() == wanted.casefold()]
        if alike:
            return packs_folder() / (wanted if wanted in alike else alike[0])
    path = os.path.expanduser(name)  # noqa: PTH111, since Path's raises for an unknown user
    if not os.path.exists(path):  # noqa: PTH110, since Path's raises for a name that is too long
        raise NotAPackError(f"there is no such zip or folder, here or in {packs_folder()}")
    return Path(path).resolve()


def pack_warnings(pack: ResourcePack) -> list[str]:
    """Names the pictures that had to be left out, or the first few."""
    warnings = [f"in the resource pack, {each}" for each in pack.problems[:_MOST_NAMED_PROBLEMS]]
    if more := len(pack.problems) - len(warnings):
        warnings.append(f"and {more:,} more of its pictures cannot be used")
    return warnings


class PackLoader:
    """Reads the pack that the setting names, once for all the views that show it."""

    def __init__(self) -> None:
        self._name = NONE
        self.pack = NO_PACK

    def load(
        self, name: str, progress: ProgressCallback | None = None, *, installing: bool = False
    ) -> str:
        """Reads a pack anew, and returns the setting's value for it. An error changes nothing.

        `installing` copies a zip into `packs/`, where it is safe from the tidying of downloads.
        """
        if tidy_name(name) == NONE:
            self._name, self.pack = NONE, NO_PACK
            return NONE
        try:
            path = find_pack(name)
            self.pack = read_pack(path, progress)
        except GameError as error:
            shown = quoted(Path(name).name or name)
            raise type(error)(f"the resource pack {shown} cannot be used: {error}") from None
        if installing and path.is_file():
            with contextlib.suppress(OSError):  # it is then used where it is
                path = _installed(path)
        is_installed = path.parent.resolve() == packs_folder().resolve()
        self._name = path.name if is_installed and path.name in installed_packs() else str(path)
        return self._name

    def get(
        self, name: str, warn: Callable[[str], object], progress: ProgressCallback | None = None
    ) -> ResourcePack:
        """The pack of a name. One that cannot be read is a warning, and the game's own look."""
        if name != self._name:
            try:
                self.load(name, progress)
            except GameError as error:
                self.pack = NO_PACK
                warn(str(error))
            self._name = name
            for warning in pack_warnings(self.pack):
                warn(warning)
        return self.pack


def _installed(path: Path) -> Path:
    """The copy of a zip in `packs/`. A different pack of the same name is never overwritten."""
    folder = packs_folder()
    folder.mkdir(parents=True, exist_ok=True)
    numbered = (f"{path.stem} ({number})" for number in itertools.count(2))
    copies = (folder / f"{stem}.zip" for stem in itertools.chain([path.stem.lstrip(".")], numbered))
    copy = next(each for each in copies if not each.exists() or filecmp.cmp(each, path, False))
    if not copy.exists():
        partial = copy.with_suffix(".part")
        try:
            shutil.copyfile(path, partial)
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)
    return copy
