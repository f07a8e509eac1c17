"""Plants trees, boulders and coral heads. Each column draws its own part of all that reach it."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, I32x2, I64x1, I64x2
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.blocks import AIR
from voxelsea.world.gen.features.rules import (
    Conditions,
    compile_conditions,
    depth_of,
    holds,
    possible_rules,
)
from voxelsea.world.gen.features.tree_shapes import REACH, VARIANTS, tree_variants
from voxelsea.world.gen.recipe import Tree, TreesLayer, at
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn, inside, is_steep
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.jit.kernels import helper, kernel

_HALO = -1  # in place of a state


class _Plan(NamedTuple):
    conditions: Conditions
    trees: I64x2  # [rule]: its first model, whether it stands in water, and whether it floats
    starts: I64x1  # [model]: its first cell
    cells: I32x2  # x, y, z, whether it is a leaf, its state, and its state when x and z swap
    depths: F64x1  # [cell], for smooth rock: see `_rounded`. They are 0 for a tree
    opaque: Bool1
    water: int
    sea_level: int
    spacing: int
    steep: float
    seed: int


def trees_stage(layer: TreesLayer, kit: Kit) -> Stage:
    models: list[I32x2] = []
    rows, firsts = [], {}
    for number, rule in enumerate(layer.rules):
        with at(f"{kit.place}.rules[{number}]"):
            if rule.tree not in kit.recipe.trees:
                raise unknown("tree", rule.tree, kit.recipe.trees)
        tree = kit.recipe.trees[rule.tree]
        if rule.tree not in firsts:
            firsts[rule.tree] = len(models)
            with at(f"trees.{rule.tree}"):
                models += _models(tree, kit)
        rows.append((firsts[rule.tree], rule.submerged, tree.afloat))
    shapes = [_rounded(model, kit) for model in models]
    plan = _Plan(
        compile_conditions(layer.rules, kit),
        np.array(rows, np.int64).reshape(-1, 3),
        np.cumsum([0, *(len(cells) for cells, _ in shapes)], dtype=np.int64),
        np.concatenate([np.empty((0, 6), np.int32), *(cells for cells, _ in shapes)]),
        np.concatenate([np.empty(0), *(depths for _, depths in shapes)]),
        kit.blocks.tables.opaque,
        kit.blocks.defaults["water"],
        kit.sea_level,
        layer.spacing,
        layer.steep,
        kit.own_seed(),
    )
    return lambda draft: _plant_trees(draft, plan)


def _models(tree: Tree, kit: Kit) -> list[I32x2]:
    wood, leaves = kit.blocks.parse(tree.wood), kit.blocks.parse(tree.leaves)
    x, y, z = (kit.blocks.variant(wood, axis=axis) for axis in "xyz")
    by_part = np.array([(0, x, z), (0, y, y), (0, z, x), (1, leaves, leaves)], np.int32)
    shapes = tree_variants(tree.shape, tree.trunk, tree.radius)
    return [np.hstack((cells[:, :3], by_part[cells[:, 3]])) for cells in shapes]


def _rounded(model: I32x2, kit: Kit) -> tuple[I32x2, F64x1]:
    """A boulder of smooth ground has a depth in its cells and around them, by blurring them."""
    wood = model[0, 4]
    if not kit.smooth or kit.blocks.smoothed[wood] == wood:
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
def _stamp(draft: ProtoColumn, plan: _Plan, model: int, turn: int, x: int, y: int, z: int) -> None:
    """`turn` has a bit each for mirroring x, mirroring z, and swapping them."""
    swap = turn >> 2 & 1
    for index in range(plan.starts[model], plan.starts[model + 1]):
        cell = plan.cells[index]
        i = x + (-cell[2 * swap] if turn & 1 else cell[2 * swap])
        k = z + (-cell[2 - 2 * swap] if turn & 2 else cell[2 - 2 * swap])
        if inside(i, k) and 0 <= y + cell[1] < HEIGHT:
            present = draft.states[y + cell[1], k, i]
            if plan.depths[index]:
                depth = max(draft.depths[y + cell[1], k, i], plan.depths[index])
                draft.depths[y + cell[1], k, i] = depth
            if cell[3] == _HALO:
                continue
            if present in (AIR, plan.water) or not (cell[3] or plan.opaque[present]):
                draft.states[y + cell[1], k, i] = cell[4 + swap]


@helper
def _plant(draft: ProtoColumn, plan: _Plan, rules: I64x1, bits: int, x: int, z: int) -> None:
    y = draft.ground[z + RIM, x + RIM] + 1
    unsound = draft.undermined[z + RIM, x + RIM] or is_steep(draft, x, z, plan.steep)
    if unsound or not 0 < y < HEIGHT:
        return
    depth = depth_of(draft, x, y, z)
    for number in rules:
        first, submerged, afloat = (
            plan.trees[number, 0],
            plan.trees[number, 1],
            plan.trees[number, 2],
        )
        if submerged == (y < plan.sea_level) and holds(
            plan.conditions[number], draft, x, y, z, depth
        ):
            root = max(y, plan.sea_level) if afloat else y
            _stamp(draft, plan, first + (bits >> 3) % VARIANTS, bits & 7, x, root, z)
            return


@kernel
def _plant_trees(draft: ProtoColumn, plan: _Plan) -> None:
    """One may stand in each plot of a grid. All columns go through the plots in the same order."""
    rules, spacing = np.flatnonzero(possible_rules(draft, plan.conditions)), plan.spacing
    for k in range((draft.north - REACH) // spacing, (draft.north + SIDE + REACH) // spacing + 1):
        for i in range((draft.west - REACH) // spacing, (draft.west + SIDE + REACH) // spacing + 1):
            # A plot's last row stays empty, so that trunks never touch.
            x = i * spacing + scramble(plan.seed, i, 0, k) % (spacing - 1) - draft.west
            z = k * spacing + scramble(plan.seed, i, 1, k) % (spacing - 1) - draft.north
            if min(x, z) >= -REACH and max(x, z) < SIDE + REACH:
                _plant(draft, plan, rules, scramble(plan.seed, i, 2, k), x, z)
