"""Saplings."""

import functools

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.growth import are_lit
from voxelsea.world.base.arrays import Bool1, I64x2
from voxelsea.world.base.space import HEIGHT, Cell
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.gen.features.tree_shapes import REACH, tree_variants
from voxelsea.world.gen.recipe import Tree, TreesLayer
from voxelsea.world.gen.recipe_file import read_preset
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region

GROW = "grow"  # a kind of scheduled tick
GROWING_TICKS = range(2400, 6000)
_BONE_MEAL_PER_CENT = 45  # the chance that it makes the tree at once
_LEAF = 3  # among the parts of a tree's shape; those before it are logs along x, y and z


class Sapling(BlockBehaviour):
    """A plant that becomes a tree after a few minutes, once it has light and room."""

    def placed(self, batch: BlockBatch) -> None:
        self.schedule(batch, GROW, GROWING_TICKS)

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        for cell in batch:
            tree = self._trees.get(self.state_at(cell).block.grows_into)
            if tree is None:
                continue
            if not (has_light_to_grow(self.grid, cell) and self._grow(cell, tree, batch.cause)):
                self.schedule(batch.at(cell), GROW, GROWING_TICKS)

    def can_be_fertilised(self, cell: Cell) -> bool:
        return self.state_at(cell).block.grows_into in self._trees

    def fertilise(self, cell: Cell, cause: int) -> None:
        if self.sim.seed_for("bone meal", *cell) % 100 < _BONE_MEAL_PER_CENT:
            self._grow(cell, self._trees[self.state_at(cell).block.grows_into], cause)

    @functools.cached_property
    def _trees(self) -> dict[str, Tree]:
        """By their log: the first of each that grows in this world, or else in the default one."""
        recipe = self.sim.world.generator.recipe
        layers = [layer for layer in recipe.layers.values() if isinstance(layer, TreesLayer)]
        planted = {rule.tree for layer in layers for rule in layer.rules}
        own = sorted(recipe.trees, key=lambda name: name not in planted)
        trees = [*map(recipe.trees.__getitem__, own), *read_preset("default").trees.values()]
        return {tree.wood: tree for tree in reversed(trees)}

    @functools.cached_property
    def _gives_way(self) -> Bool1:
        """For each state, whether a trunk can grow through it."""
        saplings = self.blocks.table(np.bool_, lambda state: bool(state.block.grows_into))
        gives_way: Bool1 = self.grid.physics.replaceable | self.blocks.tagged("leaves") | saplings
        return gives_way

    def _grow(self, root: Cell, tree: Tree, cause: int) -> bool:
        """False if it has no room."""
        grid = self.grid
        shapes = tree_variants(tree.shape, tree.trunk, tree.radius)
        shape = shapes[self.sim.seed_for("growth", *root) % len(shapes)]
        shape = shape[shape[:, 1] >= 0]
        cells = np.add(shape[:, :3], root, dtype=np.int64)
        parts = shape[:, 3]
        x, y, z = root
        area = Region((x - REACH, y, z - REACH), (x + REACH, y, z + REACH))
        if cells[:, 1].max() >= HEIGHT or not all(map(grid.surrounded, area.columns())):
            return False
        addresses = grid.addresses_of(cells)
        present = grid.states_at(addresses)
        is_log = parts != _LEAF
        clear = self._clear_of_players(cells)
        if not (self._gives_way[present] & clear)[is_log].all():
            return False
        logs = [self.blocks.parse(f"{tree.wood}[axis={axis}]") for axis in "xyz"]
        states = np.array([*logs, self.blocks.parse(tree.leaves)], np.uint16)[parts]
        taken = is_log | (grid.physics.replaceable[present] & clear)
        return bool(apply_edit(grid, addresses[taken], states[taken], cause))

    def _clear_of_players(self, cells: I64x2) -> Bool1:
        clear = np.ones(len(cells), np.bool_)
        for player in self.sim.bodily_players:
            low, high = np.reshape(player.box, (2, 3))
            clear &= ((cells + 1 <= low) | (cells >= high)).any(axis=1)
        return clear


def has_light_to_grow(grid: Grid, cell: Cell) -> bool:
    return bool(are_lit(grid, grid.address_of(cell))[0])
