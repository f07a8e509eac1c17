"""Hashes a module's source with all that it imports, since numba's key misses a callee's file."""

import functools
import hashlib
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]  # holds world/, render/ and game/
_IMPORT = re.compile(r"^from (voxelsea\.[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def hash_with_imports(*modules: str) -> str:
    names = sorted(set[str]().union(*map(imported_by, modules)))
    return short_hash("".join(map(_source_hash, names)))


def imported_by(module: str) -> set[str]:
    """A module and all the project's modules that it imports, however indirectly."""
    found = {module}
    pending = [module]
    while pending:
        new = _direct_imports(pending.pop()) - found
        found |= new
        pending += new
    return found


@functools.cache
def source(module: str) -> str:
    """The text of one of the project's modules, or "" if the name is not a module's."""
    path = ROOT.joinpath(*module.split(".")[1:]).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@functools.cache
def _direct_imports(module: str) -> set[str]:
    names = set()
    for package, members in _IMPORT.findall(source(module)):
        names.add(package)
        if not source(package):  # a folder, so what is imported from it are modules
            names.update(f"{package}.{member}" for member in re.findall(r"\w+", members))
    return set(filter(source, names))


@functools.cache
def _source_hash(module: str) -> str:
    return short_hash(source(module))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
