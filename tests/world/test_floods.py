import numpy as np
import pytest

from voxelsea.world.base.masks import dilated
from voxelsea.world.editing.floods import flood


@pytest.mark.parametrize("seed", range(5))
def test_a_flood_is_growth_until_nothing_changes(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 14, 3)
    is_open, starts = rng.random(shape) < 0.4, rng.random(shape) < 0.03
    expected = is_open & starts
    for _ in range(is_open.size):
        expected = dilated(expected) & is_open
    assert np.array_equal(flood(is_open, starts), expected)
