import ast
import os
import subprocess
import sys

import pytest

from voxelsea.world.base.paths import ROOT
from voxelsea.world.jit import kernels as jit
from voxelsea.world.jit.kernels import KERNELS, imported_by


def test_the_cache_key_covers_what_a_module_imports_indirectly():
    assert imported_by("voxelsea.render.terrain.meshing.mesher") >= {
        "voxelsea.render.terrain.meshing.shading",
        "voxelsea.world.base.space",
    }
    assert "voxelsea.render.terrain.meshing.mesher" not in imported_by("voxelsea.world.grid.light")


def test_project_modules_are_imported_in_the_one_way_that_the_key_follows():
    for path in [*ROOT.glob("world/**/*.py"), *ROOT.glob("render/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("voxelsea.") for alias in node.names), path
            assert not getattr(node, "level", 0), path


def test_editing_a_callee_moves_the_cache(monkeypatch):
    before, source = jit._cache_folder("voxelsea.world.grid.light"), jit._source
    monkeypatch.setattr(
        jit, "_source", lambda name: source(name) + "#" * (name == "voxelsea.world.grid.cells")
    )
    assert jit._cache_folder.__wrapped__("voxelsea.world.grid.light") != before


def test_a_kernel_refuses_other_types_instead_of_compiling():
    kernel = next(kernel for kernel in KERNELS if kernel.py_func.__name__ == "_flood")
    with pytest.raises(TypeError, match="No matching definition"):
        kernel("states", 1, 2)


def test_a_cut_cache_file_is_compiled_again_and_old_folders_go(tmp_path):
    program = """
import numpy as np
from voxelsea.world.jit import kernels as jit
from voxelsea.world.gen.terrain.surface import _flood
_flood(np.zeros((1, 1, 1), np.uint16), 1, 1)
jit.forget_old_caches()
"""
    command, environment = [sys.executable, "-c", program], {"XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run(command, cwd=ROOT, env=os.environ | environment, check=True)
    (code,), (used,) = tmp_path.rglob("*.nbc"), tmp_path.glob("*/kernels/*")
    code.write_bytes(b"")
    (unused := used.with_name("world.old-1")).mkdir()
    for folder in (used, unused):
        os.utime(folder, (0, 0))
    subprocess.run(command, cwd=ROOT, env=os.environ | environment, check=True)
    assert code.stat().st_size > 0
    assert not unused.exists()
