"""Jumps for a player who walks into a step."""

from dataclasses import replace

from voxelsea.game.core.player import Player
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.space import look_direction
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import shifted, sweep
from voxelsea.world.physics.step_up import STEP_HEIGHT

_LOOK_AHEAD = 0.4
_JUMP_HEIGHT = 1.2


def with_auto_jump(actions: Actions, player: Player, grid: Grid) -> Actions:
    """Adds a jump if what is ahead is too high to step onto, and low enough to jump onto."""
    is_walking = "forward" in actions and "sneak" not in actions
    if not is_walking or player.flying or player.ride or not player.on_ground(grid):
        return actions
    if _is_clear_ahead(player, grid, STEP_HEIGHT) or not _is_clear_ahead(
        player, grid, _JUMP_HEIGHT
    ):
        return actions
    return replace(actions, held=actions.held | {"jump"})


def _is_clear_ahead(player: Player, grid: Grid, lift: float) -> bool:
    box = shifted(player.box, 0, sweep(grid, player.box, 1, lift), 0)
    east, _, south = look_direction(player.yaw, 0)
    steps = {0: east * _LOOK_AHEAD, 2: south * _LOOK_AHEAD}
    return all(
        abs(sweep(grid, box, axis, step)) >= abs(step) * 0.99 for axis, step in steps.items()
    )
