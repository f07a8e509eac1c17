"""Brings new creatures into the world."""

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.angles import wrapped
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Point
from voxelsea.world.grid.creature_state import BABY_SCALE, GROWING_TICKS
from voxelsea.world.grid.entities import new_entities


def add_creatures(
    sim: WorldSimulation,
    name: str,
    feet: ArrayLike,
    *,
    is_young: bool = False,
    is_kept: bool = True,
) -> I64x1:
    """Adds a creature at each of some points, and returns their indices.

    One that is not kept has appeared by itself, and counts toward the limits on those.
    """
    kind = sim.content.creatures[name]
    table = sim.grid.entities
    rng = np.random.default_rng(sim.seed_for("birth", table.next_id))
    width, height = np.multiply(kind.size, BABY_SCALE if is_young else 1)
    middles = np.add(np.reshape(feet, (-1, 3)), (0, height / 2, 0))
    count = len(middles)
    born = new_entities(
        count,
        kind=sim.content.entity_kinds[name],
        position=middles,
        rotation=rng.uniform(-np.pi, np.pi, (count, 1)) * (1, 0),
        size=width,
        height=height,
        persistent=is_kept,
    )
    born.creature["health"] = kind.health
    born.creature["age"] = -GROWING_TICKS if is_young else 0
    if kind.swims and kind.swims.territory:
        for axis, coordinates in zip("xyz", np.floor(middles).T, strict=True):
            born.creature[f"home_{axis}"] = coordinates
    if kind.coats:
        coats = [sim.grid.blocks.defaults[block] for block in kind.coats]
        weights = np.array(list(kind.coats.values()))
        born.state[:] = rng.choice(coats, count, p=weights / weights.sum())
    sim.grid.spawn(born)
    return table.indices_of(born.id)


def summon_creature(
    sim: WorldSimulation,
    name: str,
    feet: Point,
    cause: int,
    *,
    is_young: bool = False,
    yaw: float | None = None,
) -> int:
    """Adds one creature that an undo of the cause takes away, and returns its id."""
    if sim.content.creatures[name].monster and sim.rules.difficulty == "peaceful":
        raise GameError("there are no monsters on peaceful; first write: difficulty normal")
    sim.grid.journal.keep(cause)
    (index,) = add_creatures(sim, name, feet, is_young=is_young)
    sim.grid.entities.all.cause[index] = cause
    if yaw is not None:
        sim.grid.entities.all.rotation[index, 0] = wrapped(yaw)
    return int(sim.grid.entities.all.id[index])
