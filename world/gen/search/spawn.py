"""Finds where a new player starts: safe ground, near the landmarks that the recipe asks for."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from voxelsea.world.base.arrays import Bool2
from voxelsea.world.base.space import HEIGHT, SIDE, Cell, ColumnKey, Point, square, yaw_toward
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe import Landmark
from voxelsea.world.gen.search.standing_room import (
    cave_mouths,
    feet_in,
    level_ground,
    standing_room,
)
from voxelsea.world.gen.search.survey import Survey, Surveyor
from voxelsea.world.gen.search.viewpoints import SightLines
from voxelsea.world.grid.light import FULL_SKY

_SURVEY_SIZES = (96, 320)  # columns across
_MAX_TRIES = 24  # columns generated for one survey
_WELL_LIT = 8  # the least block light to start in, where there is no sky


def find_spawn(generator: Generator) -> tuple[Point, float]:
    """Returns the position of a new player's feet, and their yaw.

    If no place has all that the recipe asks for, landmarks are given up from the last to the
    first, then the cave mouth, and then the biome. Structures move it only by standing on it.
    """
    planners = generator.planners.values()
    generator = generator.without_structures()
    rules = generator.recipe.spawn
    if rules.at_origin:
        return feet_in(_top_of_origin(generator)), 0.0
    surveyor = Surveyor(generator.recipe, generator.seed)
    sight_lines = SightLines(generator)
    fields = [field for landmark in rules.near for field in landmark.when]

    @functools.cache
    def survey(size: int) -> Survey:
        return surveyor.survey((8, 8), SIDE, size, fields)

    @functools.cache
    def has_mouth(key: ColumnKey) -> bool:
        return bool(cave_mouths(sight_lines.proto_column(key)).any())

    mouth_ranges = (rules.cave_mouth, 0) if rules.cave_mouth else (0,)
    landmark_counts = range(len(rules.near), -1, -1)
    for mouth_range, kept, size in itertools.product(mouth_ranges, landmark_counts, _SURVEY_SIZES):
        candidates = _candidate_columns(survey(size), surveyor, rules.biomes, rules.near[:kept])
        for key, wanted_yaw in itertools.islice(candidates, _MAX_TRIES):
            cell = _safe_cell(generator, key, rules.biomes)
            if cell is None or any(planner.covers(cell) for planner in planners):
                continue
            yaw = sight_lines.open_yaw(cell, wanted_yaw)
            if yaw is None:
                continue
            if not mouth_range or _any_column_within(key, mouth_range, has_mouth):
                return feet_in(cell), yaw
    return feet_in(_any_safe_cell(generator)), 0.0


def _any_safe_cell(generator: Generator) -> Cell:
    """The last resort: a safe cell in every eighth column outward, or else the origin."""
    for x, z in sorted(square((0, 0), 8), key=_distance_squared):
        if cell := _safe_cell(generator, (x * 8, z * 8), ()):
            return cell
    return _top_of_origin(generator)


def _candidate_columns(
    survey: Survey, surveyor: Surveyor, biomes: Sequence[str], landmarks: Sequence[Landmark]
) -> Iterator[tuple[ColumnKey, float]]:
    """Yields the columns near every landmark, nearest first, with the yaw that faces the last."""
    masks = [_landmark_mask(survey, surveyor, landmark) for landmark in landmarks]
    if not all(mask.any() for mask in masks):
        return
    in_biomes = np.isin(survey.biomes, surveyor.biomes.numbers(biomes))
    for k, i in survey.outward(in_biomes):
        yaw = 0.0
        for landmark, mask in zip(landmarks, masks, strict=True):
            reach = landmark.within // SIDE
            north, west = max(0, k - reach), max(0, i - reach)
            steps = np.argwhere(mask[north : k + reach + 1, west : i + reach + 1])
            steps += north - k, west - i
            distances = np.hypot(*steps.T) * SIDE
            steps = steps[distances <= landmark.within]
            if not len(steps) or distances.min() < landmark.beyond:
                break
            south, east = steps.sum(axis=0).tolist()
            yaw = yaw_toward(east, south)
        else:
            x, z = survey.spot(k, i)
            yield (x // SIDE, z // SIDE), yaw


def _landmark_mask(survey: Survey, surveyor: Surveyor, landmark: Landmark) -> Bool2:
    """The points of a survey that count as the landmark."""
    mask = np.isin(survey.biomes, surveyor.biomes.numbers(landmark.biomes))
    for field, (low, high) in landmark.when.items():
        mask &= (low <= survey.fields[field]) & (survey.fields[field] < high)
    return mask


def _distance_squared(step: ColumnKey) -> int:
    return step[0] * step[0] + step[1] * step[1]


def _any_column_within(key: ColumnKey, blocks: int, wanted: Callable[[ColumnKey], bool]) -> bool:
    """Whether `wanted` holds for any column within a distance, trying the nearest first."""
    reach = blocks // SIDE
    steps = [step for step in square((0, 0), reach) if _distance_squared(step) <= reach * reach]
    steps.sort(key=_distance_squared)
    return any(wanted((key[0] + x, key[1] + z)) for x, z in steps)


def _safe_cell(generator: Generator, key: ColumnKey, biomes: Sequence[str]) -> Cell | None:
    """A cell on level, dry ground under the open sky or, where there is none, in good light."""
    column = generator.column(key)
    lights = column.lights
    room = standing_room(column.states, generator.blocks)
    if (lights >= FULL_SKY).any():
        room &= lights >= FULL_SKY
    else:
        room &= lights >> 4 & 15 >= _WELL_LIT
    safe = level_ground(room) & np.isin(column.climate.biomes, generator.biomes.numbers(biomes))
    cells = [(key[0] * SIDE + x, y, key[1] * SIDE + z) for y, z, x in np.argwhere(safe).tolist()]
    return min(cells, key=lambda c: (c[0] % SIDE, c[2] % SIDE, c[1]), default=None)


def _top_of_origin(generator: Generator) -> Cell:
    """The cell above the highest block at x 0, z 0."""
    filled = np.flatnonzero(generator.column((0, 0)).states[:, 0, 0])
    return 0, int(filled[-1]) + 1 if len(filled) else HEIGHT // 2, 0
