"""Finds a place from which a structure can be seen."""

import itertools
from collections.abc import Iterator

from voxelsea.world.base.space import DOWN, HEIGHT, SIDEWAYS, Cell, beside, look_direction
from voxelsea.world.content.block_types import DRY, WATER
from voxelsea.world.gen.search.standing_room import feet_in
from voxelsea.world.gen.search.viewpoints import SightLines, Viewpoint, view_toward
from voxelsea.world.gen.structures.pieces import Structure

_YAWS = range(0, 360, 30)
_GAZE = 4  # how far above the ground a view from the front is aimed
_UNDER_THE_WAVES = 5
_CLEAR_VIEW = 40  # its score, against half a point for each block of breadth
_STAND_OFF = 7  # the least distance from its walls
_FURTHEST_UNDER_WATER = 10  # from its walls, or the fog would hide it


def view_of_structure(sight_lines: SightLines, structure: Structure) -> Viewpoint:
    """From outside, or from within for one that is in a cave, or from above for a buried one."""
    x, ground, z = structure.position
    box = structure.pieces[0].box
    view = None
    if structure.front:
        view = view_toward(structure.front, (x, ground + _GAZE, z))
    elif structure.is_underground:
        view = next(_from_within(sight_lines, structure), None)
    elif box.top > ground + 1:
        view = _from_outside(sight_lines, structure)
    if view:
        return view
    y = max(box.top, ground + 1)
    while y < HEIGHT and not _has_room(sight_lines, (x, y, z)):
        y += 1
    return Viewpoint(feet_in((x, y, z)), 0.0, 90.0)


def _from_within(sight_lines: SightLines, structure: Structure) -> Iterator[Viewpoint]:
    box = structure.pieces[0].box
    x, _, z = box.middle
    for chest in structure.chests:
        for cell in (beside(chest, side) for side in SIDEWAYS):
            if box.distance_to(cell) == 0 and _has_room(sight_lines, cell):
                yield view_toward(cell, (x, chest[1], z))


def _from_outside(sight_lines: SightLines, structure: Structure) -> Viewpoint | None:
    """Of the views from a ring around it, a clear and level one that shows it broadside."""
    x, ground, z = structure.position
    box = structure.pieces[0].box
    half_width, half_length = (box.east - box.west) / 2, (box.south - box.north) / 2
    height = box.top - ground
    deep_enough = sight_lines.generator.sea_level - _UNDER_THE_WAVES
    is_sunken = ground < deep_enough
    gap = max(0.9 * height, _STAND_OFF)
    gaps = [min(gap, _FURTHEST_UNDER_WATER)] if is_sunken else [1.4 * gap, gap]
    target = x, ground + height // 3, z
    scored = []
    for gap, yaw in itertools.product(gaps, _YAWS):
        east, _, south = look_direction(yaw, 0)
        spot_x = x + round(east * (half_width + gap))
        spot_z = z + round(south * (half_length + gap))
        breadth = abs(east) * half_length + abs(south) * half_width  # of what it shows
        if is_sunken:
            cell = _place_to_swim(sight_lines, spot_x, min(target[1] + 2, deep_enough), spot_z)
        else:
            cell = _place_to_stand(sight_lines, spot_x, spot_z)
        if cell:
            view = view_toward(cell, target)
            rays = (view.yaw - 15, view.yaw, view.yaw + 15)
            clear = [len(sight_lines.clear_cells(cell, own, view.pitch, int(gap))) for own in rays]
            openness = _CLEAR_VIEW * min(sum(clear) / (len(rays) * int(gap)), 1)
            scored.append((openness + (breadth - abs(cell[1] - target[1])) / 2 + gap / 4, view))
    return max(scored)[1] if scored else None


def _place_to_stand(sight_lines: SightLines, x: int, z: int) -> Cell | None:
    cell = x, sight_lines.ground(x, z) + 1, z
    has_floor = sight_lines.collides(beside(cell, DOWN))
    is_dry = sight_lines.fluid(cell) == DRY
    return cell if has_floor and is_dry and _has_room(sight_lines, cell) else None


def _place_to_swim(sight_lines: SightLines, x: int, wanted_y: int, z: int) -> Cell | None:
    y = max(wanted_y, sight_lines.ground(x, z) + 2)
    is_well_under = sight_lines.fluid((x, y + 3, z)) == WATER
    return (x, y, z) if is_well_under and _has_room(sight_lines, (x, y, z)) else None


def _has_room(sight_lines: SightLines, cell: Cell) -> bool:
    x, y, z = cell
    return not (sight_lines.collides(cell) or sight_lines.collides((x, y + 1, z)))
