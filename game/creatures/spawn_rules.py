"""The rules that creatures appear by, on land and in the sea alike."""

import math
from collections.abc import Mapping

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.arrays import Bool1, F64x1, F64x2
from voxelsea.world.base.space import Point, cell_of
from voxelsea.world.content.creatures import Appearing
from voxelsea.world.content.sea_life import plain_name

NEAREST = 24.0  # to any player
_IN_PLAIN_SIGHT = 48  # no animal appears nearer than this in front of a player


def distances_to_players(sim: WorldSimulation, points: F64x2) -> F64x1:
    """From each point to the nearest."""
    players = np.array([player.position for player in sim.players.values()])
    distances: F64x1 = np.linalg.norm(points[:, None] - players, axis=2).min(axis=1)
    return distances


def count_near(sim: WorldSimulation, player: Player, kinds: Bool1, *, wild_only: bool) -> int:
    """How many of some kinds are simulated around a player."""
    entities = sim.grid.entities.all
    counted = kinds[entities.kind] & sim.simulated[entities.column_row]
    if wild_only:
        counted &= ~entities.persistent
    offsets = np.abs(entities.position[counted] - player.position)[:, ::2]
    return int(np.count_nonzero(offsets.max(axis=1) < sim.settings.simulation_distance + 32))


def is_watched(sim: WorldSimulation, place: Point, player: Player) -> bool:
    """In a world's first moment nothing can be seen to appear."""
    offset = np.subtract(place, player.position)
    is_in_front = float(offset @ player.look) > 0
    return is_in_front and math.hypot(*offset) < _IN_PLAIN_SIGHT and sim.clock.tick > 1


def is_its_biome(sim: WorldSimulation, appears: Appearing, place: Point) -> bool:
    biome = sim.world.generator.biomes.names[sim.grid.biome(cell_of(place))]
    return not appears.biomes or plain_name(biome) in map(plain_name, appears.biomes)


def choose_herd(kinds: Mapping[str, Appearing], rng: np.random.Generator) -> tuple[str, int]:
    """One of some kinds, by their weights, and how many of it."""
    weights = np.array([appears.weight for appears in kinds.values()])
    name = list(kinds)[rng.choice(len(kinds), p=weights / weights.sum())]
    fewest, most = kinds[name].herd
    return name, int(rng.integers(fewest, most + 1))
