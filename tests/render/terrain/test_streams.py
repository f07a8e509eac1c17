"""Shallow, flowing liquid lies on smooth ground."""

import numpy as np
import pytest

from tests.geometry import distances_to
from tests.render.terrain.support import column_mesh, drawn_triangles, faces_of
from voxelsea.render.terrain.meshing.groups import GROUND, GROUPS
from voxelsea.render.terrain.smooth.streams import DRAPED
from voxelsea.world.base.space import UP, square
from voxelsea.world.content.block_types import DRY
from voxelsea.world.physics.immersion import liquid_at
from voxelsea.world.smooth.probing import cast_at_ground, is_in_ground


@pytest.fixture
def hill(open_game):
    game = open_game(preset="flat", style="smooth", quality="fast", simulation_distance=32)
    game("time set noon", "fly on", "sculpt add 0 48 0 22 sphere grass_block")
    return game


def quads_of(mesh):
    groups = np.repeat(np.arange(mesh.counts.size) % GROUPS, mesh.counts.ravel())
    return mesh.quads[groups < GROUND]


def liquid_tops(game):
    """The vertices of the draped upper faces, and the number of those that are not draped."""
    faces, vertices, others = faces_of(game.grid.blocks).tables, [], 0
    for key in square((0, 0), 1):
        quads = quads_of(column_mesh(game, key))
        quads = quads[faces.liquid[quads[:, 3] & 0xFFFF] & (faces.side[quads[:, 3] & 0xFFFF] == UP)]
        others += (quads[:, 0] & DRAPED == 0).sum()
        for place, _, heights, _ in quads[quads[:, 0] & DRAPED != 0].tolist():
            x, y, z = 16 * key[0] + (place & 15), place >> 8 & 255, 16 * key[1] + (place >> 4 & 15)
            for nth, (east, south) in enumerate(((0, 1), (1, 1), (1, 0), (0, 0))):
                vertices.append((x + east, y + ((heights >> 8 * nth & 255) - 128) / 36, z + south))
    return np.array(vertices), others


@pytest.mark.parametrize("liquid", ["water", "lava"])
def test_a_stream_is_one_sheet_that_lies_on_its_slope(hill, liquid):
    hill(f"setblock 5 70 2 {liquid}", "tick 200")
    vertices, others = liquid_tops(hill)
    assert len(vertices) > 30 and np.ptp(vertices[:, 1]) > 1 and not others
    showing = vertices[[not is_in_ground(hill.grid, tuple(at)) for at in vertices.tolist()]]
    assert len(showing) > 0.75 * len(vertices)  # the corners of its outline dip into the ground
    assert distances_to(drawn_triangles(hill, sections=(3, 4)), showing).max() < 0.4
    assert len(np.unique(vertices.round(3), axis=0)) == len(np.unique(vertices[:, ::2], axis=0))


def test_a_pond_stays_level(hill):
    hill("sculpt remove 0 72 0 5", "fill -4 66 -4 4 68 4 water replace air", "tick 20")
    vertices, others = liquid_tops(hill)
    assert others > 20 and not len(vertices)


def test_a_stream_is_drawn_on_its_slope(hill):
    hill("tp 12 65.5 -14 0 0")
    dry = hill.picture()
    is_sky = dry[..., 2] > dry[..., 1]
    hill("setblock 5 70 0 lava", "tick 400")
    lava = hill.picture()
    against_the_sky = (is_sky & (lava[..., 0] > 1.5 * lava[..., 2])).sum(axis=0)
    pixels_a_block = 90 / np.tan(np.radians(35)) / 14
    assert 0 < against_the_sky.max() < 0.5 * pixels_a_block


def test_one_who_wades_in_a_stream_has_a_dry_head(hill):
    hill("setblock 5 70 2 water", "tick 200")
    wet_feet = 0
    for x, z in np.random.default_rng(0).uniform((5, 0), (13, 6), (300, 2)).tolist():
        y = 80 - cast_at_ground(hill.grid, (x, 80.0, z), (0.0, -1.0, 0.0), 20.0)[0]
        wet_feet += liquid_at(hill.grid, (x, y + 0.01, z)) != DRY
        assert liquid_at(hill.grid, (x, y + 1.62, z)) == DRY
    assert wet_feet > 30


def test_water_under_a_thin_roof_is_not_draped_over_it(hill):
    hill(
        "sculpt add 0 90 0 5 box",
        "sculpt remove 0 91 0 3.5 box",
        "fill -4 87 -4 4 94 4 water replace air",
    )
    vertices, _ = liquid_tops(hill)
    assert hill.block(0, 94, 0) == "water[level=0]" and not len(vertices)
