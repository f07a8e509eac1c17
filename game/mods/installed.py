"""Finds the mods on this computer: folders in `mods/`, and packages with an entry point."""

import ast
import importlib.metadata
import importlib.util
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from voxelsea.game.phrases import printable
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.letter_case import find_file
from voxelsea.world.base.paths import data_folder
from voxelsea.world.content.additions import DECLARATIONS, NAME

CODE = "mod.py"
NAME_RULE = "a mod's name is of English letters, digits and underscores, and starts with a letter"
_ENTRY_POINTS = "voxelsea.mods"


@dataclass(frozen=True)
class InstalledMod:
    """Where a mod's files are."""

    name: str
    folder: Path  # of its TOML and textures
    code: Path | None = None
    module: str = ""  # which that is, if it is in an installed package
    problem: str = ""  # why it cannot be used

    @property
    def summary(self) -> str:
        """The first line of its docstring."""
        try:
            docstring = ast.get_docstring(ast.parse(self.code.read_bytes())) if self.code else ""
        except (OSError, SyntaxError, ValueError, RecursionError):
            return ""
        return printable((docstring or "").partition("\n")[0])


def mods_folder() -> Path:
    return find_file(data_folder() / "mods")


def mod_name(text: str) -> str:
    """A name as the game spells it, so that a folder `Sky-Islands` is `sky_islands`."""
    return re.sub(r"[- .]", "_", text.strip().lower())


def installed_mods() -> dict[str, InstalledMod]:
    """In order of name. A folder takes the place of a package of its name."""
    mods = {mod.name: mod for mod in _in_packages()}
    folders: dict[str, InstalledMod] = {}
    for mod in _in_folders():
        if first := folders.get(mod.name):
            both = f"{first.folder} and {mod.folder.name}"
            mod = replace(mod, problem=f"{both} have the same name; remove one")
        folders[mod.name] = mod
    for name, mod in (mods | folders).items():
        mods[name] = mod if re.fullmatch(NAME, name) else replace(mod, problem=NAME_RULE)
    return dict(sorted(mods.items()))


def find_mod(text: str) -> InstalledMod:
    """The mod that a player means, if it can be used."""
    mods = installed_mods()
    if (mod := mods.get(mod_name(text))) is None:
        raise GameError(f"{unknown('mod', text, mods)} (mods go in {mods_folder()})")
    if mod.problem:
        raise GameError(f"the mod {mod.name} cannot be used: {mod.problem}")
    return mod


def _in_folders() -> Iterator[InstalledMod]:
    for path in sorted(mods_folder().glob("[!._]*")):
        if path.is_dir():
            yield _in_folder(path)
        elif path.suffix.lower() in (".py", ".zip") and not path.with_suffix("").is_dir():
            problem = f"a mod is a folder, with its code in {path.with_suffix('') / CODE}"
            yield InstalledMod(mod_name(path.stem), path, problem=problem)


def _in_folder(folder: Path) -> InstalledMod:
    name = mod_name(folder.name)
    try:
        code = find_file(folder / CODE)
        has_content = any(find_file(folder / own).exists() for own in (*DECLARATIONS, "textures"))
    except (GameError, OSError) as error:
        return InstalledMod(name, folder, problem=str(error))
    if code.is_file():
        return InstalledMod(name, folder, code)
    if has_content and not any(folder.glob("*.py*")):
        return InstalledMod(name, folder)
    return InstalledMod(name, folder, problem=f"there is no {code}")


def _in_packages() -> Iterator[InstalledMod]:
    for entry in importlib.metadata.entry_points(group=_ENTRY_POINTS):
        name = mod_name(entry.name)
        if code := _file_of(entry.module):
            yield InstalledMod(name, code.parent, code, entry.module)
        else:
            yield InstalledMod(name, Path(), problem=f"its package has no module {entry.module}")


def _file_of(module: str) -> Path | None:
    """Asking `find_spec` for the whole name would run the packages above it."""
    top, *rest = module.split(".")
    if not (spec := importlib.util.find_spec(top)):
        return None
    for folder in spec.submodule_search_locations or ():
        path = Path(folder, *rest)
        for file in (path / "__init__.py", path.with_suffix(".py")):
            if file.is_file():
                return file
    return Path(spec.origin) if spec.origin and not rest else None
