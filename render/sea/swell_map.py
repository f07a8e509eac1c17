"""The swell map."""

from collections.abc import Iterable

import numpy as np

from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import BYTES, NEAREST, Texture
from voxelsea.render.sea.stale_columns import StaleColumns
from voxelsea.render.sea.swell import MAP_SIDE, measure_swell
from voxelsea.render.sea.waves import wave_heights
from voxelsea.world.base.arrays import F64x1, F64x2, U8x3
from voxelsea.world.base.space import SIDE, ColumnKey, Point, with_neighbours
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.sampling import water_levels


class SwellMap:
    """A top-down map of wave strength around the eye, which the CPU and the GPU both read."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.stale_columns = StaleColumns(grid)
        self._map = np.zeros((MAP_SIDE, MAP_SIDE, 4), np.uint8)
        self._texture = Texture(Unit.swell, BYTES, NEAREST)
        self._uploaded = False

    def update(self, centre: ColumnKey, distance: int, changed: Iterable[ColumnKey]) -> None:
        for key in self.stale_columns.follow(centre, distance):
            self._put(key, 0)
        for key in self.stale_columns.take(with_neighbours(changed)):
            self._put(key, measure_swell(self._grid.cells, self._grid.blocks.tables, key))

    def _put(self, key: ColumnKey, swell: U8x3 | int) -> None:
        x, z = key[0] * SIDE % MAP_SIDE, key[1] * SIDE % MAP_SIDE
        self._map[z : z + SIDE, x : x + SIDE] = swell
        self._uploaded = False

    def bind(self) -> None:
        if not self._uploaded:
            self._texture.fill(self._map)
        self._texture.bind()
        self._uploaded = True

    def surface(self, points: F64x2, eye: Point, waves: F64x2) -> tuple[F64x1, F64x1]:
        """Returns the water's height at rest and a wave's lift, for points in or just over it."""
        places = np.array(points, np.float64, order="C")
        places[:, 1] = levels = water_levels(self._grid, places)
        if not levels.any():
            return levels, levels
        return levels, wave_heights(self._map, waves, eye, places)
