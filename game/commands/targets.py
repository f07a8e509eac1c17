"""The players and entities that commands act on."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.game.commands.arguments import bare_id
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.phrases import display_name
from voxelsea.game.protocol.game_events import PLAYER
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.space import Point, column_of
from voxelsea.world.ticking.block_ticks import simulated_rows

_EYE = 0.85  # of an entity's height
_MOST_NAMED = 4
_OURS_FOR_MINECRAFTS = {
    "item": "drop",
    "creeper": "blastcap",
    "falling_block": "falling",
    "tropical_fish": "kept_fish",
    "oak_boat": "boat",
}


class Entity(NamedTuple):
    """An entity as it was when a command chose it."""

    id: int
    kind: str
    position: Point  # of its underside, as a player's is
    size: tuple[float, float]  # its width and height
    yaw: float
    pitch: float = 0.0

    @property
    def shown_name(self) -> str:
        return display_name(self.kind)

    @property
    def eye(self) -> Point:
        x, y, z = self.position
        return x, y + _EYE * self.size[1], z


Target = Player | Entity


def kind_of(target: Target) -> str:
    return target.kind if isinstance(target, Entity) else PLAYER


def kind_named(word: str, names: Collection[str]) -> str:
    """The kind of entity that our name or Minecraft's means."""
    name = bare_id(word)
    if name not in names:
        name = _OURS_FOR_MINECRAFTS.get(name, name)
    if name not in names:
        raise unknown("kind", word, names)
    return name


def simulated_entities(sim: WorldSimulation, here: Point) -> I64x1:
    """The indices of those near any player or near a point, less the creatures that have died."""
    entities = sim.grid.entities.all
    places = [here, *(player.position for player in sim.players.values())]
    centres = list(map(column_of, places))
    is_near = simulated_rows(sim.grid, centres, sim.settings.simulation_distance)
    is_creature = sim.content.entity_kinds.tables.is_creature[entities.kind]
    is_dead = is_creature & (entities.creature["health"] <= 0)
    return np.flatnonzero(is_near[entities.column_row] & ~is_dead)


def entity_at(sim: WorldSimulation, index: int) -> Entity:
    entities = sim.grid.entities.all
    x, y, z = entities.position[index].tolist()
    height = float(entities.height[index])
    return Entity(
        int(entities.id[index]),
        sim.content.entity_kinds.names[entities.kind[index]],
        (x, y - height / 2, z),
        (float(entities.size[index]), height),
        math.degrees(entities.rotation[index, 0]),
    )


def players_among(targets: Sequence[Target]) -> list[Player]:
    return [target for target in targets if isinstance(target, Player)]


def indices_among(sim: WorldSimulation, targets: Sequence[Target]) -> I64x1:
    """Where the entities among some targets are in the table now. Some may have gone."""
    ids = [target.id for target in targets if isinstance(target, Entity)]
    return sim.grid.entities.indices_of(np.array(ids, np.int64))


def names_of(targets: Sequence[Target]) -> str:
    if len(targets) > _MOST_NAMED:
        return f"{len(targets):,} targets"
    return ", ".join(target.shown_name for target in targets)
