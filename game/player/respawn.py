"""Moves a player to another place, and brings a dead one back on safe ground."""

import numpy as np

from voxelsea.game.blocks.bed import Bed
from voxelsea.game.core.hazards import FULL_BREATH, SAFE_FALL
from voxelsea.game.core.player import FIRST_SATURATION, FULL_FOOD, FULL_HEALTH, Player
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.spawning import clear_respawn
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import SIDE, Point, column_of, square
from voxelsea.world.content.block_types import DRY, LAVA
from voxelsea.world.gen.search.standing_room import feet_in, standing_room
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.immersion import immersion_of, liquid_at
from voxelsea.world.physics.sampling import is_blocked

GRACE_TICKS = 100


def travel(sim: WorldSimulation, player: Player, position: Point) -> Task[None]:
    """Like a teleport, but it comes out on top of whatever has been built there."""
    yield from load_around([column_of(position)])
    sim.teleport(player, position)
    while is_blocked(sim.grid, player.box):
        player.place((position[0], player.position[1] // 1 + 1, position[2]))


def respawn(sim: WorldSimulation, player: Player) -> Task[None]:
    """At their bed or the spawn, or nearby, so that a pit or lava there does not kill for ever."""
    try:
        if player.bed:  # it may have been broken while they were away
            yield from load_around([column_of(player.bed[0])])
            sim.block_hooks.instance_of(Bed).forget_if_gone(player)
        spawn = player.spawn_point or sim.state.spawn
        yield from travel(sim, player, player.bed[1] if player.bed else spawn)
        if not _is_safe(sim.grid, player):
            yield from travel(sim, player, _nearest_standing_room(sim.grid, player.position))
    except GameError as error:  # that land will not load, and they must not stay dead
        sim.refuse(player, error)
    clear_respawn(sim, player)
    player.health = FULL_HEALTH
    player.breath = FULL_BREATH
    player.food = FULL_FOOD
    player.saturation = FIRST_SATURATION
    player.exhaustion = player.damage_owed = 0.0
    player.hurt_ticks = player.burn_ticks = 0
    player.grace_ticks = GRACE_TICKS


def _is_safe(grid: Grid, player: Player) -> bool:
    x0, y0, z0, x1, y1, z1 = player.box
    drop = (x0, y0 - SAFE_FALL, z0, x1, y1, z1)
    breathes = liquid_at(grid, player.eye) == DRY
    return breathes and is_blocked(grid, drop) and immersion_of(grid, drop).fluid != LAVA


def _nearest_standing_room(grid: Grid, position: Point) -> Point:
    """In the nine columns around, which must be loaded. With none there, the position itself."""
    found = []
    for key in square(column_of(position), 1):
        y, z, x = np.nonzero(standing_room(grid.column_states(key), grid.blocks))
        found.append(np.column_stack((x + key[0] * SIDE, y, z + key[1] * SIDE)))
    cells = np.concatenate(found)
    if not len(cells):
        return position
    distances = np.square(np.add(cells, (0.5, 0, 0.5)) - position).sum(axis=1)
    x, y, z = cells[distances.argmin()].tolist()
    return feet_in((x, y, z))
