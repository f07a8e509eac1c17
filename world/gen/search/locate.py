"""Finds a biome, a structure or another feature as generated, and a place to see it from."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voxelsea.world.base.arrays import Bool2, Bool3, F64x2
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.space import BORDER, HEIGHT, SIDE, Cell, ColumnKey, column_of, square
from voxelsea.world.content.block_types import AIR, LAVA, WATER
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe import SpringRule, SpringsLayer
from voxelsea.world.gen.recipe_types import FieldRef
from voxelsea.world.gen.search.standing_room import level_ground, standing_room
from voxelsea.world.gen.search.structure_views import view_of_structure
from voxelsea.world.gen.search.survey import Spot, Survey, Surveyor
from voxelsea.world.gen.search.viewpoints import SightLines, Viewpoint
from voxelsea.world.gen.terrain.proto_column import RIM

RANGE = 6_000
MAX_COLUMNS = 3_000  # that one search may generate
_SURVEYS = ((16, 64), (16, 256), (32, 2 * RANGE // 32))  # spacing, and points across
_DETOUR = 600  # the extra blocks worth going for the middle of a biome, rather than a speck of it
_UNDER_ICE = 7  # how far below sea level a view of a frozen sea is
_CELLS_PER_COLUMN = 6  # about how many are tried
_MIN_CAVE_DEPTH = 12
_MIN_FALL_SKYLIGHT = 12
_MIN_FALL_HEIGHT = 7
_MIN_LAVA_CELLS = 48  # with air above, in one column
_MIN_SIGNS = 4  # of a place's block, in one column
_HEIGHTS = np.arange(HEIGHT)[:, None, None]


class Located(NamedTuple):
    """What a search has found: a view of it, and for a structure one of its chests."""

    view: Viewpoint
    chest: Cell | None = None


def names_to_locate(generator: Generator) -> list[str]:
    names = (*generator.biomes.names, *generator.planners, *generator.recipe.places, *_FEATURES)
    return list(dict.fromkeys(name.lower() for name in names))


def locate(generator: Generator, name: str, start: Cell) -> Located:
    """Finds what is named near `start`, or raises GameError."""
    if name not in names_to_locate(generator):
        raise unknown("biome, structure or feature", name, names_to_locate(generator))
    planners = {own.lower(): planner for own, planner in generator.planners.items()}
    if name in planners and name not in map(str.lower, generator.biomes.names):
        if structure := planners[name].nearest(start):
            view = view_of_structure(SightLines(generator), structure)
            return Located(view, next(iter(structure.chests), None))
        if name not in _FEATURES:  # a spring will do for a waterfall
            raise GameError(f"there is no {name} within {planners[name].search_range:,} blocks")
    return Located(find_viewpoint(generator, name, start[::2]))


def find_viewpoint(generator: Generator, name: str, start: Spot) -> Viewpoint:
    """Returns a view of the named biome, place or feature near `start`, or raises GameError."""
    surveyor = Surveyor(generator.recipe, generator.seed)
    sight_lines = SightLines(generator)
    biomes = {biome.lower(): number for number, biome in enumerate(generator.biomes.names)}
    places = {place.lower(): own for place, own in generator.recipe.places.items()}
    if name in biomes:
        keys = _inner_columns(surveyor, start, [], lambda survey: survey.biomes == biomes[name])
        views = (_biome_views(sight_lines, key, biomes[name]) for key in keys)
    elif name in places:
        keys = _inner_columns(surveyor, start, [places[name].density], _has_density)
        sign = generator.blocks.parse(places[name].block)
        views = (_place_views(sight_lines, key, sign) for key in keys)
    else:
        densities: list[FieldRef] = _spring_densities(generator) if name == "waterfall" else [1]
        keys = _columns_with_density(surveyor, start, densities)
        views = (_FEATURES[name](sight_lines, key) for key in keys)
    for view in itertools.chain.from_iterable(itertools.islice(views, MAX_COLUMNS)):
        return view
    limit = f"{RANGE:,} blocks, or in the nearest {MAX_COLUMNS:,} columns that might have one"
    raise GameError(f"there is no {name} within {limit}")


def _unseen_columns(
    survey: Survey, chosen: Bool2, seen: set[ColumnKey], detours: F64x2 | float = 0.0
) -> Iterator[ColumnKey]:
    """Yields the columns of a survey's chosen points, nearest first, and adds them to `seen`."""
    for point in survey.outward(chosen, detours):
        x, z = survey.spot(*point)
        key = x // SIDE, z // SIDE
        if key not in seen and max(abs(x), abs(z)) < BORDER - SIDE:
            seen.add(key)
            yield key


def _inner_columns(
    surveyor: Surveyor, start: Spot, fields: list[FieldRef], is_inside: Callable[[Survey], Bool2]
) -> Iterator[ColumnKey]:
    """Yields an area's columns, nearest first, but preferring those that are well inside it."""
    seen: set[ColumnKey] = set()
    for spacing, count in _SURVEYS:
        survey = surveyor.survey(start, spacing, count, fields)
        chosen = is_inside(survey)
        surrounded = sliding_window_view(np.pad(chosen, 2), (5, 5)).mean(axis=(2, 3))
        detours = _DETOUR * (1 - surrounded)
        if spacing * count < 2 * RANGE:  # what is further may be beaten in a wider survey
            chosen &= survey.distances + detours <= spacing * count / 2
        yield from _unseen_columns(survey, chosen, seen, detours)


def _columns_with_density(
    surveyor: Surveyor, start: Spot, densities: list[FieldRef]
) -> Iterator[ColumnKey]:
    """Yields the columns in which any of some fields is above zero, nearest first."""
    if not densities:
        return
    seen: set[ColumnKey] = set()
    for spacing, count in _SURVEYS:
        survey = surveyor.survey(start, spacing, count, densities)
        yield from _unseen_columns(survey, _has_density(survey), seen)


def _has_density(survey: Survey) -> Bool2:
    has_any: Bool2 = np.max(list(survey.fields.values()), axis=0) > 0
    return has_any


def _spring_densities(generator: Generator) -> list[FieldRef]:
    """The density fields of the recipe's water springs."""
    blocks = generator.blocks
    rules: list[SpringRule] = []
    for layer in generator.recipe.layers.values():
        if isinstance(layer, SpringsLayer):
            rules += layer.rules
    return [rule.density for rule in rules if blocks[blocks.parse(rule.block)].fluid == WATER]


def _sample_cells(key: ColumnKey, chosen: Bool3) -> list[Cell]:
    """A few of a column's chosen cells, evenly spread, in world coordinates."""
    found = np.argwhere(chosen)
    found = found[:: max(1, len(found) // _CELLS_PER_COLUMN)].tolist()
    return [(key[0] * SIDE + x, y, key[1] * SIDE + z) for y, z, x in found]


def _safe_footing(sight_lines: SightLines, key: ColumnKey) -> Bool3:
    return level_ground(standing_room(sight_lines.proto_column(key).states, sight_lines.blocks))


def _biome_views(sight_lines: SightLines, key: ColumnKey, biome: int) -> Iterator[Viewpoint]:
    """Yields a column's widest view of a biome, if it has one."""
    generator = sight_lines.generator
    proto = sight_lines.proto_column(key)
    here = proto.biomes[RIM:-RIM, RIM:-RIM] == biome
    ground = proto.ground[RIM:-RIM, RIM:-RIM]
    above = _HEIGHTS - ground
    water = proto.states == generator.blocks.defaults["water"]
    pitch = 8.0
    if generator.is_under_the_sea(generator.biomes.names[biome]):
        spots = water & np.roll(water, -1, axis=0) & np.roll(water, -2, axis=0)
        if water[generator.sea_level - 1].all():
            spots &= above == 3
        else:  # the bed under ice is dark
            spots &= generator.sea_level - _UNDER_ICE == _HEIGHTS
            pitch = -12.0
    else:
        spots = _safe_footing(sight_lines, key) & ((above == 1) | (ground == HEIGHT - 1))
        if not (spots & here).any():  # such as a river: from just above the water
            spots = np.roll(water, 1, axis=0) & (proto.states == AIR)
    views = [sight_lines.widest_view(cell, pitch) for cell in _sample_cells(key, spots & here)]
    if views:
        widest, _ = max(views, key=lambda view_and_openness: view_and_openness[1])
        yield widest


def _cave_views(sight_lines: SightLines, key: ColumnKey) -> Iterator[Viewpoint]:
    """Yields views from floors well under the ground, with some light and room to look around."""
    column = sight_lines.generator.column(key)
    opaque = sight_lines.blocks.tables.opaque[column.states]
    buried = np.cumsum(opaque[::-1], axis=0)[::-1] >= _MIN_CAVE_DEPTH
    lit = column.lights >> 4 & 15 >= 6
    for cell in _sample_cells(key, buried & lit & _safe_footing(sight_lines, key)):
        view, openness = sight_lines.widest_view(cell, 0.0)
        if openness > 0.7:
            yield view


def _place_views(sight_lines: SightLines, key: ColumnKey, sign: int) -> Iterator[Viewpoint]:
    """Yields open views from among several of a place's blocks, on foot or swimming."""
    states = sight_lines.proto_column(key).states
    heights = np.nonzero(states == sign)[0]
    if len(heights) < _MIN_SIGNS:
        return
    water = states == sight_lines.blocks.defaults["water"]
    room = _safe_footing(sight_lines, key) | (water & np.roll(water, -1, axis=0))
    middle = heights[len(heights) // 2]
    for cell in _sample_cells(key, room & np.isin(_HEIGHTS, range(middle - 4, middle + 2))):
        view, openness = sight_lines.widest_view(cell, 0.0)
        if openness > 0.45:
            yield view


def _lava_views(sight_lines: SightLines, key: ColumnKey) -> Iterator[Viewpoint]:
    """Yields views of a lava lake, from a little above it."""
    states = sight_lines.proto_column(key).states
    lava = (sight_lines.blocks.tables.fluid[states] == LAVA) & np.roll(states == AIR, -1, axis=0)
    if lava.sum() >= _MIN_LAVA_CELLS:
        targets = _sample_cells(key, lava)
        x, y, z = targets[len(targets) // 2]
        yield from _views_of(sight_lines, [(x, y + 1, z)], range(y + 1, y + 8), 12)


def _waterfall_views(sight_lines: SightLines, key: ColumnKey) -> Iterator[Viewpoint]:
    """Yields views of a tall waterfall in daylight, in which its top, middle and foot all show."""
    if not sight_lines.proto_column(key).springs.any():
        return
    column = sight_lines.generator.column(key)
    falling = column.states == sight_lines.blocks.parse("water[level=8]")
    sunlit = column.lights >> 12 >= _MIN_FALL_SKYLIGHT
    cascade = np.argwhere(falling & sunlit).tolist()  # y, z and x, from the bottom up
    if not cascade:
        return
    foot = cascade[0][0]
    height = cascade[-1][0] - foot + 1
    if height >= _MIN_FALL_HEIGHT:
        parts = (cascade[len(cascade) // 2], cascade[0], cascade[-1])
        targets = [(key[0] * SIDE + x, y, key[1] * SIDE + z) for y, z, x in parts]
        yield from _views_of(sight_lines, targets, range(foot, foot + height), min(12 + height, 30))


def _views_of(
    sight_lines: SightLines, targets: list[Cell], heights: range, max_distance: int
) -> Iterator[Viewpoint]:
    """Yields views toward the first target that have the others in sight."""
    target, *others = targets
    for key in square(column_of(target), 1):
        footing = _safe_footing(sight_lines, key) & np.isin(_HEIGHTS, heights)
        for cell in _sample_cells(key, footing):
            distance = math.hypot(cell[0] - target[0], cell[2] - target[2])
            if not max_distance / 2 <= distance <= max_distance:
                continue
            view = sight_lines.view_of(cell, target)
            if view and all(sight_lines.sees(cell, other) for other in others):
                yield view


_FEATURES = {"waterfall": _waterfall_views, "cave": _cave_views, "lava": _lava_views}
