"""Packs that are too large, damaged or hostile."""

import json
import struct
import subprocess
import sys
import zipfile
from unittest import mock

import pytest

from tests.render.packs.support import (
    RED,
    TEXTURES,
    mcmeta,
    pack_files,
    plain,
    write_folder,
    write_pack,
    write_zip,
    zipped,
)
from tests.support import only_on_linux
from voxelsea.render.packs import archive
from voxelsea.render.packs.pack import read_pack
from voxelsea.render.packs.sources import replaceable_textures
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT

STONE = {"block/stone.png": plain(RED)}
WOOLS_AND_PLANKS = [
    f"{name.replace('blocks', 'block')}.png"
    for name in replaceable_textures()
    if name.endswith(("_wool", "_planks", "_concrete"))
]


def claiming(width, height):
    """A PNG whose header has another size."""
    return plain(RED)[:16] + struct.pack(">II", width, height) + plain(RED)[24:]


def with_unpacked_size(data, size):
    """A zip whose index says that every file is of one size."""
    first, *entries = data.split(b"PK\1\2")
    entries = [entry[:20] + struct.pack("<I", size) + entry[24:] for entry in entries]
    return b"PK\1\2".join([first, *entries])


@pytest.fixture
def refusal():
    """Why a pack is refused, which must be before any picture is decoded."""

    def reason(path):
        with mock.patch("PIL.Image.open") as decoding, pytest.raises(GameError) as caught:
            read_pack(path)
        assert not decoding.called
        return str(caught.value)

    return reason


def test_no_name_becomes_a_path(tmp_path):
    outside = tmp_path / "outside.png"
    outside.write_bytes(plain(RED))
    names = ("../evil.png", f"{tmp_path}/evil.png", f"{TEXTURES}block/../../../../../evil.png")
    path = write_zip(tmp_path / "in/pack.zip", pack_files(STONE) | dict.fromkeys(names, b"x"))
    link = zipfile.ZipInfo(f"{TEXTURES}block/dirt.png")
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(path, "a") as file:
        file.writestr(link, str(outside))
    assert list(read_pack(path).textures) == ["blocks/stone"]
    assert sorted(tmp_path.rglob("*")) == [path.parent, path, outside]


def test_too_many_pixels(tmp_path, refusal):
    one = write_pack(tmp_path / "one.zip", {"block/stone.png": claiming(60_000, 60_000)})
    assert "60,000 by 60,000 pixels; the limit is 33,554,432" in refusal(one)
    each = dict.fromkeys(WOOLS_AND_PLANKS, claiming(4096, 8192))
    assert "pixels in all" in refusal(write_pack(tmp_path / "all.zip", each))


def test_too_many_frames(tmp_path, refusal):
    one = {
        "block/stone.png": plain(RED, side=128),
        "block/stone.png.mcmeta": mcmeta(width=2, height=2),
    }
    assert "4,096 frames; the limit is 1,024" in refusal(write_pack(tmp_path / "one.zip", one))
    each = dict.fromkeys(WOOLS_AND_PLANKS, claiming(16, 16 * 200))
    assert "4,096 animation frames" in refusal(write_pack(tmp_path / "all.zip", each))


def test_too_much_to_unpack(tmp_path, refusal):
    path = tmp_path / "pack.zip"
    path.write_bytes(with_unpacked_size(zipped(pack_files(STONE)), 200 << 20))
    assert "block/stone.png is larger than 128 MiB" in refusal(path)
    many = zipped(pack_files(dict.fromkeys(WOOLS_AND_PLANKS, plain(RED))))
    path.write_bytes(with_unpacked_size(many, 100 << 20))
    assert "unpack to more than 1 GiB" in refusal(path)


@only_on_linux("the file is sparse")
def test_too_large_a_zip(tmp_path, refusal):
    with (tmp_path / "pack.zip").open("wb") as file:
        file.write(b"PK")
        file.seek(archive.LARGEST_ZIP)
        file.write(zipped(pack_files(STONE)))
    assert "larger than 2 GiB" in refusal(tmp_path / "pack.zip")


@pytest.mark.parametrize("write", [write_zip, write_folder])
def test_too_many_files(tmp_path, refusal, monkeypatch, write):
    monkeypatch.setattr(archive, "MOST_ENTRIES", 50)
    files = pack_files(STONE) | {f"{number}.txt": b"" for number in range(50)}
    assert "too many files" in refusal(write(tmp_path / "pack", files))


def test_a_long_index_is_not_even_read(tmp_path, refusal):
    files = pack_files(STONE) | {f"{number}".ljust(60_000): b"" for number in range(300)}
    assert "too many files" in refusal(write_zip(tmp_path / "pack.zip", files))


def test_a_compression_with_no_bound_on_memory(tmp_path, refusal):
    path = write_zip(tmp_path / "pack.zip", pack_files(STONE), zipfile.ZIP_BZIP2)
    assert "unzip it to a folder" in refusal(path)


def test_a_download_that_was_cut_short(tmp_path, refusal):
    (tmp_path / "pack.zip").write_bytes(zipped(pack_files(STONE))[:-30])
    assert "not a whole zip" in refusal(tmp_path / "pack.zip")


@only_on_linux("it needs links")
def test_a_folder_that_holds_itself(tmp_path):
    folder = write_folder(tmp_path / "pack", pack_files(STONE))
    (folder / TEXTURES / "loop").symlink_to(folder / TEXTURES)
    assert list(read_pack(folder).textures) == ["blocks/stone"]


@pytest.mark.slow
@only_on_linux("it caps memory and time with rlimits")
def test_a_fuzzer_meets_only_clear_refusals(tmp_path):
    command = [sys.executable, "-W", "error", "-m", "tests.render.packs.fuzzer", tmp_path, "1500"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    outcomes = json.loads(result.stdout)
    assert min(outcomes[key] for key in ("whole", "partly", "refused")) > 100
