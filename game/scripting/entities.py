"""Finds, describes and changes players and entities by their ids."""

import math

import numpy as np

from voxelsea.game.commands.targets import Target, entity_at, indices_among, kind_named
from voxelsea.game.core.game_events import ref_to_entity
from voxelsea.game.core.player import FULL_HEALTH, Player
from voxelsea.game.core.tasks import LoadColumns, Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.protocol.calls import EntityFacts
from voxelsea.game.protocol.game_events import EntityRef
from voxelsea.game.scripting.reading import load_unless_there
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, Point, column_of, look_direction, square
from voxelsea.world.base.vectors import point_of
from voxelsea.world.physics.raycast import cast_ray
from voxelsea.world.ticking.load_area import LoadArea

_FASTEST = 8.0  # blocks a tick
_SIGHT, _SIGHT_COLUMNS = 64.0, 4


def find(sim: WorldSimulation, wanted_id: int) -> Target | None:
    """The player or the living, loaded entity with an id."""
    if not 0 < wanted_id < 1 << 63:
        return sim.player_numbered(wanted_id)
    indices = sim.grid.entities.indices_of(np.array([wanted_id]))
    return entity_at(sim, int(indices[0])) if len(indices) and _living(sim)[indices[0]] else None


def target_with(sim: WorldSimulation, wanted_id: int) -> Target:
    if (target := find(sim, wanted_id)) is None:
        raise GameError("that player or entity has gone")
    return target


def player_with(sim: WorldSimulation, wanted_id: int) -> Player:
    if (player := sim.player_numbered(wanted_id)) is None:
        raise GameError("that player has left")
    return player


def ref_with(sim: WorldSimulation, entity_id: int) -> EntityRef:
    (index,) = sim.grid.entities.indices_of(np.array([entity_id])).tolist()
    return ref_to_entity(sim, index)


def listed(sim: WorldSimulation, kind: str | None) -> Task[list[EntityRef]]:
    """Those that are loaded, once all that are near a player have."""
    kinds = sim.content.entity_kinds
    number = kinds[kind_named(kind, kinds.declared)] if kind else None
    distance = sim.settings.simulation_distance
    areas = (LoadArea(column_of(player.position), distance) for player in sim.players.values())
    keys = {key for area in areas for key in area.working_set()}
    if not keys <= sim.grid.rows.keys():
        yield LoadColumns(sorted(keys))
    wanted = _living(sim)
    if number is not None:
        wanted &= sim.grid.entities.all.kind == number
    return [ref_to_entity(sim, index) for index in np.flatnonzero(wanted).tolist()]


def facts_of(sim: WorldSimulation, wanted_id: int) -> Task[EntityFacts | None]:
    if player := sim.player_numbered(wanted_id):
        yield from load_unless_there(sim.grid, [column_of(player.position)])
        return EntityFacts(
            point_of(np.array(player.position)),
            player.velocity,
            player.yaw,
            player.pitch,
            player.health,
            player.on_ground(sim.grid),
            player.mode,
            player.inventory.held,
            dict(player.inventory.counts()),
        )
    if (target := find(sim, wanted_id)) is None:
        return None
    entities = sim.grid.entities.all
    (index,) = indices_among(sim, [target])
    return EntityFacts(
        target.position,
        point_of(entities.velocity[index]),
        target.yaw,
        target.pitch,
        int(entities.creature["health"][index]),
        bool(entities.on_ground[index]),
    )


def aim_of(sim: WorldSimulation, target: Target) -> Task[Cell | None]:
    yield from load_unless_there(sim.grid, square(column_of(target.eye), _SIGHT_COLUMNS))
    hit = cast_ray(sim.grid, target.eye, look_direction(target.yaw, target.pitch), _SIGHT)
    return hit.cell if hit else None


def set_velocity(sim: WorldSimulation, target: Target, velocity: Point) -> None:
    if not math.hypot(*velocity) <= _FASTEST:
        raise GameError(f"a velocity is in blocks a tick, and can be at most {_FASTEST:g}")
    if isinstance(target, Player):
        target.velocity = velocity
        return
    table = sim.grid.entities
    indices = indices_among(sim, [target])
    table.all.velocity[indices] = velocity
    table.all.on_ground[indices] = False
    table.mark_changed(indices)


def set_health(sim: WorldSimulation, target: Target, health: int) -> None:
    """It is kept between none and full."""
    if isinstance(target, Player):
        target.health = max(0, min(health, FULL_HEALTH))
        target.last_damage = "command"
    elif creature := OneCreature.with_id(sim, target.id):
        creature.state["health"] = max(0, min(health, creature.kind.health))
        creature.mark_changed()
    else:
        raise GameError("only a player or a creature has health")


def _living(sim: WorldSimulation) -> Bool1:
    """For each entity, whether it is anything but a creature that has died."""
    entities = sim.grid.entities.all
    is_creature = sim.content.entity_kinds.tables.is_creature[entities.kind]
    living: Bool1 = ~is_creature | (entities.creature["health"] > 0)
    return living
