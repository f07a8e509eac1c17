"""The block mesher, which turns a snapshot into quads.

A quad is four 32-bit words, which include/quad.glsl unpacks:

0     x (4 bits), z (4), y (8), the column's slot on the GPU (12), its lift onto smooth ground (4)
1, 2  the light at each corner (4 x 16)
3     the face (16), each corner's ambient occlusion (4 x 2), the depth of water in front of it (7),
      and whether it is ice under water (1)

A liquid has the heights of its cell's upper corners (4 x 4) in place of the last three; on smooth
ground, see also smooth/streams.py. A plant that sways has, in place of occlusion, the number of
cells of its stalk that are below it.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.faces import MERGED_SIDE, FaceTables
from voxelsea.render.terrain.meshing.groups import GROUPS, group_of
from voxelsea.render.terrain.meshing.ice import lit_through_ice
from voxelsea.render.terrain.meshing.liquid_heights import corner_heights
from voxelsea.render.terrain.meshing.portals import find_portals
from voxelsea.render.terrain.meshing.shading import STEPS, shade
from voxelsea.render.terrain.meshing.snapshot import PLANE, ROW, TALLEST_STALK, Snapshot, padded
from voxelsea.render.terrain.meshing.water_merging import merge_water
from voxelsea.world.base.arrays import Bool1, I32x2, I64x1, U8x1, U8x4, U16x1, U32x1, U32x2
from voxelsea.world.base.space import NO_SIDE, SECTIONS, SIDE, UP
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, SOURCE, WATER
from voxelsea.world.jit.kernels import helper, kernel, routine

_USUAL_FACES = 1 << 15  # of a column. Room for the worst, 13 MiB, would bloat each worker's heap
_SKYLIGHT_BITS = 0xF000_F000
_DEEPEST = 127  # the most that a quad's depth of water can be


class Mesh(NamedTuple):
    """The quads of a column, or of some of its sections."""

    quads: U32x2  # in order of section, and within that of group
    counts: I32x2  # [section, group]
    sunlit: Bool1  # [section]: skylight reaches some face of it


MeshedColumn = tuple[Mesh, U8x4]  # with the portals of each section


def build(snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, slot: int) -> MeshedColumn:
    return mesh_column(snapshot, blocks, faces, slot), find_portals(snapshot, blocks)


@helper
def _is_roofed(snapshot: Snapshot, blocks: BlockTables, at: int) -> bool:
    """Returns whether a liquid under a block has no open surface beside it, and so none itself."""
    states = snapshot.states
    roofed = blocks.opaque[snapshot.states[at + PLANE]]
    for side in (at - 1, at + 1, at - ROW, at + ROW):
        above = states[side + PLANE]
        fluid = blocks.fluid[states[at]]
        covered = blocks.opaque[above] or blocks.fluid[above] == fluid
        roofed &= blocks.opaque[states[side]] or (blocks.fluid[states[side]] == fluid and covered)
    return bool(roofed)


@helper
def _is_covered_still_water(snapshot: Snapshot, blocks: BlockTables, at: int) -> bool:
    state = snapshot.states[at]
    still = blocks.fluid[state] == WATER and blocks.level[state] == SOURCE
    return bool(still and blocks.collides[snapshot.states[at + PLANE]])


@helper
def _face_shows(
    snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, at: int, face: int
) -> bool:
    state = snapshot.states[at]
    border = faces.border[face]
    liquid = faces.liquid[face]
    if border == NO_SIDE:
        topmost = blocks.fluid[snapshot.states[at + PLANE]] != blocks.fluid[state]
        return not liquid or (topmost and not _is_roofed(snapshot, blocks, at))
    neighbour = snapshot.states[at + STEPS[border]]
    cover = blocks.cover[neighbour, border ^ 1]
    if not liquid:
        cull_group = faces.cull_group[state]
        joined = cull_group != 0 and cull_group == faces.cull_group[neighbour]
    else:
        joined = blocks.fluid[state] == blocks.fluid[neighbour]
        cover |= blocks.cover[state, border]
    return not joined and bool(faces.quarters[face] & ~cover)


@helper
def _mark_exposed(states: U16x1, opaque: Bool1, exposed: U8x1) -> None:
    """Classifies the cells of the middle one of three planes, with no branch so that it vectorises.

    0 is air or buried rock, 1 is a cell with only its own state around it, and 2 is any other.
    """
    for spot in range(ROW, PLANE - ROW):
        at = PLANE + spot
        state = states[at]
        buried = opaque[at]
        alike = True
        for step in (-1, 1, -ROW, ROW, -PLANE, PLANE):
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
    """Lists `cell << 16 | face` for each face that shows, and counts even those that do not fit.

    `opaque` and `exposed` are scratch.
    """
    count = looked_up = 0
    for y in range(snapshot.top):
        if not snapshot.sections >> (y >> 4) & 1:
            continue
        start = padded(-1, y - 1, -1)
        end = padded(-1, y + 2, -1)
        new_states = snapshot.states[max(start, looked_up) : end]
        new = opaque[max(start, looked_up) : end]
        for at in range(len(new)):
            new[at] = blocks.opaque[new_states[at]]
        looked_up = end
        _mark_exposed(snapshot.states[start:end], opaque[start:end], exposed)
        for z in range(SIDE):
            for x in range(SIDE):
                at = padded(x, y, z)
                exposure = exposed[(z + 1) * ROW + x + 1]
                if exposure and (exposure == 2 or blocks.box_count[snapshot.states[at]]):
                    state = snapshot.states[at]
                    first, last = faces.span[state, 0], faces.span[state, 1] - 1
                    is_waterlogged = blocks.fluid[state] == WATER and blocks.box_count[state] > 0
                    for index in range(first, last + 1 + 6 * is_waterlogged):
                        face = index if index <= last else faces.still_water + index - last - 1
                        if _face_shows(snapshot, blocks, faces, at, face):
                            found[min(count, len(found) - 1)] = (y << 8 | z << 4 | x) << 16 | face
                            count += 1
    return count


@routine
def _water_depths(snapshot: Snapshot, blocks: BlockTables, bottom: int) -> U8x1:
    """Returns, for each cell of water, the cells of still water above it, itself included."""
    depths = np.empty(len(snapshot.states), np.uint8)
    above = np.zeros(PLANE, np.uint8)
    for y in range(snapshot.top, bottom - 2, -1):
        start = padded(-1, y, -1)
        states = snapshot.states[start : start + PLANE]
        plane = depths[start : start + PLANE]
        for spot in range(PLANE):
            wet = blocks.fluid[states[spot]] == WATER
            still = wet & (blocks.level[states[spot]] == SOURCE)
            above[spot] = min(above[spot] + still, _DEEPEST)
            plane[spot] = above[spot] if still else wet
    return depths


@helper
def _stalk_below(snapshot: Snapshot, faces: FaceTables, at: int) -> int:
    """Returns how many cells of a tall plant are below this one."""
    for count in range(TALLEST_STALK):
        span = faces.span[snapshot.states[at - (count + 1) * PLANE]]
        if span[0] == span[1] or not faces.rooted[span[0]]:
            return count
    return TALLEST_STALK


@routine
def _sort_by_group(quads: U32x2, groups: I64x1) -> Mesh:
    counts = np.zeros(SECTIONS * GROUPS, np.int32)
    sunlit = np.zeros(SECTIONS, np.bool_)
    for group in groups:
        counts[group] += 1
    ordered = np.empty((len(groups), 4), np.uint32)
    next_index = np.zeros(len(counts), np.int32)
    for group in range(1, len(counts)):
        next_index[group] = next_index[group - 1] + counts[group - 1]
    for index, group in enumerate(groups):
        for word in range(4):
            ordered[next_index[group], word] = quads[index, word]
        next_index[group] += 1
        sunlit[group // GROUPS] |= (quads[index, 1] | quads[index, 2]) & _SKYLIGHT_BITS != 0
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
        cell = entry >> 16
        face = entry & 0xFFFF
        quad = quads[index]
        at = padded(cell & 15, cell >> 8, cell >> 4 & 15)
        front = at + STEPS[faces.border[face]]
        lights, openness = shade(snapshot, blocks, faces, front, faces.side[face])
        wet_ice = faces.ice[snapshot.states[at]] and depths[front] > 0
        if wet_ice and faces.side[face] != NO_SIDE:
            lights = lit_through_ice(snapshot, blocks, faces, at, faces.side[face], lights)
        quad[0] = cell | slot << 16
        quad[1] = lights & 0xFFFFFFFF
        quad[2] = lights >> 32
        if faces.liquid[face]:
            if faces.side[face] == UP and _is_covered_still_water(snapshot, blocks, at):
                face = faces.covered_water
            quad[3] = face | corner_heights(snapshot, blocks, at) << 16
        else:
            shape = _stalk_below(snapshot, faces, at) if faces.rooted[face] else openness
            quad[3] = face | shape << 16 | depths[front] << 24 | wet_ice << 31
        span = faces.span[snapshot.states[front]]
        group = group_of(faces, face, depths[front] > 0, span[0] < span[1] and faces.leafy[span[0]])
        groups[index] = (cell >> 12) * GROUPS + group


@kernel
def mesh_column(snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, slot: int) -> Mesh:
    """Returns the quads of the sections that a snapshot asks for."""
    found = np.empty(_USUAL_FACES, np.uint32)
    opaque = np.empty(len(snapshot.states), np.bool_)
    exposed = np.empty(PLANE, np.uint8)
    while True:
        total = _list_faces(snapshot, blocks, faces, opaque, exposed, found)
        if total <= len(found):
            break
        found = np.empty(total, np.uint32)
    capacity = total + total // MERGED_SIDE**2
    quads = np.empty((capacity, 4), np.uint32)
    groups = np.empty(capacity, np.int64)
    depths = _water_depths(snapshot, blocks, found[0] >> 24 if total else snapshot.top + 2)
    _fill_quads(snapshot, blocks, faces, found[:total], depths, slot, quads, groups)
    return _sort_by_group(quads, groups[: merge_water(faces, quads, groups, total)])
