"""Finds a biome, a waterfall, a cave or lava in the world as generated, and a place to see it from."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from world.arrays import Bool2
from world.blocks import AIR, LAVA, WATER
from world.errors import GameError, unknown
from world.gen.draft import RIM
from world.gen.footing import best_cell, feet_in, level_ground, standing_room
from world.gen.generator import Generator
from world.gen.recipe import Field, Springs
from world.gen.survey import Spot, Survey, Surveyor
from world.space import BORDER, SIDE, Cell, ColumnKey, Point, yaw_toward

RANGE = 6_000
MOST_COLUMNS = 3_000  # that one search may generate
_SURVEYS = ((16, 64), (16, 256), (32, 2 * RANGE // 32))  # spacing, and points across
_CAVE_DEPTH, _CAVE_HEADROOM = 12, 4


class Viewpoint(NamedTuple):
    feet: Point
    yaw: float = 0.0
    pitch: float = 0.0


_Finder = Callable[[Generator, ColumnKey], Viewpoint | None]


def find_viewpoint(generator: Generator, name: str, start: Spot) -> Viewpoint:
    surveyor, biomes = Surveyor(generator.recipe, generator.seed), generator.biomes.names
    by_name = {biome.lower(): number for number, biome in enumerate(biomes)}
    if name in by_name:
        keys = _heartlands(surveyor, start, by_name[name])
        views = (_in_biome(generator, key, by_name[name]) for key in keys)
    elif name in _FEATURES:
        densities = _spring_densities(generator) if name == "waterfall" else [1.0]
        views = (_FEATURES[name](generator, key) for key in _likely(surveyor, start, densities))
    else:
        raise unknown("biome or feature", name, [*by_name, *_FEATURES])
    if view := next(filter(None, itertools.islice(views, MOST_COLUMNS)), None):
        return view
    limit = f"{RANGE:,} blocks, or in the nearest {MOST_COLUMNS:,} columns that might have one"
    raise GameError(f"there is no {name} within {limit}")


def _columns(survey: Survey, chosen: Bool2, seen: set[ColumnKey]) -> Iterator[ColumnKey]:
    for point in survey.outward(chosen):
        x, z = survey.spot(*point)
        if (key := (x // SIDE, z // SIDE)) not in seen and max(abs(x), abs(z)) < BORDER - SIDE:
            seen.add(key)
            yield key


def _heartlands(surveyor: Surveyor, start: Spot, biome: int) -> Iterator[ColumnKey]:
    """Columns well inside a biome before those at its edge, so that the view is of the biome."""
    seen: set[ColumnKey] = set()
    for spacing, count in _SURVEYS:
        survey = surveyor.survey(start, spacing, count)
        for rim in (2, 1, 0) if count > _SURVEYS[0][1] else (2,):
            windows = sliding_window_view(np.pad(survey.biomes == biome, rim), (2 * rim + 1,) * 2)
            yield from _columns(survey, windows.all(axis=(2, 3)), seen)


def _likely(surveyor: Surveyor, start: Spot, densities: list[Field]) -> Iterator[ColumnKey]:
    seen: set[ColumnKey] = set()
    for spacing, count in _SURVEYS if densities else ():
        survey = surveyor.survey(start, spacing, count, densities)
        yield from _columns(survey, np.max(list(survey.fields.values()), axis=0) > 0, seen)


def _spring_densities(generator: Generator) -> list[Field]:
    blocks, layers = generator.blocks, generator.recipe.layers.values()
    rules = [rule for layer in layers if isinstance(layer, Springs) for rule in layer.rules]
    return [rule.density for rule in rules if blocks[blocks.parse(rule.block)].fluid == WATER]


def _in_biome(generator: Generator, key: ColumnKey, biome: int) -> Viewpoint | None:
    draft = generator.draft(key[0] * SIDE, key[1] * SIDE)
    here, ground = draft.biomes[RIM:-RIM, RIM:-RIM] == biome, draft.ground[RIM:-RIM, RIM:-RIM]
    heights = np.arange(len(draft.states))[:, None, None]
    water = draft.states == generator.blocks.defaults["water"]
    # A swimmer floats a little above the bed, with water over the head.
    diving = water & np.roll(water, -1, axis=0) & np.roll(water, -2, axis=0)
    above_bed = diving & here & (heights > ground) & (heights <= ground + 5)
    standing = level_ground(standing_room(draft.states, generator.blocks)) & here
    on_top = standing & (heights == ground + 1)
    if np.median(ground) < generator.sea_level - 3:
        choices = above_bed
    else:
        choices = on_top if ground.min() < len(heights) - 1 else standing
    return Viewpoint(feet_in(best_cell(key, choices)), pitch=10) if choices.any() else None


def _facing(cell: Cell, target: Cell) -> Viewpoint:
    dx, dy, dz = (b - a for a, b in zip(cell, target, strict=True))
    pitch = math.degrees(math.atan2(1 - dy, math.hypot(dx, dz)))
    return Viewpoint(feet_in(cell), yaw_toward(dx, dz), round(pitch, 1))


def _cave(generator: Generator, key: ColumnKey) -> Viewpoint | None:
    """The best lit floor that is well under the ground."""
    column = generator.column(key)
    opaque = generator.blocks.tables.opaque[column.states]
    buried = np.cumsum(opaque[::-1], axis=0)[::-1] >= _CAVE_DEPTH
    room = level_ground(standing_room(column.states, generator.blocks)) & buried
    for rise in range(2, _CAVE_HEADROOM):
        room &= np.roll(column.states == AIR, -rise, axis=0)
    if not room.any():
        return None
    cell = best_cell(key, room * (1 + (column.lights >> 4 & 15)))
    y, z, x = np.argwhere(room).mean(axis=0).round().astype(int).tolist()
    return _facing(cell, (key[0] * SIDE + x, y, key[1] * SIDE + z))._replace(pitch=0)


def _lava(generator: Generator, key: ColumnKey) -> Viewpoint | None:
    """A floor that its light falls on."""
    column = generator.column(key)
    lava = generator.blocks.tables.fluid[column.states] == LAVA
    lava &= np.roll(column.states == AIR, -1, axis=0)
    if not lava.any():
        return None
    target = best_cell(key, lava)
    red = (column.lights >> 8 & 15) * level_ground(standing_room(column.states, generator.blocks))
    red[: target[1]] = red[target[1] + 4 :] = 0
    return _facing(best_cell(key, red), target) if red.max() >= 9 else None


def _waterfall(generator: Generator, key: ColumnKey) -> Viewpoint | None:
    """The top of whatever lies a stone's throw in front of a spring."""
    states, level = generator.draft(key[0] * SIDE, key[1] * SIDE).states, generator.sea_level
    springs = states == generator.blocks.defaults["water"]
    springs[:level] = False
    if not springs.any():
        return None
    x, y, z = spring = best_cell(key, springs)
    for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        if states[y, z + dz & 15, x + dx & 15] == AIR:
            x, z = x + 12 * dx, z + 12 * dz
            stack = generator.column((x >> 4, z >> 4)).states[:, z & 15, x & 15]
            top = int(np.flatnonzero(stack).max(initial=0)) + 1
            return _facing((x, top, z), spring) if top < y else None
    return None


_FEATURES: dict[str, _Finder] = {"waterfall": _waterfall, "cave": _cave, "lava": _lava}
