"""Smooth light and ambient occlusion at the corners of a face."""

import numpy as np

from voxelsea.render.terrain.meshing.faces import FaceTables
from voxelsea.render.terrain.meshing.models import CORNER_SIGNS, SIDE_AXES
from voxelsea.render.terrain.meshing.snapshot import ROW, SHEET, Snapshot
from voxelsea.world.base.space import NO_SIDE, NORMALS
from voxelsea.world.content.blocks import BlockTables
from voxelsea.world.jit.kernels import helper

STEPS = np.append(NORMALS @ (1, SHEET, ROW), 0)  # to the neighbour on each side, or on NO_SIDE
# [side, corner]: the steps to the two cells beside that corner.
_BESIDE = np.array(
    [[(a * STEPS[r], b * STEPS[u]) for a, b in CORNER_SIGNS] for r, u in SIDE_AXES.values()]
)
_LANES = 0x000F_000F_000F_000F
_HALVES = 0x0080_0080_0080_0080


@helper
def _widen(light: int) -> int:
    """Gives each channel 16 bits, so that one addition sums all four."""
    return (light | light << 12 | light << 24 | light << 36) & _LANES


@helper
def _mean(total: int, count: int) -> int:
    lanes = total * (256 if count == 1 else 128 if count == 2 else 86 if count == 3 else 64)
    lanes = lanes + _HALVES >> 8 & _LANES
    return (lanes | lanes >> 12 | lanes >> 24 | lanes >> 36) & 0xFFFF


@helper
def _corner(
    snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, front: int, a: int, b: int
) -> tuple[int, int]:
    """The mean light of the open cells that meet at a corner, and its openness from 0 to 3."""
    states = snapshot.states
    # Two blocks that meet at an edge hide the cell behind them.
    sealed = blocks.opaque[states[front + a]] and blocks.opaque[states[front + b]]
    total, count, openness = _widen(snapshot.lights[front]), 1, 3
    for cell in (front + a, front + b, front + a + b):
        if sealed and cell == front + a + b:
            break
        openness -= faces.occludes[states[cell]]
        if not blocks.opaque[states[cell]]:
            total += _widen(snapshot.lights[cell])
            count += 1
    return _mean(total, count), 0 if sealed and openness == 1 else openness


@helper
def shade(
    snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, front: int, side: int
) -> tuple[int, int]:
    """For a face that looks into the cell `front`: 16 bits of light a corner, and 2 of openness."""
    lights = openness = 0
    for corner in range(4):
        light, open_here = int(snapshot.lights[front]), 3
        if side != NO_SIDE:
            a, b = _BESIDE[side, corner, 0], _BESIDE[side, corner, 1]
            light, open_here = _corner(snapshot, blocks, faces, front, a, b)
        lights |= light << 16 * corner
        openness |= open_here << 2 * corner
    return lights, openness
