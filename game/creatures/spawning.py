"""Makes animals and monsters appear around the players, and monsters go again."""

import math

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.creatures.sea.spawning import SeaSpawner
from voxelsea.game.creatures.spawn_places import SpawnArea, SpawnNeeds, find_places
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
from voxelsea.world.base.arrays import Bool1, F64x2
from voxelsea.world.base.space import Cell, Point, cell_of
from voxelsea.world.base.vectors import point_of
from voxelsea.world.content.creatures import Appearing
from voxelsea.world.grid.creature_state import NOBODY

FURTHEST = 128  # from the nearest player, beyond which a monster goes
MOST_ANIMALS = 10  # around a player, of those that appeared by themselves
MOST_MONSTERS = {"easy": 16, "normal": 24, "hard": 48}
_ANIMAL_TICKS, _MONSTER_TICKS, _SEA_TICKS = 100, 40, 40  # between tries around one player
_ANIMAL_REACH, _MONSTER_REACH = 72.0, 56.0
_ANIMAL_DEPTH, _MONSTER_DEPTH = 64, 14  # above and below a player
_ANIMAL_TRIES, _MONSTER_TRIES = 24, 4  # at finding a place, in each of those
_SMALL_HERD = 3
_HERD_SPREAD = 4.0
_IDLE_BEYOND, _IDLE_TICKS = 32, 900  # so far off, a wild monster lasts so long on average
_CHECK_TICKS = 20
_LEAP = 8.0  # a player who moves further at once has teleported
_NOWHERE = (math.inf, 0.0, 0.0)  # for one who has left
_DARK, _OPEN_SKY, _BRIGHTEST = 4, 12, 15  # levels of skylight
_ANY_SIZE = (0.6, 0.6)  # of a place at which a kind is then chosen


def clear_respawn(sim: WorldSimulation, player: Player) -> None:
    """Removes the wild monsters around one who has respawned, unless another player is there."""
    others = (own for own in sim.players.values() if own is not player)
    if any(math.dist(own.position, player.position) < 2 * NEAREST for own in others):
        return
    near = sim.damage.creatures_within(player.position, NEAREST)
    entities = sim.grid.entities.all
    is_monster = species_table(sim.content)["is_monster"][entities.kind[near]]
    sim.grid.entities.remove(near[is_monster & ~entities.persistent[near]])


class Spawner:
    """The coming and going of a world's creatures."""

    def __init__(self, sim: WorldSimulation) -> None:
        self._sim = sim
        self._table = sim.grid.entities
        self._terrain = TerrainTables(sim.grid)
        self._is_monster: Bool1 = species_table(sim.content)["is_monster"].copy()
        self._sea = SeaSpawner(sim)
        is_creature = sim.content.entity_kinds.tables.is_creature
        self._is_animal = is_creature & ~self._is_monster & ~self._sea.is_animal
        self._places_before: dict[str, Point] = {}  # of the players

    def tick(self) -> None:
        """The players take turns, so that no tick is long."""
        sim = self._sim
        is_peaceful = sim.rules.difficulty == "peaceful"
        if is_peaceful and len(self._table):
            self._table.remove(self._is_monster[self._table.all.kind])
        if sim.clock.tick % _CHECK_TICKS == 0:
            self._remove_distant(idle_chance=_CHECK_TICKS / _IDLE_TICKS)
        if sim.are_creatures_paused or not sim.rules.spawn_creatures:
            return
        for turn, name in enumerate(sorted(sim.players)):
            moment = sim.clock.tick - 1 - 2 * turn
            if moment % _ANIMAL_TICKS == 0:
                self._add_animals(sim.players[name])
            if moment % _MONSTER_TICKS == 1 and not is_peaceful:
                self._add_monsters(sim.players[name])
            if moment % _SEA_TICKS == _SEA_TICKS - 1:
                self._sea.add_around(sim.players[name], self._room_for_monsters(sim.players[name]))

    def before_unloading(self) -> None:
        """Monsters that a player has left at once must go before their columns are put to sleep.

        For one who walks away, `tick` is soon enough.
        """
        places = {name: player.position for name, player in self._sim.players.items()}
        before, self._places_before = self._places_before, places
        if any(math.dist(before[name], places.get(name, _NOWHERE)) > _LEAP for name in before):
            self._remove_distant(idle_chance=0)

    def _remove_distant(self, idle_chance: float) -> None:
        self._sea.remove_distant(idle_chance)
        sim = self._sim
        entities = self._table.all
        is_wild = entities.creature["owner"] == NOBODY
        monsters = np.flatnonzero(self._is_monster[entities.kind] & is_wild)
        if not (len(monsters) and sim.players):
            return
        away = distances_to_players(sim, entities.position[monsters])
        # Any further, and its column may not be loaded.
        is_far = away > min(FURTHEST, sim.settings.simulation_distance + 32)
        is_idle = (away > _IDLE_BEYOND) & ~entities.persistent[monsters]
        is_idle &= np.random.default_rng(sim.seed_for("despawn")).random(len(away)) < idle_chance
        self._table.remove(monsters[is_far | is_idle])

    def _room_for_monsters(self, player: Player) -> int:
        most = MOST_MONSTERS.get(self._sim.rules.difficulty, 0)
        return most - count_near(self._sim, player, self._is_monster, wild_only=False)

    def _add_animals(self, player: Player) -> None:
        room = MOST_ANIMALS - count_near(self._sim, player, self._is_animal, wild_only=True)
        if room < _SMALL_HERD:
            return
        rng = np.random.default_rng(self._sim.seed_for("animals", player.name))
        area = SpawnArea(player.position, NEAREST, _ANIMAL_REACH, _ANIMAL_DEPTH)
        places = self._places(area, self._needs(_ANY_SIZE, monsters=False), _ANIMAL_TRIES, rng)
        unwatched = [
            feet for feet in map(point_of, places) if not is_watched(self._sim, feet, player)
        ]
        for feet in unwatched[: room // _SMALL_HERD]:
            room -= self._add_herd(feet, room, rng, monsters=False)

    def _add_monsters(self, player: Player) -> None:
        room = self._room_for_monsters(player)
        if room <= 0:
            return
        rng = np.random.default_rng(self._sim.seed_for("monsters", player.name))
        area = SpawnArea(player.position, NEAREST, _MONSTER_REACH, _MONSTER_DEPTH)
        places = self._places(area, self._needs(_ANY_SIZE, monsters=True), _MONSTER_TRIES, rng)
        if len(places):
            self._add_herd(point_of(places[0]), room, rng, monsters=True)

    def _needs(self, size: tuple[float, float], *, monsters: bool) -> SpawnNeeds:
        if not monsters:
            return SpawnNeeds(*size, _OPEN_SKY, _BRIGHTEST, _BRIGHTEST)
        return SpawnNeeds(*size, 0, _BRIGHTEST if self._sim.clock.is_night else _DARK, 0)

    def _places(
        self, area: SpawnArea, needs: SpawnNeeds, tries: int, rng: np.random.Generator
    ) -> F64x2:
        seed = int(rng.integers(1 << 31))
        places = find_places(self._terrain.now(), self._sim.simulated, area, needs, tries, seed)
        return places[distances_to_players(self._sim, places) > NEAREST]

    def _add_herd(self, feet: Point, room: int, rng: np.random.Generator, *, monsters: bool) -> int:
        """Returns how many have appeared."""
        sim = self._sim
        fitting = {
            name: kind.appears
            for name, kind in sim.content.creatures.items()
            if kind.appears and not kind.appears.water
            if kind.monster == monsters and self._suits(kind.appears, feet)
        }
        if not (fitting and room):
            return 0
        name, wanted = choose_herd(fitting, rng)
        wanted = min(wanted, room)
        needs = self._needs(sim.content.creatures[name].size, monsters=monsters)
        near = self._places(SpawnArea(feet, 0.0, _HERD_SPREAD, 3), needs, 3 * wanted, rng)
        distinct = dict.fromkeys(map(point_of, near))
        places = [place for place in distinct if self._suits(fitting[name], place)][:wanted]
        if places:
            add_creatures(sim, name, places, is_kept=False)
        return len(places)

    def _suits(self, appears: Appearing, feet: Point) -> bool:
        grid = self._sim.grid
        if not is_its_biome(self._sim, appears, feet):
            return False
        return not appears.on or grid.blocks[grid.state(self._floor_under(feet))].name in appears.on

    def _floor_under(self, feet: Point) -> Cell:
        """The first whole block, under any snow."""
        x, y, z = cell_of(feet)
        grid = self._sim.grid
        return (x, y, z) if grid.blocks.tables.opaque[grid.state((x, y, z))] else (x, y - 1, z)
