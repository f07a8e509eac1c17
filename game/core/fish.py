"""The fish near the players. They come and go with their columns, and are not saved."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.game.core.boids import FISH, HABIT_KEYS, HABITS, FishArray, flocking, swim
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.core.predators import Predators
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.arrays import F64x2, I64x1
from voxelsea.world.base.records import joined, without
from voxelsea.world.base.rng import seed_for
from voxelsea.world.base.space import SIDE, ColumnKey, Point, column_of
from voxelsea.world.content.block_types import WATER
from voxelsea.world.content.sea_life import habitats
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_REACH = 48  # blocks; the water hides what is further
_STOCKED_AT_ONCE = 8  # columns in one tick
_GUEST_REACH = 16
_FOLLOWING, _MOST_ASTRAY = 0.3, 3.0  # a share of their speed, for each block up to so many
_PREDATOR_REACH = 7.0
_FRIGHT_KEEP = 0.95
_LEAST_GIRTH, _ALARM = 0.45, 4.0  # how near a blow must come, and how far it frightens


class Caught(NamedTuple):
    """A fish that has been taken from its school."""

    species: str
    point: Point


class FishSchools:
    """The fish near the players. They are not entities, and are not saved."""

    def __init__(self, world: World) -> None:
        self._grid = world.grid
        self._seed = world.file.info.seed
        self._names = list(world.content.fish)
        self._species = list(world.content.fish.values())
        self._habitats = habitats(self._species, world.generator.biomes.names)
        self.habits = np.array(
            [tuple(getattr(species, key) for key in HABIT_KEYS) for species in self._species],
            HABITS,
        )
        self.habits["speed"] /= TICKS_PER_SECOND
        self._usual_habits = self.habits.copy()
        self.array: FishArray = np.zeros(0, FISH)
        self._stocked: set[ColumnKey] = set()
        self._fully_stocked: Sequence[LoadArea] | None = None  # until a player leaves a column
        self._blast: tuple[Point, float] = ((0.0, 0.0, 0.0), 0.0)
        self._predators = Predators(world)

    def frighten(self, centre: Point, reach: float) -> None:
        """Makes them flee from a point. They heed one at a time, the most frightening."""
        if reach >= self._blast[1]:
            self._blast = centre, reach

    def catch(self, eye: Point, look: Point, reach: float, slack: float = 0.0) -> Caught | None:
        """Takes the nearest fish along a ray, or within `slack` of it."""
        offsets = self.array["position"] - eye
        ahead = offsets @ look
        aside = np.sqrt(np.maximum((offsets * offsets).sum(axis=1) - ahead * ahead, 0))
        girth = np.maximum(self.habits["size"][self.array["species"]] / 2, _LEAST_GIRTH)
        struck = np.flatnonzero(
            (ahead > -slack) & (ahead < reach + slack) & (aside < girth + slack)
        )
        if not len(struck):
            return None
        nearest = struck[ahead[struck].argsort()[:1]]
        x, y, z = self.array["position"][nearest[0]].tolist()
        species = self._names[self.array["species"][nearest[0]]]
        self.array = without(self.array, nearest)
        self.frighten((x, y, z), _ALARM)
        return Caught(species, (x, y, z))

    def are_near(self, point: Point, reach: float) -> bool:
        """Whether any is so near along each axis."""
        return bool((np.abs(self.array["position"] - point).max(axis=1) < reach).any())

    def schools_near(self, point: Point) -> dict[int, Point]:
        """The middle of each school that is near a guest."""
        homes = self.array["home"]
        schools, middles, _ = _middles_of(self.array[np.abs(homes - point).max(axis=1) < _REACH])
        return dict(zip(schools.tolist(), map(tuple, middles.tolist()), strict=True))

    def follow(self, wanted: Mapping[int, Point]) -> None:
        """Steers some schools toward where the server has them."""
        schools, middles, school_of = _middles_of(self.array)
        pairs = zip(schools.tolist(), middles, strict=True)
        targets = np.reshape([wanted.get(school, middle) for school, middle in pairs], (-1, 3))
        offsets = np.clip(targets - middles, -_MOST_ASTRAY, _MOST_ASTRAY)
        speeds = self.habits["speed"][self.array["species"], None]
        self.array["velocity"] += _FOLLOWING * speeds * offsets[school_of]

    def clear(self) -> None:
        self.array = self.array[:0]
        self._stocked = set()
        self._fully_stocked = None

    def tick(
        self,
        player_eyes: Sequence[Point],
        settings: Settings,
        guest_eyes: Sequence[Point] = (),
        unnoticed: Sequence[Point] = (),
    ) -> None:
        """A guest shows its own fish, so only those that it could catch need to be here.

        `unnoticed` are those of the eyes that no fish flees from.
        """
        if not settings.fish:
            self.clear()
            return
        for habit in ("cohesion", "alignment", "separation"):
            self.habits[habit] = self._usual_habits[habit] * getattr(settings, f"fish_{habit}")
        reach = min(settings.simulation_distance, _REACH)
        areas = [LoadArea(column_of(eye), reach) for eye in player_eyes]
        areas += [LoadArea(column_of(eye), _GUEST_REACH) for eye in guest_eyes]
        self._restock(areas, _STOCKED_AT_ONCE if player_eyes else 1 + len(guest_eyes) // 16)
        if len(self.array):
            self.step([eye for eye in (*player_eyes, *guest_eyes) if eye not in unnoticed])

    def step(self, player_eyes: Sequence[Point]) -> None:
        """Steers and moves them all by one tick."""
        grid = self._grid
        now = grid.scheduled_ticks.now
        steering = flocking(self.array, self.habits, now)
        eyes = np.array(player_eyes, np.float64).reshape(-1, 3)
        predators = [(*place, _PREDATOR_REACH) for place in self._predators.places()]
        threats = np.array([(*self._blast[0], self._blast[1]), *predators], np.float64)
        stranded = swim(
            grid.cells,
            grid.blocks.tables,
            self.array,
            self.habits,
            steering,
            eyes,
            threats,
            now,
        )
        if stranded.any():
            self.array = without(self.array, stranded)
        self._turn_back_from_ground()
        self._blast = self._blast[0], self._blast[1] * _FRIGHT_KEEP

    def _turn_back_from_ground(self) -> None:
        """They keep clear of smooth ground by its density, which misses the tip of a spur."""
        fish = self.array
        for index in np.flatnonzero(self._grid.ground.buries(fish["position"].copy())):
            fish["position"][index] = fish["position_before"][index]
            fish["velocity"][index] *= -1

    def release(self, species: int, home: Point, count: int, rng: np.random.Generator) -> None:
        """Adds a school. Those that start outside the water are gone in the next step."""
        school = np.zeros(count, FISH)
        habit = self.habits[species]
        spread = 0.6 * habit["size"] * count ** (1 / 3) * np.array((1, 0.5, 1))
        school["position"] = school["position_before"] = home + rng.normal(0, spread, (count, 3))
        heading = rng.uniform(0, 2 * np.pi) + rng.normal(0, 0.3, count)
        directions = np.column_stack((np.cos(heading), np.sin(heading)))
        school["velocity"][:, ::2] = habit["speed"] * directions
        school["id"] = rng.integers(1 << 31, size=count)
        school["school"] = rng.integers(1 << 31)
        school["home"] = home
        school["species"] = species
        school["stroke"] = rng.uniform(0, 2 * np.pi, count)
        self.array = joined(self.array, school)

    def _restock(self, areas: Sequence[LoadArea], most: int) -> None:
        """Removes the fish of the columns that everyone has left, and stocks a few new ones."""
        if areas == self._fully_stocked:
            return
        wanted = set[ColumnKey]().union(*(area.in_view() for area in areas))
        # A column's fish stay a little longer, so that pacing over a border does not renew them.
        if left := self._stocked.difference(*(area.working_set() for area in areas)):
            self._stocked -= left
            homes = self.array["home"][:, None, ::2] // SIDE
            self.array = without(self.array, (homes == list(left)).all(axis=2).any(axis=1))

        def urgency(key: ColumnKey) -> tuple[float, ColumnKey]:
            return min(area.priority(key) for area in areas), key

        ready = filter(self._grid.surrounded, wanted - self._stocked)
        for key in sorted(ready, key=urgency)[:most]:
            self._stocked.add(key)
            self._stock(key)
        self._fully_stocked = areas if wanted <= self._stocked else None

    def _stock(self, key: ColumnKey) -> None:
        """Gives a column its schools, which are the same each time."""
        grid = self._grid
        tables = grid.blocks.tables
        rng = np.random.default_rng(seed_for(self._seed, "fish", *key))
        for number, species in enumerate(self._species):
            i, k = rng.integers(SIDE, size=2).tolist()
            lives_here = self._habitats[number, grid.climates[key].biomes[k, i]]
            if not (lives_here and rng.random() < species.chance):
                continue
            x, z = key[0] * SIDE + i, key[1] * SIDE + k
            stack = grid.stack(x, z)
            wet = (tables.fluid[stack] == WATER) & ~tables.collides[stack]
            surface = np.flatnonzero(wet).max(initial=0) + 1
            bed = np.flatnonzero(~wet[:surface]).max(initial=0) + 1
            lowest = max(bed + species.above_bed[0], surface - species.depth[1])
            highest = min(bed + species.above_bed[1], surface - species.depth[0])
            if lowest <= highest:
                home = x + 0.5, rng.uniform(lowest, highest), z + 0.5
                self.release(number, home, int(rng.integers(*species.school, endpoint=True)), rng)


def _middles_of(fish: FishArray) -> tuple[I64x1, F64x2, I64x1]:
    """The schools of some fish, the middle of each, and each fish's index among them."""
    schools, school_of = np.unique(fish["school"].astype(np.int64), return_inverse=True)
    totals = np.zeros((len(schools), 3))
    np.add.at(totals, school_of, fish["position"])
    return schools, totals / np.bincount(school_of)[:, None], school_of
