"""Meshes a column of a smooth world: its cubes by the usual mesher, and its ground beside them."""

import functools
from collections.abc import Callable

import numpy as np

from voxelsea.render.terrain.meshing.faces import Faces, FaceTables
from voxelsea.render.terrain.meshing.groups import GROUND, GROUPS
from voxelsea.render.terrain.meshing.mesher import Mesh, MeshedColumn, build
from voxelsea.render.terrain.meshing.portals import OPEN_AIR
from voxelsea.render.terrain.meshing.snapshot import Snapshot, take_snapshot
from voxelsea.render.terrain.smooth.extracting import SmoothResolution, extract_surface
from voxelsea.render.terrain.smooth.fitting import erode, fit_quad
from voxelsea.render.terrain.smooth.packing import MAX_RECORDS, Placement, pack_surface
from voxelsea.render.terrain.smooth.shading import ShadingSamples
from voxelsea.render.terrain.smooth.snapshot import (
    SmoothSnapshot,
    hermite_around,
    hermite_in_snapshot,
    take_smooth_snapshot,
    water_depths,
)
from voxelsea.world.base.arrays import F64x1, I32x1, U16x1, U32x2
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.density import signed
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel, routine
from voxelsea.world.smooth.field import density_field


def prepare_smooth(
    grid: Grid, faces: Faces, key: ColumnKey, sections: int, slot: int, resolution: SmoothResolution
) -> Callable[[], MeshedColumn]:
    """Copies what it needs of the grid, and returns the work, which can run on any thread."""
    snapshot = take_snapshot(grid, key, sections)
    ground = take_smooth_snapshot(grid, key, snapshot, sections, resolution.rim)
    hermite = hermite_around(grid, key)
    return functools.partial(_build, snapshot, ground, hermite, grid, faces, slot, resolution)


def _build(
    snapshot: Snapshot,
    ground: SmoothSnapshot,
    around: list[HermiteData],
    grid: Grid,
    faces: Faces,
    slot: int,
    resolution: SmoothResolution,
) -> MeshedColumn:
    blocks = grid.blocks.tables
    physics = grid.physics
    erode(ground, blocks, physics, snapshot)
    cubes, portals = build(snapshot, blocks, faces.tables_without_ground, slot)
    if resolution.scale > 1:
        portals[:] = OPEN_AIR  # so coarse a surface opens walls that the cells have
    hermite = hermite_in_snapshot(around, ground.rim)
    first_soil = grid.blocks.first_smooth
    mesh = _add_ground(
        cubes, ground, hermite, blocks, physics, faces.tables, slot, first_soil, resolution
    )
    return mesh, portals


@routine
def _hermite_in_section(hermite: HermiteData, first: int, samples: int) -> HermiteData:
    inside = hermite.copy()
    count = 0
    for index in range(len(hermite)):
        inside[count] = hermite[index]
        inside[count]["edge"] -= first << 2
        count += 0 <= inside[count]["edge"] < samples << 2
    return inside[:count]


@helper
def _fill_densities(
    shading: ShadingSamples, nearness: U16x1, blocks: BlockTables, densities: F64x1
) -> bool:
    """Fills in a section's densities. Returns whether it has both ground and open space."""
    solid = 0
    for at in range(len(densities)):
        densities[at] = signed(nearness[at], blocks.smooth[shading.states[at]])
        solid += densities[at] > 0
    return 0 < solid < len(densities)


@helper
def _fit_cubes(
    ground: SmoothSnapshot,
    blocks: BlockTables,
    physics: BlockPhysics,
    faces: FaceTables,
    quads: U32x2,
    counts: I32x1,
    out: U32x2,
) -> tuple[int, int]:
    """Fits one section's quads to the ground. Returns how many it had, and how many are kept."""
    read = kept = 0
    for group in range(GROUND):
        before = kept
        for _ in range(counts[group]):
            for word in range(4):
                out[kept, word] = quads[read, word]
            read += 1
            kept += fit_quad(ground, blocks, physics, faces, out[kept])
        counts[group] = kept - before
    return read, kept


@kernel
def _add_ground(
    cubes: Mesh,
    ground: SmoothSnapshot,
    hermite: HermiteData,
    blocks: BlockTables,
    physics: BlockPhysics,
    faces: FaceTables,
    slot: int,
    first_soil: int,
    resolution: SmoothResolution,
) -> Mesh:
    """Returns a mesh in which each section's smooth ground follows its cubes."""
    out = np.empty((len(cubes.quads) + SECTIONS * MAX_RECORDS, 4), np.uint32)
    read = 0
    total = 0
    depths = water_depths(ground, blocks)
    rim = ground.rim
    side = SIDE + 2 * rim
    densities = np.empty(side**3)
    for section in range(SECTIONS):
        counts = cubes.counts[section]
        y = section * SIDE
        before_fitting, kept = _fit_cubes(
            ground, blocks, physics, faces, cubes.quads[read:], counts, out[total:]
        )
        read += before_fitting
        total += kept
        states = ground.states[y : y + side].ravel()
        lights = ground.lights[y : y + side].ravel()
        shading = ShadingSamples(states, lights, depths[y : y + side].ravel(), rim)
        nearness = ground.nearness[y : y + side].ravel()
        if ground.sections >> section & 1 and _fill_densities(shading, nearness, blocks, densities):
            exact = _hermite_in_section(hermite, y * side * side, side**3)
            end = SIDE + rim
            field = density_field(densities, (-rim, -rim, -rim), (end, end, end), exact)
            surface = extract_surface(field, shading, blocks, resolution)
            pack_surface(surface, Placement(y, slot, first_soil), out[total:], counts[GROUND:])
            for group in range(GROUND, GROUPS):
                total += counts[group]
            for record in out[total - counts[GROUPS - 1] : total]:
                cubes.sunlit[section] |= record[2] & FULL_SKY != 0
    return Mesh(out[:total].copy(), cubes.counts, cubes.sunlit)
