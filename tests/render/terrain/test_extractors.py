import itertools
from collections import Counter

import numba
import numpy as np
import pytest

from voxelsea.render.terrain.smooth.coarsening import coarsen
from voxelsea.render.terrain.smooth.contouring import dual_contour
from voxelsea.render.terrain.smooth.field import density_field
from voxelsea.render.terrain.smooth.marching import march_cubes
from voxelsea.world.grid.hermite import NO_HERMITE

SIDE, PAD = 32, 6


@numba.njit
def extract(densities, scale, merged, dual):
    field = density_field(densities, scale + 2, NO_HERMITE.copy())
    surface = dual_contour(field, scale) if dual else march_cubes(field, scale)
    return coarsen(surface, merged) if merged > scale else surface


def triangles_of(field, dual, scale=1, merged=lambda: 1):
    """[triangle, corner, xyz], from the eight sections of a field that is indexed [y, z, x]."""
    padded, rim, parts = np.pad(field, PAD, constant_values=-1), scale + 2, []
    for x, y, z in itertools.product((0, 16), repeat=3):
        part = padded[tuple(slice(PAD + n - rim, PAD + n + 16 + rim) for n in (y, z, x))]
        surface = extract(part.ravel(), scale, merged(), dual)
        parts.append(surface.vertices[surface.triangles, :3] + (x, y, z))
    return np.concatenate(parts)


def unmatched_edges(triangles):
    """A surface is closed and wound alike if each edge is run as often one way as the other."""
    corners = np.round(triangles * 512).astype(int).tolist()
    edges = Counter((*t[n], *t[n - 1]) for t in corners for n in range(3))
    return [edge for edge, count in edges.items() if edges[edge[3:] + edge[:3]] != count]


def volume(triangles):
    return np.linalg.det(triangles).sum() / 6


def random_field(seed):
    field, random = np.full((SIDE,) * 3, -1.0), np.random.default_rng(seed)
    field[5:27, 5:27, 5:27] = random.uniform(-1, 1, (22,) * 3)
    return field


def ball(radius, centre=(15.3, 16.1, 15.8)):
    y, z, x = np.indices((SIDE,) * 3)
    distances = np.sqrt((x - centre[0]) ** 2 + (y - centre[1]) ** 2 + (z - centre[2]) ** 2)
    return np.clip(radius - distances, -2, 2)


@pytest.mark.parametrize("dual", [False, True])
@pytest.mark.parametrize("scale", [1, 2, 4])
def test_random_fields_give_closed_surfaces_across_borders(dual, scale):
    for seed in range(3):
        triangles = triangles_of(random_field(seed), dual, scale)
        assert not unmatched_edges(triangles)
        assert volume(triangles) > 0.1 * 22**3  # so they face outward
        assert unmatched_edges(triangles[1:])


@pytest.mark.parametrize("dual", [False, True])
def test_sections_of_different_scales_meet_without_a_crack(dual):
    for field in (random_field(5), ball(13)):
        mixed = triangles_of(field, dual, merged=itertools.cycle((1, 4, 2)).__next__)
        assert not unmatched_edges(mixed)
        assert len(mixed) < 0.8 * len(triangles_of(field, dual))


@pytest.mark.parametrize("dual", [False, True])
@pytest.mark.parametrize("radius", [6, 12.5])
def test_a_sphere_keeps_its_volume(dual, radius):
    whole = 4 / 3 * np.pi * radius**3
    assert volume(triangles_of(ball(radius), dual)) == pytest.approx(whole, rel=0.02)


def test_vertices_lie_on_the_sphere_and_face_away_from_it():
    part = ball(6, (10.2, 11, 10.6))[:22, :22, :22]
    vertices = extract(part.ravel(), 1, 1, False).vertices
    outward = vertices[:, :3] + 3 - (10.2, 11, 10.6)
    np.testing.assert_allclose(np.linalg.norm(outward, axis=1), 6, atol=0.03)
    np.testing.assert_allclose(vertices[:, 3:6], outward / 6, atol=0.03)
