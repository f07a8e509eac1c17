"""The outside of the land at any spacing: its height, what covers it, and its trees.

It follows the recipe's terrain, sea, surface, cover and trees, and leaves out what is under the
ground. No column depends on it, so it may change.
"""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, I64x2, I64x3, U8x2, U16x3
from voxelsea.world.base.rng import roll, scramble
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.gen import recipe as kinds
from voxelsea.world.gen.features.rules import Condition, Conditions, compile_conditions
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.noise.fields import FieldCompiler, sample_fields, tabulate
from voxelsea.world.gen.noise.fractal import SILENCE, Octaves, sample_noise
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.terrain.climate import Biomes
from voxelsea.world.gen.terrain.proto_column import STEP
from voxelsea.world.gen.terrain.shape import squashing
from voxelsea.world.gen.terrain.stage import Kit
from voxelsea.world.gen.terrain.surface import BED, CLIFF, TOP, compile_soils
from voxelsea.world.jit.kernels import helper, kernel

_MOST_TREES = 4096  # of one layer in one patch; more are thinned
_COARSEST_TREES = 8  # past this spacing, a wood is only a colour and a rise of the ground


class LodPatch(NamedTuple):
    """Its arrays are indexed [z, x]."""

    west: int
    north: int
    spacing: int
    fields: F64x3
    biomes: U8x2
    heights: F64x2
    states: I64x3  # what shows on top, and what on the sides


class _Growth(NamedTuple):
    """The rules of the cover, or of the trees."""

    conditions: Conditions
    # Cover: its support, whether it is submerged, and its state. Trees: whether they are submerged,
    # their leaves and wood, their number in the recipe, their height, and their radius in tenths.
    facts: I64x2
    spacing: int
    seed: int


class LodHeightmap:
    def __init__(self, generator: Generator) -> None:
        recipe, blocks, self.generator = generator.recipe, generator.blocks, generator
        self._fields = fields = FieldCompiler(recipe, generator.seed)
        self._biomes, self._soils = (
            Biomes(recipe.biomes, fields),
            compile_soils(recipe.biomes, blocks),
        )
        self._height, self._roughness = fields.index(0.0), fields.index(0.0)
        self._noise, self._squash, self._steep = SILENCE, np.zeros(2 * HEIGHT + 2), math.inf
        self._covers, self._woods = list[_Growth](), list[_Growth]()
        self._floor = 0.0
        for name, layer in recipe.layers.items():
            place = f"layers.{name}"
            kit = Kit(
                recipe, generator.seed, blocks, fields, self._biomes, generator.sea_level, place
            )
            self._follow(layer, kit)

    def _follow(self, layer: kinds.Layer, kit: Kit) -> None:
        if isinstance(layer, kinds.Terrain):
            self._height, self._roughness = map(kit.fields.index, (layer.height, layer.roughness))
            self._noise, self._floor = kit.volume(layer.noise), HEIGHT
            self._squash = tabulate(layer.squash, range(-HEIGHT, HEIGHT + 2))
            self._soils[:] = kit.blocks.parse(layer.block)
        elif isinstance(layer, kinds.Band) and layer.y[1] >= self._floor and _is_firm(layer, kit):
            self._height, self._floor = kit.fields.index(layer.y[1] + 0.5), layer.y[1]
            self._soils[:] = kit.blocks.parse(layer.block)
        elif isinstance(layer, kinds.Surface):
            self._steep, self._soils = layer.steep, compile_soils(kit.recipe.biomes, kit.blocks)
        elif isinstance(layer, kinds.Cover):
            self._covers.append(_cover_growth(layer, kit))
        elif isinstance(layer, kinds.TreesLayer):
            self._woods.append(_tree_growth(layer, kit))

    def sample(self, west: int, north: int, spacing: int, count: int) -> tuple[LodPatch, F64x2]:
        """Also the trees, each as its x, y and z, its biome, and its rule's facts."""
        fields, sea = (
            sample_fields(self._fields.program, west, north, spacing, count),
            self.generator.sea_level,
        )
        heights, states = fields[self._height].copy(), np.empty((2, count, count), np.int64)
        patch = LodPatch(
            west, north, spacing, fields, self._biomes.classify(fields), heights, states
        )
        _roughen(patch, fields[self._roughness], self._noise, self._squash)
        _lay_soil(patch, self._soils, self._steep, sea)
        trees = [np.zeros((0, 10))]
        for wood in self._woods if spacing <= _COARSEST_TREES else ():
            found = _find_trees(patch, wood, sea)
            trees.append(found[:: 1 + len(found) // _MOST_TREES])
        for cover in self._covers:
            _coat(patch, cover, sea, self.generator.blocks.defaults["water"])
        for wood in self._woods if spacing > _COARSEST_TREES else ():
            _raise_canopy(patch, wood, sea)
        return patch, np.concatenate(trees)


def has_surface(generator: Generator) -> bool:
    """Of the kind that a relief can show: one terrain at most, and water for its sea."""
    layers = generator.recipe.layers.values()
    counts = Counter(map(type, layers))
    seas = [
        sea for sea in layers if isinstance(sea, kinds.Sea) and sea.level == generator.sea_level
    ]
    watery = all(
        generator.blocks[generator.blocks.parse(sea.block)].name == "water" for sea in seas
    )
    reshaped = any(counts[kind] for kind in (kinds.Volume, kinds.Add, kinds.Subtract, kinds.Cut))
    return not reshaped and counts[kinds.Terrain] <= 1 and watery


def _is_firm(layer: kinds.Band, kit: Kit) -> bool:
    return kit.blocks[kit.blocks.parse(layer.block)].collides


def _cover_growth(layer: kinds.Cover, kit: Kit) -> _Growth:
    """Of plants, only those that lie over the ground like a sheet show from afar."""
    blocks, numbers, facts = kit.blocks, [], []
    for number, rule in enumerate(layer.rules):
        state = blocks.parse(rule.coat or rule.plant)
        if not rule.hanging and rule.depth[0] <= 0 <= rule.depth[1] and blocks[state].collides:
            facts += [(blocks.parse(on), rule.submerged, state) for on in rule.on]
            numbers += [number] * len(rule.on)
    conditions = compile_conditions(layer.rules, kit)[numbers]
    return _Growth(conditions, np.array(facts, np.int64).reshape(-1, 3), 0, 0)


def _tree_growth(layer: kinds.TreesLayer, kit: Kit) -> _Growth:
    """Of what stands in water, only what floats."""
    numbers, facts, names = [], [], list(kit.recipe.trees)
    for number, rule in enumerate(layer.rules):
        if (tree := kit.recipe.trees[rule.tree]).afloat or not rule.submerged:
            leaves, wood = map(kit.blocks.parse, (tree.leaves, tree.wood))
            size = sum(tree.trunk) // 2, round(10 * tree.radius)
            facts.append((rule.submerged, leaves, wood, names.index(rule.tree), *size))
            numbers.append(number)
    conditions = compile_conditions(layer.rules, kit)[numbers]
    return _Growth(
        conditions, np.array(facts, np.int64).reshape(-1, 6), layer.spacing, kit.own_seed()
    )


@kernel
def _roughen(patch: LodPatch, roughness: F64x2, noise: Octaves, squash: F64x1) -> None:
    """Finds the highest level of the lattice that is solid, as the generator would."""
    heights, rough, count = patch.heights.ravel(), roughness.ravel(), len(patch.heights)
    lows, firsts = np.empty(len(heights), np.int64), np.zeros(len(heights) + 1, np.int64)
    for spot in range(len(heights)):
        low, high = heights[spot] - abs(rough[spot]), heights[spot] + abs(rough[spot])
        lows[spot] = int(max(0.0, min(low, HEIGHT))) // STEP
        firsts[spot + 1] = firsts[spot] + int(max(0.0, min(high, HEIGHT))) // STEP + 2 - lows[spot]
    points = np.empty((3, firsts[-1]))
    for spot in range(len(heights)):
        for p in range(firsts[spot], firsts[spot + 1]):
            points[0, p] = patch.west + spot % count * patch.spacing
            points[1, p] = (lows[spot] + p - firsts[spot]) * STEP
            points[2, p] = patch.north + spot // count * patch.spacing
    values = sample_noise(noise, points)
    for spot in range(len(heights)):
        above = -1e9
        for p in range(firsts[spot + 1] - 1, firsts[spot] - 1, -1):
            density = heights[spot] - points[1, p]
            density += rough[spot] * squashing(squash, -density) * values[p]
            if density > 0:
                heights[spot] = points[1, p] + STEP * density / (density - above)
                break
            above = density
        heights[spot] = max(0.0, min(heights[spot] + 0.5, HEIGHT))


@helper
def slope_at(patch: LodPatch, k: int, i: int) -> tuple[float, float]:
    """The rise for each block to the east, and to the south."""
    heights, last = patch.heights, len(patch.heights) - 1
    west, east, north, south = max(i - 1, 0), min(i + 1, last), max(k - 1, 0), min(k + 1, last)
    along_x = (heights[k, east] - heights[k, west]) / ((east - west) * patch.spacing)
    return along_x, (heights[south, i] - heights[north, i]) / ((south - north) * patch.spacing)


@kernel
def _lay_soil(patch: LodPatch, soils: U16x3, steep: float, sea_level: int) -> None:
    for (k, i), height in np.ndenumerate(patch.heights):
        (east, south), y = slope_at(patch, k, i), min(int(height), HEIGHT - 1)
        soil = TOP if height >= sea_level - 0.5 else BED
        soil = CLIFF if east * east + south * south > steep * steep else soil
        patch.states[0, k, i] = patch.states[1, k, i] = soils[patch.biomes[k, i], soil, y]


@helper
def _luck(rule: Condition, patch: LodPatch, k: int, i: int, x: int, y: int, z: int) -> float:
    """Below 1 where a rule holds, going by the fields at a point of the patch."""
    if not (rule["biomes"][patch.biomes[k, i]] and rule["y"][0] <= y <= rule["y"][1]):
        return math.inf
    chance: float = rule["chance"] * patch.fields[rule["density"], k, i]
    return roll(rule["seed"], x, y, z) / chance if chance > 0 else math.inf


@kernel
def _coat(patch: LodPatch, cover: _Growth, sea_level: int, water: int) -> None:
    for (k, i), height in np.ndenumerate(patch.heights):
        x, z = patch.west + i * patch.spacing, patch.north + k * patch.spacing
        for number, rule in enumerate(cover.conditions):
            support, submerged, coat = cover.facts[number]
            wet = patch.heights[k, i] < sea_level - 0.5
            floats, y = support == water and wet, int(height + 0.5)
            fits = floats or (support == patch.states[0, k, i] and submerged == wet)
            if fits and _luck(rule, patch, k, i, x, sea_level if floats else y, z) < 1:
                patch.states[0, k, i] = coat
                if floats:
                    patch.heights[k, i], patch.states[1, k, i] = sea_level, coat


@helper
def _tree_at(
    patch: LodPatch, wood: _Growth, sea_level: int, x: int, y: int, z: int, crowned: bool
) -> int:
    """The rule of the tree that stands there or, if `crowned`, that shades it. Otherwise -1."""
    k, i = (
        ((z - patch.north) * 2 // patch.spacing + 1) // 2,
        ((x - patch.west) * 2 // patch.spacing + 1) // 2,
    )
    east, south = slope_at(patch, k, i)
    for number in range(len(wood.facts) if east * east + south * south < 1.6 else 0):
        plots = math.pi * (wood.facts[number, 5] / 10 / wood.spacing) ** 2 if crowned else 1.0
        stands = wood.facts[number, 0] == (y < sea_level)
        if stands and _luck(wood.conditions[number], patch, k, i, x, y, z) < plots:
            return number
    return -1


@kernel
def _raise_canopy(patch: LodPatch, wood: _Growth, sea_level: int) -> None:
    rises = np.zeros_like(patch.heights)
    for (k, i), height in np.ndenumerate(patch.heights):
        x, z = patch.west + i * patch.spacing, patch.north + k * patch.spacing
        number = _tree_at(patch, wood, sea_level, x, int(height + 0.5), z, True)
        if number >= 0 and height >= sea_level:
            rises[k, i] = wood.facts[number, 4]
            patch.states[0, k, i] = patch.states[1, k, i] = wood.facts[number, 1]
    for (k, i), rise in np.ndenumerate(rises):
        patch.heights[k, i] += rise


@kernel
def _find_trees(patch: LodPatch, wood: _Growth, sea_level: int) -> F64x2:
    """In the generator's own plots, so that most stay where they are as one comes near."""
    side, plot, count = (len(patch.heights) - 1) * patch.spacing, wood.spacing, 0
    found = np.empty(((side // plot + 2) ** 2, 10))
    for k in range(patch.north // plot, (patch.north + side) // plot + 1):
        for i in range(patch.west // plot, (patch.west + side) // plot + 1):
            x = i * plot + scramble(wood.seed, i, 0, k) % (plot - 1)
            z = k * plot + scramble(wood.seed, i, 1, k) % (plot - 1)
            u, v = (x - patch.west) / patch.spacing, (z - patch.north) / patch.spacing
            if min(u, v) < 0 or max(u, v) >= len(patch.heights) - 1:
                continue
            near = patch.heights[int(v) : int(v) + 2, int(u) : int(u) + 2]
            ends = lerp(near[0, 0], near[0, 1], u % 1), lerp(near[1, 0], near[1, 1], u % 1)
            y = int(lerp(ends[0], ends[1], v % 1) + 0.5)
            number = _tree_at(patch, wood, sea_level, x, y, z, False)
            if number >= 0:
                found[count, 0], found[count, 1], found[count, 2] = x, max(y, sea_level), z
                found[count, 3] = patch.biomes[int(v), int(u)]
                for fact in range(6):
                    found[count, 4 + fact] = wood.facts[number, fact]
                count += 1
    return found[:count]
