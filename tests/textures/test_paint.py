"""The painter's brushes and its command line."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from voxelsea.textures.paint import __main__ as command
from voxelsea.textures.paint import blocks, palette
from voxelsea.textures.paint.canvas import CLEAR, art, bevel, draw, stamp


def test_stamps_wrap_round_the_tile() -> None:
    tile = stamp([("12 3.", 15, 15)], background=0)
    assert [tile[15, 15], tile[15, 0], tile[0, 15], tile[0, 0]] == [1, 2, 3, 0]


def test_bevel_lights_the_top_left() -> None:
    stone = art("333. 333. 333. ....")
    assert np.array_equal(bevel(stone, gap=CLEAR), art("443. 432. 322. ...."))


def test_a_shade_beyond_the_ramp_is_refused() -> None:
    with pytest.raises(KeyError):
        draw("012", palette.ramp("000000 ffffff"))


def test_command_writes_every_file(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(command, "TEXTURES", tmp_path)
    monkeypatch.setattr("sys.argv", ["paint"])
    command.main()
    assert {path.stem for path in tmp_path.glob("blocks/*.png")} == blocks.paint().keys()
    assert (tmp_path / "font.png").exists()


@pytest.mark.slow
def test_sheet_option_writes_only_a_sheet(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    sheet = tmp_path / "sheet.png"
    monkeypatch.setattr(command, "TEXTURES", tmp_path)
    monkeypatch.setattr("sys.argv", ["paint", "--sheet", str(sheet)])
    command.main()
    assert list(tmp_path.iterdir()) == [sheet]
    assert np.asarray(Image.open(sheet)).std(axis=(0, 1)).any()
