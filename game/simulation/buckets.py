"""Filling and emptying a bucket."""

import numpy as np

from world.blocks import AIR, DRY, SOURCE, WATER
from world.edit import address_of, can_edit, replace_blocks
from world.grid import Grid
from world.raycast import Hit
from world.space import Cell, beside


def use_bucket(grid: Grid, hit: Hit, fluid: int) -> int:
    """Returns the fluid that it then holds."""
    for cell in (hit.cell, beside(hit.cell, hit.side)):
        if not can_edit(grid, cell):
            break
        if fluid == DRY:
            return _scoop(grid, cell)
        if _pour(grid, cell, fluid, aimed_at=cell == hit.cell):
            return DRY
    return fluid


def _scoop(grid: Grid, cell: Cell) -> int:
    number = grid.state(cell)
    state = grid.blocks[number]
    if state.fluid == DRY or state.level != SOURCE:
        return DRY
    stands = state.boxes and state.block.shape != "sea_cross"  # without its water
    _put(grid, cell, grid.blocks.variant(number, waterlogged="false") if stands else AIR)
    return state.fluid


def _pour(grid: Grid, cell: Cell, fluid: int, *, aimed_at: bool) -> bool:
    matter, state = grid.matter, grid.state(cell)
    if matter.replaceable[state] or (matter.floods[state] and not aimed_at):
        poured = matter.liquids[fluid, SOURCE]
    elif fluid == WATER and not matter.floods[state] and matter.fluid[matter.soaked[state]]:
        poured = matter.soaked[state]
    else:
        return False
    if aimed_at and poured == state:
        return False
    _put(grid, cell, poured)
    return True


def _put(grid: Grid, cell: Cell, state: int) -> None:
    replace_blocks(grid, address_of(grid, cell), np.array([state], np.uint16), "player")
