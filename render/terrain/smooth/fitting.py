"""Fits cubes, liquids and plants to smooth ground, before and after the mesher of cubes."""

import math

from voxelsea.render.terrain.meshing.faces import FaceTables
from voxelsea.render.terrain.meshing.slopes import STILL
from voxelsea.render.terrain.meshing.snapshot import TALLEST_STALK, Snapshot, padded
from voxelsea.render.terrain.smooth.patch import Patch
from voxelsea.world.base.arrays import U32x1
from voxelsea.world.base.space import DOWN, NORMALS, SIDE, UP
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.blocks import AIR, DRY, SOURCE, BlockTables
from voxelsea.world.grid.density import SAMPLE, signed
from voxelsea.world.jit.kernels import helper, kernel

LIFTS = 15  # the steps in a block by which a plant can be raised; 0 is no lift at all
_FILM = 0.1  # the least depth of a stream


@helper
def _state(patch: Patch, x: int, y: int, z: int) -> int:
    state: int = patch.states[y + patch.rim, z + patch.rim, x + patch.rim]
    return state


@helper
def _erode(
    patch: Patch,
    blocks: BlockTables,
    physics: BlockPhysics,
    snapshot: Snapshot,
    x: int,
    y: int,
    z: int,
) -> None:
    state, light, rim = -1, 0, patch.rim
    for j in range(y - 1, y + 2):
        for k in range(z - 1, z + 2):
            for i in range(x - 1, x + 2):
                near = _state(patch, i, j, k)
                if not blocks.opaque[near]:
                    light, state = (
                        max(light, patch.lights[j + rim, k + rim, i + rim]),
                        max(state, AIR),
                    )
                    beside = j == y or (j > y and i == x and k == z)
                    if beside and blocks.fluid[near] != DRY and blocks.level[near] == SOURCE:
                        state = physics.liquids[blocks.fluid[near], SOURCE]
    if state >= 0:
        snapshot.states[padded(x, y, z)], snapshot.lights[padded(x, y, z)] = state, light


@kernel
def erode(patch: Patch, blocks: BlockTables, physics: BlockPhysics, snapshot: Snapshot) -> None:
    """The surface runs through the outermost cells of ground, so those become what is beside them.

    Then still water reaches into its shore, a half-buried cube keeps its faces, and sight is
    not stopped by a cell that is partly open.
    """
    rim = patch.rim
    for y in range(snapshot.top):
        if snapshot.sections >> (max(y - 1, 0) >> 4) & 1 or snapshot.sections >> (y + 1 >> 4) & 1:
            for z in range(-1, SIDE + 1):
                for x in range(-1, SIDE + 1):
                    if (
                        patch.nearness[y + rim, z + rim, x + rim]
                        and blocks.smooth[_state(patch, x, y, z)]
                    ):
                        _erode(patch, blocks, physics, snapshot, x, y, z)


@helper
def _density(patch: Patch, blocks: BlockTables, x: int, y: int, z: int) -> float:
    nearness = patch.nearness[y + patch.rim, z + patch.rim, x + patch.rim]
    return signed(nearness, blocks.smooth[_state(patch, x, y, z)])


@helper
def _lift(patch: Patch, blocks: BlockTables, physics: BlockPhysics, x: int, y: int, z: int) -> int:
    """What takes a plant, and all of its stalk, to the surface that it grows from."""
    side = physics.attached_side[_state(patch, x, y, z)]
    if side not in (DOWN, UP) or blocks.collides[_state(patch, x, y, z)]:
        return 0
    way = NORMALS[side, 1]
    for _ in range(TALLEST_STALK):
        if physics.attached_side[_state(patch, x, y + way, z)] != side:
            break
        y += way
    if not blocks.smooth[_state(patch, x, y + way, z)]:
        return 0
    low, high = (
        _density(patch, blocks, x, min(y, y + way), z),
        _density(patch, blocks, x, max(y, y + way), z),
    )
    return 1 + max(0, min(int(LIFTS * low / (low - high)) + way, LIFTS - 1))  # a little way in


@helper
def _draped(patch: Patch, blocks: BlockTables, x: int, y: int, z: int, heights: int) -> int:
    """Raises the corners of a shallow stream over the ground in its cell."""
    for corner in range(4):
        low = high = 0.0
        for near in range(4):
            i, k = x + (corner & 1) - (near & 1), z + (corner >> 1) - (near >> 1)
            low, high = (
                low + _density(patch, blocks, i, y - 1, k),
                high + _density(patch, blocks, i, y, k),
            )
        ground = SAMPLE[1] - 1 + (1.0 if high > 0 else low / (low - high) if low > 0 else -1.0)
        code = heights >> 4 * corner & 15
        heights += max(min(math.ceil(18 * (ground + _FILM)) - 1, STILL) - code, 0) << 4 * corner
    return heights


@helper
def fit_quad(
    patch: Patch, blocks: BlockTables, physics: BlockPhysics, faces: FaceTables, quad: U32x1
) -> bool:
    """Returns whether it is still to be drawn."""
    x, y, z, face = quad[0] & 15, quad[0] >> 8 & 255, quad[0] >> 4 & 15, quad[3] & 0xFFFF
    if not faces.liquid[face]:
        quad[0] |= _lift(patch, blocks, physics, x, y, z) << 28
        return True
    side = faces.side[face]
    if side != UP:
        front = _state(patch, x + NORMALS[side, 0], y + NORMALS[side, 1], z + NORMALS[side, 2])
        own = _state(patch, x, y, z)
        if blocks.smooth[own] or (
            blocks.smooth[front] and (side == DOWN or blocks.level[own] == SOURCE)
        ):
            return False
    if quad[3] >> 16 != STILL * 0x1111:
        quad[3] = face | _draped(patch, blocks, x, y, z, quad[3] >> 16) << 16
    return True
