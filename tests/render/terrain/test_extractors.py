import itertools

import numba
import numpy as np
import pytest

from tests.geometry import unmatched_edges, volume
from tests.support import own_content
from voxelsea.render.terrain.smooth.extracting import (
    ADAPTIVE,
    DUAL_CONTOURING,
    MARCHING_CUBES,
    SmoothResolution,
    extract_surface,
)
from voxelsea.render.terrain.smooth.shading import ShadingSamples
from voxelsea.world.grid.hermite import NO_HERMITE
from voxelsea.world.smooth.field import density_field

SIDE, PAD = 32, 6
UNIFORM = [MARCHING_CUBES, DUAL_CONTOURING]


@numba.njit
def _extract(densities, samples, blocks, resolution):
    low, high = -samples.rim, 16 + samples.rim
    field = density_field(densities, (low, low, low), (high, high, high), NO_HERMITE.copy())
    return extract_surface(field, samples, blocks, resolution)


def extract(densities, resolution):
    """One section's mesh, with one soil and no light."""
    zeros = np.zeros(densities.size, np.uint16)
    samples = ShadingSamples(zeros, zeros, zeros.astype(np.uint8), resolution.rim)
    return _extract(densities.ravel(), samples, own_content().blocks.tables, resolution)


def triangles_of(field, extractor, scale=1, error=0.0, growths=(1, 1, 1, 1)):
    """[triangle, corner, xyz], from the eight sections of a field that is indexed [y, z, x]."""
    padded, parts = np.pad(field, PAD, constant_values=-1), []
    for (x, z), growth in zip(itertools.product((0, 16), repeat=2), growths, strict=True):
        resolution = SmoothResolution(extractor, scale, error, growth)
        rim = resolution.rim
        for y in (0, 16):
            part = padded[tuple(slice(PAD + n - rim, PAD + n + 16 + rim) for n in (y, z, x))]
            surface = extract(part, resolution)
            parts.append(surface.vertices[surface.triangles, :3] + (x, y, z))
    return np.concatenate(parts)


def random_field(seed):
    field, random = np.full((SIDE,) * 3, -1.0), np.random.default_rng(seed)
    field[5:27, 5:27, 5:27] = random.uniform(-1, 1, (22,) * 3)
    return field


def ball(radius, centre=(15.3, 16.1, 15.8)):
    y, z, x = np.indices((SIDE,) * 3)
    distances = np.sqrt((x - centre[0]) ** 2 + (y - centre[1]) ** 2 + (z - centre[2]) ** 2)
    return np.clip(radius - distances, -2, 2)


@pytest.mark.sampled
@pytest.mark.parametrize("extractor", UNIFORM)
@pytest.mark.parametrize("scale", [1, 2, 4])
def test_random_fields_give_closed_surfaces_across_borders(extractor, scale):
    for seed in range(3):
        triangles = triangles_of(random_field(seed), extractor, scale)
        assert not unmatched_edges(triangles)
        assert volume(triangles) > 0.1 * 22**3  # so they face outward
        assert unmatched_edges(triangles[1:])


def test_columns_at_different_distances_meet_without_a_crack():
    for field in (random_field(5), ball(13)):
        mixed = triangles_of(field, ADAPTIVE, error=0.1, growths=(1, 8, 2, 4))
        assert not unmatched_edges(mixed)
    assert len(mixed) < 0.4 * len(triangles_of(field, DUAL_CONTOURING))


def test_with_no_error_allowed_the_octree_gives_the_full_mesh():
    full, adaptive = (triangles_of(random_field(1), kind) for kind in (DUAL_CONTOURING, ADAPTIVE))
    assert sorted(full.tolist()) == sorted(adaptive.tolist())


def test_tunnels_and_islands_outlast_the_greatest_error():
    def euler_characteristic(triangles):
        corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3)
        edges = np.unique(np.sort(corners[:, [[0, 1], [1, 2], [2, 0]]]).reshape(-1, 2), axis=0)
        return corners.max() + 1 - len(edges) + len(corners)

    field = ball(11)
    field[13, 12, :] = field[:, 20, 10] = -0.5  # two tunnels, one cell wide
    field[3, 3, 3] = field[28, 27, 5] = field[4, 15, 28] = 0.5  # three islands, of one cell
    coarse = triangles_of(field, ADAPTIVE, error=1.0, growths=(8, 8, 8, 8))
    assert euler_characteristic(coarse) == 2 * 4 - 2 * 2
    assert len(coarse) < 0.3 * len(triangles_of(field, DUAL_CONTOURING))


@pytest.mark.parametrize("extractor", UNIFORM)
@pytest.mark.parametrize("radius", [6, 12.5])
def test_a_sphere_keeps_its_volume(extractor, radius):
    whole = 4 / 3 * np.pi * radius**3
    assert volume(triangles_of(ball(radius), extractor)) == pytest.approx(whole, rel=0.02)


def test_vertices_lie_on_the_sphere_and_face_away_from_it():
    part = ball(6, (10.2, 11, 10.6))[:22, :22, :22]
    vertices = extract(part, SmoothResolution(MARCHING_CUBES)).vertices
    outward = vertices[:, :3] + 3 - (10.2, 11, 10.6)
    np.testing.assert_allclose(np.linalg.norm(outward, axis=1), 6, atol=0.03)
    np.testing.assert_allclose(vertices[:, 3:6], outward / 6, atol=0.03)
