"""Breaking, placing and opening one block."""

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.items.recipes import TABLE
from voxelsea.world.base.space import (
    DOWN,
    EAST,
    NO_SIDE,
    NORTH,
    SIDE_NAMES,
    SOUTH,
    UP,
    WEST,
    Cell,
    beside,
    cell_of,
    facing,
    in_world,
)
from voxelsea.world.content.blocks import AIR, SOURCE, WATER, BlockState
from voxelsea.world.content.shapes import WHOLE_SIDE, covered_quarters
from voxelsea.world.editing.edit import Edit, address_of, can_edit, remove_blocks, set_blocks
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import overlap
from voxelsea.world.physics.raycast import Hit
from voxelsea.world.physics.sampling import boxes_at

_DEEPEST_SUNK = 0.4  # furniture in smooth ground; any deeper, and it had better hover
_LEFT_OF = {"north": WEST, "west": SOUTH, "south": EAST, "east": NORTH}


def break_block(grid: Grid, cell: Cell) -> Edit | None:
    if not can_edit(grid, cell) or cell[1] == 0:  # beneath that there is nothing to stand on
        return None
    addresses = np.concatenate([address_of(grid, part) for part in _parts_of(grid, cell)])
    return remove_blocks(grid, addresses, grid.journal.new_cause())


def swing(grid: Grid, cell: Cell) -> Edit | None:
    """Opens or shuts a door or a trapdoor."""
    blocks, is_open = grid.blocks, grid.blocks[grid.state(cell)].properties.get("open")
    if not (is_open and can_edit(grid, cell)):
        return None
    swung = str(is_open == "false").lower()
    states = {part: blocks.variant(grid.state(part), open=swung) for part in _parts_of(grid, cell)}
    return set_blocks(grid, states, grid.journal.new_cause())


def _parts_of(grid: Grid, cell: Cell) -> list[Cell]:
    """Both halves of a door."""
    state = grid.blocks[grid.state(cell)]
    side = {"lower": UP, "upper": DOWN}.get(state.properties.get("half", ""))
    if side is None or grid.blocks[grid.state(beside(cell, side))].name != state.name:
        return [cell]
    return [cell, beside(cell, side)]


def place_block(grid: Grid, player: Player, hit: Hit, item: int) -> Edit | None:
    """Places a block against a hit, if it fits there."""
    blocks, cell = grid.blocks, hit.cell
    target = blocks[grid.state(cell)]
    open_side = {"bottom": UP, "top": DOWN}.get(target.properties.get("type", ""))
    if target.smooth and blocks.tables.opaque[item]:
        cell = cell_of(hit.point)  # it is partly buried, and so leaves no gap
    elif not (
        target.block.replaceable or (target.name, open_side) == (blocks[item].name, hit.side)
    ):
        cell = beside(cell, hit.side)
    if target.smooth and _is_furniture(blocks[item]) and hit.point[1] - cell[1] > _DEEPEST_SUNK:
        cell = beside(cell, UP)
    if item == AIR or not can_edit(grid, cell):
        return None

    present = blocks[grid.state(cell)]
    embedded = present.smooth and cell == cell_of(hit.point) and cell[1] > 0
    gives_way = present.block.replaceable or (embedded and blocks.tables.opaque[item])
    if present.name == blocks[item].name and "type" in present.properties:
        state = blocks.variant(item, type="double")
    elif gives_way and not (present.fluid and blocks[item].shape.frail):
        side = UP if cell == hit.cell and not target.smooth else hit.side
        state = _oriented(grid, item, cell, side, hit.point[1] - cell[1], player.yaw)
    else:
        return None
    if (
        target.smooth
        and hit.point[1] - cell[1] > 0.5
        and blocks[state].properties.get("type") == "bottom"
    ):
        state = blocks.variant(state, type="top")  # the ground would hide a lower slab
    halves = {"door": _door, "bed": _bed}.get(blocks[state].block.shape)
    states = halves(grid, cell, state) if halves else {cell: state}
    in_the_way = any(
        overlap(box, player.box) for part in states.items() for box in boxes_at(grid, *part)
    )
    if states and _is_held(grid, cell, state) and not (in_the_way and blocks[state].collides):
        return set_blocks(grid, states, grid.journal.new_cause())
    return None


def _is_furniture(state: BlockState) -> bool:
    return state.block.shape in ("bed", "chest", "fronted") or state.name == TABLE


def _door(grid: Grid, cell: Cell, state: int) -> dict[Cell, int]:
    """Its halves, if there is room. On the right of another, it makes a pair with that."""
    blocks, above = grid.blocks, beside(cell, UP)
    if not (in_world(above) and blocks[grid.state(above)].block.replaceable):
        return {}
    left = _LEFT_OF[blocks[state].properties["facing"]]
    paired = blocks[grid.state(beside(cell, left))].properties.get("hinge") == "left"
    lower = blocks.variant(state, hinge="right" if paired else "left")
    wet = str(_holds_water(grid, above)).lower()
    return {cell: lower, above: blocks.variant(lower, half="upper", waterlogged=wet)}


def _bed(grid: Grid, cell: Cell, state: int) -> dict[Cell, int]:
    blocks, foot = grid.blocks, grid.blocks[state]
    head = beside(cell, foot.shape.attached_side(foot.properties))
    if not (can_edit(grid, head) and blocks[grid.state(head)].block.replaceable):
        return {}
    wet = str(_holds_water(grid, head)).lower()
    return {cell: state, head: blocks.variant(state, part="head", waterlogged=wet)}


def _oriented(grid: Grid, item: int, cell: Cell, side: int, height: float, yaw: float) -> int:
    """`side` is the one that was clicked, and `height` how far up the cell."""
    blocks, toward = grid.blocks, facing(yaw)
    if (on_wall := blocks[item].block.on_wall) and side not in (UP, DOWN):
        item, toward = blocks.defaults[on_wall], side
    if blocks[item].block.shape in ("ladder", "trapdoor"):
        toward = toward ^ 1 if side in (UP, DOWN) else side
    if blocks[item].block.shape in ("fronted", "chest"):
        toward ^= 1
    half = "top" if side == DOWN or (side != UP and height > 0.5) else "bottom"
    return blocks.variant(
        item,
        axis="xyz"[side >> 1],
        facing=SIDE_NAMES[toward],
        half="lower" if blocks[item].block.shape == "door" else half,
        hanging=str(side == DOWN).lower(),
        type=half,
        vertical_direction="down" if side == DOWN else "up",
        waterlogged="true" if _holds_water(grid, cell) else "false",
    )


def _holds_water(grid: Grid, cell: Cell) -> bool:
    state = grid.blocks[grid.state(cell)]
    return state.fluid == WATER and state.level == SOURCE


def _is_held(grid: Grid, cell: Cell, number: int) -> bool:
    """Whether a block that needs support would have it."""
    state = grid.blocks[number]
    side = state.shape.attached_side(state.properties)
    if side == NO_SIDE or state.block.shape == "bed":
        return True
    if state.block.shape == "sea_cross" and state.fluid != WATER:
        return False
    support, soils = grid.blocks[grid.state(beside(cell, side))], state.block.grows_on
    firm = support.collides and covered_quarters(support.boxes, side ^ 1) == WHOLE_SIDE
    return support.name in soils or (firm and "any" in soils)
