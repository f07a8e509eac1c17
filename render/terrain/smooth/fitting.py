"""Fits cubes, liquids and plants to smooth ground, before and after the mesher of cubes."""

from voxelsea.render.terrain.meshing.faces import FaceTables
from voxelsea.render.terrain.meshing.snapshot import TALLEST_STALK, Snapshot, padded
from voxelsea.render.terrain.smooth.snapshot import SmoothSnapshot, density_in, state_in
from voxelsea.render.terrain.smooth.streams import drape, is_still
from voxelsea.world.base.arrays import U32x1
from voxelsea.world.base.space import DOWN, NO_SIDE, NORMALS, SIDE, UP
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, SOURCE
from voxelsea.world.jit.kernels import helper, kernel

LIFTS = 15  # the steps in a block by which a plant can be raised; 0 is no lift at all


@helper
def _erode_cell(
    ground: SmoothSnapshot,
    blocks: BlockTables,
    physics: BlockPhysics,
    snapshot: Snapshot,
    x: int,
    y: int,
    z: int,
) -> None:
    state = -1
    light = 0
    rim = ground.rim
    for j in range(y - 1, y + 2):
        for k in range(z - 1, z + 2):
            for i in range(x - 1, x + 2):
                near = state_in(ground, i, j, k)
                if not blocks.opaque[near]:
                    light = max(light, ground.lights[j + rim, k + rim, i + rim])
                    state = max(state, AIR)
                    beside = j == y or (j > y and i == x and k == z)
                    if beside and is_still(ground, blocks, i, j, k):
                        state = physics.liquids[blocks.fluid[near], SOURCE]
    if state >= 0:
        snapshot.states[padded(x, y, z)] = state
        snapshot.lights[padded(x, y, z)] = light


@kernel
def erode(
    ground: SmoothSnapshot, blocks: BlockTables, physics: BlockPhysics, snapshot: Snapshot
) -> None:
    """Replaces the outermost cells of ground, in `snapshot`, with the air or liquid beside them.

    The surface runs through those cells. Still water then reaches into its shore, a half-buried
    cube keeps its faces, and a cell that is partly open does not occlude.
    """
    rim = ground.rim
    for y in range(snapshot.top):
        if snapshot.sections >> (max(y - 1, 0) >> 4) & 1 or snapshot.sections >> (y + 1 >> 4) & 1:
            for z in range(-1, SIDE + 1):
                for x in range(-1, SIDE + 1):
                    if (
                        ground.nearness[y + rim, z + rim, x + rim]
                        and blocks.smooth[state_in(ground, x, y, z)]
                    ):
                        _erode_cell(ground, blocks, physics, snapshot, x, y, z)


@helper
def _lift(
    ground: SmoothSnapshot, blocks: BlockTables, physics: BlockPhysics, x: int, y: int, z: int
) -> int:
    """Returns the 4-bit shift that takes a plant, with all its stalk, to the ground's surface."""
    state = state_in(ground, x, y, z)
    side = int(physics.attached_side[state])
    if side == NO_SIDE and physics.floods[state]:  # fire, which stands like a plant
        side = DOWN
    if side not in (DOWN, UP) or blocks.collides[state]:
        return 0
    step = NORMALS[side, 1]
    for _ in range(TALLEST_STALK):
        if physics.attached_side[state_in(ground, x, y + step, z)] != side:
            break
        y += step
    if not blocks.smooth[state_in(ground, x, y + step, z)]:
        return 0
    low = density_in(ground, blocks, x, min(y, y + step), z)
    high = density_in(ground, blocks, x, max(y, y + step), z)
    return 1 + max(0, min(int(LIFTS * low / (low - high)) + step, LIFTS - 1))  # a little way in


@helper
def fit_quad(
    ground: SmoothSnapshot,
    blocks: BlockTables,
    physics: BlockPhysics,
    faces: FaceTables,
    quad: U32x1,
) -> bool:
    """Fits a plant's or a liquid's quad to the ground. Returns whether it is still to be drawn."""
    x = int(quad[0]) & 15
    y = int(quad[0]) >> 8 & 255
    z = int(quad[0]) >> 4 & 15
    face = quad[3] & 0xFFFF
    if not faces.liquid[face]:
        quad[0] |= _lift(ground, blocks, physics, x, y, z) << 28
        return True
    side = faces.side[face]
    state = state_in(ground, x, y, z)
    if blocks.smooth[state] or face == faces.merged_water:  # still water, in its shore or far away
        return bool(side == UP)
    front = state_in(ground, x + NORMALS[side, 0], y + NORMALS[side, 1], z + NORMALS[side, 2])
    if side != UP and blocks.smooth[front] and (side == DOWN or blocks.level[state] == SOURCE):
        return False
    return drape(ground, blocks, (x, y, z), side, quad)
