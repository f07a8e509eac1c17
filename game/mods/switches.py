"""Which mods are switched on for a world.

It is written down twice: in the world, which may have come from anywhere, and in the data folder,
by this computer's user. A mod is used only where the two agree.
"""

import re
from collections.abc import Collection, Mapping, MutableMapping
from pathlib import Path

import msgspec
from filelock import FileLock

from voxelsea.game.mods.installed import InstalledMod, installed_mods, mods_folder
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.files import replace_file
from voxelsea.world.base.paths import data_folder
from voxelsea.world.content.additions import NAME
from voxelsea.world.storage.database import MODS_KEY

_MOST_WANTED = 256


def wanted_by(meta: Mapping[str, str]) -> list[str]:
    """The names that a world lists."""
    names = meta.get(MODS_KEY, "").split(maxsplit=_MOST_WANTED)
    return sorted({name for name in names if re.fullmatch(NAME, name)})


def allowed_for(meta: Mapping[str, str]) -> list[str]:
    """The names that this computer's user has switched on for a world."""
    return _read_switches().get(meta["id"], [])


def usable_mods(
    meta: Mapping[str, str], asked: Collection[str] = ()
) -> tuple[dict[str, InstalledMod], dict[str, str]]:
    """The mods that a world may use, and why it may not use each of the others that it lists.

    `asked` are those that the user is switching on now.
    """
    wanted = sorted({*wanted_by(meta), *asked})
    if not wanted:
        return {}, {}
    installed = installed_mods()
    allowed = {*allowed_for(meta), *asked}
    problems = {}
    for name in wanted:
        if name not in installed:
            problems[name] = f"it is not in {mods_folder()}"
        elif name not in allowed:
            problems[name] = f"it has not been switched on at this computer (write: mods on {name})"
        elif installed[name].problem:
            problems[name] = installed[name].problem
    return {name: installed[name] for name in wanted if name not in problems}, problems


def switch_mod(meta: MutableMapping[str, str], name: str, *, on: bool) -> None:
    """The world's next save keeps its side of it."""

    def switched(names: Collection[str]) -> list[str]:
        return sorted({*names, name} if on else {*names} - {name})

    try:
        with FileLock(_path().with_suffix(".lock")):
            switches = _read_switches()
            switches[meta["id"]] = switched(switches.get(meta["id"], ()))
            kept = {world: names for world, names in switches.items() if names}
            replace_file(_path(), msgspec.json.format(msgspec.json.encode(kept)))
    except OSError as error:
        raise GameError(f"cannot write {_path()}: {error.strerror}") from None
    meta[MODS_KEY] = " ".join(switched(wanted_by(meta)))


def _path() -> Path:
    return data_folder() / "switched_on_mods.json"


def _read_switches() -> dict[str, list[str]]:
    """The names for each world's id. If they cannot be read, none is on, and each world says so."""
    try:
        return msgspec.json.decode(_path().read_text("utf-8-sig"), type=dict[str, list[str]])
    except (OSError, UnicodeError, msgspec.DecodeError):
        return {}
