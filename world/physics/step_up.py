"""What walking adds to plain collision: stepping up onto a block, and stopping at a ledge."""

import math

from voxelsea.world.base.space import Bounds, Point
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import shifted, slide, snap, sweep

STEP_HEIGHT = snap(0.6)
_LEDGE_BACKOFF = 0.02


def stride(grid: Grid, box: Bounds, motion: Point, *, may_step: bool) -> Point:
    """How far a box can move, stepping up if that takes it further."""
    level = slide(grid, box, motion)
    dx, _, dz = level
    if not may_step or motion[1] > 0 or (dx, dz) == motion[::2]:
        return level
    x, rise, z = slide(grid, box, (motion[0], STEP_HEIGHT, motion[2]))
    if math.hypot(x, z) <= math.hypot(dx, dz):
        return level
    return x, rise + sweep(grid, shifted(box, x, rise, z), 1, -rise), z


def held_at_ledge(grid: Grid, box: Bounds, motion: Point) -> tuple[float, float]:
    """Shortens a motion in x and z so that it ends within a step above ground to stand on."""

    def supported(x: float, z: float) -> bool:
        moved = shifted(box, *slide(grid, box, (x, 0.0, z)))
        drop = sweep(grid, moved, 1, -STEP_HEIGHT)
        return drop > -STEP_HEIGHT and not grid.ground.slide(shifted(moved, 0, drop, 0))

    x, _, z = motion
    if supported(0.0, 0.0) and not supported(x, z):
        while not supported(x, 0.0):
            x = _shorter(x)
        while not supported(x, z):
            z = _shorter(z)
    return x, z


def _shorter(distance: float) -> float:
    return math.copysign(max(abs(distance) - _LEDGE_BACKOFF, 0), distance)
