"""Finds the body that a blow or an arrow would meet."""

import math

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.angles import heading
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.world.base.arrays import F64x1
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.grid.creature_state import NOBODY
from voxelsea.world.grid.entities import Entities
from voxelsea.world.jit.kernels import quick_kernel
from voxelsea.world.physics.raycast import enter_box

_NO_BODY = -1.0  # in place of a length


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
    kinds = sim.content.entity_kinds
    lengths = np.where(kinds.tables.is_creature, 0.0, _NO_BODY)
    for name, kind in sim.content.creatures.items():
        if kind.swims:
            lengths[kinds[name]] = kind.swims.length
    entities = sim.grid.entities.all
    index, distance = _nearest(entities, lengths, origin, direction, reach, margin, spared)
    return (OneCreature(sim, index) if index >= 0 else None), distance


def player_along(
    sim: WorldSimulation, origin: Point, direction: Point, reach: float, margin: float, spared: int
) -> Player | None:
    """Like `creature_along`. `spared` is a player's number."""
    nearest = None
    for player in sim.bodily_players:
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
    lengths: F64x1,
    origin: Point,
    direction: Point,
    reach: float,
    margin: float,
    spared: int,
) -> tuple[int, float]:
    """A long swimmer is a row of boxes."""
    nearest = -1
    for index in range(len(entities.id)):
        length = lengths[entities.kind[index]]
        is_alive = length != _NO_BODY and not entities.creature[index]["dying_ticks"]
        if not is_alive or entities.id[index] == spared:
            continue
        middle = point_of(entities.position[index])
        ahead = heading(entities.rotation[index, 0], entities.rotation[index, 1])
        out, up = entities.size[index] / 2 + margin, entities.height[index] / 2 + margin
        boxes_ahead = int(length / entities.size[index] / 2 - 0.25)
        for nth in range(-boxes_ahead, boxes_ahead + 1):
            x, y, z = plus(middle, ahead, nth * entities.size[index])
            box = (x - out, y - up, z - out, x + out, y + up, z + out)
            distance, _ = enter_box(box, origin, direction)
            if distance < reach:
                nearest = index
                reach = distance
    return nearest, reach
