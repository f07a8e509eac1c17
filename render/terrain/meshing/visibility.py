"""Chooses the ranges of quads to draw, and their order."""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing import groups
from voxelsea.render.terrain.meshing.occlusion import (
    ENTERED,
    OPEN_SLOT,
    VisibleSections,
    in_frustum,
)
from voxelsea.world.base.arrays import Bool2, F32x2, F64x2, I32x1, I32x2, I32x3, I64x1, I64x2, U32x2
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey, Point
from voxelsea.world.jit.kernels import helper, kernel, routine

# A batch is what one multi-draw takes, with a shader of its own.
DRY_SOLID = 0
WET_SOLID = 1
FAR_LEAVES = 2  # too far away to be seen through
DRY_CUTOUT = 3  # each wet batch from here on follows its dry one
WET_CUTOUT = 4
DRY_PLANTS = 5
WET_PLANTS = 6
TRANSLUCENT = 7
LAVA = 8
GROUND = 9  # smooth ground
WET_GROUND = 10
BATCHES = 11

SWAY = 2.0  # the furthest that a plant or a wave leaves its cell
LEAF_SWAY = 0.5  # and a leaf
_MAX_RANGES = 13  # of one section in one batch: its leaves, its inner leaves and its glass
_UNDIRECTED = 1 << 6  # after the six sides' bits: faces that point anywhere, or may sway into view


class DrawRanges(NamedTuple):
    """The ranges of the quad buffer to draw, for each batch and from near to far."""

    starts: I32x2  # [batch, range]
    counts: I32x2
    distances: I32x2  # from the eye to the middle of its section, along the three axes in turn
    lengths: I64x1  # [batch]: how many ranges it has


_NONE = np.zeros((BATCHES, 0), np.int32)
NO_RANGES = DrawRanges(_NONE, _NONE, _NONE, np.zeros(BATCHES, np.int64))


class DetailDistances(NamedTuple):
    """How far each kind of detail is drawn, in blocks."""

    leaves: int  # that one can see through
    small_plants: int
    water_cells: int  # a quad for each cell of open water


def far_to_near(quads: U32x2, face_centres: F32x2, eye: Point) -> U32x2:
    """Sorts one section's quads for an eye given relative to their column."""
    place = quads[:, 0]
    cells = np.column_stack((place & 15, place >> 8 & 255, place >> 4 & 15))
    steps = np.abs(cells - np.floor(eye)).sum(axis=1)
    within = np.abs(cells + face_centres[quads[:, 3] & 0xFFFF] - eye).sum(axis=1)
    return quads[np.lexsort((-within, -steps))]


@kernel
def slots_around(keys: I32x2, centre: ColumnKey, eye: Point, distance: int) -> I32x2:
    """Returns the slots, as [z, x], of the columns near an eye that is relative to `centre`."""
    middle = distance // SIDE + 1
    slots = np.full((2 * middle + 1, 2 * middle + 1), OPEN_SLOT, np.int32)
    for slot in range(len(keys)):
        x, z = keys[slot, 0] - centre[0], keys[slot, 1] - centre[1]
        east = max(abs((x + 0.5) * SIDE - eye[0]) - SIDE / 2, 0)
        south = max(abs((z + 0.5) * SIDE - eye[2]) - SIDE / 2, 0)
        if east * east + south * south < distance * distance:
            slots[z + middle, x + middle] = slot
    return slots


@helper
def _add_group(ranges: DrawRanges, batch: int, offsets: I32x1, group: int, steps: int) -> None:
    """Appends a group of quads to a batch, extending the last range if they adjoin."""
    start = offsets[group]
    count = offsets[group + 1] - offsets[group]
    last = ranges.lengths[batch] - 1
    # No range is longer than a section, and the ground's indices count from their group's start.
    within = start > offsets[0] and last >= 0 and group < groups.GROUND
    if within and ranges.starts[batch, last] + ranges.counts[batch, last] == start:
        ranges.counts[batch, last] += count
    elif count:
        ranges.starts[batch, last + 1] = start
        ranges.counts[batch, last + 1] = count
        ranges.distances[batch, last + 1] = steps
        ranges.lengths[batch] += 1


@helper
def _add_section(
    ranges: DrawRanges, offsets: I32x1, chosen: I64x1, detail: DetailDistances
) -> None:
    steps, sides, distance = chosen[0], chosen[3], chosen[4]
    see_through = distance < detail.leaves
    for batch, group, wanted in (
        (DRY_SOLID, groups.DRY, True),
        (WET_SOLID, groups.WET, True),
        (DRY_CUTOUT if see_through else FAR_LEAVES, groups.LEAVES, True),
        (DRY_CUTOUT, groups.INNER_LEAVES, see_through),
    ):
        for side in range(6):
            if wanted and sides >> side & 1:
                _add_group(ranges, batch, offsets, group + side, steps)
    for wet in range(2 if sides & _UNDIRECTED else 0):
        if sides & ~_UNDIRECTED:
            _add_group(ranges, GROUND + wet, offsets, groups.GROUND + wet, steps)
        _add_group(ranges, GROUND + wet, offsets, groups.GROUND_OVERHANG + wet, steps)
        _add_group(ranges, DRY_CUTOUT + wet, offsets, groups.CUT_OUT + wet, steps)
        _add_group(ranges, DRY_PLANTS + wet, offsets, groups.LARGE_PLANTS + wet, steps)
        if distance < detail.small_plants:
            _add_group(ranges, DRY_PLANTS + wet, offsets, groups.SMALL_PLANTS + wet, steps)
    if sides & _UNDIRECTED:
        _add_group(ranges, LAVA, offsets, groups.LAVA, steps)
        _add_group(
            ranges,
            TRANSLUCENT,
            offsets,
            groups.WATER_CELLS if distance < detail.water_cells else groups.MERGED_WATER,
            steps,
        )
        _add_group(ranges, TRANSLUCENT, offsets, groups.TRANSLUCENT_FACES, steps)


@helper
def _add_sections(
    ranges: DrawRanges, offsets: I32x3, chosen: I64x2, order: I64x1, detail: DetailDistances
) -> None:
    for row in order:
        _add_section(ranges, offsets[chosen[row, 1], chosen[row, 2]], chosen[row], detail)


@routine
def _build_ranges(offsets: I32x3, chosen: I64x2, detail: DetailDistances) -> DrawRanges:
    """Returns the ranges of the chosen sections, from near to far.

    A row of `chosen` has a section's Manhattan distance, its slot, its y, the sides that may show,
    and its horizontal distance.
    """
    shape = BATCHES, _MAX_RANGES * len(chosen)
    ranges = DrawRanges(
        np.empty(shape, np.int32),
        np.empty(shape, np.int32),
        np.empty(shape, np.int32),
        np.zeros(BATCHES, np.int64),
    )
    furthest = 0
    for distance in chosen[:, 0]:
        furthest = max(furthest, distance)
    # A counting sort. On a grid, a cell can only hide those that are more steps from the eye.
    firsts = np.zeros(furthest + 2, np.int64)
    order = np.empty(len(chosen), np.int64)
    for distance in chosen[:, 0]:
        firsts[distance + 1] += 1
    for distance in range(1, len(firsts)):
        firsts[distance] += firsts[distance - 1]
    for index in range(len(chosen)):
        order[firsts[chosen[index, 0]]] = index
        firsts[chosen[index, 0]] += 1
    _add_sections(ranges, offsets, chosen, order, detail)
    return ranges


@helper
def _section_corner(slots: I32x2, x: int, y: int, z: int, eye: Point) -> Point:
    middle = len(slots) // 2
    return (x - middle) * SIDE - eye[0], y * SIDE - eye[1], (z - middle) * SIDE - eye[2]


@helper
def _choose(chosen: I64x2, count: int, corner: Point, slot: int, y: int, sides: int) -> int:
    """Writes a section's row of `chosen`, and counts it if any side may show."""
    distance = abs(corner[0] + SIDE / 2) + abs(corner[1] + SIDE / 2) + abs(corner[2] + SIDE / 2)
    chosen[count, 0] = distance
    chosen[count, 1] = slot
    chosen[count, 2] = y
    chosen[count, 3] = sides
    east = max(corner[0], -corner[0] - SIDE, 0.0)
    south = max(corner[2], -corner[2] - SIDE, 0.0)
    chosen[count, 4] = (east * east + south * south) ** 0.5
    return count + (sides != 0)


@helper
def _beside_one_entered(visible: VisibleSections, x: int, y: int, z: int) -> bool:
    last = len(visible.slots) - 1
    found = False
    for k in range(max(z - 1, 0), min(z + 1, last) + 1):
        for i in range(max(x - 1, 0), min(x + 1, last) + 1):
            found |= visible.sides[k, i, y] == ENTERED
    for j in (max(y - 1, 0), min(y + 1, SECTIONS - 1)):
        found |= visible.sides[z, x, j] == ENTERED
    return found


@helper
def _choose_visible(
    offsets: I32x3,
    visible: VisibleSections,
    planes: F64x2,
    eye: Point,
    overhanging: bool,
    chosen: I64x2,
) -> int:
    count = 0
    for (z, x), slot in np.ndenumerate(visible.slots):
        for y in range(SECTIONS):
            unseen = not (overhanging or visible.sides[z, x, y])
            if unseen or offsets[slot, y, 0] == offsets[slot, y, -1]:
                continue
            corner = _section_corner(visible.slots, x, y, z, eye)
            facing = 0
            for axis in range(3):
                facing |= (corner[axis] + SIDE + LEAF_SWAY > 0) << 2 * axis
                facing |= (corner[axis] - LEAF_SWAY < 0) << 2 * axis + 1
            sides = visible.sides[z, x, y] & facing | _UNDIRECTED * (visible.sides[z, x, y] != 0)
            if (
                overhanging
                and _beside_one_entered(visible, x, y, z)
                and in_frustum(planes, corner, SWAY)
            ):
                sides |= _UNDIRECTED | facing * (not in_frustum(planes, corner, 0.0))
            count = _choose(chosen, count, corner, int(slot), y, sides)
    return count


@kernel
def visible_ranges(
    offsets: I32x3,
    visible: VisibleSections,
    planes: F64x2,
    eye: Point,
    detail: DetailDistances,
    overhanging: bool,
) -> DrawRanges:
    """Returns the ranges that the camera may see.

    `offsets[slot, section]` has the first quad of each group, and one past the last.
    """
    chosen = np.empty((visible.sides.size + 1, 5), np.int64)
    count = _choose_visible(offsets, visible, planes, eye, overhanging, chosen)
    return _build_ranges(offsets, chosen[:count], detail)


@kernel
def shadow_ranges(
    offsets: I32x3,
    sunlit: Bool2,
    slots: I32x2,
    planes: F64x2,
    eye: Point,
    sun: Point,
    detail: DetailDistances,
) -> DrawRanges:
    """Returns the ranges that can cast a shadow between some planes.

    Only sections with skylight are taken, since sunlight stops before any other.
    """
    chosen = np.empty((slots.size * SECTIONS + 1, 5), np.int64)
    count = 0
    sides = _UNDIRECTED
    for axis in range(3):
        sides |= 1 << 2 * axis + (sun[axis] > 0)
    for (z, x), slot in np.ndenumerate(slots):
        for y in range(SECTIONS):
            corner = _section_corner(slots, x, y, z, eye)
            if sunlit[slot, y] and in_frustum(planes, corner, SWAY):
                count = _choose(chosen, count, corner, int(slot), y, sides)
    return _build_ranges(offsets, chosen[:count], detail)
