"""Rock, lava and magma show no grid."""

import numpy as np
import pytest

BLOCK_PIXELS = 32


def floor_from_above(game):
    """Shows four by four blocks of the ground, with two pixels along each texel."""
    game("fly on", "time set noon", "time stop", "set field_of_view 90", "tp 2 64.38 2 0 90")
    return game.picture(4 * BLOCK_PIXELS, 4 * BLOCK_PIXELS)


def likeness(picture, apart=BLOCK_PIXELS):
    """The correlation of a picture's green with itself, so many pixels to the side."""
    green = picture[..., 1]
    return np.corrcoef(green[:, apart:].ravel(), green[:, :-apart].ravel())[0, 1]


@pytest.mark.parametrize("style", ["blocky", "smooth"])
def test_natural_textures_vary_and_bricks_line_up(open_game, style):
    game = open_game(preset="flat", style=style)
    alike = {}
    for block in ("gravel", "bricks"):
        if style == "smooth":
            game("sculpt remove 2 58 2 8 box", f"sculpt add 2 58 2 6 box {block}")
        else:
            game(f"fill -4 63 -4 8 63 8 {block}")
        alike[block] = likeness(floor_from_above(game), 2 * BLOCK_PIXELS)
    assert alike["gravel"] < 0.3 < 0.7 < alike["bricks"]


def test_the_fringe_of_grass_stays_at_the_top(flat):
    flat("fill -9 65 3 9 65 3 grass_block", "fill -9 64 3 9 64 3 dirt", "tp 0.5 64 0.5 0 0")
    picture = flat.picture()
    green = picture[..., 1] > picture[..., 0]
    assert green[74:78].all()
    assert not green[98:170].any()


@pytest.mark.parametrize(("block", "banded"), [("stone", True), ("snow_block", False)])
def test_only_rock_has_strata(flat, block, banded):
    flat("fly on", "time set noon", f"fill -12 64 12 12 92 12 {block}", "tp 0.5 77 0.5 0 0")
    rows = flat.picture(180, 180)[..., 0].mean(axis=1)
    assert (rows.std() > 0.04 * rows.mean()) == banded


def test_lava_has_large_shapes_that_move_slowly(flat):
    flat("fill -4 63 -4 8 63 8 lava")
    lake = floor_from_above(flat)
    assert likeness(lake, BLOCK_PIXELS // 4) > 0.4 > likeness(lake, 2 * BLOCK_PIXELS)
    changes = []
    for ticks in (5, 200):
        flat.session.clock.tick += ticks
        changes.append(np.abs(floor_from_above(flat) - lake).mean())
    assert 0 < 3 * changes[0] < changes[1]


def test_lava_does_not_jump_when_time_wraps(flat):
    flat("fill -4 63 -4 8 63 8 lava", "fill 2 63 -4 2 63 8 lava[level=3]")
    pictures = []
    for flat.session.clock.tick in (31_998, 31_999, 32_000):
        pictures.append(floor_from_above(flat))
    usual, wrapping = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3))
    assert wrapping < 1.5 * usual


def test_magma_is_a_dark_crust_with_bright_cracks(flat):
    flat("fill -4 63 -4 8 63 8 magma_block")
    red = floor_from_above(flat)[..., 0]
    assert np.median(red) < 50
    assert 0.03 < (red > 150).mean() < 0.2
