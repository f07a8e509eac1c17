"""The shape of the smooth ground in a box, which travels with a copy of its blocks."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, Bool3, I64x2, U16x3
from voxelsea.world.base.space import HEIGHT, with_neighbours
from voxelsea.world.grid.density import DEEPEST, GRAINS, TOUCHING
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.reshaping import hermite_in, nearness_at

UNSHAPED = 0xFFFF  # in place of the nearness of a cell that the box's own ground does not reach

# Hermite data by place: the cell at which an edge starts, from the box's low corner, and its axis.
BOX_EDGE = np.dtype([("start", "<i4", 3), ("axis", "u1"), ("share", "<f4"), ("normal", "<f4", 3)])
BoxEdges = Annotated[NDArray[np.void], BOX_EDGE, 1]
NO_EDGES: BoxEdges = np.zeros(0, BOX_EDGE)
_ONE_APART = int(2 * DEEPEST - 1) * GRAINS  # the sum for two samples whose densities differ by 1
_X, _Z = 0, 2
_X_FOR_Z = [2, 1, 0]


@dataclass(frozen=True)
class Surface:
    """The densities and Hermite data of the smooth ground in a box, outside the world.

    It leaves out the cells that only ground outside the box has shaped, so that moving a house
    does not dent the lawn.
    """

    nearness: U16x3  # [y, z, x]
    edges: BoxEdges  # those with a shaped cell at either end

    @classmethod
    def read(cls, grid: Grid, region: Region, states: U16x3) -> "Surface | None":
        """None if the region has no smooth ground. Its columns' neighbours must be loaded."""
        tables = grid.blocks.tables
        if not (grid.ground.is_smooth and (ground := tables.smooth[states]).any()):
            return None
        nearness = region.read(grid, nearness_at)
        embedded = tables.opaque[states] & (nearness == TOUCHING)
        shaped = _grown(ground, int(DEEPEST)) | embedded
        nearness[~shaped] = UNSHAPED
        columns = {grid.rows[key]: key for key in with_neighbours(region.columns())}
        hermite = hermite_in(grid, columns)
        edges = np.empty(len(hermite), BOX_EDGE)
        edges["start"] = grid.cells_at(hermite["edge"] >> 2) - region.low
        edges["axis"] = hermite["edge"] & 3
        edges["share"] = hermite["share"]
        edges["normal"] = hermite["normal"]
        return cls(nearness, edges[touching(shaped, edges["start"], edges["axis"])])

    def left_behind(self, grid: Grid, region: Region, vacated: Bool3) -> "Surface":
        """What takes its place when it is moved out of some cells of a region.

        They become air, as far from the ground around the region as that ground's density says.
        """
        west, bottom, north = region.low
        east, top, south = region.high
        around = Region(
            (west - 1, max(bottom - 1, 0), north - 1),
            (east + 1, min(top + 1, HEIGHT - 1), south + 1),
        )
        within = around.indices_of(region)
        ground = grid.blocks.tables.smooth[around.read(grid)]
        ground[within] = False
        of_ground = around.read(grid, nearness_at).astype(np.int16)
        # A surface that was near a sample stays put, and a cut through deep ground falls halfway.
        beside_ground = np.minimum(of_ground, _ONE_APART - of_ground) * ground
        first = _greatest_beside(beside_ground)
        second = _greatest_beside(first * ~ground) - GRAINS
        nearness = np.maximum(first, second)[within].astype(np.uint16)
        nearness[~vacated | (self.nearness == UNSHAPED)] = UNSHAPED
        return Surface(nearness, NO_EDGES)

    def rotated(self) -> "Surface":
        """A quarter turn clockwise from above: x and z change places, and x is mirrored."""
        edges = self.edges.copy()
        edges["start"] = edges["start"][:, _X_FOR_Z]
        edges["normal"] = edges["normal"][:, _X_FOR_Z]
        edges["axis"] = np.take(_X_FOR_Z, edges["axis"])
        return Surface(self.nearness.swapaxes(1, 2), edges).mirrored("x")

    def mirrored(self, name: str) -> "Surface":
        """Along "x" or "z"."""
        axis, array_axis = (_X, 2) if name == "x" else (_Z, 1)
        edges = self.edges.copy()
        reversed_ = edges["axis"] == axis  # these now start at their other end
        last = self.nearness.shape[array_axis] - 1
        edges["start"][:, axis] = last - edges["start"][:, axis] - reversed_
        edges["share"][reversed_] = 1 - edges["share"][reversed_]
        edges["normal"][:, axis] *= -1
        return Surface(np.flip(self.nearness, array_axis), edges)

    def tiled(self, repeats: tuple[int, int, int]) -> "Surface":
        """Repeated so many times along y, z and x."""
        corners = np.argwhere(np.ones(repeats)) * self.nearness.shape
        edges = np.tile(self.edges, len(corners))
        edges["start"] += np.repeat(corners[:, (2, 0, 1)], len(self.edges), axis=0)
        return Surface(np.tile(self.nearness, repeats), edges)


def touching(cells: Bool3, starts: I64x2, axes: NDArray[np.integer]) -> Bool1:
    """Whether each of some edges has an end among some cells of a box. They start at x, y, z."""
    height, length, width = cells.shape
    found = np.zeros(len(starts), np.bool_)
    for ends in (starts, starts + np.eye(3, dtype=np.int64)[axes]):
        inside = ((ends >= 0) & (ends < (width, height, length))).all(axis=1)
        x, y, z = ends[inside].T
        found[inside] |= cells[y, z, x]
    return found


def _greatest_beside(values: NDArray[np.int16]) -> NDArray[np.int16]:
    """For each cell of a box, the greatest value among its six neighbours, or 0."""
    greatest = np.zeros_like(values)
    for axis in range(3):
        source, target = np.moveaxis(values, axis, 0), np.moveaxis(greatest, axis, 0)
        np.maximum(target[1:], source[:-1], out=target[1:])
        np.maximum(target[:-1], source[1:], out=target[:-1])
    return greatest


def _grown(cells: Bool3, steps: int) -> Bool3:
    """Some cells, and all within so many steps of them, diagonal ones included."""
    grown = cells.copy()
    for axis in range(3):
        along = np.moveaxis(grown, axis, 0)
        for _ in range(steps):
            along[1:] |= along[:-1]
            along[:-1] |= along[1:]
    return grown
