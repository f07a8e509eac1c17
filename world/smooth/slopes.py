"""Feet on smooth ground: they follow a gentle slope up and down, and slide off a steep one."""

import math

import numpy as np

from voxelsea.world.base.space import Point
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import Bounds, shifted, slide, sweep
from voxelsea.world.physics.step_up import STEP_HEIGHT, stride
from voxelsea.world.smooth.probing import densities_at, normal_at

_STEEPEST, _SHEER = 52, 68  # in degrees: that one can walk on, and that one can leap from
_SLIDE = 0.05  # blocks a tick, gained in each
_TOUCHING = 0.25  # of density
_SUNK = 0.01
_RISES = np.linspace(0, 1, 33)


def rise_out_of_ground(grid: Grid, box: Bounds) -> float:
    """How far buried feet come up in one tick."""
    densities = densities_at(grid, _feet(box) + _RISES[:, None] * (0, 1, 0))
    if densities[0] < _SUNK:
        return 0.0
    return sweep(grid, box, 1, _RISES[densities <= 0].min(initial=1))


def sliding(grid: Grid, box: Bounds) -> tuple[float, float] | None:
    """The push east and south on a steep slope. In a cleft there is none, so one can jump out."""
    if not (_touches(grid, box) and _is_steep(grid, box)):
        return None
    east, _, south = normal_at(grid, _feet(box))
    push = _SLIDE / max(math.hypot(east, south), 1e-9)
    east, _, south = slide(grid, box, (east * push, 0.0, south * push))
    return (east, south) if math.hypot(east, south) > 0.9 * _SLIDE else None


def stride_on_slopes(grid: Grid, box: Bounds, motion: Point, *, standing: bool) -> Point:
    """Like `stride`. One who swims or leaps along the ground follows it upward too."""
    x, y, z = slide(grid, box, motion)
    if (x, z) != motion[::2] and (standing or _touches(grid, shifted(box, x, y, z))):
        lifted = shifted(box, 0, y, 0)
        step = stride(grid, lifted, (motion[0], 0.0, motion[2]), may_step=True)
        arrived = shifted(lifted, *step)
        if not (_touches(grid, arrived) and _is_steep(grid, arrived)):
            x, y, z = step[0], y + step[1], step[2]
    if standing and motion[1] <= 0:
        drop = sweep(grid, shifted(box, x, y, z), 1, -STEP_HEIGHT)
        if drop > -STEP_HEIGHT and _touches(grid, shifted(box, x, y + drop, z), _SUNK):
            y += drop
    return x, y, z


def _feet(box: Bounds) -> Point:
    return (box[0] + box[3]) / 2, box[1], (box[2] + box[5]) / 2


def _touches(grid: Grid, box: Bounds, within: float = _TOUCHING) -> bool:
    return bool(densities_at(grid, np.array([_feet(box)]))[0] > -within)


def is_sheer(grid: Grid, box: Bounds) -> bool:
    return _is_steep(grid, box, _SHEER)


def _is_steep(grid: Grid, box: Bounds, degrees: float = _STEEPEST) -> bool:
    return normal_at(grid, _feet(box))[1] < math.cos(math.radians(degrees))
