"""The setting `resource_pack`."""

import numpy as np
import pytest
from PIL import Image

from tests.render.packs.support import BLUE, RED, pack_files, plain, write_folder, write_pack
from tests.support import middle, replies, voxelsea
from voxelsea.game.settings.file import read_settings, write_settings
from voxelsea.game.settings.packs import PackLoader
from voxelsea.game.settings.settings import OPTIONS
from voxelsea.world.base.errors import GameError

STONE = {"block/stone.png": plain(RED)}


@pytest.mark.parametrize("name", ["My Pack.zip", "my pack.ZIP", "MY PACK"])
def test_a_pack_is_found_by_its_name(home, name):
    write_pack(home / "Packs/My Pack.zip", STONE)
    assert PackLoader().load(name) == "My Pack.zip"
    assert OPTIONS["resource_pack"].choices == ("none", "My Pack.zip")


def test_a_path_is_kept_whole(tmp_path, monkeypatch):
    folder = write_folder(tmp_path / "Mine", pack_files(STONE))
    monkeypatch.chdir(tmp_path)
    assert PackLoader().load("Mine") == str(folder.resolve())


@pytest.mark.parametrize("name", ["gone", "~nobody/a", "a\0b", "x" * 5000, "\udcff"])
def test_a_name_of_nothing_is_refused_and_changes_nothing(tmp_path, name):
    loader = PackLoader()
    good = loader.load(str(write_pack(tmp_path / "good.zip", STONE)))
    with pytest.raises(GameError, match="no such zip or folder"):
        loader.load(name)
    assert list(loader.get(good, pytest.fail).textures) == ["blocks/stone"]


def test_installing_copies_a_zip_once_and_overwrites_nothing(home, tmp_path):
    loader = PackLoader()
    first = write_pack(tmp_path / "a/Pack.zip", STONE)
    second = write_pack(tmp_path / "b/Pack.zip", {"block/stone.png": plain(BLUE)})
    names = [loader.load(str(path), installing=True) for path in (first, second, first, second)]
    assert names == ["Pack.zip", "Pack (2).zip"] * 2
    with pytest.raises(GameError):
        loader.load(str(write_pack(tmp_path / "empty.zip", {})), installing=True)
    copies = {path.name: path.read_bytes() for path in (home / "packs").iterdir()}
    assert copies == {"Pack.zip": first.read_bytes(), "Pack (2).zip": second.read_bytes()}


@pytest.mark.parametrize(
    "value", ["Faithful 32x.zip", r"C:\temp\new\#1 pack.zip", r"\\host\a", '§6"Né" \U0001f30a.zip']
)
def test_any_name_survives_the_file(tmp_path, value):
    path = tmp_path / "settings.toml"
    path.write_text("resource_pack = 'a#b'  # mine\n")
    for _ in range(2):
        write_settings(path, {"resource_pack": value})
    settings, complaints = read_settings(path)
    assert (settings.resource_pack, complaints) == (value, [])
    assert path.read_text("utf-8").endswith('"  # mine\n')


@pytest.mark.parametrize("quote", "\"'")
def test_a_path_may_be_pasted_from_windows(tmp_path, quote):
    value = r"C:\Users\tom\new.zip"
    (tmp_path / "settings.toml").write_text(f"Resource_Pack = {quote}{value}{quote}\n")
    assert read_settings(tmp_path / "settings.toml")[0].resource_pack == value


@pytest.mark.slow
def test_a_script_photographs_a_pack_and_outlives_a_missing_one(home, tmp_path):
    write_pack(home / "packs/My Pack.zip", STONE | {"block/dirt.png": b"oops"})
    (home / "settings.toml").write_text('resource_pack = "gone.zip"\nview_distance = 16\n')
    script = """time set noon
        setblock 0 63 0 stone
        tp 0.5 64 0.5 0 90
        screenshot before.png 64 64
        set resource_pack my pack
        screenshot after.png 64 64"""
    words = ("run", "w", "--preset=flat", "--json", "--set=horizon_distance=0")
    result = voxelsea(*words, script=script, cwd=tmp_path)
    assert replies(result)[4] == {"key": "resource_pack", "value": "My Pack.zip", "textures": 1}
    missing, bad_picture = result.stderr.splitlines()
    assert "'gone.zip' cannot be used: there is no such zip" in missing
    assert "block/dirt.png is not a whole PNG" in bad_picture
    before, after = (
        middle(np.array(Image.open(tmp_path / f"{name}.png"))) for name in ("before", "after")
    )
    assert before[0] < 1.2 * before[1]
    assert after[0] > 3 * after[1]
