"""Telling formats apart, and what is said of the files that cannot be read."""

import gzip
import io
import struct
import zipfile

import pytest

from tests.world.formats import files
from voxelsea.world.base.errors import GameError
from voxelsea.world.formats import nbt
from voxelsea.world.formats.reading import decode_schematic, read_schematic

ONE_CELL = {
    "Sponge": files.nbt(files.sponge((1, 1, 1), ["stone"], [0])),
    "Litematica": files.nbt(files.litematica(files.region((0, 0, 0), (1, 1, 1), ["stone"], [0]))),
    "Structure": files.nbt(files.structure((1, 1, 1), {(0, 0, 0): "stone"})),
    "MCEdit": files.nbt(files.mcedit((1, 1, 1), {(0, 0, 0): (1, 0)})),
    "MagicaVoxel": files.vox(*files.model((1, 1, 1), [(0, 0, 0, 1)])),
}
LEVEL = files.nbt({"Data": {"LevelName": "Home", "version": 19133}})
REGION = (b"\0\0\2\1".ljust(8192, b"\0") + b"\0\0\0\x09\2").ljust(3 * 4096, b"\0")
BEDROCK_LEVEL = struct.pack("<ii", 10, 4) + b"\x0a\0\0\0"
BEDROCK_STRUCTURE = b"\x0a\0\0\x03\x0e\0format_version\1\0\0\0\x09\x0d\0block_indices"


def zipped(*names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, b"")
    return file.getvalue()


@pytest.mark.parametrize("name", ONE_CELL)
def test_a_format_is_told_by_its_content(tmp_path, name):
    for suffix in ("schem", "vox", "zip"):
        (path := tmp_path / f"a.{suffix}").write_bytes(ONE_CELL[name])
        assert read_schematic(path).format == name


def test_a_structure_with_several_palettes_has_the_first():
    root = files.structure((2, 1, 1), {(1, 0, 0): "oak_planks"})
    root["palettes"] = [root.pop("palette"), [files.state("birch_planks")]]
    assert files.cells_of(files.read(root)) == {(1, 0, 0): "oak_planks"}


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (LEVEL, "Minecraft world.*WorldEdit"),
        (REGION, "Minecraft world.*WorldEdit"),
        (zipped("Home/level.dat", "Home/region/r.0.0.mca"), "Minecraft world.*WorldEdit"),
        (zipped("level.dat", "levelname.txt", "db/CURRENT"), "world of .* Bedrock.*Sponge"),
        (BEDROCK_LEVEL, "world of .* Bedrock.*Sponge"),
        (BEDROCK_STRUCTURE, "structure of .* Bedrock.*Sponge"),
        (zipped("builds/House.litematic"), "unpack it"),
        (zipped("notes.txt"), "no schematic in it"),
        (zipped("level.dat")[:-30], "no schematic in it"),
        (bytes(3 * 4096), "not a Sponge"),
        (files.nbt(files.structure((1, 1, 1), {(0, -1, 0): "stone"})), "outside its size"),
        (files.nbt(files.structure((4096, 2, 4096), {})), "the limits are"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_advice(tmp_path, data, advice):
    (path := tmp_path / "a").write_bytes(data)
    with pytest.raises(GameError, match=advice):
        read_schematic(path)
    with pytest.raises(GameError, match=advice):
        decode_schematic(data)


def test_a_world_is_recognised_as_a_folder_and_however_large_its_zip(tmp_path, monkeypatch):
    monkeypatch.setattr(nbt, "MOST_BYTES", 10)
    (tmp_path / "saves" / "Home").mkdir(parents=True)
    (tmp_path / "saves" / "Home" / "level.dat").write_bytes(LEVEL)
    (tmp_path / "a.zip").write_bytes(zipped("level.dat"))
    for name in ("saves", "saves/Home", "a.zip"):
        with pytest.raises(GameError, match="Minecraft world"):
            read_schematic(tmp_path / name)


def test_text_is_in_java_s_own_utf_8():
    text = "Caf\N{LATIN SMALL LETTER E WITH ACUTE} \N{TROPICAL FISH}"
    data = nbt.encode_nbt("", {"a": text})
    assert b"Caf\xc3\xa9 \xed\xa0\xbd\xed\xb0\xa0" in gzip.decompress(data)
    assert nbt.read_nbt(data) == {"a": text}
