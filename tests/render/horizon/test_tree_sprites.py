import itertools

import numpy as np

from voxelsea.render.horizon.tree_sprites import (
    NOTHING,
    PITCHES,
    WOOD,
    tree_sprites,
    view_axes,
    visible_faces,
)
from voxelsea.world.gen.features.tree_shapes import VARIANTS
from voxelsea.world.gen.recipe import Tree


def test_the_visible_faces_are_those_that_a_slow_march_finds():
    filled = np.random.default_rng(1).random((4, 4, 4)) < 0.3
    corners, view, centres = np.argwhere(filled), view_axes(0.7, 0.45), np.linspace(-4, 7, 23)
    numbers = {tuple(corner): number for number, corner in enumerate(corners.tolist())}
    found = visible_faces(corners.astype(float), view, centres, centres)
    expected = np.full_like(found, -1)
    for row, column in np.ndindex(found.shape[1:]):
        start = centres[column] * view[0] + centres[row] * view[1]
        crossings = np.sort((np.arange(-1, 6)[:, None] - start) / view[2], axis=None)
        cells = np.floor(start + np.outer(crossings[1:] + crossings[:-1], view[2]) / 2)
        for before, cell in itertools.pairwise(cells):
            if tuple(cell) in numbers:
                expected[:, row, column] = numbers[tuple(cell)], np.abs(cell - before).argmax()
                break
    assert (expected[0] >= 0).sum() > 50
    np.testing.assert_array_equal(found, expected)


def test_a_crown_is_joined_to_the_ground_at_every_distance():
    acacia = Tree("umbrella", "acacia_log", "acacia_leaves", (6, 9), 3.7)
    for level in tree_sprites([acacia]):
        from_the_side = np.split(level[0, ..., 3], len(PITCHES))[0]
        for sprite in np.split(from_the_side, VARIANTS, axis=1):
            rows = np.flatnonzero((sprite != NOTHING).any(axis=1))
            assert rows[0] < len(sprite) / 8
            assert len(rows) == np.ptp(rows) + 1
            assert sprite[rows[0]].max() == WOOD
