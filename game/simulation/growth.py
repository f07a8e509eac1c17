"""Saplings become trees, bushes fruit again, and the leaves of a felled tree decay.

Each waits as a pending update, so it is saved with its column and costs nothing meanwhile.
"""

import functools

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.world.base.arrays import Bool1, Bool3, I32x2, I64x1, U8x1, U8x3, U16x1
from voxelsea.world.base.rng import rolls, seed_for
from voxelsea.world.base.space import HEIGHT, Cell
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.editing.edit import Edit, apply_edit, remove_blocks, set_blocks, wake
from voxelsea.world.gen.features.tree_shapes import REACH, tree_variants
from voxelsea.world.gen.recipe import Tree
from voxelsea.world.gen.recipe_file import read_preset
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import channels
from voxelsea.world.grid.region import Region

BUSH, BARE_BUSH = "sweet_berry_bush", "bare_berry_bush"
_GROWING_TICKS, _DECAY_TICKS = range(2400, 6000), range(20, 400)
_LEAST_LIGHT = 9
_FED, _FURTHEST = 6, 12  # steps through leaves: that a log feeds, and that any crown reaches
_BATCH = 3  # cells in a cube of 2**this share a search, which keeps within the nearest columns
_LEAF = 3  # among the parts of a sketch


class Growth:
    def __init__(self, grid: Grid, seed: int, player: Player) -> None:
        self._grid, self._seed, self._player = grid, seed, player
        self._logs, self._leaves = (_named(grid.blocks, end) for end in ("_log", "_leaves"))
        self._young = _named(grid.blocks, ("_sapling", BARE_BUSH))
        grid.watchers.append(self._notice)

    def tend(self, due: I64x1, cause: int) -> list[Edit]:
        """Returns the edits in which leaves decayed."""
        grid = self._grid
        for x, y, z in sorted(grid.cells_at(due[self._young[grid.states_at(due)]]).tolist()):
            if not self._grow((x, y, z), cause):
                self._wait(Region((x, y, z), (x, y, z)).addresses(grid), _GROWING_TICKS, cause)
        edits = []
        for leaves in self._batches(due[self._leaves[grid.states_at(due)]]):
            addresses, from_logs, _ = self._survey(leaves, _FED)
            starved = np.intersect1d(leaves, addresses[from_logs > _FED])
            edits.append(remove_blocks(grid, starved, cause))
        return edits

    def _notice(self, addresses: I64x1, old_states: U16x1, states: U16x1, cause: int) -> None:
        young = addresses[self._young[states]]
        if len(timed := np.concatenate((young, addresses[self._leaves[states]]))):
            # An update that a liquid left in the cell would pass for its time being up.
            self._grid.scheduled_ticks.dismiss(timed)
            wake(self._grid, young, cause)
            self._wait(young, _GROWING_TICKS, cause)
        if self._player.creative:  # a builder's hedges and crowns stay
            return
        for felled in self._batches(addresses[self._logs[old_states] & ~self._logs[states]]):
            near, from_logs, from_felled = self._survey(felled, _FURTHEST)
            # A large crown has leaves far from any wood. They stay while their nearest log does.
            orphans = (from_logs > _FED) & (from_felled < from_logs) & (from_felled > 0)
            self._wait(near[orphans], _DECAY_TICKS, cause)

    def _wait(self, addresses: I64x1, ticks: range, cause: int) -> None:
        if len(addresses):
            grid = self._grid
            dice = rolls(self._dice(), grid.cells_at(addresses), 1)[:, 0]
            dues = grid.scheduled_ticks.now + ticks.start + (dice * len(ticks)).astype(np.int64)
            grid.scheduled_ticks.add(addresses, dues, cause)
            grid.unsaved.update(grid.columns_at(addresses).values())

    def _batches(self, addresses: I64x1) -> list[I64x1]:
        if not len(addresses):
            return []
        cubes, batch = np.unique(
            self._grid.cells_at(addresses) >> _BATCH, axis=0, return_inverse=True
        )
        return [addresses[batch.ravel() == number] for number in range(len(cubes))]

    def _survey(self, cells: I64x1, reach: int) -> tuple[I64x1, U8x1, U8x1]:
        """Addresses around some cells, with the steps to each from a log and from those cells."""
        places = self._grid.cells_at(cells)
        x0, y0, z0 = (places.min(axis=0) - reach).tolist()
        x1, y1, z1 = (places.max(axis=0) + reach).tolist()
        region = Region((x0, max(y0, 0), z0), (x1, min(y1, HEIGHT - 1), z1))
        addresses = region.addresses(self._grid)
        states = self._grid.states_at(addresses).reshape(region.shape)
        starts = self._logs[states], np.isin(addresses, cells).reshape(region.shape)
        from_logs, from_cells = (_steps(start, self._leaves[states], reach) for start in starts)
        return addresses, from_logs.ravel(), from_cells.ravel()

    def _grow(self, cell: Cell, cause: int) -> bool:
        """False if it lacks light or room."""
        grid = self._grid
        name = grid.blocks[grid.state(cell)].name
        if max(channels(grid.light(cell))) < _LEAST_LIGHT:
            return False
        if name == BARE_BUSH:
            return bool(set_blocks(grid, {cell: grid.blocks.defaults[BUSH]}, cause))
        if not (tree := _trees().get(name.removesuffix("_sapling"))):
            return True  # one from the data folder, which has no tree to become
        shapes = tree_variants(tree.shape, tree.trunk, tree.radius)
        return self._raise(cell, tree, shapes[self._dice(*cell) % len(shapes)], cause)

    def _raise(self, root: Cell, tree: Tree, sketch: I32x2, cause: int) -> bool:
        grid, (x, y, z) = self._grid, root
        sketch = sketch[sketch[:, 1] >= 0]
        box = Region((x - REACH, y, z - REACH), (x + REACH, y + int(sketch[:, 1].max()), z + REACH))
        if box.high[1] >= HEIGHT or not all(map(grid.surrounded, box.columns())):
            return False
        east, up, south, parts = sketch.T
        addresses = box.addresses(grid).reshape(box.shape)[up, south + REACH, east + REACH]
        present, low, high = grid.states_at(addresses), *np.reshape(self._player.box, (2, 3))
        cells = sketch[:, :3] + root
        clear = ((cells + 1 <= low) | (cells >= high)).any(axis=1)  # of the player
        open_ = grid.physics.replaceable[present] & clear
        yielding = (open_ | self._leaves[present] | self._young[present]) & clear
        if not yielding[parts != _LEAF].all():
            return False
        wood = [grid.blocks.parse(f"{tree.wood}[axis={axis}]") for axis in "xyz"]
        states = np.array([*wood, grid.blocks.parse(tree.leaves)], np.uint16)[parts]
        taken = open_ | (parts != _LEAF)
        return bool(apply_edit(grid, addresses[taken], states[taken], cause))

    def _dice(self, *purpose: object) -> int:
        return seed_for(self._seed, self._grid.scheduled_ticks.now, "growth", *purpose) >> 31


def _named(blocks: BlockRegistry, endings: str | tuple[str, ...]) -> Bool1:
    table = np.zeros(len(blocks.tables.fluid), np.bool_)
    table[: len(blocks.states)] = [state.name.endswith(endings) for state in blocks.states]
    return table


def _steps(starts: Bool3, through: Bool3, most: int) -> U8x3:
    """One more than the most, where it does not reach."""
    reached, steps = starts, (~starts).astype(np.uint8)
    for _ in range(most):
        near = np.pad(reached, 1)
        beside = near[2:, 1:-1, 1:-1] | near[:-2, 1:-1, 1:-1] | near[1:-1, 2:, 1:-1]
        beside |= near[1:-1, :-2, 1:-1] | near[1:-1, 1:-1, 2:] | near[1:-1, 1:-1, :-2]
        reached = reached | (beside & through)
        steps += ~reached
    return steps


@functools.cache
def _trees() -> dict[str, Tree]:
    """By their wood: the first of each in the default world."""
    trees = reversed(read_preset("default").trees.values())
    return {tree.wood.removesuffix("_log"): tree for tree in trees}
