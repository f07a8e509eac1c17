"""When small life is out, and where it makes its home."""

from typing import NamedTuple

import numpy as np

from voxelsea.game.client.view.flight import Species
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.arrays import Bool1, F64x2, I64x1, U16x1
from voxelsea.world.base.space import HEIGHT, SIDE, Point, cell_of, column_of
from voxelsea.world.content.block_types import AIR, DRY
from voxelsea.world.grid.cells import NOWHERE
from voxelsea.world.grid.light import channels
from voxelsea.world.physics.sampling import surroundings
from voxelsea.world.physics.shelter import landing_heights

_FLOWERS = (
    *("poppy", "dandelion", "cornflower", "oxeye_daisy", "allium", "blue_orchid"),
    "sweet_berry_bush",
)
_TURF = ("grass_block", "moss_block", "podzol", "mud")
_ROCK = ("stone", "granite", "diorite", "andesite", "tuff", "dripstone_block")
# Times of day, in ticks.
_MORNING, _EVENING, _SUNSET = 500, 11_500, 12_500
_NIGHT, _LAST_FIREFLY, _DAWN = 14_000, 22_300, 23_000
# The most of each species, in the order of `Species`.
_MOST = {"clear": (14, 10, 4, 48), "rain": (4, 0, 0, 8), "thunder": (0, 0, 0, 0)}
_CAVE_BATS = 4
_CAVE_SKYLIGHT = 3  # of 15: with no more, a player is underground
_CAVE_SAMPLES, _CAVE_REACH = 48, 12
_BAT_LIGHT = 0.55  # the most that it puts up with, of 1
_NEAR = 18  # in blocks: how far off all but birds appear, since they are too small to see further
_FLOWER_HEIGHT, _FOOT_HEIGHT = 0.72, 0.03


class _Surface(NamedTuple):
    """The spots of one column that are open to the sky."""

    points: F64x2
    ground: U16x1  # the state beneath each
    plants: U16x1  # and that which stands on it
    is_warm: Bool1


class Habitats:
    """Finds places for small life near a player."""

    def __init__(self, sim: WorldSimulation, rng: np.random.Generator) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._rng = rng
        self._is_flower, self._is_turf, self._is_rock = map(self._table, (_FLOWERS, _TURF, _ROCK))

    def limits(self, eye: Point) -> I64x1:
        """How many of each species there may be now."""
        time = self._sim.clock.time
        limits = np.array(_MOST[self._sim.weather.kind])
        limits[Species.BIRD] *= not _SUNSET <= time < _DAWN
        limits[Species.BUTTERFLY] *= _MORNING <= time < _EVENING
        limits[Species.BAT] *= _EVENING <= time < _NIGHT
        limits[Species.FIREFLY] *= _SUNSET <= time < _LAST_FIREFLY
        if self.is_underground(eye):
            limits[Species.BAT] = _CAVE_BATS
        return limits

    def spots(self, species: Species, eye: Point, reach: float) -> F64x2:
        """Some places that suit a species, in a random order. There may be none.

        They are on the ground or on flowers, but for those in caves, which are in the air.
        """
        if species == Species.BAT and self.is_underground(eye):
            return self._cave_spots(eye)
        surface = self._surface_near(
            eye, reach / 2 if species == Species.BIRD else min(reach, _NEAR)
        )
        if surface is None:
            return np.zeros((0, 3))
        suits = self._grid.blocks.tables.fluid[surface.ground] == DRY
        suits &= np.abs(surface.points[:, 1] - eye[1]) < reach / 2
        height = _FOOT_HEIGHT
        if species == Species.BIRD:
            suits &= surface.plants == AIR
        elif species == Species.BUTTERFLY:
            suits &= self._is_flower[surface.plants] & surface.is_warm
            height = _FLOWER_HEIGHT
        elif species == Species.FIREFLY:
            suits &= self._is_turf[surface.ground] & surface.is_warm
        return self._rng.permutation(np.add(surface.points[suits], (0, height, 0)))

    def is_underground(self, eye: Point) -> bool:
        is_loaded = column_of(eye) in self._grid.rows and 0 <= eye[1] < HEIGHT
        return is_loaded and channels(self._grid.light(cell_of(eye)))[0] <= _CAVE_SKYLIGHT

    def _surface_near(self, eye: Point, reach: float) -> _Surface | None:
        east, south = self._rng.uniform(-reach, reach, 2)
        key = column_of((eye[0] + east, 0, eye[2] + south))
        if not self._grid.surrounded(key):
            return None
        z, x = np.mgrid[:SIDE, :SIDE].reshape(2, -1) + 0.5
        heights = landing_heights(self._grid, key).ravel()
        points = np.column_stack((x + key[0] * SIDE, heights, z + key[1] * SIDE))
        ground = self._states(points - (0, 0.5, 0))
        plants = self._states(np.add(points, (0, 0.5, 0)))
        return _Surface(points, ground, plants, heights < self._sim.world.snow_lines(key).ravel())

    def _cave_spots(self, eye: Point) -> F64x2:
        """Dark air, with rock not far beneath it: a house has no bats."""
        offsets = self._rng.integers(-_CAVE_REACH, _CAVE_REACH + 1, (_CAVE_SAMPLES, 3))
        points = np.add(cell_of(eye), offsets // (1, 3, 1)) + 0.5
        is_dark = surroundings(self._grid, points)[:, :4].max(axis=1) < _BAT_LIGHT
        is_open = (self._states(points) == AIR) & (self._states(points - (0, 1, 0)) == AIR)
        over_rock = self._is_rock[self._states(points - (0, 2, 0))]
        spots: F64x2 = points[is_dark & is_open & over_rock]
        return spots

    def _states(self, points: F64x2) -> U16x1:
        """Air stands for what is not loaded."""
        addresses = self._grid.addresses_of(np.floor(points).astype(np.int64))
        states = np.full(len(points), AIR, np.uint16)
        states[addresses != NOWHERE] = self._grid.states_at(addresses[addresses != NOWHERE])
        return states

    def _table(self, names: tuple[str, ...]) -> Bool1:
        """Whether each state is one of some blocks, as a cube or as smooth ground."""
        defaults = self._grid.blocks.defaults
        table = np.zeros(len(self._grid.blocks.tables.fluid), np.bool_)
        table[[defaults[name] for name in names]] = True
        return table[self._grid.blocks.block_of]
