"""Finds the body that a blow or an arrow would meet."""

import math

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.space import Point
from voxelsea.world.grid.creature_state import NOBODY
from voxelsea.world.grid.entities import Entities
from voxelsea.world.jit.kernels import quick_kernel
from voxelsea.world.physics.raycast import enter_box


def creature_along(
    sim: WorldSimulation,
    origin: Point,
    direction: Point,
    reach: float,
    margin: float = 0.0,
    spared: int = NOBODY,
) -> tuple[OneCreature | None, float]:
    """The nearest living creature along a ray, and its distance, or else None and the reach.

    Each box is larger by `margin` on every side. `spared` is the id of one that the ray passes.
    """
    is_creature = sim.content.entity_kinds.tables.is_creature
    entities = sim.grid.entities.all
    index, distance = _nearest(entities, is_creature, origin, direction, reach, margin, spared)
    return (OneCreature(sim, index) if index >= 0 else None), distance


def player_along(
    sim: WorldSimulation, origin: Point, direction: Point, reach: float, margin: float, spared: int
) -> Player | None:
    """Like `creature_along`. `spared` is a player's number."""
    nearest = None
    for player in sim.players.values():
        if player.number == spared or math.dist(origin, player.eye) > reach + 3:
            continue
        x0, y0, z0, x1, y1, z1 = player.box
        box = x0 - margin, y0 - margin, z0 - margin, x1 + margin, y1 + margin, z1 + margin
        distance, _ = enter_box(box, origin, direction)
        if distance < reach:
            nearest = player
            reach = distance
    return nearest


@quick_kernel
def _nearest(
    entities: Entities,
    is_creature: Bool1,
    origin: Point,
    direction: Point,
    reach: float,
    margin: float,
    spared: int,
) -> tuple[int, float]:
    nearest = -1
    for index in range(len(entities.id)):
        is_alive = is_creature[entities.kind[index]] and not entities.creature[index]["dying_ticks"]
        if not is_alive or entities.id[index] == spared:
            continue
        x, y, z = entities.position[index]
        out, up = entities.size[index] / 2 + margin, entities.height[index] / 2 + margin
        box = (x - out, y - up, z - out, x + out, y + up, z + out)
        distance, _ = enter_box(box, origin, direction)
        if distance < reach:
            nearest = index
            reach = distance
    return nearest, reach
