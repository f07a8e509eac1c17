import itertools

import numpy as np

from voxelsea.render.models.box_model import NORMAL, POSITION, TEXEL, Box, BoxModel
from voxelsea.render.models.carving import carved
from voxelsea.render.models.skeleton import Bone, Skeleton
from voxelsea.world.content.models import Carving

SKELETON = Skeleton(1, Bone("a", (0, 0, 0)), Bone("b", (0, 0, -4), "a"), Bone("c", (0, 0, -8), "b"))
CONE = Carving(sides=(3.0, 0.0), top=(6.0, 0.0))


def test_a_carving_follows_its_cuts_and_is_rounded():
    cells = carved((8, 8, 12), CONE)
    areas = cells.sum(axis=(0, 1))
    assert (np.diff(areas) >= 0).all()
    assert np.array_equal(cells, cells[::-1])
    assert np.argwhere(cells[:, :, 0]).tolist() == [[3, 0], [3, 1], [4, 0], [4, 1]]
    assert cells[4, :, -1].all()
    assert not cells[0, 0, -1]


def test_a_carved_box_has_a_quad_of_one_texel_on_each_bare_side_of_a_cell():
    box = Box("cone", "a", (0, 0, 0), (8, 8, 12), carving=CONE)
    model = BoxModel("test", SKELETON, [box])
    cells = set(map(tuple, np.argwhere(carved(box.size, CONE)).tolist()))
    expected = set()
    for cell, way in itertools.product(cells, [*np.eye(3, dtype=int), *-np.eye(3, dtype=int)]):
        if tuple(cell + way) not in cells:
            expected.add(tuple(np.add(cell, 0.5) + way / 2))
    faces = model.faces(box)
    quads = np.concatenate(list(faces.values()))
    assert sorted(map(tuple, quads[..., POSITION].mean(axis=1).round(3))) == sorted(expected)
    assert (faces["top"][..., NORMAL][..., 1] > 0).all()
    for face, own in faces.items():
        left, top, width, height = model.patches["cone"][face]
        texels = np.floor(own[..., TEXEL]) - (left, top)
        assert not np.ptp(texels, axis=1).any()
        assert ((texels >= 0) & (texels < (width, height))).all()


def test_a_joint_shares_its_points_evenly_and_the_ends_have_one_bone():
    points = np.array([[(0, 0, z) for z in (3, -4, -6, -8, -20)]], np.float32)
    first, second, share = SKELETON.skinning(SKELETON.chain("a", "c"), points)
    assert (first + share * (second - first)).tolist() == [[0, 0.5, 1, 1.5, 2]]
