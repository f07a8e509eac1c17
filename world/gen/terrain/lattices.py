"""The fields and the terrain's density on the lattice, sampled for several columns at once.

A column's lattice reaches so far beyond it that its neighbours share nine in ten of its points.
"""

import functools
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x3, F64x4
from voxelsea.world.base.space import BATCH_SIDE, SIDE, ColumnKey
from voxelsea.world.gen.noise.fields import FieldProgram, fields_from, sample_noises
from voxelsea.world.gen.terrain.proto_column import LATTICE_SIDE, LEVELS, MARGIN, STEP

Shape = Callable[[F64x3, int, int], F64x3]  # the density for some fields, from their first x and z

_POINTS = SIDE // STEP  # from one column's lattice to the next's
_KEPT_NOISES = 64


class Lattice(NamedTuple):
    """What is known at the lattice points of a column, or of a rectangle of them."""

    fields: F64x3  # [field, k, i]
    shapes: F64x4  # [terrain layer, j, k, i]: its density


class Lattices:
    """Gives each column its lattice. The columns of a batch share the work, to the same result."""

    def __init__(self, program: FieldProgram, shapes: Sequence[Shape], *, may_share: bool) -> None:
        self._program = program
        self._may_share = may_share
        self._shapes = shapes
        self._noises = functools.lru_cache(_KEPT_NOISES)(self._sample_noises)
        self._batches: dict[ColumnKey, _Batch] = {}

    def expect(self, keys: Sequence[ColumnKey]) -> None:
        """Some columns of one square of BATCH_SIDE are about to be generated."""
        if self._may_share:
            self._batches.update(dict.fromkeys(keys, _Batch(keys, self._of_rectangle)))

    def forget(self, keys: Iterable[ColumnKey]) -> None:
        for key in keys:
            self._batches.pop(key, None)

    def of_column(self, key: ColumnKey) -> Lattice:
        """Any thread may ask."""
        batch = self._batches.pop(key, None)
        return batch.lattice_of(key) if batch else self._of_rectangle(key, key)

    def fields_of(self, key: ColumnKey) -> F64x3:
        """A column's fields alone, which are all that a saved one needs."""
        self.forget([key])
        return self._fields(key, key)

    def _of_rectangle(self, first: ColumnKey, last: ColumnKey) -> Lattice:
        fields = self._fields(first, last)
        return shaped(fields, self._shapes, first[0] * SIDE, first[1] * SIDE)

    def _fields(self, first: ColumnKey, last: ColumnKey) -> F64x3:
        corner = first[0] - first[0] % BATCH_SIDE, first[1] - first[1] % BATCH_SIDE
        noises = self._noises(corner)[:, *_window(corner, first, last)]
        return fields_from(self._program, noises.copy())

    def _sample_noises(self, corner: ColumnKey) -> F64x3:
        """They are kept for a whole square, since a traveller loads it a row at a time."""
        west, north = (along * SIDE - MARGIN * STEP for along in corner)
        points = LATTICE_SIDE + (BATCH_SIDE - 1) * _POINTS
        return sample_noises(self._program, west, north, STEP, points)


def shaped(fields: F64x3, shapes: Sequence[Shape], west: int, north: int) -> Lattice:
    """The lattice with these fields, whose first column has its corner at `west` and `north`."""
    corner = west - MARGIN * STEP, north - MARGIN * STEP
    densities = [shape(fields, *corner) for shape in shapes]
    return Lattice(fields, np.reshape(densities, (len(shapes), LEVELS, *fields.shape[1:])))


class _Batch:
    """The lattice of the rectangle around some columns. The first that needs it samples it."""

    def __init__(
        self, keys: Sequence[ColumnKey], sample: Callable[[ColumnKey, ColumnKey], Lattice]
    ) -> None:
        xs, zs = zip(*keys, strict=True)
        self._first = min(xs), min(zs)
        self._last = max(xs), max(zs)
        self._sample = sample
        self._lattice: Lattice | None = None
        self._lock = threading.Lock()

    def lattice_of(self, key: ColumnKey) -> Lattice:
        with self._lock:
            self._lattice = self._lattice or self._sample(self._first, self._last)
        fields, shapes = self._lattice
        window = _window(self._first, key, key)
        return Lattice(fields[:, *window].copy(), shapes[:, :, *window].copy())


def _window(origin: ColumnKey, first: ColumnKey, last: ColumnKey) -> tuple[slice, slice]:
    """The k and i of a rectangle of columns, in a lattice whose first column is `origin`."""
    i, k = ((first[axis] - origin[axis]) * _POINTS for axis in range(2))
    width, depth = (LATTICE_SIDE + (last[axis] - first[axis]) * _POINTS for axis in range(2))
    return slice(k, k + depth), slice(i, i + width)
