"""`make wheel`: builds a wheel that carries machine code, so that a first launch need not wait.

The code is for this system and this version of Python, on any processor of this kind.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import numba

from voxelsea.world.jit import cache
from voxelsea.world.jit.sources import ROOT
from voxelsea.world.jit.tiers import all_kernels
from voxelsea.world.jit.warmup import IMPORT_ROOT, compile_all

_ANY_PROCESSOR = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def build_wheel(destination: Path) -> None:
    """Builds the usual wheel, adds the machine code, and names it for the platform."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        _run("build", "--outdir", scratch, ROOT)
        _run("wheel", "unpack", "--dest", scratch / "unpacked", *scratch.glob("*.whl"))
        (contents,) = (scratch / "unpacked").iterdir()
        add_baseline(contents / "voxelsea")
        (info,) = contents.glob("*.dist-info")
        _replace_line(info / "METADATA", "Requires-Dist: numba", f"=={numba.__version__}")
        _replace_line(info / "WHEEL", "Root-Is-Purelib: ", "false")
        _replace_line(info / "WHEEL", "Tag: ", _platform_tag())
        destination.mkdir(exist_ok=True)
        _run("wheel", "pack", "--dest-dir", destination, contents)


def add_baseline(package: Path) -> None:
    """Puts the machine code into an installed copy of the game.

    That takes another process, since numba chooses its processor when it is imported.
    """
    code = f"from {__spec__.name} import _copy_code; _copy_code({str(package.resolve())!r})"
    environment = os.environ | _ANY_PROCESSOR
    subprocess.run([sys.executable, "-c", code], cwd=IMPORT_ROOT, env=environment, check=True)


def _copy_code(package: str) -> None:
    compile_all()
    for module, kernels in all_kernels().items():
        for kernel in kernels:
            path = package / cache.baseline_path(module, kernel).relative_to(ROOT)
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(cache.native_path(module, kernel), path)


def _platform_tag() -> str:
    python = "cp{}{}".format(*sys.version_info)
    return f"{python}-{python}-{re.sub('[-.]', '_', sysconfig.get_platform())}"


def _replace_line(path: Path, start: str, rest: str) -> None:
    text = re.sub(f"(?m)^{start}.*", start + rest, path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")


def _run(tool: str, *arguments: object) -> None:
    subprocess.run([sys.executable, "-m", tool, *map(str, arguments)], check=True)


if __name__ == "__main__":
    build_wheel(Path(sys.argv[1]))
