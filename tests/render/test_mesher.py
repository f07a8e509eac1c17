import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from render.meshing.allocator import Allocator
from render.meshing.faces import LAYERS, Faces
from render.meshing.mesher import MOST_FACES, mesh_column
from render.meshing.models import BLOCK_FACE, DEEP_LIQUID
from render.meshing.snapshot import ALL_SECTIONS, take_snapshot
from tests.support import grid_of, scattered
from world.blocks import AIR, WATER, load_blocks
from world.edit import set_blocks
from world.light import channels
from world.space import COLUMN_SHAPE, NO_SIDE, NORMALS, UP, beside

BLOCKS = load_blocks()
FACES = Faces(BLOCKS)
NAMES = ["stone"] * 4 + ["water[level=0]"] * 3 + ["glass", "ice", "oak_leaves", "lava[level=0]"]
NAMES += ["oak_slab", "oak_stairs", "wall_torch", "poppy", "glowstone", "water"]


def meshed(grid, sections=ALL_SECTIONS):
    return mesh_column(take_snapshot(grid, (0, 0), sections), BLOCKS.tables, FACES.tables, 7)


def slow_quads(grid, heights):
    for cell in itertools.product(range(16), heights, range(16)):
        state = grid.state(cell)
        for number, face in enumerate(FACES.by_state[state], FACES.tables.span[state, 0]):
            if shows(grid, cell, face):
                front = cell if face.border == NO_SIDE else beside(cell, face.border)
                corners = [corner_shade(grid, front, face, index) for index in range(4)]
                yield cell, number, tuple(corners), water_depth(grid, front)


def shows(grid, cell, face):
    state = BLOCKS[grid.state(cell)]
    deep = BLOCKS[grid.state(beside(cell, UP))].fluid == state.fluid
    if face.rule != BLOCK_FACE and deep != (face.rule == DEEP_LIQUID):
        return False
    if face.border == NO_SIDE:
        return True
    other = grid.state(beside(cell, face.border))
    hidden = int(BLOCKS.tables.cover[other, face.border ^ 1])
    if face.rule == BLOCK_FACE:
        joined = state.block.joins and BLOCKS[other].name == state.name
    else:
        joined = BLOCKS[other].fluid == state.fluid
        hidden |= int(BLOCKS.tables.cover[grid.state(cell), face.border])
    return not joined and face.quarters & ~hidden != 0


def corner_shade(grid, front, face, index):
    """From the cells in front of the face that lie toward this corner from its middle."""
    if face.side == NO_SIDE:
        return channels(grid.light(front)), 3
    toward = np.sign(face.corners[index] - np.mean(face.corners, axis=0)).astype(int)
    a, b = (NORMALS[2 * axis + 1] * toward for axis in range(3) if axis != face.side >> 1)
    near = [tuple(int(n) for n in front + offset) for offset in (a, b, a + b)]
    opaque = [BLOCKS.tables.opaque[grid.state(cell)] for cell in near]
    if opaque[0] and opaque[1]:
        near, opaque = near[:2], opaque[:2]
    lit = [front] + [cell for cell, solid in zip(near, opaque, strict=True) if not solid]
    mean = np.mean([channels(grid.light(cell)) for cell in lit], axis=0)
    dark = [FACES.tables.occludes[grid.state(cell)] for cell in near]
    openness = 0 if all(dark) else 3 - sum(dark)
    return tuple(math.floor(level + 0.5) for level in mean), openness


def water_depth(grid, cell):
    x, y, z = cell
    wet = [BLOCKS[grid.state((x, h, z))].fluid == WATER for h in range(y, y + 8)]
    return sum(wet) * wet[0]


def unpacked(quad):
    place, near, far, rest = quad
    lights = [near & 0xFFFF, near >> 16, far & 0xFFFF, far >> 16]
    corners = tuple((channels(light), rest >> 16 + 2 * i & 3) for i, light in enumerate(lights))
    assert place >> 16 == 7
    return (place & 15, place >> 8 & 255, place >> 4 & 15), rest & 0xFFFF, corners, rest >> 24


@pytest.mark.parametrize("heights", [range(3), range(14, 18), range(253, 256)], ids=str)
@pytest.mark.parametrize("share", [0.4, 0.9])
def test_the_mesh_equals_a_slow_one(heights, share):
    grid = grid_of(scattered(NAMES, heights.start, heights, share))
    mesh = meshed(grid)
    quads = [unpacked(quad) for quad in mesh.quads.tolist()]
    assert Counter(quads) == Counter(slow_quads(grid, heights))
    groups = [(cell[1] >> 4, int(FACES.tables.layer[face])) for cell, face, *_ in quads]
    assert groups == [group for group, n in np.ndenumerate(mesh.counts) for _ in range(n)]


def test_a_section_meshed_alone_is_the_same():
    grid = grid_of(scattered(NAMES, 1, range(10, 40), 0.5))
    whole = meshed(grid).quads
    np.testing.assert_array_equal(meshed(grid, 0b10).quads, whole[whole[:, 0] >> 12 & 15 == 1])


def test_hidden_faces_are_dropped_across_borders_too():
    section = np.zeros(COLUMN_SHAPE, np.uint16)
    section[32:48] = BLOCKS.parse("stone")
    assert len(meshed(grid_of(lambda key: section if key == (0, 0) else AIR)).quads) == 1536
    assert len(meshed(grid_of(lambda _: section)).quads) == 512


def test_buried_sections_are_not_even_looked_at():
    grid = grid_of(lambda _: BLOCKS.parse("stone"))
    assert take_snapshot(grid, (0, 0), ALL_SECTIONS).sections == 1 << 15
    set_blocks(grid, {(0, 40, 0): AIR}, "test")
    assert len(meshed(grid).quads) == 256 + 4  # two of the hole's faces belong to neighbours


def test_no_cell_shows_more_faces_than_there_is_room_for():
    for faces in FACES.by_state:
        assert sum(face.rule != DEEP_LIQUID for face in faces) <= MOST_FACES


def test_every_face_winds_toward_its_side_and_a_texture_has_one_layer():
    layers = {}
    for face in itertools.chain(*FACES.by_state):
        a, b, c, _ = np.array(face.corners)
        assert face.side == NO_SIDE or np.cross(b - a, c - b) @ NORMALS[face.side] > 0
        assert layers.setdefault(face.texture, face.layer) == face.layer in LAYERS


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 40)), max_size=80))
def test_the_allocator_never_overlaps_and_gets_everything_back(steps):
    allocator, taken = Allocator(), []
    for take, size in steps:
        if take or not taken:
            taken.append((allocator.take(size), size))
        else:
            allocator.give_back(*taken.pop(size % len(taken)))
        used = [unit for start, size in taken for unit in range(start, start + size)]
        assert len(set(used)) == len(used)
        assert allocator.end == max(used, default=-1) + 1
