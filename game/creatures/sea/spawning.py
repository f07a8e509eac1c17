"""Makes creatures appear in the water around the players, and go again."""

import math

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.creatures.sea.soundings import Sounding, take_sounding
from voxelsea.game.creatures.spawn_rules import (
    NEAREST,
    choose_herd,
    count_near,
    distances_to_players,
    is_its_biome,
    is_watched,
)
from voxelsea.game.creatures.species import species_table
from voxelsea.game.creatures.terrain import TerrainTables
from voxelsea.world.base.space import Point
from voxelsea.world.content.creatures import Appearing, CreatureKind
from voxelsea.world.physics.sampling import surroundings

MOST = {"large": 5, "swarming": 12, "monsters": 4}  # around a player, of those that appeared
DARK_DEPTH = 28  # below this, water is dark by day
_FURTHEST = 56.0  # at which one appears
_IDLE_BEYOND, _GONE_BEYOND = 36.0, 64.0
_SEEN_FOR = 3.0  # blocks further off, for each block of its length
_LEVEL_SPREAD = 8.0  # above and below the player
_HERD_SPREAD = 4.0


def _group_of(kind: CreatureKind) -> str:
    if kind.monster:
        return "monsters"
    return "swarming" if "swarms" in kind.traits else "large"


class SeaSpawner:
    """The coming and going of the creatures that appear in water."""

    def __init__(self, sim: WorldSimulation) -> None:
        self._sim = sim
        self._table = sim.grid.entities
        self._terrain = TerrainTables(sim.grid)
        self._species = species_table(sim.content)
        self._groups: dict[str, dict[str, Appearing]] = {group: {} for group in MOST}
        for name, kind in sim.content.creatures.items():
            if kind.appears and kind.appears.water:
                self._groups[_group_of(kind)][name] = kind.appears
        animals = [*self._groups["large"], *self._groups["swarming"]]
        self.is_animal = sim.content.entity_kinds.mask(animals)

    def remove_distant(self, idle_chance: float) -> None:
        """Wild animals go where nobody can see them. Monsters go as they do on land."""
        sim = self._sim
        entities = self._table.all
        wild = np.flatnonzero(self.is_animal[entities.kind] & ~entities.persistent)
        if not (len(wild) and sim.players):
            return
        away = distances_to_players(sim, entities.position[wild])
        is_asleep = away > sim.settings.simulation_distance + 16
        away -= _SEEN_FOR * self._species["length"][entities.kind[wild]]
        rolls = np.random.default_rng(sim.seed_for("sea despawn")).random(len(wild))
        is_idle = (away > _IDLE_BEYOND) & (rolls < idle_chance)
        self._table.remove(wild[is_asleep | is_idle | (away > _GONE_BEYOND)])

    def add_around(self, player: Player, room_for_monsters: int) -> None:
        """Tries one place for each group that has room."""
        rng = np.random.default_rng(self._sim.seed_for("sea", player.name))
        for group, kinds in self._groups.items():
            angle, away = rng.uniform((0, NEAREST), (math.tau, _FURTHEST)).tolist()
            x, y, z = player.position
            near = x + away * math.cos(angle), y, z + away * math.sin(angle)
            if not (kinds and self._sounding(near).depth):
                continue
            room = MOST[group] - self._count(player, *kinds)
            if group == "monsters":
                room = min(room, room_for_monsters)
            fitting = {
                name: appears
                for name, appears in kinds.items()
                if appears.herd[0] <= room and is_its_biome(self._sim, appears, near)
                # One herd of each at a time, or the sea would be all dolphins.
                if group != "large" or not self._count(player, name)
            }
            if fitting:
                name, wanted = choose_herd(fitting, rng)
                self._add_herd(name, min(wanted, room), near, player, rng)

    def _add_herd(
        self, name: str, wanted: int, near: Point, player: Player, rng: np.random.Generator
    ) -> None:
        sim = self._sim
        middle = np.add(near, (0, rng.uniform(-_LEVEL_SPREAD, _LEVEL_SPREAD), 0))
        spots = middle + rng.uniform(-_HERD_SPREAD, _HERD_SPREAD, (wanted, 3))
        places = [
            feet
            for x, y, z in spots.tolist()
            if (feet := self._place_for(sim.content.creatures[name], (x, y, z)))
            and NEAREST < distances_to_players(sim, np.array([feet]))[0] < _GONE_BEYOND
            and not is_watched(sim, feet, player)
        ]
        if places:
            add_creatures(sim, name, places, is_kept=False)

    def _place_for(self, kind: CreatureKind, near: Point) -> Point | None:
        """The nearest place above or below a point that suits a kind."""
        assert kind.swims
        assert kind.appears
        x, y, z = math.floor(near[0]) + 0.5, near[1], math.floor(near[2]) + 0.5
        width, height = kind.size
        reach = 0.0 if "sinks" in kind.traits else max(width, kind.swims.length) / 2
        around = [(x + i * reach, y, z + k * reach) for i in (-1, 0, 1) for k in (-1, 0, 1)]
        soundings = list(map(self._sounding, set(around)))
        bed = max(sounding.bed for sounding in soundings)
        surface = min(sounding.surface for sounding in soundings)
        if surface - bed < max(kind.appears.water, height + 1):
            return None
        shallowest, deepest = kind.swims.depth
        y = min(max(y, surface - deepest), surface - shallowest - height)
        y = bed + 0.5 if "sinks" in kind.traits else max(y, bed + 0.5)
        is_too_bright = kind.appears.dark and not self._is_dark((x, y, z), surface)
        return None if is_too_bright else (x, y, z)

    def _is_dark(self, place: Point, surface: float) -> bool:
        lamplight = surroundings(self._sim.grid, np.array([place]))[0, :3]
        is_sunless = self._sim.clock.is_night or surface - place[1] > DARK_DEPTH
        return is_sunless and not lamplight.any()

    def _sounding(self, place: Point) -> Sounding:
        return take_sounding(self._terrain.now(), self._sim.simulated, place)

    def _count(self, player: Player, *names: str) -> int:
        kinds = self._sim.content.entity_kinds.mask(names)
        return count_near(self._sim, player, kinds, wild_only=True)
