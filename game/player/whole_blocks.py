"""Makes fills and brushes set and remove whole doors and beds, and never a half."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import NORMALS, Cell
from voxelsea.world.editing.edit import can_edit, remove_blocks, replace_blocks
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.ground import EditPlan
from voxelsea.world.grid.region import Region

_PART_PROPERTIES = ("half", "part")
_ARRAY_AXES = (2, 0, 1)  # of x, y and z


def with_whole_blocks(
    sim: WorldSimulation, fill: RegionFill, spelled: Collection[str]
) -> RegionFill:
    """A fill whose blocks of two cells are paired up. Its region must be loaded.

    `spelled` has the properties that were typed. One who names a part gets just that part.
    """
    first = fill.states
    if not isinstance(first, int) or any(key in spelled for key in _PART_PROPERTIES):
        return fill
    other = sim.block_hooks.of(first).second_part(first)
    if other is None:
        return fill
    if "facing" not in spelled and _replaces_its_like(sim, fill, first):
        return RegionFill(fill.region, _as_the_old_stood(sim, fill, first, spelled), fill.where)
    name = sim.grid.blocks[first].name
    side, second = other
    axis = _ARRAY_AXES[side >> 1]
    region, where = fill.region, fill.mask
    if region.shape[axis] == 1:
        beyond = region.shifted(NORMALS[side].tolist())
        is_free = sim.grid.physics.replaceable[beyond.read(sim.grid)[where]].all()
        if fill.where is not True and not is_free:  # a plain fill may overwrite anything
            raise GameError(f"there is no room for a whole {name}")
        region = Region.between(min(region.low, beyond.low), max(region.high, beyond.high))
        where = np.repeat(where, 2, axis)
    odd = _odd_cells(where, axis)
    if odd is None:
        raise GameError(f"a whole {name} takes two cells along {'xyz'[side >> 1]}, and one is left")
    lower, higher = (first, second) if NORMALS[side].sum() > 0 else (second, first)
    return RegionFill(region, np.where(odd, np.uint16(lower), np.uint16(higher)), where)


def halves_outside(
    sim: WorldSimulation, batches: Iterable[tuple[RegionFill, Region]]
) -> dict[Cell, int]:
    """The cell and state of each half whose other half is about to be filled."""
    reached: set[Cell] = set()
    for fill, part in batches:
        where = fill.mask[fill.region.indices_of(part)].ravel()
        reached.update(sim.block_hooks.other_parts(part.addresses(sim.grid)[where]))
    return {cell: sim.grid.state(cell) for cell in sorted(reached)}


def remove_lone_halves(sim: WorldSimulation, halves: Mapping[Cell, int], cause: int) -> int:
    """Removes those of `halves_outside` that the fill has left on their own. Returns how many."""
    grid = sim.grid
    lone = [
        cell
        for cell, state in halves.items()
        if grid.state(cell) == state and sim.block_hooks.parts(cell) == [cell]
    ]
    return len(remove_blocks(grid, grid.addresses_of(np.array(lone)), cause)) if lone else 0


def replace_whole_blocks(sim: WorldSimulation, plan: EditPlan, cause: int) -> Edit:
    """`replace_blocks`, which also removes each half whose other half is in the plan."""
    grid = sim.grid
    halves = [cell for cell in sim.block_hooks.other_parts(plan.addresses) if can_edit(grid, cell)]
    if halves:
        more = grid.addresses_of(np.array(halves))
        addresses = np.concatenate((plan.addresses, more))
        states = np.concatenate((plan.states, grid.emptied_at(more)))
        plan = EditPlan(addresses, states, plan.density)
    return replace_blocks(grid, plan, cause)


def _odd_cells(where: Bool3, axis: int) -> Bool3 | None:
    """The first, third and so on of each row of cells. None if some row cannot be paired up."""
    odd: Bool3 = np.logical_xor.accumulate(where, axis)
    unpaired = (odd & ~where).any() or odd.take(-1, axis).any()
    return None if unpaired else odd


def _replaces_its_like(sim: WorldSimulation, fill: RegionFill, state: int) -> bool:
    """Whether it is a `replace` of doors with another kind of door, or of beds likewise."""
    if fill.where is True:
        return False
    blocks = sim.grid.blocks
    replaced = np.unique(fill.region.read(sim.grid)[fill.mask]).tolist()
    return all(blocks[old].shape is blocks[state].shape for old in replaced)


def _as_the_old_stood(
    sim: WorldSimulation, fill: RegionFill, state: int, spelled: Collection[str]
) -> U16x3:
    """The new states for a fill that replaces its like. It must take in both halves of each."""
    blocks = sim.grid.blocks
    old_states = fill.region.read(sim.grid)
    table = np.zeros(old_states.max() + 1, np.uint16)
    cells = set(map(tuple, np.argwhere(fill.mask).tolist()))
    unpaired = set(cells)
    for cell in cells:
        old = int(old_states[cell])
        kept = {key: value for key, value in blocks[old].properties.items() if key not in spelled}
        table[old] = blocks.variant(state, **kept)
        if other := sim.block_hooks.of(old).second_part(old):
            east, up, south = NORMALS[other[0]].tolist()
            partner = cell[0] + up, cell[1] + south, cell[2] + east
            if partner in cells:
                unpaired -= {cell, partner}
    if unpaired:
        raise GameError(f"that would make half a {blocks[state].name}; take in both halves")
    return table[old_states]
