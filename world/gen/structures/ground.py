"""The ground that a structure would stand on, as the layers before it have left it."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool2, I64x2
from voxelsea.world.base.space import SIDE
from voxelsea.world.gen.features.tree_shapes import REACH
from voxelsea.world.gen.terrain.proto_column import RIM, STEP, ProtoColumn

Probe = Callable[[int, int], ProtoColumn]  # generates the column at a west and a north

TILE = SIDE + 2 * REACH  # the blocks across of which one probe knows the ground and the trees
_KNOWN = slice(RIM - REACH, RIM + SIDE + REACH)


class Patch(NamedTuple):
    """A rectangle of ground, as [z, x]."""

    heights: I64x2  # of the highest solid cell
    obstacles: Bool2  # the trunks of trees, and the mouths of caves


class GroundMap:
    """The ground around one site. It is generated in tiles, as few as are asked for."""

    def __init__(self, probe: Probe, west: int, north: int) -> None:
        """One tile begins at `west` and `north`, or just before them."""
        self._probe = probe
        self._west = west - (west + REACH) % STEP
        self._north = north - (north + REACH) % STEP
        self._tiles: dict[tuple[int, int], Patch] = {}

    def patch(self, west: int, north: int, width: int, length: int) -> Patch:
        first_i, x = divmod(west - self._west, TILE)
        first_k, z = divmod(north - self._north, TILE)
        across, down = -(-(x + width) // TILE), -(-(z + length) // TILE)
        heights = np.empty((down * TILE, across * TILE), np.int64)
        obstacles = np.empty(heights.shape, np.bool_)
        for k, i in itertools.product(range(down), range(across)):
            part = np.s_[k * TILE : (k + 1) * TILE, i * TILE : (i + 1) * TILE]
            heights[part], obstacles[part] = self._tile(first_i + i, first_k + k)
        wanted = np.s_[z : z + length, x : x + width]
        return Patch(heights[wanted], obstacles[wanted])

    def _tile(self, i: int, k: int) -> Patch:
        if (i, k) not in self._tiles:
            proto = self._probe(self._west + i * TILE + REACH, self._north + k * TILE + REACH)
            obstacles = proto.ground_carved | proto.trunks
            self._tiles[i, k] = Patch(proto.ground[_KNOWN, _KNOWN], obstacles[_KNOWN, _KNOWN])
        return self._tiles[i, k]
