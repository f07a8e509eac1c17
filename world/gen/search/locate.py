"""Finds a biome, a waterfall, a cave or lava as generated, and a place to see it from."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voxelsea.world.base.arrays import Bool2, Bool3, F64x2
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.space import BORDER, HEIGHT, SIDE, Cell, ColumnKey, column_of, square
from voxelsea.world.content.blocks import AIR, LAVA, WATER
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe import FieldRef, Springs
from voxelsea.world.gen.search.standing_room import level_ground, standing_room
from voxelsea.world.gen.search.survey import Spot, Survey, Surveyor
from voxelsea.world.gen.search.viewpoints import Scenery, Viewpoint
from voxelsea.world.gen.terrain.proto_column import RIM

RANGE = 6_000
MOST_COLUMNS = 3_000  # that one search may generate
_SURVEYS = ((16, 64), (16, 256), (32, 2 * RANGE // 32))  # spacing, and points across
_DETOUR = 600  # blocks, to trade a speck of a biome for a place with nothing else in view
_UNDER_ICE = 7  # blocks below sea level
_SPOTS = 6  # tried in one column
_CAVE_DEPTH = 12
_DAYLIGHT, _LEAST_FALL = 12, 7  # of a waterfall: its skylight, and its height
_LAKE = 48  # cells of open lava in one column
_HEIGHTS = np.arange(HEIGHT)[:, None, None]


def find_viewpoint(generator: Generator, name: str, start: Spot) -> Viewpoint:
    surveyor, scenery = Surveyor(generator.recipe, generator.seed), Scenery(generator)
    biomes = {biome.lower(): number for number, biome in enumerate(generator.biomes.names)}
    if name in biomes:
        keys = _heartlands(surveyor, start, biomes[name])
        views = (_in_biome(scenery, key, biomes[name]) for key in keys)
    elif name in _FEATURES:
        keys = _likely(
            surveyor, start, _spring_densities(generator) if name == "waterfall" else [1]
        )
        views = (_FEATURES[name](scenery, key) for key in keys)
    else:
        raise unknown("biome or feature", name, [*biomes, *_FEATURES])
    for view in itertools.chain.from_iterable(itertools.islice(views, MOST_COLUMNS)):
        return view
    limit = f"{RANGE:,} blocks, or in the nearest {MOST_COLUMNS:,} columns that might have one"
    raise GameError(f"there is no {name} within {limit}")


def _columns(
    survey: Survey, chosen: Bool2, seen: set[ColumnKey], detours: F64x2 | float = 0.0
) -> Iterator[ColumnKey]:
    for point in survey.outward(chosen, detours):
        x, z = survey.spot(*point)
        if (key := (x // SIDE, z // SIDE)) not in seen and max(abs(x), abs(z)) < BORDER - SIDE:
            seen.add(key)
            yield key


def _heartlands(surveyor: Surveyor, start: Spot, biome: int) -> Iterator[ColumnKey]:
    """The nearest columns of a biome, though one well inside it is worth going further for."""
    seen: set[ColumnKey] = set()
    for spacing, count in _SURVEYS:
        survey = surveyor.survey(start, spacing, count)
        chosen = survey.biomes == biome
        detours = _DETOUR * (1 - sliding_window_view(np.pad(chosen, 2), (5, 5)).mean(axis=(2, 3)))
        if spacing * count < 2 * RANGE:  # what is further may be beaten in a wider survey
            chosen &= survey.distances + detours <= spacing * count / 2
        yield from _columns(survey, chosen, seen, detours)


def _likely(surveyor: Surveyor, start: Spot, densities: list[FieldRef]) -> Iterator[ColumnKey]:
    seen: set[ColumnKey] = set()
    for spacing, count in _SURVEYS if densities else ():
        survey = surveyor.survey(start, spacing, count, densities)
        yield from _columns(survey, np.max(list(survey.fields.values()), axis=0) > 0, seen)


def _spring_densities(generator: Generator) -> list[FieldRef]:
    blocks, layers = generator.blocks, generator.recipe.layers.values()
    rules = [rule for layer in layers if isinstance(layer, Springs) for rule in layer.rules]
    return [rule.density for rule in rules if blocks[blocks.parse(rule.block)].fluid == WATER]


def _cells(key: ColumnKey, chosen: Bool3) -> list[Cell]:
    """A few of them, evenly spread."""
    found = np.argwhere(chosen)
    found = found[:: max(1, len(found) // _SPOTS)].tolist()
    return [(key[0] * SIDE + x, y, key[1] * SIDE + z) for y, z, x in found]


def _footing(scenery: Scenery, key: ColumnKey) -> Bool3:
    return level_ground(standing_room(scenery.draft(key).states, scenery.blocks))


def _in_biome(scenery: Scenery, key: ColumnKey, biome: int) -> Iterator[Viewpoint]:
    draft = scenery.draft(key)
    here, ground = draft.biomes[RIM:-RIM, RIM:-RIM] == biome, draft.ground[RIM:-RIM, RIM:-RIM]
    above = _HEIGHTS - ground
    water, generator = draft.states == scenery.blocks.defaults["water"], scenery.generator
    pitch = 8.0
    if generator.is_under_the_sea(generator.biomes.names[biome]):
        spots = water & np.roll(water, -1, axis=0) & np.roll(water, -2, axis=0)
        if water[generator.sea_level - 1].all():
            spots &= above == 3
        else:  # the bed under ice is dark
            spots &= generator.sea_level - _UNDER_ICE == _HEIGHTS
            pitch = -12.0
    else:
        spots = _footing(scenery, key) & ((above == 1) | (ground == HEIGHT - 1))
        if not (spots & here).any():  # such as a river: from just above the water
            spots = np.roll(water, 1, axis=0) & (draft.states == AIR)
    views = [scenery.widest_view(cell, pitch) for cell in _cells(key, spots & here)]
    if views:
        yield max(views, key=lambda view: view[1])[0]


def _cave(scenery: Scenery, key: ColumnKey) -> Iterator[Viewpoint]:
    """A floor well under the ground, with some light on it and room to look around."""
    column = scenery.generator.column(key)
    opaque = scenery.blocks.tables.opaque[column.states]
    buried = np.cumsum(opaque[::-1], axis=0)[::-1] >= _CAVE_DEPTH
    for cell in _cells(key, buried & (column.lights >> 4 & 15 >= 6) & _footing(scenery, key)):
        view, openness = scenery.widest_view(cell, 0.0)
        if openness > 0.7:
            yield view


def _lava(scenery: Scenery, key: ColumnKey) -> Iterator[Viewpoint]:
    states = scenery.draft(key).states
    lava = (scenery.blocks.tables.fluid[states] == LAVA) & np.roll(states == AIR, -1, axis=0)
    if lava.sum() >= _LAKE:
        targets = _cells(key, lava)
        x, y, z = targets[len(targets) // 2]
        yield from _views_of(scenery, [(x, y + 1, z)], range(y + 1, y + 8), 12)


def _waterfall(scenery: Scenery, key: ColumnKey) -> Iterator[Viewpoint]:
    """A tall one in daylight, from where its top, its middle and its foot all show."""
    if not scenery.draft(key).springs.any():
        return
    column, falling = scenery.generator.column(key), scenery.blocks.parse("water[level=8]")
    cascade = np.argwhere((column.states == falling) & (column.lights >> 12 >= _DAYLIGHT)).tolist()
    if cascade and (height := cascade[-1][0] - cascade[0][0] + 1) >= _LEAST_FALL:
        parts = (cascade[len(cascade) // 2], cascade[0], cascade[-1])
        targets = [(key[0] * SIDE + x, y, key[1] * SIDE + z) for y, z, x in parts]
        foot = cascade[0][0]
        yield from _views_of(scenery, targets, range(foot, foot + height), min(12 + height, 30))


def _views_of(
    scenery: Scenery, targets: list[Cell], heights: range, far: int
) -> Iterator[Viewpoint]:
    """Toward the first, with the others in sight."""
    target, *others = targets
    for key in square(column_of(target), 1):
        footing = _footing(scenery, key) & np.isin(_HEIGHTS, heights)
        for cell in _cells(key, footing):
            back = math.hypot(cell[0] - target[0], cell[2] - target[2])
            view = scenery.view_of(cell, target) if far / 2 <= back <= far else None
            if view and all(scenery.sees(cell, other) for other in others):
                yield view


_FEATURES = {"waterfall": _waterfall, "cave": _cave, "lava": _lava}
