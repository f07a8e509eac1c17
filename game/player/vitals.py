"""What hurts a player as they move: falls, drowning and lava."""

import math

from voxelsea.game.core.player import FULL_BREATH, Player
from voxelsea.game.player.movement import is_on_ladder
from voxelsea.world.content.block_types import DRY, LAVA, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.immersion import immersion_of, liquid_at

SAFE_FALL = 3
_DROWNING, _DROWNING_TICKS = 2, 20
_BURNING = 4  # each time that the last damage has worn off
_REFILL_TICKS = 75


def update_vitals(player: Player, grid: Grid, descent: float) -> None:
    """One tick of damage and breath, after a move that went down by `descent`."""
    player.hurt_ticks = max(player.hurt_ticks - 1, 0)
    liquid = DRY if player.creative else immersion_of(grid, player.box).fluid
    player.fall_distance += max(descent, 0)
    if player.creative or liquid != DRY or is_on_ladder(player, grid):
        player.fall_distance = 0.0
    elif player.on_ground(grid):
        player.hurt(math.floor(player.fall_distance + 1e-3 - SAFE_FALL), "fall")
        player.fall_distance = 0.0
    if liquid == LAVA and not player.hurt_ticks:
        player.hurt(_BURNING, "lava")

    full = full_breath(player)
    diving = not player.creative and liquid_at(grid, player.eye) == WATER
    player.breath = min(player.breath + (-1 if diving else full // _REFILL_TICKS), full)
    if player.breath <= -_DROWNING_TICKS:
        player.breath = 0
        player.hurt(_DROWNING, "drowning")


def full_breath(player: Player) -> int:
    """The ticks for which they can hold their breath, with the gear that they wear."""
    return round(FULL_BREATH * player.inventory.boost("breath"))
