"""What harms the player: falls, drowning, lava and blasts."""

import math

from voxelsea.game.core.player import FULL_BREATH, Player
from voxelsea.game.player.movement import is_on_ladder, liquid_around
from voxelsea.world.content.blocks import DRY, LAVA, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.sampling import liquid_at

SAFE_FALL = 3
_DROWNING, _DROWNING_TICKS = 2, 20
_BURNING = 4  # each time that the player stops reeling
_REFILL_TICKS = 75


def endure(player: Player, grid: Grid, descent: float, lungs: float) -> None:
    """After a tick's move. `lungs` is what the gear multiplies the breath by."""
    player.reeling = max(player.reeling - 1, 0)
    liquid = liquid_around(grid, player.box)
    player.fallen += max(descent, 0)
    if player.creative or liquid != DRY or is_on_ladder(player, grid):
        player.fallen = 0
    elif player.on_ground(grid):
        player.hurt(math.floor(player.fallen + 1e-3 - SAFE_FALL), "fall")
        player.fallen = 0
    if liquid == LAVA and not player.reeling:
        player.hurt(_BURNING, "lava")

    full = round(FULL_BREATH * lungs)
    diving = not player.creative and liquid_at(grid, player.eye) == WATER
    player.breath = min(player.breath + (-1 if diving else full // _REFILL_TICKS), full)
    if player.breath <= -_DROWNING_TICKS:
        player.breath = 0
        player.hurt(_DROWNING, "drowning")
