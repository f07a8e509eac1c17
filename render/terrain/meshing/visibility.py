"""Chooses the runs of quads to draw, and their order."""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing import groups
from voxelsea.render.terrain.meshing.sight import ENTERED, OPEN_SLOT, Sight, in_frustum
from voxelsea.world.base.arrays import Bool2, F32x2, F64x2, I32x1, I32x2, I32x3, I64x1, I64x2, U32x2
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey, Point
from voxelsea.world.jit.kernels import helper, kernel, routine

# Each has a shader of its own. Crowns are leaves that are too far to be seen through.
BATCHES = 10
LAND, BED, CROWNS, FOLIAGE, WET_FOLIAGE, PLANTS, WEED, TRANSLUCENT, GROUND, WET_GROUND = range(
    BATCHES
)
SWAY = 2.0  # the furthest that a plant or a wave leaves its cell
_FLUTTER = 0.5  # and a leaf
_MOST_RUNS = 13  # of one section in one batch: its leaves, its inner leaves and its glass
_MOVING = 1 << 6  # beside the sides' bits: what may sway into a section that is seen


class Runs(NamedTuple):
    """Each batch runs from near to far."""

    starts: I32x2  # [batch, run]
    counts: I32x2
    lengths: I64x1  # [batch]


class Reach(NamedTuple):
    """How far each kind of detail is drawn, in blocks."""

    leaves: int  # that one can see through
    sprigs: int
    ripples: int


def far_to_near(quads: U32x2, face_centres: F32x2, eye: Point) -> U32x2:
    """Sorts one section's quads for an eye given relative to their column."""
    place = quads[:, 0]
    cells = np.column_stack((place & 15, place >> 8 & 255, place >> 4 & 15))
    steps = np.abs(cells - np.floor(eye)).sum(axis=1)
    within = np.abs(cells + face_centres[quads[:, 3] & 0xFFFF] - eye).sum(axis=1)
    return quads[np.lexsort((-within, -steps))]


@kernel
def slots_around(keys: I32x2, centre: ColumnKey, eye: Point, reach: int) -> I32x2:
    """[z, x]: the columns within reach of an eye, which is given relative to the centre one."""
    middle = reach // SIDE + 1
    slots = np.full((2 * middle + 1, 2 * middle + 1), OPEN_SLOT, np.int32)
    for slot in range(len(keys)):
        x, z = keys[slot, 0] - centre[0], keys[slot, 1] - centre[1]
        east = max(abs((x + 0.5) * SIDE - eye[0]) - SIDE / 2, 0)
        south = max(abs((z + 0.5) * SIDE - eye[2]) - SIDE / 2, 0)
        if east * east + south * south < reach * reach:
            slots[z + middle, x + middle] = slot
    return slots


@helper
def _add(runs: Runs, batch: int, offsets: I32x1, group: int) -> None:
    start, count, last = (
        offsets[group],
        offsets[group + 1] - offsets[group],
        runs.lengths[batch] - 1,
    )
    # No run is longer than a section, and the ground's indices count from the start of their group.
    within = start > offsets[0] and last >= 0 and group < groups.GROUND
    if within and runs.starts[batch, last] + runs.counts[batch, last] == start:
        runs.counts[batch, last] += count
    elif count:
        runs.starts[batch, last + 1], runs.counts[batch, last + 1] = start, count
        runs.lengths[batch] += 1


@helper
def _add_section(runs: Runs, offsets: I32x1, sides: int, gap: int, reach: Reach) -> None:
    airy = gap < reach.leaves
    for batch, group, wanted in (
        (LAND, groups.DRY, True),
        (BED, groups.WET, True),
        (FOLIAGE if airy else CROWNS, groups.LEAVES, True),
        (FOLIAGE, groups.INNER_LEAVES, airy),
    ):
        for side in range(6):
            if wanted and sides >> side & 1:
                _add(runs, batch, offsets, group + side)
    for wet in range(2 if sides & _MOVING else 0):
        if sides & ~_MOVING:
            _add(runs, GROUND + wet, offsets, groups.GROUND + wet)
        _add(runs, GROUND + wet, offsets, groups.FRINGE + wet)
        _add(runs, FOLIAGE + wet, offsets, groups.CUT_OUT + wet)
        _add(runs, PLANTS + wet, offsets, groups.STALKS + wet)
        if gap < reach.sprigs:
            _add(runs, PLANTS + wet, offsets, groups.SPRIGS + wet)
    if sides & _MOVING:
        _add(runs, TRANSLUCENT, offsets, groups.RIPPLES if gap < reach.ripples else groups.SHEETS)
        _add(runs, TRANSLUCENT, offsets, groups.CLEAR)


@helper
def _add_sections(runs: Runs, offsets: I32x3, chosen: I64x2, order: I64x1, reach: Reach) -> None:
    for row in order:
        _add_section(
            runs, offsets[chosen[row, 1], chosen[row, 2]], chosen[row, 3], chosen[row, 4], reach
        )


@routine
def _gather(offsets: I32x3, chosen: I64x2, reach: Reach) -> Runs:
    """Each row of `chosen` is steps, a slot, a section, its sides that may show, and its gap."""
    shape = BATCHES, _MOST_RUNS * len(chosen)
    runs = Runs(np.empty(shape, np.int32), np.zeros(shape, np.int32), np.zeros(shape[0], np.int64))
    furthest = 0
    for distance in chosen[:, 0]:
        furthest = max(furthest, distance)
    # A sort by counting. On a grid, a cell can only hide those that are more steps from the eye.
    firsts, order = np.zeros(furthest + 2, np.int64), np.empty(len(chosen), np.int64)
    for distance in chosen[:, 0]:
        firsts[distance + 1] += 1
    for distance in range(1, len(firsts)):
        firsts[distance] += firsts[distance - 1]
    for index in range(len(chosen)):
        order[firsts[chosen[index, 0]]] = index
        firsts[chosen[index, 0]] += 1
    _add_sections(runs, offsets, chosen, order, reach)
    return runs


@helper
def _corner(slots: I32x2, x: int, y: int, z: int, eye: Point) -> Point:
    middle = len(slots) // 2
    return (x - middle) * SIDE - eye[0], y * SIDE - eye[1], (z - middle) * SIDE - eye[2]


@helper
def _choose(chosen: I64x2, count: int, corner: Point, slot: int, y: int, sides: int) -> int:
    distance = abs(corner[0] + SIDE / 2) + abs(corner[1] + SIDE / 2) + abs(corner[2] + SIDE / 2)
    chosen[count, 0], chosen[count, 1], chosen[count, 2], chosen[count, 3] = (
        distance,
        slot,
        y,
        sides,
    )
    east, south = max(corner[0], -corner[0] - SIDE, 0.0), max(corner[2], -corner[2] - SIDE, 0.0)
    chosen[count, 4] = (east * east + south * south) ** 0.5
    return count + (sides != 0)


@helper
def _beside_one_entered(sight: Sight, x: int, y: int, z: int) -> bool:
    last, found = len(sight.slots) - 1, False
    for k in range(max(z - 1, 0), min(z + 1, last) + 1):
        for i in range(max(x - 1, 0), min(x + 1, last) + 1):
            found |= sight.sides[k, i, y] == ENTERED
    for j in (max(y - 1, 0), min(y + 1, SECTIONS - 1)):
        found |= sight.sides[z, x, j] == ENTERED
    return found


@helper
def _choose_seen(
    offsets: I32x3, sight: Sight, planes: F64x2, eye: Point, swaying: bool, chosen: I64x2
) -> int:
    count = 0
    for (z, x), slot in np.ndenumerate(sight.slots):
        for y in range(SECTIONS):
            unseen = not (swaying or sight.sides[z, x, y])
            if unseen or offsets[slot, y, 0] == offsets[slot, y, -1]:
                continue
            corner, facing = _corner(sight.slots, x, y, z, eye), 0
            for axis in range(3):
                facing |= (corner[axis] + SIDE + _FLUTTER > 0) << 2 * axis
                facing |= (corner[axis] - _FLUTTER < 0) << 2 * axis + 1
            sides = sight.sides[z, x, y] & facing | _MOVING * (sight.sides[z, x, y] != 0)
            if swaying and _beside_one_entered(sight, x, y, z) and in_frustum(planes, corner, SWAY):
                sides |= _MOVING | facing * (not in_frustum(planes, corner, 0.0))
            count = _choose(chosen, count, corner, int(slot), y, sides)
    return count


@kernel
def runs_in_sight(
    offsets: I32x3, sight: Sight, planes: F64x2, eye: Point, reach: Reach, swaying: bool
) -> Runs:
    """`offsets[slot, section]` has the first quad of each group, and one past the last."""
    chosen = np.empty((sight.sides.size + 1, 5), np.int64)
    count = _choose_seen(offsets, sight, planes, eye, swaying, chosen)
    return _gather(offsets, chosen[:count], reach)


@kernel
def runs_in_sun(
    offsets: I32x3, sunlit: Bool2, slots: I32x2, planes: F64x2, eye: Point, sun: Point, reach: Reach
) -> Runs:
    """All that can cast a shadow between some planes. Sunlight stops before any sunless section."""
    chosen, count, sides = np.empty((slots.size * SECTIONS + 1, 5), np.int64), 0, _MOVING
    for axis in range(3):
        sides |= 1 << 2 * axis + (sun[axis] > 0)
    for (z, x), slot in np.ndenumerate(slots):
        for y in range(SECTIONS):
            corner = _corner(slots, x, y, z, eye)
            if sunlit[slot, y] and in_frustum(planes, corner, SWAY):
                count = _choose(chosen, count, corner, int(slot), y, sides)
    return _gather(offsets, chosen[:count], reach)
