import functools
import itertools

import numpy as np

from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.groups import GROUND, GROUPS
from voxelsea.render.terrain.meshing.snapshot import ALL_SECTIONS
from voxelsea.render.terrain.smooth.column import prepare_smooth
from voxelsea.render.terrain.smooth.extracting import EXTRACTORS, SmoothResolution
from voxelsea.render.terrain.smooth.packing import MARGIN
from voxelsea.world.base.space import square
from voxelsea.world.smooth.field import STEPS

ABOVE_THE_PLAIN = range(5, 16)
faces_of = functools.lru_cache(1)(Faces)


def column_mesh(game, key, extractor="adaptive", growth=1):
    error = game.settings.mesh_error
    resolution = SmoothResolution(EXTRACTORS.index(extractor), 1, error, growth)
    with game.loaded([key]):
        return prepare_smooth(
            game.grid, faces_of(game.grid.blocks), key, ALL_SECTIONS, 0, resolution
        )()[0]


def drawn_records(mesh, sections):
    """[triangle, corner, word]: the vertices of a column's ground, as the GPU is given them."""
    starts, parts = np.append(0, mesh.counts.cumsum()), []
    for section, group in itertools.product(sections, range(GROUND, GROUPS - 1)):
        start, end = starts[section * GROUPS + group :][:2]
        indices = mesh.quads[start:end].view(np.uint16).ravel()
        indices = indices[: len(indices) // 3 * 3].reshape(-1, 3)
        parts.append(
            mesh.quads[start + indices[indices[:, 0] != indices[:, 1]]]
        )  # less the padding
    return np.concatenate(parts)


def places_of(records, key):
    first, second = records[..., 0], records[..., 1]
    places = np.stack((first & 0x3FFF, second & 0x3FFFF, first >> 14 & 0x3FFF), axis=-1)
    return places / STEPS - MARGIN + (16 * key[0], 0, 16 * key[1])


def drawn_triangles(game, extractor="adaptive", sections=ABOVE_THE_PLAIN, growths=(1,) * 9):
    """[triangle, corner, xyz], in the nine columns around the origin."""
    parts = [
        places_of(drawn_records(column_mesh(game, key, extractor, growth), sections), key)
        for key, growth in zip(square((0, 0), 1), growths, strict=True)
    ]
    return np.concatenate(parts)


def sculpt_at_random(game, seed, heights, strokes=25):
    """Within 12 blocks of the origin, with every brush."""
    random = np.random.default_rng(seed)
    for _ in range(strokes):
        (x, z), y = random.integers(-6, 7, 2), random.integers(*heights)
        action = random.choice(
            ["add", "add", "add", "remove", "remove", "smooth", "flatten", "paint"]
        )
        shape = random.choice(["sphere", "box"])
        soil = random.choice(["stone", "sand"]) if action in ("add", "paint") else ""
        game(f"sculpt {action} {x} {y} {z} {random.uniform(1, 6):.2f} {shape} {soil}")
