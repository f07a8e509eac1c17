"""The level-of-detail (LOD) heightmap: the height, top blocks and trees of distant land.

It approximates the recipe's terrain, sea, surface, decoration and trees at any spacing, and leaves
out what is under the ground. No column depends on it, so it may change.
"""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, I64x2, I64x3, U8x2, U16x3
from voxelsea.world.base.rng import roll, scramble
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.gen import recipe as schema
from voxelsea.world.gen.features.rules import Condition, Conditions, compile_conditions
from voxelsea.world.gen.features.tree_shapes import VARIANTS
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.noise.fields import FieldCompiler, sample_fields, tabulate
from voxelsea.world.gen.noise.fractal import NO_NOISE, Octaves, sample_noise
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.terrain.climate import Biomes
from voxelsea.world.gen.terrain.proto_column import STEP
from voxelsea.world.gen.terrain.shape import squash_at
from voxelsea.world.gen.terrain.stage import LayerContext
from voxelsea.world.gen.terrain.surface import BED, CLIFF, TOP, compile_soils
from voxelsea.world.jit.kernels import helper, kernel

_MAX_TREES = 4096  # of one layer in one patch; more are thinned
_MAX_TREE_SPACING = 8  # in a coarser patch, a forest is only a colour and a rise of the ground

_RESHAPING_LAYERS = (schema.VolumeLayer, schema.AddLayer, schema.SubtractLayer, schema.CutLayer)

# The columns of `_TreeRules.trees`: the fourth is the tree's number in the recipe, and the radius
# is in tenths of a block.
_SUBMERGED, _LEAVES, _WOOD, _TREE_NUMBER, _TREE_HEIGHT, _TREE_RADIUS = range(6)
_NO_TREES = np.zeros((0, 9), np.int64)


class LodPatch(NamedTuple):
    """A square of samples of the LOD heightmap. Its arrays are indexed [z, x]."""

    west: int
    north: int
    spacing: int
    fields: F64x3  # [field, z, x]
    biomes: U8x2
    heights: F64x2
    states: I64x3  # two planes: the block that shows on top, and the one on the sides


class _CoatRules(NamedTuple):
    """The rules of a decoration layer that show from afar, such as snow and ice."""

    conditions: Conditions
    # [rule]: the state that it lies on, whether that is submerged, its own state, and whether it
    # takes that block's place
    coats: I64x2


class _TreeRules(NamedTuple):
    """The rules of a trees layer that show from afar."""

    conditions: Conditions
    trees: I64x2  # [rule]: see the columns above
    spacing: int  # the width of a plot
    seed: int


class LodHeightmap:
    """A fast approximation of a world's surface, from which the horizon is drawn."""

    def __init__(self, generator: Generator) -> None:
        recipe = generator.recipe
        blocks = generator.blocks
        self.generator = generator
        self._fields = FieldCompiler(recipe, generator.seed)
        self._biomes = Biomes(recipe.biomes, self._fields)
        self._soils = compile_soils(recipe.biomes, blocks)
        self._height = self._roughness = self._fields.index(0.0)
        self._noise = NO_NOISE
        self._squash = np.zeros(2 * HEIGHT + 2)
        self._steep = math.inf
        self._floor = 0.0  # a band whose top is lower than this is hidden
        self._coat_layers: list[_CoatRules] = []
        self._tree_layers: list[_TreeRules] = []
        for name, layer in recipe.layers.items():
            context = LayerContext(
                recipe=recipe,
                seed=generator.seed,
                blocks=blocks,
                fields=self._fields,
                biomes=self._biomes,
                sea_level=generator.sea_level,
                place=f"layers.{name}",
            )
            self._add_layer(layer, context)

    def _add_layer(self, layer: schema.Layer, context: LayerContext) -> None:
        blocks = context.blocks
        if isinstance(layer, schema.TerrainLayer):
            self._height = context.fields.index(layer.height)
            self._roughness = context.fields.index(layer.roughness)
            self._noise = context.noise_3d(layer.noise)
            self._squash = tabulate(layer.squash, range(-HEIGHT, HEIGHT + 2))
            self._floor = HEIGHT
            self._soils[:] = blocks.parse(layer.block)
        elif isinstance(layer, schema.BandLayer):
            state = blocks.parse(layer.block)
            _, top = layer.y
            if top >= self._floor and blocks[state].collides:
                self._height = context.fields.index(top + 0.5)
                self._floor = top
                self._soils[:] = state
        elif isinstance(layer, schema.SurfaceLayer):
            self._steep = layer.steep
            self._soils = compile_soils(context.recipe.biomes, blocks)
        elif isinstance(layer, schema.DecorationLayer):
            self._coat_layers.append(_coat_rules(layer, context))
        elif isinstance(layer, schema.TreesLayer):
            self._tree_layers.append(_tree_rules(layer, context))

    def sample(self, west: int, north: int, spacing: int, count: int) -> tuple[LodPatch, I64x2]:
        """Returns a patch of `count` by `count` samples, and its trees.

        A tree is a row of its x, y and z, its biome, the states of its leaves, of its wood and of
        what lies on top, its number in the recipe, and its variant.
        """
        sea_level = self.generator.sea_level
        fields = sample_fields(self._fields.program, west, north, spacing, count)
        biomes = self._biomes.classify(fields)
        heights = fields[self._height].copy()
        states = np.empty((2, count, count), np.int64)
        patch = LodPatch(west, north, spacing, fields, biomes, heights, states)
        _roughen(patch, fields[self._roughness], self._noise, self._squash)
        _choose_soil(patch, self._soils, self._steep, sea_level)
        layers = [_NO_TREES]
        if spacing <= _MAX_TREE_SPACING:
            for rules in self._tree_layers:
                found = _find_trees(patch, rules, sea_level)
                layers.append(found[:: 1 + len(found) // _MAX_TREES])
        trees = np.concatenate(layers)
        for coats in self._coat_layers:
            _apply_coats(patch, coats, sea_level, self.generator.blocks.defaults["water"])
            _coat_trees(patch, coats, trees)
        if spacing > _MAX_TREE_SPACING:
            for rules in self._tree_layers:
                _raise_canopy(patch, rules, sea_level)
        return patch, trees


def has_surface(generator: Generator) -> bool:
    """Whether a LOD heightmap can show the world: one terrain at most, and a sea of water."""
    blocks = generator.blocks
    terrains = 0
    for layer in generator.recipe.layers.values():
        if isinstance(layer, _RESHAPING_LAYERS):
            return False
        if isinstance(layer, schema.TerrainLayer):
            terrains += 1
        elif isinstance(layer, schema.SeaLayer) and layer.level == generator.sea_level:
            liquid = blocks[blocks.parse(layer.block)]
            if liquid.name != "water":
                return False
    return terrains <= 1


def _coat_rules(layer: schema.DecorationLayer, context: LayerContext) -> _CoatRules:
    """Keeps the rules that lay something solid on the surface. Other plants are too small."""
    blocks = context.blocks
    numbers = []
    coats = []
    for number, rule in enumerate(layer.rules):
        state = blocks.parse(rule.coat or rule.plant)
        if not rule.hanging and rule.depth[0] <= 0 <= rule.depth[1] and blocks[state].collides:
            for support in rule.on:
                coats.append((blocks.parse(support), rule.submerged, state, bool(rule.coat)))
                numbers.append(number)
    conditions = compile_conditions(layer.rules, context)[numbers]
    return _CoatRules(conditions, np.array(coats, np.int64).reshape(-1, 4))


def _tree_rules(layer: schema.TreesLayer, context: LayerContext) -> _TreeRules:
    """Keeps the rules for trees that stand on land or float, and not those under water."""
    names = list(context.recipe.trees)
    numbers = []
    rows = []
    for number, rule in enumerate(layer.rules):
        tree = context.recipe.trees[rule.tree]
        if tree.afloat or not rule.submerged:
            leaves = context.blocks.parse(tree.leaves)
            wood = context.blocks.parse(tree.wood)
            height = sum(tree.trunk) // 2
            radius = round(10 * tree.radius)
            rows.append((rule.submerged, leaves, wood, names.index(rule.tree), height, radius))
            numbers.append(number)
    conditions = compile_conditions(layer.rules, context)[numbers]
    trees = np.array(rows, np.int64).reshape(-1, 6)
    return _TreeRules(conditions, trees, layer.spacing, context.layer_seed())


@kernel
def _roughen(patch: LodPatch, roughness: F64x2, noise: Octaves, squash: F64x1) -> None:
    """Moves each height to the highest surface of the 3D density, as the generator finds it."""
    heights = patch.heights.ravel()
    rough = roughness.ravel()
    count = len(patch.heights)
    # Each sample needs the noise only at the lattice levels that its roughness can reach.
    lows = np.empty(len(heights), np.int64)  # its lowest level
    starts = np.zeros(len(heights) + 1, np.int64)  # where its levels start among the points
    for xz in range(len(heights)):
        low, high = heights[xz] - abs(rough[xz]), heights[xz] + abs(rough[xz])
        lows[xz] = int(max(0.0, min(low, HEIGHT))) // STEP
        starts[xz + 1] = starts[xz] + int(max(0.0, min(high, HEIGHT))) // STEP + 2 - lows[xz]
    points = np.empty((3, starts[-1]))
    for xz in range(len(heights)):
        for p in range(starts[xz], starts[xz + 1]):
            points[0, p] = patch.west + xz % count * patch.spacing
            points[1, p] = (lows[xz] + p - starts[xz]) * STEP
            points[2, p] = patch.north + xz // count * patch.spacing
    values = sample_noise(noise, points)
    for xz in range(len(heights)):
        above = -1e9
        for p in range(starts[xz + 1] - 1, starts[xz] - 1, -1):
            density = heights[xz] - points[1, p]
            density += rough[xz] * squash_at(squash, -density) * values[p]
            if density > 0:
                heights[xz] = points[1, p] + STEP * density / (density - above)
                break
            above = density
        heights[xz] = max(0.0, min(heights[xz] + 0.5, HEIGHT))


@helper
def slope_at(patch: LodPatch, k: int, i: int) -> tuple[float, float]:
    """The slope at a sample: the rise for each block to the east, and to the south."""
    heights = patch.heights
    last = len(heights) - 1
    west, east = max(i - 1, 0), min(i + 1, last)
    north, south = max(k - 1, 0), min(k + 1, last)
    along_x = (heights[k, east] - heights[k, west]) / ((east - west) * patch.spacing)
    along_z = (heights[south, i] - heights[north, i]) / ((south - north) * patch.spacing)
    return along_x, along_z


@kernel
def _choose_soil(patch: LodPatch, soils: U16x3, steep: float, sea_level: int) -> None:
    for (k, i), height in np.ndenumerate(patch.heights):
        east, south = slope_at(patch, k, i)
        if east * east + south * south > steep * steep:
            soil = CLIFF
        else:
            soil = TOP if height >= sea_level - 0.5 else BED
        y = min(int(height), HEIGHT - 1)
        patch.states[0, k, i] = patch.states[1, k, i] = soils[patch.biomes[k, i], soil, y]


@helper
def _scaled_roll(rule: Condition, patch: LodPatch, k: int, i: int, x: int, y: int, z: int) -> float:
    """A rule's random number divided by its chance at a sample, so below 1 where it holds."""
    if not (rule["biomes"][patch.biomes[k, i]] and rule["y"][0] <= y <= rule["y"][1]):
        return math.inf
    chance: float = rule["chance"] * patch.fields[rule["density"], k, i]
    return roll(rule["seed"], x, y, z) / chance if chance > 0 else math.inf


@kernel
def _apply_coats(patch: LodPatch, rules: _CoatRules, sea_level: int, water: int) -> None:
    """Lays coats on the ground, and on the sea, where they raise the height to its surface."""
    for (k, i), height in np.ndenumerate(patch.heights):
        x, z = patch.west + i * patch.spacing, patch.north + k * patch.spacing
        for number, rule in enumerate(rules.conditions):
            support, submerged, coat, replaces = rules.coats[number]
            wet = patch.heights[k, i] < sea_level - 0.5
            floats = support == water and wet
            fits = floats or (support == patch.states[0, k, i] and submerged == wet)
            y = sea_level if floats else int(height + 0.5)
            if fits and _scaled_roll(rule, patch, k, i, x, y, z) < 1:
                patch.states[0, k, i] = coat
                if replaces or floats:
                    patch.states[1, k, i] = coat
                if floats:
                    patch.heights[k, i] = sea_level


@kernel
def _coat_trees(patch: LodPatch, rules: _CoatRules, trees: I64x2) -> None:
    """Lays coats, such as snow, on the leaves of whole trees."""
    for tree in trees:
        x, y, z, _, leaves, _, _, _, _ = tree
        k, i = (z - patch.north) // patch.spacing, (x - patch.west) // patch.spacing
        for number, rule in enumerate(rules.conditions):
            if rules.coats[number, 0] == leaves and _scaled_roll(rule, patch, k, i, x, y, z) < 1:
                tree[6] = rules.coats[number, 2]


@helper
def _tree_at(
    patch: LodPatch, rules: _TreeRules, sea_level: int, x: int, y: int, z: int, canopy: bool
) -> int:
    """The rule of the tree that stands at a place or, for `canopy`, that shades it; or -1."""
    k = ((z - patch.north) * 2 // patch.spacing + 1) // 2  # the nearest sample
    i = ((x - patch.west) * 2 // patch.spacing + 1) // 2
    east, south = slope_at(patch, k, i)
    if east * east + south * south >= 1.6:
        return -1
    for number in range(len(rules.trees)):
        # A crown covers several plots, and a tree in any of them would shade this place.
        radius_in_plots = rules.trees[number, _TREE_RADIUS] / 10 / rules.spacing
        plots = math.pi * radius_in_plots**2 if canopy else 1.0
        stands = rules.trees[number, _SUBMERGED] == (y < sea_level)
        if stands and _scaled_roll(rules.conditions[number], patch, k, i, x, y, z) < plots:
            return number
    return -1


@kernel
def _raise_canopy(patch: LodPatch, rules: _TreeRules, sea_level: int) -> None:
    """Shows forests as ground that is raised by the trees' height and covered in their leaves."""
    rises = np.zeros_like(patch.heights)
    for (k, i), height in np.ndenumerate(patch.heights):
        x, z = patch.west + i * patch.spacing, patch.north + k * patch.spacing
        number = _tree_at(patch, rules, sea_level, x, int(height + 0.5), z, True)
        if number >= 0 and height >= sea_level:
            rises[k, i] = rules.trees[number, _TREE_HEIGHT]
            patch.states[0, k, i] = patch.states[1, k, i] = rules.trees[number, _LEAVES]
    for (k, i), rise in np.ndenumerate(rises):
        patch.heights[k, i] += rise


@kernel
def _find_trees(patch: LodPatch, rules: _TreeRules, sea_level: int) -> I64x2:
    """Lists a patch's trees. They use the generator's plots, so most stay put as one comes near."""
    side = (len(patch.heights) - 1) * patch.spacing
    plot = rules.spacing
    found = np.empty(((side // plot + 2) ** 2, 9), np.int64)
    count = 0
    for k in range(patch.north // plot, (patch.north + side) // plot + 1):
        for i in range(patch.west // plot, (patch.west + side) // plot + 1):
            x = i * plot + scramble(rules.seed, i, 0, k) % (plot - 1)
            z = k * plot + scramble(rules.seed, i, 1, k) % (plot - 1)
            u, v = (x - patch.west) / patch.spacing, (z - patch.north) / patch.spacing
            if min(u, v) < 0 or max(u, v) >= len(patch.heights) - 1:
                continue
            corners = patch.heights[int(v) : int(v) + 2, int(u) : int(u) + 2]
            north = lerp(corners[0, 0], corners[0, 1], u % 1)
            south = lerp(corners[1, 0], corners[1, 1], u % 1)
            y = int(lerp(north, south, v % 1) + 0.5)
            number = _tree_at(patch, rules, sea_level, x, y, z, False)
            if number >= 0:
                found[count, 0] = x
                found[count, 1] = max(y, sea_level)
                found[count, 2] = z
                found[count, 3] = patch.biomes[int(v), int(u)]
                found[count, 4] = found[count, 6] = rules.trees[number, _LEAVES]
                found[count, 5] = rules.trees[number, _WOOD]
                found[count, 7] = rules.trees[number, _TREE_NUMBER]
                found[count, 8] = (scramble(rules.seed, i, 2, k) >> 3) % VARIANTS
                count += 1
    return found[:count]
