"""Smooth light and ambient occlusion at the corners of a face."""

import numpy as np

from voxelsea.render.terrain.meshing.faces import FaceTables
from voxelsea.render.terrain.meshing.models import CORNER_SIGNS, SIDE_AXES
from voxelsea.render.terrain.meshing.snapshot import PLANE, ROW, Snapshot
from voxelsea.world.base.space import NO_SIDE, NORMALS
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.jit.kernels import helper

STEPS = np.append(NORMALS @ (1, PLANE, ROW), 0)  # to the neighbour on each side, or on NO_SIDE
# [side, corner]: the steps to the two cells beside that corner.
BESIDE = np.array(
    [[(a * STEPS[r], b * STEPS[u]) for a, b in CORNER_SIGNS] for r, u in SIDE_AXES.values()]
)
_LANES = 0x000F_000F_000F_000F
_HALVES = 0x0080_0080_0080_0080


@helper
def _spread_channels(light: int) -> int:
    """Gives each channel 16 bits, so that one addition sums all four."""
    return (light | light << 12 | light << 24 | light << 36) & _LANES


@helper
def _mean_light(total: int, count: int) -> int:
    """Divides the four spread channels by `count`, and packs them into 16 bits again."""
    reciprocal = 256 if count == 1 else 128 if count == 2 else 86 if count == 3 else 64
    lanes = total * reciprocal
    lanes = lanes + _HALVES >> 8 & _LANES
    return (lanes | lanes >> 12 | lanes >> 24 | lanes >> 36) & 0xFFFF


@helper
def _shade_corner(
    snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, front: int, a: int, b: int
) -> tuple[int, int]:
    """Returns the mean light of the open cells at a corner, and its openness from 0 to 3."""
    states = snapshot.states
    # Two blocks that meet at an edge hide the cell behind them.
    sealed = blocks.opaque[states[front + a]] and blocks.opaque[states[front + b]]
    total = _spread_channels(snapshot.lights[front])
    count = 1
    openness = 3
    for cell in (front + a, front + b, front + a + b):
        if sealed and cell == front + a + b:
            break
        openness -= faces.occludes[states[cell]]
        if not blocks.opaque[states[cell]]:
            total += _spread_channels(snapshot.lights[cell])
            count += 1
    return _mean_light(total, count), 0 if sealed and openness == 1 else openness


@helper
def shade(
    snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, front: int, side: int
) -> tuple[int, int]:
    """Returns the light (16 bits a corner) and openness (2) of a face that looks into `front`.

    Openness is ambient occlusion: 3 is unoccluded.
    """
    lights = openness = 0
    for corner in range(4):
        light = int(snapshot.lights[front])
        open_here = 3
        if side != NO_SIDE:
            a, b = BESIDE[side, corner, 0], BESIDE[side, corner, 1]
            light, open_here = _shade_corner(snapshot, blocks, faces, front, a, b)
        lights |= light << 16 * corner
        openness |= open_here << 2 * corner
    return lights, openness
