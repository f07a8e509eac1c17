"""What feet add to plain collision: climbing a step, and stopping at a ledge."""

import math

from voxelsea.world.base.space import Point
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import Bounds, shifted, slide, snap, sweep

STEP_HEIGHT = snap(0.6)
_INCHING = 0.02


def stride(grid: Grid, box: Bounds, motion: Point, *, may_step: bool) -> Point:
    """How far a box gets, climbing a step if that takes it further."""
    dx, _, dz = level = slide(grid, box, motion)
    if not may_step or motion[1] > 0 or (dx, dz) == motion[::2]:
        return level
    x, rise, z = slide(grid, box, (motion[0], STEP_HEIGHT, motion[2]))
    if math.hypot(x, z) <= math.hypot(dx, dz):
        return level
    return x, rise + sweep(grid, shifted(box, x, rise, z), 1, -rise), z


def held_at_ledge(grid: Grid, box: Bounds, motion: Point) -> tuple[float, float]:
    """The part of a motion in x and z that leaves ground within a step below."""

    def supported(x: float, z: float) -> bool:
        moved = shifted(box, *slide(grid, box, (x, 0.0, z)))
        return sweep(grid, moved, 1, -STEP_HEIGHT) > -STEP_HEIGHT

    x, _, z = motion
    if supported(0.0, 0.0) and not supported(x, z):
        while not supported(x, 0.0):
            x = _shorter(x)
        while not supported(x, z):
            z = _shorter(z)
    return x, z


def _shorter(distance: float) -> float:
    return math.copysign(max(abs(distance) - _INCHING, 0), distance)
