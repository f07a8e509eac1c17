"""Plants trees, boulders and coral heads. Each column draws its own part of all that reach it."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, I32x2, I64x1, I64x2
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.features.rules import (
    Conditions,
    compile_conditions,
    depth_below_surface,
    possible_rules,
    rule_holds,
)
from voxelsea.world.gen.features.tree_shapes import REACH, VARIANTS, tree_variants
from voxelsea.world.gen.recipe import Tree, TreesLayer
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn, in_column, is_steep
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel

# The columns of a model, which has a row for each cell. The first three are its x, y and z.
_KIND, _STATE, _SWAPPED_STATE = 3, 4, 5  # the last is its state when x and z are swapped
_WOOD, _LEAF, _HALO = 0, 1, -1  # a halo cell, around a smooth boulder, has only a depth


class _TreeConfig(NamedTuple):
    """A trees layer, compiled for the kernel."""

    conditions: Conditions
    trees: I64x2  # [rule]: its first model, whether it stands in water, and whether it floats
    starts: I64x1  # [model]: its first row in `cells`
    cells: I32x2  # the rows of all the models
    depths: F64x1  # [row]: the depth within a smooth boulder, and 0 for a tree
    opaque: Bool1  # [state]
    water: int
    sea_level: int
    spacing: int
    steep: float
    seed: int


def trees_stage(layer: TreesLayer, context: LayerContext) -> Stage:
    models: list[I32x2] = []
    first_models: dict[str, int] = {}
    rows = []
    for number, rule in enumerate(layer.rules):
        with at(f"{context.place}.rules[{number}]"):
            if rule.tree not in context.recipe.trees:
                raise unknown("tree", rule.tree, context.recipe.trees)
        tree = context.recipe.trees[rule.tree]
        if rule.tree not in first_models:
            first_models[rule.tree] = len(models)
            with at(f"trees.{rule.tree}"):
                models += _models(tree, context.blocks)
        rows.append((first_models[rule.tree], rule.submerged, tree.afloat))
    shapes = [_with_depths(model, context) for model in models]
    config = _TreeConfig(
        conditions=compile_conditions(layer.rules, context),
        trees=np.array(rows, np.int64).reshape(-1, 3),
        starts=np.cumsum([0, *(len(cells) for cells, _ in shapes)], dtype=np.int64),
        cells=np.concatenate([np.empty((0, 6), np.int32), *(cells for cells, _ in shapes)]),
        depths=np.concatenate([np.empty(0), *(depths for _, depths in shapes)]),
        opaque=context.blocks.tables.opaque,
        water=context.blocks.defaults["water"],
        sea_level=context.sea_level,
        spacing=layer.spacing,
        steep=layer.steep,
        seed=context.layer_seed(),
    )
    return lambda proto: _plant_trees(proto, config)


def _models(tree: Tree, blocks: BlockRegistry) -> list[I32x2]:
    """A model for each variant of a tree, with its parts turned into block states."""
    wood = blocks.parse(tree.wood)
    leaves = blocks.parse(tree.leaves)
    x, y, z = (blocks.variant(wood, axis=axis) for axis in "xyz")
    by_part = np.array(
        [(_WOOD, x, z), (_WOOD, y, y), (_WOOD, z, x), (_LEAF, leaves, leaves)], np.int32
    )
    variants = tree_variants(tree.shape, tree.trunk, tree.radius)
    return [np.hstack((cells[:, :3], by_part[cells[:, 3]])) for cells in variants]


def _with_depths(model: I32x2, context: LayerContext) -> tuple[I32x2, F64x1]:
    """Returns a model and the depth of each of its cells, which is 0 unless it is smooth.

    A boulder of smooth ground is blurred to give its depths, and gains a halo of cells around it.
    """
    wood = model[0, _STATE]
    if not context.smooth or context.blocks.smoothed[wood] == wood:
        return model, np.zeros(len(model))
    corner = model[:, :3].min(axis=0) - 2
    own = tuple((model[:, :3] - corner).T)
    filled = np.zeros(model[:, :3].max(axis=0) + 3 - corner)
    filled[own] = 1
    blurred = filled
    for axis in range(3):
        blurred = (np.roll(blurred, 1, axis) + blurred + np.roll(blurred, -1, axis)) / 3
    depths = 3 * (blurred - 0.42)
    around = (blurred > 0) & (filled == 0)
    halo = np.hstack((np.argwhere(around) + corner, np.full((around.sum(), 3), _HALO)))
    depths = np.append(np.maximum(depths[own], 0.3), np.minimum(depths[around], -0.1))
    return np.vstack((model, halo), dtype=np.int32), depths


@helper
def _place_model(
    proto: ProtoColumn, config: _TreeConfig, model: int, orientation: int, x: int, y: int, z: int
) -> None:
    """Places the column's part of a model whose root is at x, y, z.

    `orientation` has a bit each for mirroring x, mirroring z, and swapping them.
    """
    swap = orientation >> 2 & 1
    for index in range(config.starts[model], config.starts[model + 1]):
        cell = config.cells[index]
        dx, dz = cell[2 * swap], cell[2 - 2 * swap]
        i = x + (-dx if orientation & 1 else dx)
        k = z + (-dz if orientation & 2 else dz)
        j = y + cell[1]
        if in_column(i, k) and 0 <= j < HEIGHT:
            present = proto.states[j, k, i]
            if config.depths[index]:
                proto.depths[j, k, i] = max(proto.depths[j, k, i], config.depths[index])
            if cell[_KIND] == _HALO:
                continue
            # Leaves fill only air and water. Wood replaces anything that is not opaque, too.
            is_open = present in (AIR, config.water)
            if is_open or (cell[_KIND] == _WOOD and not config.opaque[present]):
                proto.states[j, k, i] = cell[_SWAPPED_STATE if swap else _STATE]


@helper
def _try_to_plant(
    proto: ProtoColumn, config: _TreeConfig, rules: I64x1, bits: int, x: int, z: int
) -> None:
    """Plants the tree of the first rule that holds at x and z, if the ground there is sound."""
    y = proto.ground[z + RIM, x + RIM] + 1
    unsound = proto.ground_carved[z + RIM, x + RIM] or is_steep(proto, x, z, config.steep)
    if unsound or not 0 < y < HEIGHT:
        return
    depth = depth_below_surface(proto, x, y, z)
    for number in rules:
        first_model = config.trees[number, 0]
        submerged = config.trees[number, 1]
        afloat = config.trees[number, 2]
        if submerged != (y < config.sea_level):
            continue
        if rule_holds(config.conditions[number], proto, x, y, z, depth):
            root = max(y, config.sea_level) if afloat else y
            model = first_model + (bits >> 3) % VARIANTS
            proto.trunks[z + RIM, x + RIM] = True
            _place_model(proto, config, model, bits & 7, x, root, z)
            return


@kernel
def _plant_trees(proto: ProtoColumn, config: _TreeConfig) -> None:
    """Tries one tree in each plot of a grid that is within reach of the column.

    Every column takes the plots in the same order, so they agree where trees overlap.
    """
    rules = np.flatnonzero(possible_rules(proto, config.conditions))
    spacing = config.spacing
    for k in range((proto.north - REACH) // spacing, (proto.north + SIDE + REACH) // spacing + 1):
        for i in range((proto.west - REACH) // spacing, (proto.west + SIDE + REACH) // spacing + 1):
            # A plot's last row stays empty, so that trunks never touch.
            x = i * spacing + scramble(config.seed, i, 0, k) % (spacing - 1) - proto.west
            z = k * spacing + scramble(config.seed, i, 1, k) % (spacing - 1) - proto.north
            if min(x, z) >= -REACH and max(x, z) < SIDE + REACH:
                _try_to_plant(proto, config, rules, scramble(config.seed, i, 2, k), x, z)
