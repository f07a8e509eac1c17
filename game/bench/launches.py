"""The benchmarks of launching: `start`, `first_start` and `wheel_start`."""

import compileall
import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from voxelsea.game.bench.support import SEED, VOXELSEA, python_running
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.jit.cache import BASELINE
from voxelsea.world.jit.warmup import IMPORT_ROOT
from voxelsea.world.jit.wheel import add_baseline

_FOLDERS = ("game", "render", "shaders", "textures", "world")


def measure_start(settings: Settings) -> dict[str, float]:
    return _launch(VOXELSEA, settings, "VOXELSEA_HOME")


def measure_first_start(settings: Settings, *, from_wheel: bool) -> dict[str, float]:
    """The game has just been installed, and both its own cache and the driver's are empty."""
    with _installed_copy() as package:
        if from_wheel:
            add_baseline(package)
        command = python_running("import voxelsea.__main__", package.parent)
        return _launch(command, settings, "VOXELSEA_HOME", "XDG_CACHE_HOME")


def _launch(command: tuple[str, ...], settings: Settings, *empty_folders: str) -> dict[str, float]:
    """From launch until a new world's whole view has been drawn and saved as a picture."""
    options = [f"--set={key}={value}" for key, value in msgspec.structs.asdict(settings).items()]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        child = subprocess.run(
            [*command, "run", "bench", f"--seed={SEED}", *options],
            input="screenshot view.jpg",
            capture_output=True,
            text=True,
            cwd=folder,
            env=os.environ | dict.fromkeys(empty_folders, folder),
        )
        seconds = time.perf_counter() - started
    if child.returncode:
        raise GameError(child.stderr.strip().removeprefix("voxelsea: line 1: "))
    return {"view_complete_s": seconds}


@contextlib.contextmanager
def _installed_copy() -> Iterator[Path]:
    """A copy of the game as pip installs it from source: with bytecode, but no machine code."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "voxelsea")
        unwanted = shutil.ignore_patterns("__pycache__", BASELINE.name)
        shutil.copytree(IMPORT_ROOT / "voxelsea", package, ignore=unwanted)
        for name in _FOLDERS:
            shutil.copytree(ROOT / name, package / name, ignore=unwanted, dirs_exist_ok=True)
        compileall.compile_dir(package, quiet=1)
        yield package
