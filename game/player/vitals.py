"""What hurts a player as they move: falls, drowning, fire, and the blocks that they touch."""

import math

from voxelsea.game.core.hazards import (
    DROWNING_DAMAGE,
    FIRE_BURN_TICKS,
    FULL_BREATH,
    LAVA_BURN_TICKS,
    LAVA_DAMAGE,
    PANG_TICKS,
    SAFE_FALL,
    Hazard,
    hazards_to,
)
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.movement import is_on_ladder
from voxelsea.world.base.space import cell_of
from voxelsea.world.content.block_types import DRY, LAVA, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.immersion import immersion_of, liquid_at

_REFILL_TICKS = 75
_CAUSES = {Hazard.HOT: "magma", Hazard.PRICKLY: "cactus", Hazard.FIRE: "fire"}


def update_vitals(sim: WorldSimulation, player: Player, descent: float) -> int:
    """One tick of damage and breath, after a move that went down by `descent`.

    Returns the fluid that a survival player is in.
    """
    player.hurt_ticks = max(player.hurt_ticks - 1, 0)
    liquid = DRY if player.creative else immersion_of(sim.grid, player.box).fluid
    if player.ride and liquid == WATER:
        liquid = DRY  # the boat keeps it out
    _fall(player, sim.grid, liquid, descent)
    _breathe(player, sim.grid)
    if player.creative:
        player.burn_ticks = 0
    else:
        _touch(sim, player, liquid)
        _burn(sim, player, liquid)
    return liquid


def full_breath(player: Player) -> int:
    """The ticks for which they can hold their breath, with the gear that they wear."""
    return round(FULL_BREATH * player.inventory.boost("breath"))


def _fall(player: Player, grid: Grid, liquid: int, descent: float) -> None:
    player.fall_distance += max(descent, 0)
    if player.creative or player.ride or liquid != DRY or is_on_ladder(player, grid):
        player.fall_distance = 0.0
    elif player.fall_distance and player.on_ground(grid):
        player.hurt(math.floor(player.fall_distance + 1e-3 - SAFE_FALL), "fall")
        player.fall_distance = 0.0


def _breathe(player: Player, grid: Grid) -> None:
    full = full_breath(player)
    player.conduit_ticks = max(player.conduit_ticks - 1, 0)
    has_air = player.creative or player.ride or player.conduit_ticks
    diving = not has_air and liquid_at(grid, player.eye) == WATER
    player.breath = min(player.breath + (-1 if diving else full // _REFILL_TICKS), full)
    if player.breath <= -PANG_TICKS:
        player.breath = 0
        player.hurt(DROWNING_DAMAGE, "drowning")


def _touch(sim: WorldSimulation, player: Player, liquid: int) -> None:
    hazard, is_buried = hazards_to(sim.grid, sim.damage.hazards, player.box, player.eye)
    if liquid == LAVA:
        sim.damage.hit_player(player, LAVA_DAMAGE, "lava", None)
        player.burn_ticks = LAVA_BURN_TICKS
    elif hazard in _CAUSES and not (hazard == Hazard.HOT and player.crouching):
        sim.damage.hit_player(player, 1, _CAUSES[Hazard(hazard)], None)
    if hazard == Hazard.FIRE:
        player.burn_ticks = max(player.burn_ticks, FIRE_BURN_TICKS)
    if is_buried and not player.hurt_ticks:
        player.hurt(1, "suffocation")


def _burn(sim: WorldSimulation, player: Player, liquid: int) -> None:
    if not player.burn_ticks:
        return
    player.burn_ticks -= 1
    if liquid == WATER or sim.weather.rains_on(cell_of(player.eye)):
        player.burn_ticks = 0
        sim.play_sound("hiss", player.eye)
    elif player.burn_ticks % PANG_TICKS == 0 and not player.hurt_ticks:
        player.hurt(1, "fire")
