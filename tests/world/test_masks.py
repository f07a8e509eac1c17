import numpy as np
import pytest

from voxelsea.world.base.masks import dilated


@pytest.mark.parametrize("shape", [(7, 9), (1, 8), (5, 6, 7)])
def test_a_dilated_mask_has_the_cells_within_one_step_of_it(shape):
    mask = np.random.default_rng(0).random(shape) < 0.1
    steps = np.abs(np.argwhere(np.ones(shape))[:, None] - np.argwhere(mask)).sum(axis=2)
    assert np.array_equal(dilated(mask), (steps.min(axis=1) <= 1).reshape(shape))
