import itertools
import math

import numpy as np
import opensimplex
import pytest
from numba import njit

from tests.world.gen.support import generator_from
from voxelsea.world.base.rng import seed_for
from voxelsea.world.gen.noise.fractal import SPREAD, compile_noise, sample_noise
from voxelsea.world.gen.noise.gradients import _gradient_dot, perlin3, simplex3
from voxelsea.world.gen.recipe import Noise, Warp
from voxelsea.world.gen.search.survey import Surveyor

POINTS = np.random.default_rng(1).uniform(-1e5, 1e5, (3, 20_000))
KINDS = list(itertools.product(("perlin", "simplex"), (2, 3)))
_sample = njit(lambda octaves, points: sample_noise(octaves, points))


def sample(noise, points=POINTS, name="a", seed=1):
    return _sample(compile_noise(noise, name, seed), np.ascontiguousarray(points))


def test_flat_simplex_is_the_public_opensimplex():
    noise = Noise((50, 20), "simplex")
    octave = compile_noise(noise, "a", 1)[0]
    public = opensimplex.OpenSimplex(seed_for(seed_for(1, "a"), 0))
    places = POINTS[:, :200].T / (50, 1, 20) + octave["offset"]
    expected = [octave["weight"] * public.noise2(x, z) for x, _, z in places]
    assert sample(noise)[:200] == pytest.approx(expected, abs=1e-9)


def test_perlin_is_the_faded_sum_of_eight_slopes():
    for x, y, z in POINTS.T[:200].tolist():
        place, total = (0.8 * x + 0.6 * z, y, 0.8 * z - 0.6 * x), 0
        for corner in itertools.product(*((math.floor(p), math.floor(p) + 1) for p in place)):
            steps = [p - c for p, c in zip(place, corner, strict=True)]
            nearness = [1 - abs(step) for step in steps]
            weight = math.prod(6 * t**5 - 15 * t**4 + 10 * t**3 for t in nearness)
            total += weight * _gradient_dot(7, *corner, *steps) / 32
        assert perlin3(7, x, y, z) == pytest.approx(total, abs=1e-9)


def test_simplex_misses_no_corner_in_reach():
    for place in POINTS.T[:200]:
        base, total = np.floor(place + place.sum() / 3).astype(int), 0
        for step in itertools.product(range(-1, 3), repeat=3):
            corner = base + step
            away = place - (corner - corner.sum() / 6)
            total += max(0, 0.5 - away @ away) ** 4 * _gradient_dot(7, *corner.tolist(), *away)
        assert simplex3(7, *place.tolist()) == pytest.approx(2.5 * total, abs=1e-7)


@pytest.mark.parametrize(("kind", "axes"), KINDS)
@pytest.mark.parametrize("octaves", [1, 5])
def test_every_noise_has_the_same_spread(kind, axes, octaves):
    values = sample(Noise((40,) * axes, kind, octaves))
    assert abs(values).max() <= 1
    assert (values.mean(), values.std()) == pytest.approx((0, SPREAD), abs=0.025)


@pytest.mark.parametrize(("kind", "axes"), KINDS)
def test_name_and_seed_each_give_an_unrelated_noise(kind, axes):
    noise = Noise((40,) * axes, kind)
    for other in (sample(noise, name="b"), sample(noise, seed=2)):
        assert abs(np.corrcoef(sample(noise), other)[0, 1]) < 0.05


def test_a_ridge_is_the_fold_of_the_plain_noise():
    plain, ridged = sample(Noise((40, 40))), sample(Noise((40, 40), ridged=True))
    assert ridged == pytest.approx(1 - 2 * abs(plain))


def test_each_axis_has_its_own_scale():
    stretched = sample(Noise((80, 10, 40), octaves=2), POINTS * [[8], [1], [4]])
    assert stretched == pytest.approx(sample(Noise((10, 10, 10), octaves=2)), abs=1e-6)


def test_a_warp_moves_the_place_that_is_sampled():
    octaves = compile_noise(Noise((40, 40), warp=Warp(by=0.25, scale=90)), "a", 1)
    moved = POINTS.copy()
    for index, axis in enumerate((0, 2)):
        push = octaves[index : index + 1].copy()
        push["adds_to"] = octaves["adds_to"][-1]
        moved[axis] += _sample(push, POINTS)
    assert (moved != POINTS).any()
    assert _sample(octaves, POINTS) == pytest.approx(sample(Noise((40, 40)), moved), abs=1e-9)


def test_splines_run_straight_between_numbers_and_fields(tmp_path):
    text = """
        noise = { a = { scale = [30, 30] }, b = { scale = [20, 20] } }
        splines.late = { input = "early", points = [[0, 1], [2, "b"]], times = "a", plus = 3 }
        splines.early = { input = "a", points = [[-0.3, -1], [0, 0], [0.4, 5]] }
        layers.floor = { kind = "band", block = "stone", y = [0, 0] }
        biomes.plains = {}
    """
    surveyor = Surveyor(generator_from(text, tmp_path).recipe, 1)
    a, b, early, late = surveyor.survey((0, 0), 7, 40, ["a", "b", "early", "late"]).fields.values()
    assert early == pytest.approx(np.interp(a, (-0.3, 0, 0.4), (-1, 0, 5)))
    assert late == pytest.approx((1 + (b - 1) * np.clip(early / 2, 0, 1)) * a + 3)
