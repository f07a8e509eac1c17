"""A cache of the 2D noises, in tiles of several columns.

A column's lattice reaches so far beyond it that its neighbours share nine in ten of its points.
"""

import functools

from voxelsea.world.base.arrays import F64x3
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.gen.noise.fields import FieldProgram, sample_noises
from voxelsea.world.gen.terrain.proto_column import LATTICE_SIDE, MARGIN, STEP

_COLUMNS = 4  # along each side of a tile
_POINTS = SIDE // STEP  # from one column's lattice to the next's
_KEPT_TILES = 64


class NoiseTiles:
    """Gives the noises on a column's lattice, exactly as if they were sampled for it alone."""

    def __init__(self, program: FieldProgram) -> None:
        self._tile = functools.lru_cache(_KEPT_TILES)(functools.partial(_sample_tile, program))

    def of_column(self, key: ColumnKey) -> F64x3:
        tile_x, column_x = divmod(key[0], _COLUMNS)
        tile_z, column_z = divmod(key[1], _COLUMNS)
        i, k = column_x * _POINTS, column_z * _POINTS
        return self._tile(tile_x, tile_z)[:, k : k + LATTICE_SIDE, i : i + LATTICE_SIDE].copy()


def _sample_tile(program: FieldProgram, tile_x: int, tile_z: int) -> F64x3:
    west, north = (along * _COLUMNS * SIDE - MARGIN * STEP for along in (tile_x, tile_z))
    return sample_noises(program, west, north, STEP, LATTICE_SIDE + (_COLUMNS - 1) * _POINTS)
