"""Imports a mod's code afresh, and says where it has failed."""

import importlib
import importlib.machinery
import importlib.util
import itertools
import sys
import traceback
from pathlib import Path

from voxelsea.game.mods.installed import InstalledMod
from voxelsea.game.phrases import printable
from voxelsea.world.base.errors import GameError

_numbers = itertools.count(1)


def import_mod(mod: InstalledMod) -> str:
    """Runs its top level, even if it has run before. Returns the name of its package."""
    importlib.invalidate_caches()
    # Cached bytecode would hide an edit that keeps the file's size, within a second of the last.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return _import_package(mod.module) if mod.module else _import_folder(mod)
    finally:
        sys.dont_write_bytecode = before


def forget_modules(package: str) -> None:
    for name in [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]:
        del sys.modules[name]


def describe_failure(error: BaseException, folder: Path) -> str:
    """An error in one line, with the last place in the mod's own files that led to it."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        text = error.msg
    if not isinstance(error, GameError):
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
    for file, line in reversed(places):
        if Path(file).is_relative_to(folder):
            return printable(f"{Path(file).relative_to(folder)}, line {line}: {text}")[:400]
    return printable(text)[:400]


def _import_package(module: str) -> str:
    package = module.partition(".")[0]
    forget_modules(package)
    importlib.import_module(module)
    return package


def _import_folder(mod: InstalledMod) -> str:
    """Its mod.py is made a package, so that it can import its neighbours as `from . import x`."""
    package = f"voxelsea._mod_{next(_numbers)}_{mod.name}"
    spec = importlib.util.spec_from_file_location(
        package,
        mod.code,
        loader=importlib.machinery.SourceFileLoader(package, str(mod.code)),  # it may be MOD.PY
        submodule_search_locations=[str(mod.folder)],
    )
    assert spec and spec.loader
    module = sys.modules[package] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        forget_modules(package)
        raise
    return package
