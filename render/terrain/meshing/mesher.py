"""Turns a snapshot into quads. A quad is four 32-bit words, which include/quad.glsl unpacks:

0     x (4 bits), z (4), y (8), the column's slot on the GPU (12), its lift onto smooth ground (4)
1, 2  the light at each corner (4 x 16)
3     the face (16), the openness of each corner (4 x 2), the depth of water in front of it (8)

A liquid has the heights of its cell's upper corners (4 x 4) in place of the last two. A plant that
sways has, in place of openness, the number of cells of its stalk that are below it.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.faces import SHEET_SIDE, FaceTables
from voxelsea.render.terrain.meshing.groups import GROUPS, group_of
from voxelsea.render.terrain.meshing.portals import find_doors
from voxelsea.render.terrain.meshing.shading import STEPS, shade
from voxelsea.render.terrain.meshing.sheets import join_sheets
from voxelsea.render.terrain.meshing.slopes import corner_heights
from voxelsea.render.terrain.meshing.snapshot import ROW, SHEET, TALLEST_STALK, Snapshot, padded
from voxelsea.world.base.arrays import Bool1, I32x2, I64x1, U8x1, U8x4, U16x1, U32x1, U32x2
from voxelsea.world.base.space import NO_SIDE, SECTION_CELLS, SECTIONS, SIDE
from voxelsea.world.content.blocks import AIR, SOURCE, WATER, BlockTables
from voxelsea.world.jit.kernels import helper, kernel, routine

MOST_FACES = 52  # that one cell can show: a waterlogged fence
_SKY_LANES = 0xF000_F000


class Mesh(NamedTuple):
    quads: U32x2  # in order of section, and within that of group
    counts: I32x2  # [section, group]
    sunlit: Bool1  # [section]: skylight reaches some face of it


Built = tuple[Mesh, U8x4]


def build(snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, slot: int) -> Built:
    return mesh_column(snapshot, blocks, faces, slot), find_doors(snapshot, blocks)


@helper
def _is_roofed(snapshot: Snapshot, blocks: BlockTables, at: int) -> bool:
    """Whether a liquid under a block has no open surface beside it, and so none of its own."""
    states, roofed = snapshot.states, blocks.opaque[snapshot.states[at + SHEET]]
    for side in (at - 1, at + 1, at - ROW, at + ROW):
        above, fluid = states[side + SHEET], blocks.fluid[states[at]]
        covered = blocks.opaque[above] or blocks.fluid[above] == fluid
        roofed &= blocks.opaque[states[side]] or (blocks.fluid[states[side]] == fluid and covered)
    return bool(roofed)


@helper
def _shows(snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, at: int, face: int) -> bool:
    state, border, liquid = snapshot.states[at], faces.border[face], faces.liquid[face]
    if border == NO_SIDE:
        topmost = blocks.fluid[snapshot.states[at + SHEET]] != blocks.fluid[state]
        return not liquid or (topmost and not _is_roofed(snapshot, blocks, at))
    neighbour = snapshot.states[at + STEPS[border]]
    cover = blocks.cover[neighbour, border ^ 1]
    if not liquid:
        joined = faces.kin[state] != 0 and faces.kin[state] == faces.kin[neighbour]
    else:
        joined = blocks.fluid[state] == blocks.fluid[neighbour]
        cover |= blocks.cover[state, border]
    return not joined and bool(faces.quarters[face] & ~cover)


@helper
def _mark_exposed(states: U16x1, opaque: Bool1, exposed: U8x1) -> None:
    """For the middle one of three sheets: 0 for air or buried rock, 1 for a cell among its like,
    and 2 for any other. It has no branch, so that it vectorises."""
    for spot in range(ROW, SHEET - ROW):
        at = SHEET + spot
        state, buried, alike = states[at], opaque[at], True
        for step in (-1, 1, -ROW, ROW, -SHEET, SHEET):
            buried &= opaque[at + step]
            alike &= states[at + step] == state
        exposed[spot] = ((state != AIR) & (not buried)) * (2 - alike)


@helper
def _list_faces(
    snapshot: Snapshot,
    blocks: BlockTables,
    faces: FaceTables,
    opaque: Bool1,
    exposed: U8x1,
    found: U32x1,
) -> int:
    """Lists `cell << 16 | face` for each face that shows. `opaque` and `exposed` are scratch."""
    count = known = 0
    for y in range(snapshot.top):
        if not snapshot.sections >> (y >> 4) & 1:
            continue
        start, end = padded(-1, y - 1, -1), padded(-1, y + 2, -1)
        new_states, new = snapshot.states[max(start, known) : end], opaque[max(start, known) : end]
        for at in range(len(new)):
            new[at] = blocks.opaque[new_states[at]]
        known = end
        _mark_exposed(snapshot.states[start:end], opaque[start:end], exposed)
        for z in range(SIDE):
            for x in range(SIDE):
                at, exposure = padded(x, y, z), exposed[(z + 1) * ROW + x + 1]
                if exposure and (exposure == 2 or blocks.box_count[snapshot.states[at]]):
                    state = snapshot.states[at]
                    for face in range(faces.span[state, 0], faces.span[state, 1]):
                        if _shows(snapshot, blocks, faces, at, face):
                            found[count] = (y << 8 | z << 4 | x) << 16 | face
                            count += 1
    return count


@routine
def _water_depths(snapshot: Snapshot, blocks: BlockTables, bottom: int) -> U8x1:
    """For each cell of water, how many cells of still water lie above it, itself included."""
    depths, above = np.empty(len(snapshot.states), np.uint8), np.zeros(SHEET, np.uint8)
    for y in range(snapshot.top, bottom - 2, -1):
        start = padded(-1, y, -1)
        states, sheet = snapshot.states[start : start + SHEET], depths[start : start + SHEET]
        for spot in range(SHEET):
            wet = blocks.fluid[states[spot]] == WATER
            still = wet & (blocks.level[states[spot]] == SOURCE)
            above[spot] = min(above[spot] + still, 255)
            sheet[spot] = above[spot] if still else wet
    return depths


@helper
def _stalk_below(snapshot: Snapshot, faces: FaceTables, at: int) -> int:
    for count in range(TALLEST_STALK):
        span = faces.span[snapshot.states[at - (count + 1) * SHEET]]
        if span[0] == span[1] or not faces.rooted[span[0]]:
            return count
    return TALLEST_STALK


@routine
def _sorted(quads: U32x2, groups: I64x1) -> Mesh:
    counts, sunlit = np.zeros(SECTIONS * GROUPS, np.int32), np.zeros(SECTIONS, np.bool_)
    for group in groups:
        counts[group] += 1
    ordered, places = np.empty((len(groups), 4), np.uint32), np.zeros(len(counts), np.int32)
    for group in range(1, len(counts)):
        places[group] = places[group - 1] + counts[group - 1]
    for index, group in enumerate(groups):
        for word in range(4):
            ordered[places[group], word] = quads[index, word]
        places[group] += 1
        sunlit[group // GROUPS] |= (quads[index, 1] | quads[index, 2]) & _SKY_LANES != 0
    return Mesh(ordered, counts.reshape(SECTIONS, GROUPS), sunlit)


@helper
def _fill_quads(
    snapshot: Snapshot,
    blocks: BlockTables,
    faces: FaceTables,
    found: U32x1,
    depths: U8x1,
    slot: int,
    quads: U32x2,
    groups: I64x1,
) -> None:
    for index, entry in enumerate(found):
        cell, face, quad = entry >> 16, entry & 0xFFFF, quads[index]
        at = padded(cell & 15, cell >> 8, cell >> 4 & 15)
        front = at + STEPS[faces.border[face]]
        lights, openness = shade(snapshot, blocks, faces, front, faces.side[face])
        quad[0], quad[1], quad[2] = cell | slot << 16, lights & 0xFFFFFFFF, lights >> 32
        if faces.liquid[face]:
            quad[3] = face | corner_heights(snapshot, blocks, at) << 16
        else:
            shape = _stalk_below(snapshot, faces, at) if faces.rooted[face] else openness
            quad[3] = face | shape << 16 | depths[front] << 24
        span = faces.span[snapshot.states[front]]
        group = group_of(faces, face, depths[front] > 0, span[0] < span[1] and faces.leafy[span[0]])
        groups[index] = (cell >> 12) * GROUPS + group


@kernel
def mesh_column(snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, slot: int) -> Mesh:
    found = np.empty(SECTIONS * SECTION_CELLS * MOST_FACES, np.uint32)
    opaque, exposed = np.empty(len(snapshot.states), np.bool_), np.empty(SHEET, np.uint8)
    total = _list_faces(snapshot, blocks, faces, opaque, exposed, found)
    room = total + total // SHEET_SIDE**2
    quads, groups = np.empty((room, 4), np.uint32), np.empty(room, np.int64)
    depths = _water_depths(snapshot, blocks, found[0] >> 24 if total else snapshot.top + 2)
    _fill_quads(snapshot, blocks, faces, found[:total], depths, slot, quads, groups)
    return _sorted(quads, groups[: join_sheets(faces, quads, groups, total)])
