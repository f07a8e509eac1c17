"""The one way to change blocks: a batch that is relit once, redrawn, journalled and saved."""

import itertools
from collections.abc import Iterable, Mapping

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, U16x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import (
    DOWN,
    UP,
    Cell,
    ColumnKey,
    column_of,
    in_world,
    with_neighbours,
)
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import SOURCE, WATER
from voxelsea.world.editing.connections import find_reconnections
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.cells import NOWHERE, Cells, shading_rim, state_of, step, touch, write
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import DensityChange, EditPlan
from voxelsea.world.grid.journal import NO_CAUSE, CellValues, UndoRecord
from voxelsea.world.grid.light import relight
from voxelsea.world.jit.kernels import kernel
from voxelsea.world.physics.reactions import disturbed_by, find_reactions, held_by

_WOKEN_AT_ONCE = 1 << 18  # bounds the memory that a huge edit needs


def can_edit(grid: Grid, cell: Cell) -> bool:
    return in_world(cell) and grid.surrounded(column_of(cell))


def are_editable(grid: Grid, addresses: I64x1) -> Bool1:
    rows = [row for row, key in grid.columns_at(addresses).items() if grid.surrounded(key)]
    return np.isin(addresses >> 16, rows)


def set_blocks(grid: Grid, states: Mapping[Cell, int], cause: int) -> Edit:
    addresses = grid.addresses_of(np.array(list(states)))
    return apply_edit(grid, addresses, np.array(list(states.values()), np.uint16), cause)


def remove_blocks(grid: Grid, addresses: I64x1, cause: int) -> Edit:
    """Removes blocks, and what was attached to them. Water that stood in them stays."""
    return replace_blocks(grid, EditPlan(addresses, grid.emptied_at(addresses)), cause)


def replace_blocks(grid: Grid, plan: EditPlan, cause: int) -> Edit:
    """An edit in which plants and torches go with the blocks that they were attached to."""
    attached = held_by(grid.cells, grid.physics, plan.addresses, plan.states)
    if len(attached):
        attached = attached[are_editable(grid, attached)]
    addresses = np.concatenate((plan.addresses, attached))
    states = np.concatenate((plan.states, grid.emptied_at(attached)))
    return apply_edit(grid, addresses, states, cause, plan.density)


def apply_edit(
    grid: Grid,
    addresses: I64x1,
    states: U16x1,
    cause: int,
    density: DensityChange | None = None,
    *,
    connecting: bool = True,
) -> Edit:
    """Gives distinct cells new states, wholly or not at all. `cause` is from the journal."""
    old_states = grid.states_at(addresses)
    differs = old_states != states
    addresses, states, old_states = addresses[differs], states[differs], old_states[differs]
    columns = grid.columns_at(np.append(addresses, density.addresses) if density else addresses)
    if not all(map(grid.surrounded, columns.values())):
        raise GameError("that part of the world has not loaded yet")

    grid.reserve(len(with_neighbours(columns.values())))
    _write_states(grid.cells, grid.physics, addresses, states)
    old_density = grid.ground.follow_edit(addresses, old_states, states, density)
    if density is None and len(old_density.addresses):  # a foundation can cross a border
        columns = dict(sorted((columns | grid.columns_at(old_density.addresses)).items()))
    grid.unsaved.update(columns.values())
    edit = Edit(cause, addresses, states, old_states, old_density=old_density)
    _take_block_entities(grid, edit, columns.values())
    if (len(addresses) or len(old_density.addresses)) and grid.journal.keeps(cause):
        record = UndoRecord(
            states=CellValues.at(addresses, old_states, columns),
            nearness=CellValues.at(old_density.addresses, old_density.nearness, columns),
            hermite=dict(old_density.whole),
            block_entities=dict(edit.old_block_entities),
        )
        grid.journal.record(cause, record)
    _relight(grid, edit)
    schedule_physics(grid, addresses, cause)
    if connecting:
        matters = grid.connections.matters
        _reconnect(grid, addresses[matters[states] | matters[old_states]], cause)
    for listener in grid.listeners:
        listener(edit)
    return edit


def overwrite(grid: Grid, addresses: I64x1, states: U16x1, density: DensityChange) -> None:
    """Copies in what has happened in another grid, such as a server's.

    Nothing reacts, nothing can be undone, and the cells' columns need no neighbours.
    """
    old_states = grid.states_at(addresses)
    differs = old_states != states
    addresses, states, old_states = addresses[differs], states[differs], old_states[differs]
    columns = grid.columns_at(np.append(addresses, density.addresses)).values()
    grid.reserve(len(with_neighbours(columns)))
    _write_states(grid.cells, grid.physics, addresses, states)
    grid.ground.follow_edit(addresses, old_states, states, density)
    grid.unsaved.update(columns)
    edit = Edit(NO_CAUSE, addresses, states, old_states)
    _relight(grid, edit)
    for listener in grid.listeners:
        listener(edit)


def set_block_entities(grid: Grid, entities: Mapping[Cell, BlockEntity | None], cause: int) -> None:
    """An edit of block entities alone. None clears a cell's."""
    if not entities:
        return
    # Time stood still for them while they were out of the world.
    for entity in filter(None, entities.values()):
        entity.ticked_at = grid.scheduled_ticks.now
    old = {cell: grid.block_entities.put(cell, entity) for cell, entity in entities.items()}
    if grid.journal.keeps(cause):
        grid.journal.record(cause, UndoRecord(block_entities=old))
    no_states = np.zeros(0, np.uint16)
    replaced = {cell: entity for cell, entity in old.items() if entity}
    edit = Edit(cause, np.zeros(0, np.int64), no_states, no_states, replaced)
    for listener in grid.listeners:
        listener(edit)


def schedule_physics(grid: Grid, addresses: I64x1, cause: int) -> None:
    """Schedules those of some cells, and of their neighbours, that must flow, fall or ignite."""
    for start in range(0, len(addresses), _WOKEN_AT_ONCE):
        disturbed = disturbed_by(
            grid.cells, grid.physics, addresses[start : start + _WOKEN_AT_ONCE]
        )
        unstable, _, delays = find_reactions(grid.cells, grid.physics, disturbed)
        grid.schedule(unstable, delays.astype(np.int64), cause)


def _take_block_entities(grid: Grid, edit: Edit, columns: Iterable[ColumnKey]) -> None:
    """Moves the block entities whose blocks an edit has replaced from the grid to the edit."""
    cells = [cell for key in columns for cell in grid.block_entities.in_column(key)]
    if not cells:
        return
    block_of = grid.blocks.block_of
    replaced = edit.addresses[block_of[edit.states] != block_of[edit.old_states]]
    lost = np.isin(grid.addresses_of(np.array(cells)), replaced)
    for cell in sorted(itertools.compress(cells, lost)):
        if entity := grid.block_entities.put(cell, None):
            edit.old_block_entities[cell] = entity


def _relight(grid: Grid, edit: Edit) -> None:
    tables = grid.blocks.tables
    lit_otherwise = tables.optics[edit.states] != tables.optics[edit.old_states]
    relight(grid.cells, tables, edit.addresses[lit_otherwise])
    still = (tables.fluid == WATER) & (tables.level == SOURCE)
    flooded_or_drained = edit.addresses[still[edit.states] != still[edit.old_states]]
    if len(flooded_or_drained):
        _touch_water_below(grid.cells, tables, flooded_or_drained)


def _reconnect(grid: Grid, changed: I64x1, cause: int) -> None:
    addresses, states = find_reconnections(grid.cells, grid.connections, changed)
    if len(addresses):
        addresses, firsts = np.unique(addresses, return_index=True)
        editable = are_editable(grid, addresses)
        apply_edit(grid, addresses[editable], states[firsts][editable], cause, connecting=False)


@kernel
def _write_states(cells: Cells, physics: BlockPhysics, addresses: I64x1, states: U16x1) -> None:
    for index in range(len(addresses)):
        write(cells, cells.state_slots, addresses[index], states[index])
        # A stalk sways by its height above its root, so what stands here must be redrawn.
        above = step(cells, addresses[index], UP)
        while above != NOWHERE and physics.attached_side[state_of(cells, above)] == DOWN:
            touch(cells, above, 1)
            above = step(cells, above, UP)


@kernel
def _touch_water_below(cells: Cells, blocks: BlockTables, addresses: I64x1) -> None:
    """Faces know how much water stands above them, so those further down must be redrawn."""
    done_below = np.zeros((len(cells.keys), 256), np.uint8)
    for address in addresses:
        row, y, spot = address >> 16, address >> 8 & 255, address & 255
        for lower in range(done_below[row, spot], y):
            below = row << 16 | lower << 8 | spot
            if blocks.fluid[state_of(cells, below)] == WATER:
                touch(cells, below, shading_rim(cells))
        done_below[row, spot] = max(done_below[row, spot], y)
