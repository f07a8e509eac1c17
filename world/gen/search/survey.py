"""Coarse maps of the fields and biomes, hundreds of times faster to make than columns."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool2, F64x2, U8x2
from voxelsea.world.gen.noise.fields import FieldCompiler, sample_fields
from voxelsea.world.gen.recipe import Recipe
from voxelsea.world.gen.recipe_types import FieldRef
from voxelsea.world.gen.terrain.climate import Biomes

Spot = tuple[int, int]  # the x and z of a block
_TILE = 32  # points across: small enough that all the fields of one stay in the CPU's cache


@dataclass(frozen=True)
class Survey:
    """A coarse map: the biomes and some fields on a square of points, indexed [z, x]."""

    west: int
    north: int
    spacing: int
    biomes: U8x2
    fields: dict[FieldRef, F64x2]

    def spot(self, k: int, i: int) -> Spot:
        """The world x and z of a point."""
        return self.west + i * self.spacing, self.north + k * self.spacing

    @functools.cached_property
    def distances(self) -> F64x2:
        """Each point's distance from the middle, in blocks."""
        squares = np.square(np.arange(len(self.biomes)) - len(self.biomes) // 2)
        distances: F64x2 = np.sqrt(squares + squares[:, None]) * self.spacing
        return distances

    def outward(self, chosen: Bool2, detours: F64x2 | float = 0.0) -> Iterator[tuple[int, int]]:
        """Yields the indices of the chosen points, in order of distance plus `detours`."""
        points: NDArray[np.intp] = np.argwhere(chosen)
        for index in np.argsort((self.distances + detours)[chosen], kind="stable"):
            yield int(points[index, 0]), int(points[index, 1])


class Surveyor:
    """Makes surveys of one world, by sampling its fields without generating any blocks."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._fields = FieldCompiler(recipe, seed)
        self.biomes = Biomes(recipe.biomes, self._fields)

    def survey(
        self, centre: Spot, spacing: int, count: int, wanted: Iterable[FieldRef] = ()
    ) -> Survey:
        """Samples the biomes and the `wanted` fields on `count` by `count` points."""
        west, north = (along - count // 2 * spacing for along in centre)
        indices = {field: self._fields.index(field) for field in wanted}
        side = math.ceil(count / _TILE) * _TILE
        biomes = np.empty((side, side), np.uint8)
        values = np.empty((len(indices), side, side))
        for k, i in itertools.product(range(0, side, _TILE), repeat=2):
            corner = west + i * spacing, north + k * spacing
            tile = sample_fields(self._fields.program, *corner, spacing, _TILE)
            biomes[k : k + _TILE, i : i + _TILE] = self.biomes.classify(tile)
            values[:, k : k + _TILE, i : i + _TILE] = tile[list(indices.values())]
        fields = dict(zip(indices, values[:, :count, :count], strict=True))
        return Survey(west, north, spacing, biomes[:count, :count], fields)
