"""Finds where a new player starts: safe ground, near the sights that the recipe asks for."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from voxelsea.world.base.arrays import Bool2
from voxelsea.world.base.space import HEIGHT, SIDE, Cell, ColumnKey, Point, square, yaw_toward
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe import Sight
from voxelsea.world.gen.search.standing_room import (
    cave_mouths,
    feet_in,
    level_ground,
    standing_room,
)
from voxelsea.world.gen.search.survey import Survey, Surveyor
from voxelsea.world.gen.search.viewpoints import Scenery
from voxelsea.world.grid.light import FULL_SKY

_SURVEYS = (96, 320)  # columns across
_MOST_TRIES = 24  # columns from one survey
_WELL_LIT = 8


def find_spawn(generator: Generator) -> tuple[Point, float]:
    """The feet and the yaw. If no place has all that is asked for, the last wishes go first."""
    wishes = generator.recipe.spawn
    if wishes.at_origin:
        return feet_in(_on_top(generator)), 0.0
    surveyor = Surveyor(generator.recipe, generator.seed)
    fields = [field for sight in wishes.near for field in sight.when]
    survey = functools.cache(lambda count: surveyor.survey((8, 8), SIDE, count, fields))
    scenery = Scenery(generator)
    has_mouth = functools.cache(lambda key: bool(cave_mouths(scenery.draft(key)).any()))
    mouths, sights = dict.fromkeys((wishes.cave_mouth, 0)), range(len(wishes.near), -1, -1)
    for mouth, kept, count in itertools.product(mouths, sights, _SURVEYS):
        sites = _sites(survey(count), surveyor, wishes.biomes, wishes.near[:kept])
        for key, wanted in itertools.islice(sites, _MOST_TRIES):
            cell = _safe_cell(generator, key, wishes.biomes)
            yaw = scenery.open_yaw(cell, wanted) if cell else None
            if cell and yaw is not None and _near(key, mouth, has_mouth):
                return feet_in(cell), yaw
    scattered = sorted(square((0, 0), 8), key=_distance_squared)
    anywhere = (_safe_cell(generator, (x * 8, z * 8), ()) for x, z in scattered)
    return feet_in(next(filter(None, anywhere), None) or _on_top(generator)), 0.0


def _sites(
    survey: Survey, surveyor: Surveyor, biomes: Sequence[str], sights: Sequence[Sight]
) -> Iterator[tuple[ColumnKey, float]]:
    """Columns near every sight, each with the yaw that faces the last of them."""
    shown = [_showing(survey, surveyor, sight) for sight in sights]
    if not all(where.any() for where in shown):
        return
    for k, i in survey.outward(np.isin(survey.biomes, surveyor.biomes.numbers(biomes))):
        yaw = 0.0
        for sight, where in zip(sights, shown, strict=True):
            reach = sight.within // SIDE
            north, west = max(0, k - reach), max(0, i - reach)
            steps = np.argwhere(where[north : k + reach + 1, west : i + reach + 1])
            steps += north - k, west - i
            distances = np.hypot(*steps.T) * SIDE
            steps = steps[distances <= sight.within]
            if not len(steps) or distances.min() < sight.beyond:
                break
            yaw = yaw_toward(*steps.sum(axis=0)[::-1].tolist())
        else:
            x, z = survey.spot(k, i)
            yield (x // SIDE, z // SIDE), yaw


def _showing(survey: Survey, surveyor: Surveyor, sight: Sight) -> Bool2:
    where = np.isin(survey.biomes, surveyor.biomes.numbers(sight.biomes))
    for field, (low, high) in sight.when.items():
        where &= (low <= survey.fields[field]) & (survey.fields[field] < high)
    return where


def _distance_squared(step: ColumnKey) -> int:
    return step[0] * step[0] + step[1] * step[1]


def _near(key: ColumnKey, blocks: int, wanted: Callable[[ColumnKey], bool]) -> bool:
    reach = blocks // SIDE
    steps = [step for step in square((0, 0), reach) if _distance_squared(step) <= reach * reach]
    steps.sort(key=_distance_squared)
    return not blocks or any(wanted((key[0] + x, key[1] + z)) for x, z in steps)


def _safe_cell(generator: Generator, key: ColumnKey, biomes: Sequence[str]) -> Cell | None:
    """Level, dry ground under the open sky or, in a world with a roof, in good light."""
    column = generator.column(key)
    lights, room = column.lights, standing_room(column.states, generator.blocks)
    if (lights >= FULL_SKY).any():
        room &= lights >= FULL_SKY
    else:
        room &= lights >> 4 & 15 >= _WELL_LIT
    safe = level_ground(room) & np.isin(column.climate.biomes, generator.biomes.numbers(biomes))
    cells = [(key[0] * SIDE + x, y, key[1] * SIDE + z) for y, z, x in np.argwhere(safe).tolist()]
    return min(cells, key=lambda c: (c[0] % SIDE, c[2] % SIDE, c[1]), default=None)


def _on_top(generator: Generator) -> Cell:
    filled = np.flatnonzero(generator.column((0, 0)).states[:, 0, 0])
    return 0, int(filled[-1]) + 1 if len(filled) else HEIGHT // 2, 0
