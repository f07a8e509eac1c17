"""Streams the horizon's tiles."""

import functools
import itertools
import logging
import math
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import numpy as np

from voxelsea.render.horizon.far_edits import Summaries
from voxelsea.render.horizon.tile_contents import CELLS, TileKey, tile_contents
from voxelsea.render.horizon.vertices import BOX_CORNERS, GRID, horizon_palette, tile_vertices
from voxelsea.render.terrain.atlas import Atlas
from voxelsea.render.terrain.meshing.allocator import Allocator
from voxelsea.world.base.arrays import I32x2, longer
from voxelsea.world.base.jobs import Job
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.gen.search.lod_heightmap import LodHeightmap
from voxelsea.world.gen.terrain.proto_column import STEP
from voxelsea.world.world import World

_Built = tuple[I32x2, int]  # a tile's vertices, and the number of its boxes

_SPLIT_DISTANCE = 0.7  # in a tile's own sides, for each step of detail
_LOW_PRIORITY = 10_000  # after every column
_MAX_JOBS = 4
_log = logging.getLogger(__name__)


class TileMesh(NamedTuple):
    """A tile that has been built, and its range of vertices."""

    west: int
    north: int
    spacing: int
    first: int
    first_tree: int
    end: int


class HorizonTiles:
    """A quadtree of low-detail terrain, in which each ring has half the detail of the last.

    Tiles are built on the job pool. `upload` is given each one's first index, and its vertices.
    """

    def __init__(self, world: World, atlas: Atlas, upload: Callable[[int, I32x2], None]) -> None:
        self._pool = world.pool
        self._upload = upload
        self._heightmap = LodHeightmap(world.generator)
        self._generator = world.generator
        self._palette = horizon_palette(world.generator, atlas.faces, atlas.far_colour)
        self._summaries: Summaries = {}
        self.vertices: I32x2 = np.zeros((0, 8), np.int32)
        self.shown: list[TileMesh] = []  # the finest that are ready, the nearest first
        self._allocator = Allocator()
        self._meshes: dict[TileKey, TileMesh] = {}
        self._retired: set[TileMesh] = set()  # no longer wanted, but perhaps still fading out
        self._outdated: set[TileKey] = set()  # built before an edit to them
        self._jobs: dict[TileKey, Job[_Built]] = {}
        self._missing: list[TileKey] = []  # the most urgent last
        self._centre: ColumnKey = (0, 0)
        self._view_distance = 0
        self._detail = 1
        self._children: dict[TileKey, list[TileKey]] = {}  # of every tile that is wanted
        self._roots: list[TileKey] = []
        self._stale = False

    @property
    def pending(self) -> int:
        return len(self._missing) + len(self._jobs)

    def update(self, centre: ColumnKey, distance: int, detail: int) -> None:
        if (centre, distance, detail) != (self._centre, self._view_distance, self._detail):
            self._centre = centre
            self._view_distance = distance
            self._detail = detail
            self._choose_tiles()
        while self._missing and len(self._jobs) < _MAX_JOBS:
            tile = self._missing.pop()
            build = functools.partial(self._build, tile, self._summaries)
            job = Job(build, functools.partial(self._on_built, tile))
            self._jobs[tile] = self._pool.submit(job, _LOW_PRIORITY)
        if self._stale:
            tiles = [tile for root in self._roots for tile in self._finest_ready(root)]
            self.shown = [self._meshes[tile] for tile in sorted(tiles, key=self._distance_to)]
            self._stale = False

    def show_edits(self, summaries: Summaries, changed: Collection[ColumnKey]) -> None:
        """Takes the summaries of all edits, and rebuilds the tiles over those that have changed."""
        self._summaries = summaries
        if not self._children:
            return
        x, z = np.array(list(changed)).T * SIDE
        for tile in self._children:
            west, north, spacing = tile
            side = spacing * CELLS
            if ((west <= x) & (x <= west + side) & (north <= z) & (z <= north + side)).any():
                self._outdated.add(tile)
                if tile in self._jobs:
                    self._jobs.pop(tile).cancel()
        self._queue_missing()

    def recolour(self, atlas: Atlas) -> None:
        """Rebuilds every tile, since the colours of its trees are in its vertices."""
        self._palette = horizon_palette(self._generator, atlas.faces, atlas.far_colour)
        self._outdated.update(self._children)
        while self._jobs:
            self._jobs.popitem()[1].cancel()
        self._queue_missing()

    def free_retired(self, *drawn: Collection[TileMesh]) -> None:
        """Frees the vertices of the tiles that are no longer wanted, unless they are drawn."""
        if self._retired:
            for mesh in self._retired.difference(*drawn):
                self._retired.remove(mesh)
                self._allocator.free(mesh.first, mesh.end - mesh.first)

    def _choose_tiles(self) -> None:
        """Rebuilds the quadtree, retires the tiles that have left it, and queues the missing."""
        x, z = self._centre
        distance = self._view_distance
        spacing = STEP << max(math.ceil(math.log2(max(distance, 1) / (STEP * CELLS))), 0)
        side = spacing * CELLS
        self._children = {}
        self._stale = True
        around = [
            ((x * SIDE // side + i) * side, (z * SIDE // side + k) * side, spacing)
            for i in range(-2, 3)
            for k in range(-2, 3)
        ]
        self._roots = []
        if distance:
            self._roots = self._subdivide(
                [tile for tile in around if self._distance_to(tile) < distance + SIDE]
            )
        for tile in self._meshes.keys() - self._children.keys():
            self._retired.add(self._meshes.pop(tile))
        for tile in self._jobs.keys() - self._children.keys():
            self._jobs.pop(tile).cancel()
        self._outdated.intersection_update(self._children)
        self._queue_missing()

    def _queue_missing(self) -> None:
        current = self._meshes.keys() - self._outdated
        missing = self._children.keys() - current - self._jobs.keys()
        self._missing = sorted(missing, key=lambda tile: (tile[2], -self._distance_to(tile)))

    def _subdivide(self, tiles: list[TileKey]) -> list[TileKey]:
        """Records these tiles as wanted, with all four children of any that is near enough."""
        for west, north, spacing in tiles:
            side = spacing * CELLS
            distance = self._distance_to((west, north, spacing))
            split = spacing > STEP and distance < _SPLIT_DISTANCE * self._detail * side
            steps = itertools.product((0, side // 2), repeat=2) if split else ()
            children = [(west + i, north + k, spacing // 2) for i, k in steps]
            self._children[west, north, spacing] = self._subdivide(children)
        return tiles

    def _distance_to(self, tile: TileKey) -> float:
        x, z = self._centre
        west, north, spacing = tile
        half = spacing * CELLS / 2
        east = abs(west + half - (x + 0.5) * SIDE)
        south = abs(north + half - (z + 0.5) * SIDE)
        return math.hypot(max(east - half, 0), max(south - half, 0))

    def _finest_ready(self, tile: TileKey) -> Iterator[TileKey]:
        """Yields the tiles to draw. A tile stands in for its children until all are ready."""
        children = self._children[tile]
        if children and all(child in self._meshes for child in children):
            for child in children:
                yield from self._finest_ready(child)
        elif tile in self._meshes:
            yield tile

    def _build(self, tile: TileKey, summaries: Summaries) -> _Built:
        contents = tile_contents(self._heightmap, tile, summaries)
        return tile_vertices(contents, self._palette), len(contents.boxes)

    def _on_built(self, tile: TileKey, job: Job[_Built]) -> None:
        del self._jobs[tile]
        if job.error:
            _log.error("the horizon's tile %s failed", tile, exc_info=job.error)
            return
        vertices, boxes = job.result
        first = self._allocator.allocate(len(vertices))
        end = first + len(vertices)
        if self._allocator.end > len(self.vertices):
            self.vertices = longer(self.vertices, self._allocator.end)  # to twice the need
        self.vertices[first:end] = vertices
        self._upload(first, vertices)
        if tile in self._meshes:
            self._retired.add(self._meshes[tile])
        self._meshes[tile] = TileMesh(*tile, first, first + GRID + BOX_CORNERS * boxes, end)
        self._outdated.discard(tile)
        self._stale = True
