"""The fish near the player. They come and go with their columns, and are not saved."""

import numpy as np

from voxelsea.game.core.boids import FISH, HABIT_KEYS, HABITS, FishArray, flocking, swim
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.world.base.records import joined, without
from voxelsea.world.base.rng import seed_for
from voxelsea.world.base.space import SIDE, ColumnKey, Point
from voxelsea.world.content.blocks import WATER
from voxelsea.world.content.sea_life import habitats, load_species
from voxelsea.world.grid.scheduled_ticks import Area
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_REACH = 48  # blocks; the water hides what is further
_STOCKED_AT_ONCE = 8  # columns in one tick
_FRIGHT_KEEP = 0.95
_LEAST_GIRTH, _ALARM = 0.45, 4.0  # how near a blow must come, and how far it frightens


class FishSchools:
    def __init__(self, world: World) -> None:
        self._grid, self._seed = world.grid, world.file.info.seed
        self._species = list(load_species().values())
        self._habitats = habitats(self._species, world.generator.biomes.names)
        self.habits = np.array(
            [tuple(getattr(species, key) for key in HABIT_KEYS) for species in self._species],
            HABITS,
        )
        self.habits["speed"] /= TICKS_PER_SECOND
        self._usual_habits = self.habits.copy()
        self.array: FishArray = np.zeros(0, FISH)
        self._stocked: set[ColumnKey] = set()
        self._blast: tuple[Point, float] = ((0.0, 0.0, 0.0), 0.0)

    def frighten(self, centre: Point, reach: float) -> None:
        """They heed one blast at a time, the most frightening."""
        if reach >= self._blast[1]:
            self._blast = centre, reach

    def catch(self, eye: Point, look: Point, reach: float) -> Point | None:
        """Takes the nearest fish along a ray, and returns where it was."""
        offsets = self.array["position"] - eye
        ahead = offsets @ look
        aside = np.sqrt(np.maximum((offsets * offsets).sum(axis=1) - ahead * ahead, 0))
        girth = np.maximum(self.habits["size"][self.array["species"]] / 2, _LEAST_GIRTH)
        struck = np.flatnonzero((ahead > 0) & (ahead < reach) & (aside < girth))
        if not len(struck):
            return None
        nearest = struck[ahead[struck].argsort()[:1]]
        x, y, z = self.array["position"][nearest[0]].tolist()
        self.array = without(self.array, nearest)
        self.frighten((x, y, z), _ALARM)
        return x, y, z

    def weigh(self, **weights: float) -> None:
        """Makes some habits so many times as strong as is usual for each species."""
        for key, weight in weights.items():
            self.habits[key] = self._usual_habits[key] * weight

    def clear(self) -> None:
        self.array, self._stocked = self.array[:0], set()

    def tick(self, area: Area, diver: Point) -> None:
        self._restock(LoadArea((area.column_x, area.column_z), min(area.distance, _REACH)))
        if len(self.array):
            self.step(diver)

    def step(self, diver: Point) -> None:
        grid, fish, now = self._grid, self.array, self._grid.scheduled_ticks.now
        steering = flocking(fish, self.habits, now)
        tables = grid.blocks.tables
        stranded = swim(grid.cells, tables, fish, self.habits, steering, diver, self._blast, now)
        if stranded.any():
            self.array = without(fish, stranded)
        self._blast = self._blast[0], self._blast[1] * _FRIGHT_KEEP

    def release(self, species: int, home: Point, count: int, random: np.random.Generator) -> None:
        """Adds a school. Those that start outside the water are gone in the next step."""
        school, habit = np.zeros(count, FISH), self.habits[species]
        spread = 0.6 * habit["size"] * count ** (1 / 3) * np.array((1, 0.5, 1))
        school["position"] = school["position_before"] = home + random.normal(0, spread, (count, 3))
        heading = random.uniform(0, 2 * np.pi) + random.normal(0, 0.3, count)
        school["velocity"][:, ::2] = habit["speed"] * np.stack(
            (np.cos(heading), np.sin(heading)), 1
        )
        school["id"], school["school"] = (
            random.integers(1 << 31, size=count),
            random.integers(1 << 31),
        )
        school["home"], school["species"] = home, species
        school["stroke"] = random.uniform(0, 2 * np.pi, count)
        self.array = joined(self.array, school)

    def _restock(self, load_area: LoadArea) -> None:
        wanted = load_area.in_view()
        # A column's fish stay a little longer, so that pacing over a border does not renew them.
        if left := self._stocked - load_area.working_set():
            self._stocked -= left
            homes = self.array["home"][:, None, ::2] // SIDE
            self.array = without(self.array, (homes == list(left)).all(axis=2).any(axis=1))
        ready = filter(self._grid.surrounded, wanted - self._stocked)
        for key in sorted(ready, key=lambda key: (load_area.priority(key), key))[:_STOCKED_AT_ONCE]:
            self._stocked.add(key)
            self._stock(key)

    def _stock(self, key: ColumnKey) -> None:
        grid, random = self._grid, np.random.default_rng(seed_for(self._seed, "fish", *key))
        tables = grid.blocks.tables
        for number, species in enumerate(self._species):
            x, z = random.integers(SIDE, size=2).tolist()
            at_home = self._habitats[number, grid.climates[key].biomes[z, x]]
            if not (at_home and random.random() < species.chance):
                continue
            stack = grid.stack(key[0] * SIDE + x, key[1] * SIDE + z)
            wet = (tables.fluid[stack] == WATER) & ~tables.collides[stack]
            surface = np.flatnonzero(wet).max(initial=0) + 1
            bed = np.flatnonzero(~wet[:surface]).max(initial=0) + 1
            lowest = max(bed + species.above_bed[0], surface - species.depth[1])
            highest = min(bed + species.above_bed[1], surface - species.depth[0])
            if lowest <= highest:
                home = (
                    key[0] * SIDE + x + 0.5,
                    random.uniform(lowest, highest),
                    key[1] * SIDE + z + 0.5,
                )
                self.release(
                    number, home, int(random.integers(*species.school, endpoint=True)), random
                )
