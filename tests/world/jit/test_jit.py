import ast
import importlib
import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import psutil
import pytest

from tests.e2e.desktop import until
from tests.support import only_on_linux
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.paths import ROOT
from voxelsea.world.gen.terrain.surface import _flood
from voxelsea.world.jit import cache, memo, sources
from voxelsea.world.jit.kernels import KERNELS, kernel
from voxelsea.world.jit.sources import imported_by
from voxelsea.world.jit.tiers import _PREFIXES, all_kernels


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
    before, usual = cache.folder_name("voxelsea.world.grid.light"), sources._source_hash
    monkeypatch.setattr(
        sources, "_source_hash", lambda name: usual(name) + "#" * name.endswith("grid.cells")
    )
    assert cache.folder_name.__wrapped__("voxelsea.world.grid.light") != before


def test_a_kernel_refuses_other_types_instead_of_compiling():
    with pytest.raises(TypeError, match="No matching definition"):
        _flood("states", 1, 2)


def test_reading_the_source_finds_every_kernel_and_each_tier_has_some():
    found = all_kernels()
    for module in found:
        importlib.import_module(module)
    own = [(each.module, each.name) for each in KERNELS if each.module.startswith("voxelsea.")]
    assert sorted(own) == sorted((module, name) for module in found for name in found[module])
    for prefix in _PREFIXES:
        assert any(module.startswith(f"voxelsea.{prefix}") for module in found), prefix


class Table(NamedTuple):
    values: I64x1
    first: int


def tail_of(table: Table) -> I64x1:
    return table.values[table.first :]


def test_a_kernel_that_returns_a_view_of_a_table_is_caught(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "native_path", lambda module, name: tmp_path / name)
    monkeypatch.setattr("voxelsea.world.jit.kernels.KERNELS", [])
    tail, values = kernel(tail_of), np.arange(4)
    assert tail(Table(values, 0)) is values
    with pytest.raises(AssertionError, match="returned a view"):
        tail(Table(values, 1))


FLOOD = """
import numpy as np
from voxelsea.world.gen.terrain.surface import _flood
from voxelsea.world.jit import cache
states = np.zeros((2, 1, 1), np.uint16)
"""


def run_with_cache(folder, program):
    environment = os.environ | {"XDG_CACHE_HOME": str(folder)}
    subprocess.run([sys.executable, "-c", FLOOD + program], cwd=ROOT, env=environment, check=True)


@pytest.mark.slow
def test_a_cut_cache_file_is_compiled_again_and_old_folders_go(tmp_path):
    program = "_flood(states, 1, 7); cache.forget_old_folders()"
    run_with_cache(tmp_path, program)
    (code,) = tmp_path.rglob("*.code")
    code.write_bytes(code.read_bytes()[:100])
    (unused := code.parent.with_name("world.old-1")).mkdir()
    for folder in (code.parent, unused):
        os.utime(folder, (0, 0))
    run_with_cache(tmp_path, program)
    assert code.stat().st_size > 100
    assert not unused.exists()


def test_a_cache_that_cannot_be_made_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    program = """
from voxelsea.world.content.declarations import families
_flood(states, 1, 7)
assert states.ravel().tolist() == [7, 0] and families("blocks.toml")
"""
    run_with_cache(tmp_path / "file", program)


@pytest.mark.slow
def test_a_wheels_code_runs_until_this_processors_own_is_compiled(tmp_path):
    folder = tmp_path / "baseline" / cache.folder_name(_flood.module)
    folder.mkdir(parents=True)
    (folder / "_flood.code").write_bytes(cache.native_path(_flood.module, "_flood").read_bytes())
    program = f"""
import pathlib
cache.BASELINE = pathlib.Path({str(folder.parent)!r})
_flood(states, 1, 7)
assert states.ravel().tolist() == [7, 0] and _flood.runs_baseline and not _flood.is_cached
_flood.compile()
_flood.load()
_flood(states, 2, 9)
assert states.ravel().tolist() == [7, 9] and _flood.is_native
"""
    run_with_cache(tmp_path / "cache", program)


@pytest.mark.slow
@only_on_linux("XDG_CACHE_HOME moves the cache only there")
def test_a_game_that_is_killed_leaves_nothing_compiling(tmp_path):
    program = "from voxelsea.world.jit.warmup import compile_all; compile_all()"
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    with psutil.Popen([sys.executable, "-c", program], cwd=ROOT, env=environment) as game:
        until(lambda: list(tmp_path.rglob("*.code")))
        children = game.children()
        game.kill()
        until(lambda: all(map(has_ended, children)))
    assert children
    assert len(list(tmp_path.rglob("*.code"))) < sum(map(len, all_kernels().values())) / 2


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_memoised_function_runs_once_for_each_key_and_keeps_only_the_latest(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(cache, "native_folder", lambda module: tmp_path)
    monkeypatch.setattr(memo, "_MOST_RESULTS", 2)
    calls = []

    @memo.memoised_on_disk(key=str.lower)
    def letters(word):
        calls.append(word)
        return list(word)

    assert [letters(word) for word in ("ab", "AB", "c")] == [["a", "b"], ["a", "b"], ["c"]]
    for path in tmp_path.iterdir():
        path.write_bytes(b"")
    assert [letters("c"), letters("d")] == [["c"], ["d"]]
    assert calls == ["ab", "c", "c", "d"]
    assert len(list(tmp_path.iterdir())) == 2
