"""Meshes a column of a smooth world: its cubes by the usual mesher, and its ground beside them."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.faces import Faces, FaceTables
from voxelsea.render.terrain.meshing.groups import GROUND, GROUPS
from voxelsea.render.terrain.meshing.mesher import Built, Mesh, build
from voxelsea.render.terrain.meshing.portals import OPEN_AIR
from voxelsea.render.terrain.meshing.snapshot import Snapshot, take_snapshot
from voxelsea.render.terrain.smooth.coarsening import coarsened
from voxelsea.render.terrain.smooth.contouring import contour_dually
from voxelsea.render.terrain.smooth.field import OPEN, PINNED, Field, Surface, field_of, rim_for
from voxelsea.render.terrain.smooth.fitting import erode, fit_quad
from voxelsea.render.terrain.smooth.marching import march_cubes
from voxelsea.render.terrain.smooth.packing import MOST_RECORDS, Looks, pack_surface
from voxelsea.render.terrain.smooth.patch import (
    Patch,
    cuts_around,
    cuts_in_patch,
    take_patch,
    water_depths,
)
from voxelsea.world.base.arrays import F64x1, I32x1, U16x1, U32x2
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.blocks import BlockTables
from voxelsea.world.grid.density import signed
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel, routine


class Grain(NamedTuple):
    scale: int  # blocks between the samples that are read
    merged: int  # blocks between vertices, where that is more
    dual: bool  # by dual contouring, and otherwise by marching cubes


def prepare_smooth(
    grid: Grid, faces: Faces, key: ColumnKey, sections: int, slot: int, grain: Grain
) -> Callable[[], Built]:
    """Copies what it needs of the grid. The rest can run on any thread."""
    snapshot = take_snapshot(grid, key, sections)
    patch = take_patch(grid, key, snapshot, sections, rim_for(grain.scale))
    hermite = cuts_around(grid, key)
    return functools.partial(_build, snapshot, patch, hermite, grid, faces, slot, grain)


def _build(
    snapshot: Snapshot,
    patch: Patch,
    around: list[HermiteData],
    grid: Grid,
    faces: Faces,
    slot: int,
    grain: Grain,
) -> Built:
    blocks, physics = grid.blocks.tables, grid.physics
    erode(patch, blocks, physics, snapshot)
    cubes, doors = build(snapshot, blocks, faces.among_ground, slot)
    if grain.scale > 1:
        doors[:] = OPEN_AIR  # so coarse a surface opens walls that the cells have
    hermite, numbers = cuts_in_patch(around, patch.rim), (slot, grid.blocks.first_smooth)
    return _add_ground(cubes, patch, hermite, blocks, physics, faces.tables, numbers, grain), doors


@routine
def _cuts_within(hermite: HermiteData, first: int, samples: int) -> HermiteData:
    own, count = hermite.copy(), 0
    for index in range(len(hermite)):
        own[count] = hermite[index]
        own[count]["edge"] -= first << 2
        count += 0 <= own[count]["edge"] < samples << 2
    return own[:count]


@helper
def _fill_densities(looks: Looks, nearness: U16x1, blocks: BlockTables, densities: F64x1) -> bool:
    """Returns whether there is both ground and open space."""
    solid = 0
    for at in range(len(densities)):
        densities[at] = signed(nearness[at], blocks.smooth[looks.states[at]])
        solid += densities[at] > 0
    return 0 < solid < len(densities)


@routine
def _surface(field: Field, looks: Looks, grain: Grain) -> Surface:
    surface = contour_dually(field, grain.scale) if grain.dual else march_cubes(field, grain.scale)
    if grain.merged <= grain.scale:
        return surface
    for vertex in surface.vertices:
        if looks.depths[int(vertex[OPEN])] == 1:  # or the shore would part from its water
            vertex[PINNED] = True
    return coarsened(surface, grain.merged)


@helper
def _keep_cubes(
    patch: Patch,
    blocks: BlockTables,
    physics: BlockPhysics,
    faces: FaceTables,
    quads: U32x2,
    counts: I32x1,
    out: U32x2,
) -> tuple[int, int]:
    """Of one section. Returns how many quads it had, and how many are kept."""
    read = kept = 0
    for group in range(GROUND):
        before = kept
        for _ in range(counts[group]):
            for word in range(4):
                out[kept, word] = quads[read, word]
            read, kept = read + 1, kept + fit_quad(patch, blocks, physics, faces, out[kept])
        counts[group] = kept - before
    return read, kept


@kernel
def _add_ground(
    cubes: Mesh,
    patch: Patch,
    hermite: HermiteData,
    blocks: BlockTables,
    physics: BlockPhysics,
    faces: FaceTables,
    numbers: tuple[int, int],
    grain: Grain,
) -> Mesh:
    out, read, total = np.empty((len(cubes.quads) + SECTIONS * MOST_RECORDS, 4), np.uint32), 0, 0
    depths, side = water_depths(patch, blocks), SIDE + 2 * patch.rim
    densities = np.empty(side**3)
    for section in range(SECTIONS):
        counts, y = cubes.counts[section], section * SIDE
        had, kept = _keep_cubes(
            patch, blocks, physics, faces, cubes.quads[read:], counts, out[total:]
        )
        read, total = read + had, total + kept
        states, lights = patch.states[y : y + side].ravel(), patch.lights[y : y + side].ravel()
        looks = Looks(states, lights, depths[y : y + side].ravel(), y, numbers[0], numbers[1])
        nearness = patch.nearness[y : y + side].ravel()
        if patch.sections >> section & 1 and _fill_densities(looks, nearness, blocks, densities):
            field = field_of(densities, patch.rim, _cuts_within(hermite, y * side * side, side**3))
            pack_surface(
                field, looks, blocks, _surface(field, looks, grain), out[total:], counts[GROUND:]
            )
            for group in range(GROUND, GROUPS):
                total += counts[group]
            for record in out[total - counts[GROUPS - 1] : total]:
                cubes.sunlit[section] |= record[2] & FULL_SKY != 0
    return Mesh(out[:total].copy(), cubes.counts, cubes.sunlit)
