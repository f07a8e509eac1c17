"""Extracts a little of the full surface on demand, so that things collide with what is drawn."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x3, I64x1
from voxelsea.world.base.space import HEIGHT, Bounds, Cell
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_of
from voxelsea.world.grid.density import DEEPEST, SAMPLE, density_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.jit.kernels import helper, routine
from voxelsea.world.smooth.dual_contouring import crossed_cubes, cubes_between, dual_contour
from voxelsea.world.smooth.field import SurfaceMesh, density_field


class GroundData(NamedTuple):
    """All that the surface of the loaded ground is extracted from."""

    cells: Cells
    blocks: BlockTables
    hermite: HermiteData  # with its edges numbered by address


def ground_data(grid: Grid) -> GroundData:
    return GroundData(grid.cells, grid.blocks.tables, grid.hermite_by_address)


@helper
def cube_of(x: float, y: float, z: float) -> Cell:
    """The cell whose sample is the lowest of the eight around a point."""
    return math.floor(x - SAMPLE[0]), math.floor(y - SAMPLE[1]), math.floor(z - SAMPLE[2])


@helper
def _offset(cell: Cell, by: int) -> Cell:
    return cell[0] + by, cell[1] + by, cell[2] + by


@helper
def _at_height(bottom: int, y: int) -> int:
    """The address of a cell over one at y 0. The lowest level repeats, as it does when drawn."""
    return NOWHERE if bottom == NOWHERE or y >= HEIGHT else bottom | max(y, 0) << 8


@helper
def count_ground(ground: GroundData, low: Cell, high: Cell) -> int:
    """How many samples are in the ground, from `low` to just short of `high`."""
    count = 0
    for z in range(low[2], high[2]):
        for x in range(low[0], high[0]):
            bottom = locate(ground.cells, x, 0, z)
            for y in range(low[1], high[1]):
                address = _at_height(bottom, y)
                if address != NOWHERE:
                    count += ground.blocks.smooth[state_of(ground.cells, address)]
    return count


@helper
def _read(ground: GroundData, low: Cell, size: Cell, addresses: I64x1, densities: F64x1) -> None:
    """Copies a box of samples, in the order y, z, x."""
    for z in range(size[2]):
        for x in range(size[0]):
            bottom = locate(ground.cells, low[0] + x, 0, low[2] + z)
            for y in range(size[1]):
                at = (y * size[2] + z) * size[0] + x
                addresses[at] = _at_height(bottom, low[1] + y)
                densities[at] = -DEEPEST
                if addresses[at] != NOWHERE:
                    densities[at] = density_of(ground.cells, ground.blocks, addresses[at])


@helper
def _first_from(hermite: HermiteData, edge: int) -> int:
    """A binary search: the index of the first edge whose number is no less."""
    low, high = 0, len(hermite)
    while low < high:
        middle = (low + high) // 2
        if hermite[middle]["edge"] < edge:
            low = middle + 1
        else:
            high = middle
    return low


@helper
def _find_hermite(hermite: HermiteData, addresses: I64x1, row: int, found: HermiteData) -> int:
    """Copies the edges that start at some samples, and renumbers them. Returns how many."""
    count = index = 0
    for at, address in enumerate(addresses):
        if at % row == 0 or address != addresses[at - 1] + 1:
            index = _first_from(hermite, address << 2)
        while index < len(hermite) and hermite[index]["edge"] >> 2 == address:
            found[count] = hermite[index]
            found[count]["edge"] = at << 2 | hermite[index]["edge"] & 3
            count += 1
            index += 1
    return count


@helper
def _keep_in_bounds(surface: SurfaceMesh, corner: Cell, bounds: Bounds, triangles: F64x3) -> int:
    """Copies the triangles that may reach into a box, in world coordinates. Returns how many."""
    count = 0
    for triangle in surface.triangles:
        overlaps = True
        for axis in range(3):
            for nth in range(3):
                along = surface.vertices[triangle[nth], axis]
                triangles[count, nth, axis] = along + SAMPLE[axis] + corner[axis]
            a, b, c = triangles[count, :, axis]
            overlaps &= min(a, b, c) <= bounds[axis + 3] and max(a, b, c) >= bounds[axis]
        count += overlaps
    return count


@routine
def triangles_near(ground: GroundData, bounds: Bounds) -> F64x3:
    """All the surface's triangles that reach into a box, among others: [triangle, corner, xyz]."""
    first = cube_of(bounds[0], bounds[1], bounds[2])
    last = cube_of(bounds[3], bounds[4], bounds[5])
    # A triangle is only ever in the four cubes around a crossed edge.
    cubes = last[0] - first[0] + 1, last[1] - first[1] + 1, last[2] - first[2] + 1
    samples = (cubes[0] + 1) * (cubes[1] + 1) * (cubes[2] + 1)
    if count_ground(ground, first, _offset(last, 2)) in (0, samples):
        return np.empty((0, 3, 3))

    # It takes a cube more on each side for those triangles, and a sample more for their normals.
    size = _offset(cubes, 5)
    addresses = np.empty(size[0] * size[1] * size[2], np.int64)
    densities = np.empty(len(addresses))
    _read(ground, _offset(first, -2), size, addresses, densities)
    hermite = np.empty(3 * len(addresses), ground.hermite.dtype)
    exact = _find_hermite(ground.hermite, addresses, size[0], hermite)
    field = density_field(densities, (-2, -2, -2), _offset(cubes, 3), hermite[:exact])
    low = -1, -1, -1
    crossed = crossed_cubes(field, cubes_between(low, _offset(cubes, 1), 1), 1)
    surface = dual_contour(field, crossed, low, 1)
    triangles = np.empty((len(surface.triangles), 3, 3))
    return triangles[: _keep_in_bounds(surface, first, bounds, triangles)]
