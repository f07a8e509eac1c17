"""Breaking and placing one block by hand."""

import math
from collections.abc import Mapping

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.phrases import display_name
from voxelsea.game.player.orientation import oriented
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import (
    DOWN,
    NO_SIDE,
    SIDE_NAMES,
    UP,
    Cell,
    Point,
    beside,
    cell_of,
    in_world,
)
from voxelsea.world.content.block_types import WATER
from voxelsea.world.content.shapes import WHOLE_SIDE, covered_quarters
from voxelsea.world.editing.edit import can_edit, remove_blocks, set_blocks
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import Hit
from voxelsea.world.physics.collision import overlap
from voxelsea.world.physics.sampling import boxes_at, waterlogged_in

_HARDEST_DISPLACED = 1  # the tier of pickaxe that stone needs
_OPEN_SIDE = {"bottom": UP, "top": DOWN}  # of a slab


def propose_breaking(sim: WorldSimulation, player: Player, cell: Cell) -> None:
    """Tells the mods, which may veto it."""
    block = sim.grid.blocks.short_text(sim.grid.state(cell))
    sim.game_events.propose("BlockBreak", player, cell=cell, block=block)


def propose_placing(sim: WorldSimulation, player: Player, cell: Cell, state: int) -> None:
    """Tells the mods, which may veto it."""
    block = sim.grid.blocks.short_text(state)
    held = player.inventory.held
    sim.game_events.propose("BlockPlace", player, cell=cell, block=block)
    if player.inventory.held != held and not player.creative:  # the wrong item would be used up
        raise GameError(f"you no longer hold the {display_name(held)}")


def propose_using(sim: WorldSimulation, player: Player, hit: Hit) -> None:
    """Tells the mods, which may veto it."""
    sim.game_events.propose(
        "BlockUse",
        player,
        cell=hit.cell,
        block=sim.grid.blocks.short_text(sim.grid.state(hit.cell)),
        side=SIDE_NAMES[hit.side],
        item=player.inventory.held,
    )


def break_block(sim: WorldSimulation, player: Player, cell: Cell) -> Edit | None:
    grid = sim.grid
    if not can_edit(grid, cell) or cell[1] == 0:  # beneath that there is nothing to stand on
        return None
    parts = sim.block_hooks.parts(cell)
    addresses = grid.addresses_of(np.array(parts))
    edit = remove_blocks(grid, addresses, grid.journal.new_cause(player.name))
    were_on = sim.power.is_source[edit.old_states]
    if were_on.any() and not sim.is_replica:
        sim.power.update_around(edit.addresses[were_on], edit.old_states[were_on], edit.cause)
    return edit


def place_block(sim: WorldSimulation, player: Player, hit: Hit, block: int) -> Edit:
    """Places a block against a hit. If it cannot go there, the error says why."""
    grid = sim.grid
    cell = _cell_to_fill(grid, hit, block)
    check_editable(grid, cell)
    state = _state_to_place(grid, hit, cell, block, player)
    _check_support(grid, cell, state)
    states = sim.block_hooks.of(state).placement(cell, state)
    if not states:
        raise GameError(f"there is no room for the whole {_name_of(grid, block)}")
    if grid.blocks[state].collides and (blocking := _player_in_the_way(sim, states)):
        raise GameError(
            f"{'you are' if blocking is player else f'{blocking.shown_name} is'} in the way"
        )
    displaced = grid.state(cell)
    drops_ground = grid.blocks[displaced].smooth and not player.creative
    if drops_ground and not _is_soft_ground(sim, displaced):
        raise GameError(f"the {_name_of(grid, displaced)} is too hard to build into")
    propose_placing(sim, player, cell, state)
    edit = set_blocks(grid, states, grid.journal.new_cause(player.name))
    if drops_ground:
        sim.drops.loot(np.array([cell]), np.array([displaced], np.uint16), edit.cause)
    return edit


def check_editable(grid: Grid, cell: Cell) -> None:
    if not in_world(cell):
        raise GameError("that is outside the world")
    if not can_edit(grid, cell):
        raise GameError("that part of the world has not loaded yet")


def _name_of(grid: Grid, state: int) -> str:
    return display_name(grid.blocks[state].bare_name)


def _is_soft_ground(sim: WorldSimulation, state: int) -> bool:
    """Whether a block may take its place. Otherwise building would mine diamonds with no tool."""
    loot = sim.content.loot[state]
    return loot.tier <= _HARDEST_DISPLACED and math.isfinite(loot.hardness)


def _cell_to_fill(grid: Grid, hit: Hit, block: int) -> Cell:
    target = grid.blocks[grid.state(hit.cell)]
    placed = grid.blocks[block]
    open_side = _OPEN_SIDE.get(target.properties.get("type", ""))
    if target.smooth and hit.side == UP and (cell := _cell_on_the_ground(grid, hit.point)):
        return cell
    if target.smooth and grid.blocks.tables.opaque[block]:
        return cell_of(hit.point)  # it is partly buried, and so leaves no gap
    if target.block.replaceable or (target.name == placed.name and open_side == hit.side):
        return hit.cell
    return beside(hit.cell, hit.side)


def _cell_on_the_ground(grid: Grid, point: Point) -> Cell | None:
    """The cell that rests on smooth ground at a point, if that ground is under its middle."""
    x, y, z = cell_of(point)
    for level in (y, y + 1, y - 1):
        below, here = (grid.blocks[grid.state((x, j, z))] for j in (level - 1, level))
        if below.smooth and not here.smooth:
            return x, level, z
    return None


def _state_to_place(grid: Grid, hit: Hit, cell: Cell, block: int, player: Player) -> int:
    """It raises if what is in the cell does not give way."""
    blocks = grid.blocks
    present = blocks[grid.state(cell)]
    if present.name == blocks[block].name and present.properties.get("type") in _OPEN_SIDE:
        return blocks.variant(block, type="double")
    embedded = present.smooth and cell == cell_of(hit.point) and cell[1] > 0
    gives_way = present.block.replaceable or (embedded and blocks.tables.opaque[block])
    if not gives_way:
        raise GameError(f"the {display_name(present.bare_name)} is in the way")
    if present.fluid and blocks[block].shape.washes_away:
        raise GameError(f"the {_name_of(grid, block)} would wash away")
    on_smooth_ground = blocks[grid.state(hit.cell)].smooth
    side = UP if cell == hit.cell and not on_smooth_ground else hit.side
    is_high = hit.point[1] - cell[1] > 0.5
    state = oriented(blocks, block, side, player, is_high=is_high)
    return blocks.variant(state, waterlogged=waterlogged_in(grid, cell))


def _check_support(grid: Grid, cell: Cell, number: int) -> None:
    """Refuses a block that needs something to hold it, and would not have that."""
    state = grid.blocks[number]
    name = _name_of(grid, number)
    side = state.attached_side
    if state.has_tag("aquatic") and state.fluid != WATER:
        raise GameError(f"{name} lives only in water")
    if side == NO_SIDE or state.has_tag("freestanding"):
        return
    support = grid.blocks[grid.state(beside(cell, side))]
    sturdy = support.collides and covered_quarters(support.boxes, side ^ 1) == WHOLE_SIDE
    sturdy |= side == DOWN and support.shape.tall  # a fence's post
    sturdy |= state.has_tag("lightweight") and bool(support.boxes) and not support.shape.is_thin
    grows_on = state.block.grows_on
    if support.name in grows_on or (sturdy and "any" in grows_on):
        return
    if "any" in grows_on or not grows_on:
        where = {DOWN: "under", UP: "above"}.get(side, "behind")
        raise GameError(f"{name} needs a solid face {where} it")
    examples = " or ".join(map(display_name, grows_on[:2]))
    raise GameError(f"{name} does not grow on {display_name(support.bare_name)}; try {examples}")


def _player_in_the_way(sim: WorldSimulation, states: Mapping[Cell, int]) -> Player | None:
    boxes = [box for cell, state in states.items() for box in boxes_at(sim.grid, cell, state)]
    for player in sim.bodily_players:
        if any(overlap(box, player.box) for box in boxes):
            return player
    return None
