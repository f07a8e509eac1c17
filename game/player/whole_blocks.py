"""Makes a fill of doors or beds set whole ones, and never a half."""

from collections.abc import Collection

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import NORMALS
from voxelsea.world.editing.fills import RegionFill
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
    if (recoloured := _in_place_of_its_like(sim, fill, first, spelled)) is not None:
        return RegionFill(fill.region, recoloured, fill.where)
    side, second = other
    axis = _ARRAY_AXES[side >> 1]
    region, where = fill.region, fill.mask
    if region.shape[axis] == 1:
        beside = region.shifted(NORMALS[side].tolist())
        region = Region.between(min(region.low, beside.low), max(region.high, beside.high))
        where = np.repeat(where, 2, axis)
    odd = _odd_cells(where, axis)
    if odd is None:
        name = sim.grid.blocks[first].name
        raise GameError(f"a whole {name} takes two cells along {'xyz'[side >> 1]}, and one is left")
    lower, higher = (first, second) if NORMALS[side].sum() > 0 else (second, first)
    return RegionFill(region, np.where(odd, np.uint16(lower), np.uint16(higher)), where)


def _odd_cells(where: Bool3, axis: int) -> Bool3 | None:
    """The first, third and so on of each row of cells. None if some row cannot be paired up."""
    odd: Bool3 = np.logical_xor.accumulate(where, axis)
    unpaired = (odd & ~where).any() or odd.take(-1, axis).any()
    return None if unpaired else odd


def _in_place_of_its_like(
    sim: WorldSimulation, fill: RegionFill, state: int, spelled: Collection[str]
) -> U16x3 | None:
    """For a `replace` of one kind of door or bed with another, the new ones as the old stood."""
    if fill.where is True:
        return None
    blocks = sim.grid.blocks
    old_states = fill.region.read(sim.grid)
    table = np.zeros(old_states.max() + 1, np.uint16)
    for old in np.unique(old_states[fill.mask]).tolist():
        if blocks[old].shape is not blocks[state].shape:
            return None
        kept = {key: value for key, value in blocks[old].properties.items() if key not in spelled}
        table[old] = blocks.variant(state, **kept)
    return table[old_states]
