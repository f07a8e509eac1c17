import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import grid_of, own_content, scattered
from voxelsea.render.terrain.meshing.allocator import Allocator
from voxelsea.render.terrain.meshing.faces import LAYERS, Faces
from voxelsea.render.terrain.meshing.groups import (
    CUT_OUT,
    GROUPS,
    LAVA,
    MERGED_WATER,
    TRANSLUCENT_FACES,
    WATER_CELLS,
)
from voxelsea.render.terrain.meshing.mesher import mesh_column
from voxelsea.render.terrain.meshing.snapshot import ALL_SECTIONS, take_snapshot
from voxelsea.render.terrain.meshing.state_faces import look_of
from voxelsea.world.base.space import COLUMN_SHAPE, DOWN, NO_SIDE, NORMALS, UP, beside
from voxelsea.world.content.block_types import AIR, WATER
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.grid.light import channels

BLOCKS = own_content().blocks
FACES = Faces(BLOCKS)
NAMES = ["stone"] * 4 + ["water[level=0]"] * 3 + ["glass", "ice", "oak_leaves", "lava[level=0]"]
NAMES += ["packed_ice", "snow_block"]
NAMES += ["oak_slab", "oak_stairs", "wall_torch", "poppy", "kelp", "kelp", "glowstone"] + [
    "water"
] * 4


def meshed(grid, sections=ALL_SECTIONS):
    return mesh_column(take_snapshot(grid, (0, 0), sections), BLOCKS.tables, FACES.tables, 7)


def numbered_faces(state):
    """Its own, and those of any water that stands in it."""
    is_waterlogged = BLOCKS[state].properties.get("waterlogged") == "true"
    for own in [state, BLOCKS.defaults["water"]] if is_waterlogged else [state]:
        yield from enumerate(FACES.of(own), FACES.tables.span[own, 0])


def slow_quads(grid, heights):
    for cell in itertools.product(range(16), heights, range(16)):
        state = grid.state(cell)
        for number, face in numbered_faces(state):
            if shows(grid, cell, face):
                front = cell if face.border == NO_SIDE else beside(cell, face.border)
                corners = [corner_shade(grid, front, face, index) for index in range(4)]
                lights, openness = zip(*corners, strict=True)
                wet_ice = material(grid, cell) == "ice" and water_depth(grid, front) > 0
                if wet_ice:
                    lights = tuple(lit_through_ice(grid, cell, face, lights))
                if face.rooted:
                    openness = tuple(stalk_below(grid, cell) >> 2 * i & 3 for i in range(4))
                depth = water_depth(grid, front) + 128 * wet_ice
                shape = slopes(grid, cell) if face.liquid else (openness, depth)
                covered = face.liquid and face.side == UP and is_covered_still_water(grid, cell)
                yield cell, FACES.tables.covered_water if covered else number, lights, shape


def material(grid, cell):
    return BLOCKS[grid.state(cell)].block.material


def is_covered_still_water(grid, cell):
    state = BLOCKS[grid.state(cell)]
    still = state.fluid == WATER and state.level == 0
    return still and BLOCKS[grid.state(beside(cell, UP))].collides


def lit_through_ice(grid, cell, face, lights):
    for index, (sky, *colour) in enumerate(lights):
        a, b = steps_to_corner(face, index)
        mean = np.mean([daylight_at(grid, cell + offset) for offset in (0 * a, a, b, a + b)])
        yield max(sky, math.floor(mean + 0.5)), *colour


def daylight_at(grid, cell):
    x, y, z = cell.tolist()
    above = [(x, height, z) for height in range(y, min(y + 8, 256))]
    icy = [cell for cell in above if material(grid, cell) in ("ice", "snow")]
    if any(BLOCKS.tables.opaque[grid.state(cell)] for cell in {*above} - {*icy}):
        return 0
    return 15 - len(icy)


def shows(grid, cell, face):
    state = BLOCKS[grid.state(cell)]
    deep = BLOCKS[grid.state(beside(cell, UP))].fluid == state.fluid
    if face.border == NO_SIDE:
        return not (face.liquid and (deep or roofed(grid, cell)))
    other = grid.state(beside(cell, face.border))
    hidden = int(BLOCKS.tables.cover[other, face.border ^ 1])
    if not face.liquid:
        joined = state.block.joins and BLOCKS[other].name == state.name
    else:
        joined = BLOCKS[other].fluid == state.fluid
        hidden |= int(BLOCKS.tables.cover[grid.state(cell), face.border])
    return not joined and face.quarters & ~hidden != 0


def roofed(grid, cell):
    def opaque(cell):
        return BLOCKS.tables.opaque[grid.state(cell)]

    def alike(other):
        return BLOCKS[grid.state(other)].fluid == BLOCKS[grid.state(cell)].fluid

    return opaque(beside(cell, UP)) and all(
        opaque(near) or (alike(near) and (opaque(beside(near, UP)) or alike(beside(near, UP))))
        for near in (beside(cell, side) for side in (0, 1, 4, 5))
    )


def stalk_below(grid, cell):
    below = beside(cell, DOWN)
    rooted = any(face.rooted for face in FACES.of(grid.state(below)))
    return 1 + stalk_below(grid, below) if rooted else 0


def steps_to_corner(face, index):
    toward = np.sign(face.corners[index] - np.mean(face.corners, axis=0)).astype(int)
    return [NORMALS[2 * axis + 1] * toward for axis in range(3) if axis != face.side >> 1]


def corner_shade(grid, front, face, index):
    """From the cells in front of the face that lie toward this corner from its middle."""
    if face.side == NO_SIDE:
        return channels(grid.light(front)), 3
    a, b = steps_to_corner(face, index)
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
    above = [BLOCKS[grid.state((x, h, z))] for h in range(y, y + 8)]
    still = [state.fluid == WATER and state.level == 0 for state in above]
    return sum(still) if still[0] else int(above[0].fluid == WATER)


def slopes(grid, cell):
    """In eighteenths of a block."""
    (x, y, z), fluid, heights = cell, BLOCKS[grid.state(cell)].fluid, []
    for dz, dx in itertools.product((-1, 1), repeat=2):
        near = [(x, z), (x + dx, z), (x, z + dz), (x + dx, z + dz)]
        states = {(i, k): BLOCKS[grid.state((i, y, k))] for i, k in near}
        if fluid not in (states[near[1]].fluid, states[near[2]].fluid):
            del states[near[3]]
        wet = {spot: state.level for spot, state in states.items() if state.fluid == fluid}
        empty = sum(state.fluid != fluid and not state.collides for state in states.values())
        mean = sum(2 * (8 - level % 8) for level in wet.values()) / (len(wet) + empty)
        if any(BLOCKS[grid.state((i, y + 1, k))].fluid == fluid for i, k in wet):
            heights.append(18)
        else:
            heights.append(16 if 0 in wet.values() else min(max(math.floor(mean + 0.5), 1), 14))
    return tuple(heights)


def unpacked(quad):
    place, near, far, rest = quad
    lights = tuple(map(channels, (near & 0xFFFF, near >> 16, far & 0xFFFF, far >> 16)))
    shape = tuple(rest >> 16 + 2 * i & 3 for i in range(4)), rest >> 24
    if FACES.tables.liquid[rest & 0xFFFF]:
        shape = tuple([*range(1, 15), 16, 18][rest >> 16 + 4 * i & 15] for i in range(4))
    assert place >> 16 == 7
    return (place & 15, place >> 8 & 255, place >> 4 & 15), rest & 0xFFFF, lights, shape


@pytest.mark.slow
@pytest.mark.parametrize("heights", [range(3), range(14, 18), range(253, 256)], ids=str)
@pytest.mark.parametrize("share", [0.4, 0.9])
def test_the_mesh_equals_a_slow_one(heights, share):
    grid = grid_of(scattered(NAMES, heights.start, heights, share))
    mesh = meshed(grid)
    quads = [unpacked(quad) for quad in mesh.quads.tolist()]
    assert Counter(quads) == Counter(slow_quads(grid, heights))
    places = [place for place, n in np.ndenumerate(mesh.counts) for _ in range(n)]
    for (cell, face, *_), (section, group) in zip(quads, places, strict=True):
        assert section == cell[1] >> 4
        assert group >= CUT_OUT or group % 6 == FACES.tables.side[face]
        translucent = LAYERS[FACES.tables.layer[face]] == "translucent"
        assert (TRANSLUCENT_FACES <= group < LAVA) == translucent
        assert (group == LAVA) == (FACES.tables.liquid[face] and not translucent)


def test_sheets_cover_just_the_cells_that_they_stand_for():
    sea = np.zeros(COLUMN_SHAPE, np.uint16)
    sea[:20] = BLOCKS.parse("water")
    grid = grid_of(lambda _: sea)
    set_blocks(grid, {(5, 19, 9): BLOCKS.parse("stone")}, 0)
    mesh = meshed(grid)
    groups = np.split(mesh.quads, mesh.counts.cumsum()[:-1])[GROUPS:]
    singles, sheets = (
        {unpacked(q)[0] for q in groups[g].tolist()} for g in (WATER_CELLS, MERGED_WATER)
    )
    assert singles == {(x + i, y, z + k) for x, y, z in sheets for i, k in np.ndindex(4, 4)}
    assert (len(sheets), (4, 19, 8) in sheets) == (15, False)
    set_blocks(grid, {(0, 17, 0): BLOCKS.parse("ice")}, 0)
    assert not meshed(grid).counts[:, MERGED_WATER].any()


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
    set_blocks(grid, {(0, 40, 0): AIR}, 0)
    assert len(meshed(grid).quads) == 256 + 4  # two of the hole's faces belong to neighbours


def test_a_column_with_far_more_faces_than_usual_loses_none():
    is_solid = np.indices(COLUMN_SHAPE).sum(axis=0) % 2 == 0
    is_solid[0] = False  # the world's floor has no faces
    chessboard = np.where(is_solid, BLOCKS.parse("stone"), AIR)
    quads = meshed(grid_of(lambda key: chessboard if key == (0, 0) else AIR)).quads
    assert len(np.unique(quads, axis=0)) == len(quads) == 6 * is_solid.sum()


def test_every_face_winds_toward_its_side_and_a_texture_has_one_layer():
    """Only a solid texture is also drawn as a cut-out, on a face that is at an angle."""
    for state in {look_of(BLOCKS[own]): own for own in range(BLOCKS.declared_count)}.values():
        for face in FACES.of(state):
            a, b, c, _ = np.array(face.corners)
            assert face.side == NO_SIDE or np.cross(b - a, c - b) @ NORMALS[face.side] > 0
            layers = FACES.layer_of[face.texture], face.layer
            assert layers in [*zip(LAYERS, LAYERS, strict=True), ("solid", "cutout")]


def test_states_that_share_faces_have_the_same_ones():
    firsts = {}
    for state in range(BLOCKS.declared_count):
        faces = FACES.of(state)
        assert firsts.setdefault(tuple(FACES.tables.span[state]), faces) == faces


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 40)), max_size=80))
def test_the_allocator_never_overlaps_and_gets_everything_back(steps):
    allocator, taken = Allocator(), []
    for take, size in steps:
        if take or not taken:
            taken.append((allocator.allocate(size), size))
        else:
            allocator.free(*taken.pop(size % len(taken)))
        used = [unit for start, size in taken for unit in range(start, start + size)]
        assert len(set(used)) == len(used)
        assert allocator.end == max(used, default=-1) + 1
