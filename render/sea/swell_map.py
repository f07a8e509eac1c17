"""Where the waves are, kept alike on the CPU and on the GPU."""

from collections.abc import Iterable

import numpy as np

from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import BYTES, SHARP, Texture
from voxelsea.render.sea.surveys import Surveys
from voxelsea.render.sea.swell import MAP_SIDE, survey_swell
from voxelsea.render.sea.waves import wave_heights
from voxelsea.world.base.arrays import F64x1, F64x2, U8x3
from voxelsea.world.base.space import SIDE, ColumnKey, Point, with_neighbours
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.sampling import water_levels


class SwellMap:
    def __init__(self, grid: Grid) -> None:
        self._grid, self.surveys = grid, Surveys(grid)
        self._map = np.zeros((MAP_SIDE, MAP_SIDE, 4), np.uint8)
        self._texture, self._uploaded = Texture(Unit.swell, BYTES, SHARP), False

    def update(self, centre: ColumnKey, reach: int, changed: Iterable[ColumnKey]) -> None:
        for key in self.surveys.follow(centre, reach):
            self._put(key, 0)
        for key in self.surveys.take(with_neighbours(changed)):
            self._put(key, survey_swell(self._grid.cells, self._grid.blocks.tables, key))

    def _put(self, key: ColumnKey, swell: U8x3 | int) -> None:
        x, z = key[0] * SIDE % MAP_SIDE, key[1] * SIDE % MAP_SIDE
        self._map[z : z + SIDE, x : x + SIDE], self._uploaded = swell, False

    def bind(self) -> None:
        if not self._uploaded:
            self._texture.fill(self._map)
        self._texture.bind()
        self._uploaded = True

    def surface(self, points: F64x2, eye: Point, waves: F64x2) -> tuple[F64x1, F64x1]:
        """For points in or just over water: its height at rest, and how far a wave lifts it."""
        places = np.array(points, np.float64, order="C")
        places[:, 1] = levels = water_levels(self._grid, places)
        if not levels.any():
            return levels, levels
        return levels, wave_heights(self._map, waves, eye, places)
