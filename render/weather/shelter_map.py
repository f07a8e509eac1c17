"""The shelter map."""

from collections.abc import Iterable

import numpy as np

from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import BYTES, NEAREST, Texture
from voxelsea.render.sea.stale_columns import StaleColumns
from voxelsea.world.base.arrays import U8x2, U8x3
from voxelsea.world.base.space import HEIGHT, SIDE, ColumnKey, Point, cell_of
from voxelsea.world.content.block_types import DRY
from voxelsea.world.gen.precipitation import ARID
from voxelsea.world.physics.shelter import landing_heights
from voxelsea.world.world import World

MAP_SIDE = 256  # the map wraps, so that it can follow the eye a column at a time
REACH = 80  # in blocks
_WHOLE, _FRACTION, _SNOW_LINE, _LIQUID = range(4)  # its channels; the first two are a height
_UNKNOWN = (HEIGHT - 1, 255, ARID, 0)
_AROUND = np.arange(-24, 25, 2)  # the spots by which the weather at the eye is judged


class ShelterMap:
    """A top-down map around the eye of where rain lands, and of whether it is rain or snow."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.stale_columns = StaleColumns(world.grid)
        self._map = np.full((MAP_SIDE, MAP_SIDE, 4), _UNKNOWN, np.uint8)
        self._texture = Texture(Unit.shelter, BYTES, NEAREST)
        self._uploaded = False

    def update(self, centre: ColumnKey, distance: int, changed: Iterable[ColumnKey]) -> None:
        for key in self.stale_columns.follow(centre, distance):
            self._texels(key)[:] = _UNKNOWN
            self._uploaded = False
        for key in self.stale_columns.take(changed):
            self._measure(key)
            self._uploaded = False

    def bind(self) -> None:
        if not self._uploaded:
            self._texture.fill(self._map)
        self._texture.bind()
        self._uploaded = True

    def shares_around(self, eye: Point) -> tuple[float, float]:
        """Returns the shares of the land around the eye that have rain, and that have snow."""
        lines = self._snow_lines_around(eye)
        falls = lines != ARID
        snows = falls * np.clip((max(eye[1], 0) + 8.0 - lines) / 8, 0, 1)
        return float(falls.mean() - snows.mean()), float(snows.mean())

    def has_snow(self, eye: Point) -> bool:
        """Returns whether any snow may fall within sight of the eye."""
        return bool(self._snow_lines_around(eye).min() <= min(eye[1] + _AROUND[-1], ARID - 1))

    def _snow_lines_around(self, eye: Point) -> U8x2:
        x, _, z = cell_of(eye)
        rows, columns = (z + _AROUND[:, None]) % MAP_SIDE, (x + _AROUND) % MAP_SIDE
        lines: U8x2 = self._map[rows, columns, _SNOW_LINE]
        return lines

    def _texels(self, key: ColumnKey) -> U8x3:
        x, z = key[0] * SIDE % MAP_SIDE, key[1] * SIDE % MAP_SIDE
        return self._map[z : z + SIDE, x : x + SIDE]

    def _measure(self, key: ColumnKey) -> None:
        grid = self._world.grid
        heights = landing_heights(grid, key)
        cells = np.clip(np.ceil(heights) - 1, 0, HEIGHT - 1).astype(np.int64)
        addresses = grid.rows[key] << 16 | cells.ravel() << 8 | np.arange(SIDE * SIDE)
        is_liquid = grid.blocks.tables.fluid[grid.states_at(addresses)] != DRY
        texels = self._texels(key)
        texels[..., _WHOLE] = cells
        texels[..., _FRACTION] = np.rint(255 * np.clip(heights - cells, 0, 1))
        texels[..., _SNOW_LINE] = self._world.snow_lines(key)
        texels[..., _LIQUID] = 255 * is_liquid.reshape(SIDE, SIDE)
