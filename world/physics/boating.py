"""One tick of a boat: floating, rowing, drifting and running aground. Speeds are in blocks a tick.

It floats on the water at rest. The waves are added only when it is drawn.
"""

import math
from typing import NamedTuple

from voxelsea.world.base.space import BORDER, HEIGHT, Bounds, Point, cell_of
from voxelsea.world.content.block_types import FALLING, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import GRAIN, snap, standing_box, sweep
from voxelsea.world.physics.immersion import immersion_of
from voxelsea.world.physics.liquids import surface_height
from voxelsea.world.physics.step_up import stride

WIDTH = 1.375  # of the square box with which it collides
EMPTY_HEIGHT, MANNED_HEIGHT = 0.5, 1.5625  # the second keeps the riders' heads out of bridges
DRAFT = 0.1875  # how far its bottom is under the surface
_GRAVITY, _KEEP_FALLING = 0.04, 0.98
_BUOYANCY, _MOST_LIFT, _KEEP_BOBBING = 0.15, 0.06, 0.55
_BACKING = 0.4  # of the push ahead
_SWING, _KEEP_TURNING = math.radians(0.85), 0.8
_RESTING = 1e-3  # slower than this is still
_OUT = WIDTH / 2 - 0.05
_SOUNDINGS = ((0.0, 0.0), (-_OUT, -_OUT), (-_OUT, _OUT), (_OUT, -_OUT), (_OUT, _OUT))


class Hull(NamedTuple):
    """Where a boat is, and how it moves."""

    position: Point  # of the middle of its bottom
    yaw: float = 0.0  # in radians, and otherwise like a player's
    velocity: Point = (0.0, 0.0, 0.0)
    turn: float = 0.0  # of the yaw, in each tick

    def box(self, height: float = EMPTY_HEIGHT) -> Bounds:
        return standing_box(self.position, WIDTH, height)

    def point_at(self, ahead: float, right: float = 0.0, up: float = 0.0) -> Point:
        """A place on the boat."""
        x, y, z = self.position
        sine, cosine = math.sin(self.yaw), math.cos(self.yaw)
        return x - sine * ahead - cosine * right, y + up, z + cosine * ahead - sine * right

    def ahead_and_right(self, east: float, south: float) -> tuple[float, float]:
        """A level vector, as the boat sees it."""
        sine, cosine = math.sin(self.yaw), math.cos(self.yaw)
        return south * cosine - east * sine, -east * cosine - south * sine


class Oars(NamedTuple):
    """What the rower does. Each is -1, 0 or 1."""

    ahead: int = 0
    right: int = 0


class _Medium(NamedTuple):
    """What a boat lies on. Each tick adds `push`, moves, and then keeps a share of the speed."""

    push: float
    keep: float
    keep_sideways: float


_WATER = _Medium(0.04, 0.9, 0.75)  # which comes to 8 blocks a second
_LAND = _Medium(0.03, 0.5, 0.5)
_ICE = _Medium(0.04, 0.96, 0.94)
_AIR = _Medium(0.0, 0.95, 0.95)


def sail(grid: Grid, hull: Hull, oars: Oars, height: float) -> Hull:
    """A boat after one tick. `height` is that of its box."""
    x, y, z = hull.position
    y += grid.ground.rise_out(hull.box(height))
    hull = hull._replace(position=(x, y, z))
    box = hull.box(height)
    surface = surface_under(grid, hull.position)
    is_aground = hull.velocity[1] <= 0 and sweep(grid, box, 1, -GRAIN) == 0
    medium = _medium(grid, hull, is_afloat=surface is not None, is_aground=is_aground)

    turn = hull.turn + _SWING * oars.right
    hull = hull._replace(yaw=(hull.yaw + turn) % math.tau)
    east, south = _rowed(hull, oars, medium)
    _, flow_east, flow_south = immersion_of(grid, hull.box())
    wanted = snap(east + flow_east), snap(_rise(hull, surface)), snap(south + flow_south)
    if surface is None:
        moved = grid.ground.walk(box, wanted, standing=is_aground)
    else:  # it slides up onto a low shore
        moved = stride(grid, box, wanted, may_step=True)

    kept = (speed if speed == got else 0.0 for speed, got in zip(wanted, moved, strict=True))
    east, up, south = (speed if abs(speed) > _RESTING else 0.0 for speed in kept)
    position = _within_world(x + moved[0]), snap(y + moved[1]), _within_world(z + moved[2])
    turn = turn * _KEEP_TURNING if abs(turn) > _RESTING else 0.0
    return Hull(position, hull.yaw, (east, up, south), turn)


def surface_under(grid: Grid, bottom: Point) -> float | None:
    """The height of the water that a boat lies in, if there is any. Falling water bears nothing."""
    x, y, z = bottom
    for east, south in _SOUNDINGS:
        surface = surface_over(grid, (x + east, y, z + south))
        if surface > y:
            return surface
    return None


def surface_over(grid: Grid, point: Point) -> float:
    """The height of the water in a point's cell and those above it, or 0."""
    x, lowest, z = cell_of(grid.ground.open_point(point))
    surface = 0.0
    for y in range(lowest, HEIGHT):
        state = grid.blocks[grid.state((x, y, z))]
        if state.fluid != WATER or state.level == FALLING:
            break
        surface = y + surface_height(state.level)
    return surface


def _medium(grid: Grid, hull: Hull, *, is_afloat: bool, is_aground: bool) -> _Medium:
    if is_afloat:
        return _WATER
    if not is_aground:
        return _AIR
    beneath = grid.state(cell_of(hull.point_at(0, 0, -0.5)))
    return _ICE if grid.blocks[beneath].block.slippery else _LAND


def _rowed(hull: Hull, oars: Oars, medium: _Medium) -> tuple[float, float]:
    """The velocity east and south, after drag and the oars."""
    ahead, right = hull.ahead_and_right(*hull.velocity[::2])
    ahead = ahead * medium.keep + medium.push * max(oars.ahead, -_BACKING)
    east, _, south = Hull((0, 0, 0), hull.yaw).point_at(ahead, right * medium.keep_sideways)
    return east, south


def _rise(hull: Hull, surface: float | None) -> float:
    """The velocity upward, after gravity or buoyancy."""
    speed = hull.velocity[1]
    if surface is None:
        return (speed - _GRAVITY) * _KEEP_FALLING
    too_deep = snap(surface - DRAFT) - hull.position[1]
    if max(abs(too_deep), abs(speed)) < 10 * _RESTING:
        return too_deep
    return speed * _KEEP_BOBBING + min(too_deep * _BUOYANCY, _MOST_LIFT)


def _within_world(along: float) -> float:
    return snap(max(-BORDER + 1, min(along, BORDER)))
