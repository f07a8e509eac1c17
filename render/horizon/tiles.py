"""Keeps the horizon's tiles: a quadtree, in which each ring has half the detail of the last."""

import functools
import itertools
import logging
import math
from collections.abc import Callable, Iterator

import numpy as np

from voxelsea.render.horizon.vertices import CELLS, palette_of, tile_vertices
from voxelsea.render.terrain.meshing.allocator import Allocator
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import I32x2, I64x2, longer
from voxelsea.world.base.jobs import Job
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.gen.search.lod_heightmap import LodHeightmap
from voxelsea.world.gen.terrain.proto_column import STEP
from voxelsea.world.world import World

Tile = tuple[int, int, int]  # its west and north, and the spacing of its points

_NEARNESS = 0.7  # a tile is split within so many of its own sides, for each step of detail
_LOW_PRIORITY = 10_000  # after every column
_MOST_BEGUN = 4
_log = logging.getLogger(__name__)


class Tiles:
    """`upload` is given each tile's first vertex, and its vertices."""

    def __init__(self, world: World, faces: Faces, upload: Callable[[int, I32x2], None]) -> None:
        self._pool, self._upload = world.pool, upload
        self._relief = LodHeightmap(world.generator)
        self._palette = palette_of(world.generator, faces)
        self.vertices: I32x2 = np.zeros((0, 8), np.int32)
        self.shown: I64x2 = np.zeros((0, 5), np.int64)  # tiles, each with its range of vertices
        self._allocator = Allocator()
        self._ranges: dict[Tile, tuple[int, int]] = {}
        self._begun: dict[Tile, Job[I32x2]] = {}
        self._missing: list[Tile] = []  # the most urgent last
        self._view: tuple[ColumnKey, int, int] = ((0, 0), 0, 1)
        self._children: dict[Tile, list[Tile]] = {}  # of every tile that is wanted
        self._roots: list[Tile] = []
        self._stale = False

    @property
    def pending(self) -> int:
        return len(self._missing) + len(self._begun)

    def update(self, centre: ColumnKey, distance: int, detail: int) -> None:
        if self._view != (centre, distance, detail):
            self._view = centre, distance, detail
            self._plan()
        while self._missing and len(self._begun) < _MOST_BEGUN:
            tile = self._missing.pop()
            job = Job(functools.partial(self._make, tile), functools.partial(self._arrive, tile))
            self._begun[tile] = self._pool.submit(job, _LOW_PRIORITY)
        if self._stale:
            tiles = sorted((t for root in self._roots for t in self._finest(root)), key=self._gap)
            self.shown = np.array([(*t, *self._ranges[t]) for t in tiles], np.int64).reshape(-1, 5)
            self._stale = False

    def _plan(self) -> None:
        (x, z), distance, _ = self._view
        spacing = STEP << max(math.ceil(math.log2(max(distance, 1) / (STEP * CELLS))), 0)
        side, self._children, self._stale = spacing * CELLS, {}, True
        around = [
            ((x * SIDE // side + i) * side, (z * SIDE // side + k) * side, spacing)
            for i in range(-2, 3)
            for k in range(-2, 3)
        ]
        self._roots = self._want([t for t in around if distance and self._gap(t) < distance + SIDE])
        for tile in self._ranges.keys() - self._children.keys():
            self._allocator.give_back(*self._ranges.pop(tile))
        for tile in self._begun.keys() - self._children.keys():
            self._begun.pop(tile).cancel()
        missing = self._children.keys() - self._ranges.keys() - self._begun.keys()
        self._missing = sorted(missing, key=lambda tile: (tile[2], -self._gap(tile)))

    def _want(self, tiles: list[Tile]) -> list[Tile]:
        """All four children of a tile are wanted, so that none that is split ever lacks one."""
        for west, north, spacing in tiles:
            side, gap = spacing * CELLS, self._gap((west, north, spacing))
            split = spacing > STEP and gap < _NEARNESS * self._view[2] * side
            steps = itertools.product((0, side // 2), repeat=2) if split else ()
            parts = [(west + i, north + k, spacing // 2) for i, k in steps]
            self._children[west, north, spacing] = self._want(parts)
        return tiles

    def _gap(self, tile: Tile) -> float:
        (x, z), half = self._view[0], tile[2] * CELLS / 2
        east, south = abs(tile[0] + half - (x + 0.5) * SIDE), abs(tile[1] + half - (z + 0.5) * SIDE)
        return math.hypot(max(east - half, 0), max(south - half, 0))

    def _finest(self, tile: Tile) -> Iterator[Tile]:
        """A tile stands in for its children until all of them are ready."""
        children = self._children[tile]
        if children and all(child in self._ranges for child in children):
            for child in children:
                yield from self._finest(child)
        elif tile in self._ranges:
            yield tile

    def _make(self, tile: Tile) -> I32x2:
        return tile_vertices(*self._relief.sample(*tile, CELLS + 1), self._palette)

    def _arrive(self, tile: Tile, job: Job[I32x2]) -> None:
        del self._begun[tile]
        if job.error:
            _log.error("the horizon's tile %s failed", tile, exc_info=job.error)
            return
        first = self._allocator.take(count := len(job.result))
        if self._allocator.end > len(self.vertices):
            self.vertices = longer(self.vertices, self._allocator.end)  # to twice the need
        self.vertices[first : first + count], self._ranges[tile] = job.result, (first, count)
        self._upload(first, job.result)
        self._stale = True
