"""The committed font has the layout that text drawing expects."""

import string
from pathlib import Path

import numpy as np
from PIL import Image

from voxelsea import textures
from voxelsea.textures.paint import font

FONT = np.asarray(Image.open(Path(textures.__file__).with_name("font.png")))
CELLS = (FONT[:72, :, 3] > 0).reshape(6, 12, 16, 8).swapaxes(1, 2).reshape(96, 12, 8)
INK = {chr(code): cell for code, cell in enumerate(CELLS, 32)}


def rows(characters: str) -> set[tuple[int, int]]:
    """The first and last inked row of each character."""
    inked = (np.nonzero(INK[character])[0] for character in characters)
    return {(ys.min(), ys.max()) for ys in inked}


def test_file_is_what_the_painter_paints() -> None:
    assert np.array_equal(FONT, font.paint())


def test_ink_is_solid_white() -> None:
    assert (FONT[FONT[..., 3] > 0] == 255).all()


def test_every_character_but_the_space_starts_at_the_left() -> None:
    assert [character for character, ink in INK.items() if not ink[:, 0].any()] == [" "]
    assert not INK[" "].any()


def test_no_two_characters_look_the_same() -> None:
    assert len({ink.tobytes() for ink in INK.values()}) == 96


def test_letters_share_a_baseline() -> None:
    assert rows(string.ascii_uppercase.replace("Q", "") + string.digits + "bdfhikl") == {(2, 8)}
    assert rows("acemnorsuvwxz") == {(4, 8)}
    assert rows("gpqy") == {(4, 10)}


def test_digits_are_equally_wide() -> None:
    assert {np.nonzero(INK[digit])[1].max() + 1 for digit in string.digits} == {5}
