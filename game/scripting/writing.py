"""Writes blocks from arrays, and the data that is kept with them."""

import copy
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from voxelsea.game.api.saved_data import LONGEST_DATA, encode_data
from voxelsea.game.commands.building.patterns import Pattern, parse_pattern
from voxelsea.game.commands.building.writing import set_pattern, write_fill
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.core.tasks import Task
from voxelsea.game.player.whole_blocks import remove_lone_halves
from voxelsea.game.protocol.calls import Box, Write
from voxelsea.game.scripting.reading import (
    cells_of,
    columns_of,
    load_scattered,
    load_unless_there,
    region_of,
)
from voxelsea.world.base.arrays import Bool1, I64x1, I64x2, U16x1
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import SIDE, Cell, beside, column_of, in_world
from voxelsea.world.content.block_connections import CONNECTED_PROPERTIES
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.edit import apply_edit, can_edit, set_block_entities, set_blocks
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.block_entities import PLAIN_DATA, BlockEntity
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region

_SIDEWAYS = np.array([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)])


class _Palette:
    """The names of a write, as tables by their index."""

    def __init__(self, context: CommandContext, names: Sequence[str]) -> None:
        patterns = [one_block(context, name or "air") for name in names]
        hooks = context.sim.block_hooks
        self._smoothed = context.blocks.smoothed
        self.states: U16x1 = np.array([own.states[0] for own in patterns], np.uint16)
        self.is_given: Bool1 = np.array(list(map(bool, names)))
        self.is_first_half: Bool1 = np.array(
            [hooks.of(state).second_part(state) is not None for state in self.states.tolist()]
        )
        self.spelled = {key for pattern in patterns for key in pattern.spelled}

    def is_there_as_ground(
        self, indices: NDArray[Any], old_states: NDArray[np.uint16]
    ) -> NDArray[np.bool_]:
        """Where smooth ground is given its own name, and so is to stay smooth."""
        is_there: NDArray[np.bool_] = self._smoothed[self.states][indices] == old_states
        return is_there


def write(context: CommandContext, call: Write) -> Task[None]:
    indices = call.indices.values
    if not indices.size or indices.min() < 0 or indices.max() >= len(call.names):
        raise GameError("those blocks have no names")
    if not isinstance(call.where, Box):
        yield from _write_listed(context, cells_of(call.where), call.names, indices)
    elif indices.ndim:
        yield from _write_box(context, region_of(call.where), call.names, indices)
    elif name := call.names[int(indices)]:
        yield from set_pattern(context, region_of(call.where), _pattern(context, name))


def one_block(context: CommandContext, name: str) -> Pattern:
    pattern = _pattern(context, name)
    if len(pattern.states) > 1 or pattern.keeps_properties:
        raise GameError(f"{quoted(name)} is a pattern, which can only fill a whole box")
    return pattern


def set_cells(
    context: CommandContext, addresses: I64x1, states: U16x1, *, connecting: bool = True
) -> None:
    """Sets loaded cells in one edit. One that is listed twice gets the later state."""
    grid = context.grid
    addresses, lasts = np.unique(addresses[::-1], return_index=True)
    halves = {cell: grid.state(cell) for cell in context.sim.block_hooks.other_parts(addresses)}
    cause = context.new_cause()
    apply_edit(grid, addresses, states[::-1][lasts], cause, connecting=connecting)
    remove_lone_halves(context.sim, halves, cause)


def load_to_edit(grid: Grid, cells: I64x2) -> Task[None]:
    """Also the columns across any border that they touch, where a fence may have to connect."""
    columns = set(columns_of(cells)[0])
    on_a_border = cells[np.isin(cells[:, ::2] % SIDE, (0, SIDE - 1)).any(axis=1)]
    for step in _SIDEWAYS:
        columns.update(columns_of(on_a_border + step)[0])
    yield from load_scattered(grid, columns)


def read_data(grid: Grid, cell: Cell) -> Task[dict[str, Any]]:
    yield from _load_cell(grid, cell)
    entity = grid.block_entities.get(cell)
    has_data = entity and entity.kind == PLAIN_DATA and isinstance(entity.data, dict)
    return copy.deepcopy(entity.data) if entity and has_data else {}


def write_data(context: CommandContext, cell: Cell, json: bytes) -> Task[None]:
    grid = context.grid
    try:
        data = msgspec.json.decode(json[:LONGEST_DATA], type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise GameError("that is not the data of a block") from None
    encode_data(data)  # what could not be saved is refused now
    yield from _load_cell(grid, cell)
    state = grid.blocks[grid.state(cell)]
    if state.behaviour or grid.state(cell) == AIR:
        raise GameError(f"{state.name} can hold no data; use a plain block, such as stone")
    if state.name not in grid.blocks.defaults:
        raise GameError(f"{state.bare_name} keeps its data until its mod or addition is back")
    entity = BlockEntity(PLAIN_DATA, data) if data else None
    set_block_entities(grid, {cell: entity}, context.new_cause())


def _load_cell(grid: Grid, cell: Cell) -> Task[None]:
    if not in_world(cell):
        raise GameError("that is outside the world")
    yield from load_unless_there(grid, [column_of(cell)])


def _pattern(context: CommandContext, name: str) -> Pattern:
    """A block whose mod has gone can be written too, if the world has one that was read."""
    blocks = context.blocks
    for state in range(blocks.declared_count, len(blocks.states)):
        if blocks[state].name == name:
            return Pattern((state,))
    return parse_pattern(context, name)


def _write_box(
    context: CommandContext, region: Region, names: list[str], indices: NDArray[Any]
) -> Task[None]:
    height, length, width = region.shape
    _check_size(indices, width * height * length)
    palette = _Palette(context, names)
    indices = np.ascontiguousarray(indices.reshape(width, height, length).transpose(1, 2, 0))
    yield from context.editor.prepare(region)
    where = palette.is_given[indices]
    if context.grid.ground.is_smooth:
        where &= ~palette.is_there_as_ground(indices, region.read(context.grid))
    yield from write_fill(
        context, RegionFill(region, palette.states[indices], where), palette.spelled
    )
    if palette.is_first_half.any():
        offsets = np.argwhere(where & palette.is_first_half[indices])
        _add_second_halves(context, offsets[:, [2, 0, 1]] + region.low)


def _write_listed(
    context: CommandContext, cells: I64x2, names: list[str], indices: NDArray[Any]
) -> Task[None]:
    grid = context.grid
    indices = indices.ravel() if indices.ndim else np.repeat(indices, len(cells))
    _check_size(indices, len(cells))
    palette = _Palette(context, names)
    yield from load_to_edit(grid, cells)
    addresses = grid.addresses_of(cells)
    is_given = palette.is_given[indices]
    # Of a cell that is listed twice, only the later name may decide that it stays as it is.
    _, lasts = np.unique(addresses[is_given][::-1], return_index=True)
    rows = np.flatnonzero(is_given)[::-1][lasts]
    rows = rows[~palette.is_there_as_ground(indices[rows], grid.states_at(addresses[rows]))]
    connecting = palette.spelled.isdisjoint(CONNECTED_PROPERTIES)
    set_cells(context, addresses[rows], palette.states[indices[rows]], connecting=connecting)
    _add_second_halves(context, cells[rows[palette.is_first_half[indices[rows]]]])


def _add_second_halves(context: CommandContext, firsts: I64x2) -> None:
    """Makes doors and beds whole where only their first halves were given, if there is room."""
    grid = context.grid
    seconds = {}
    for x, y, z in firsts.tolist():
        state = grid.state((x, y, z))
        if part := context.sim.block_hooks.of(state).second_part(state):
            other = beside((x, y, z), part[0])
            if can_edit(grid, other) and grid.physics.replaceable[grid.state(other)]:
                seconds[other] = part[1]
    if seconds:
        set_blocks(grid, seconds, context.new_cause())


def _check_size(indices: NDArray[Any], cells: int) -> None:
    if indices.size != cells:
        raise GameError(f"there are {indices.size:,} blocks for {cells:,} cells")
