"""One tick of walking, swimming or flying. Speeds are in blocks a tick."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from voxelsea.game.core.player import CROUCHING_HEIGHT, STANDING_HEIGHT, Player
from voxelsea.game.core.riding import ride
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.space import Bounds, Point, cell_of, look_direction
from voxelsea.world.content.block_types import DRY, LAVA, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import shifted, snap, sweep
from voxelsea.world.physics.immersion import Immersion, immersion_of, liquid_at
from voxelsea.world.physics.step_up import STEP_HEIGHT, held_at_ledge


@dataclass(frozen=True)
class _Medium:
    """How one moves on the ground, in air or in a liquid.

    Each tick adds `push`, moves, and then keeps a share of the speed.
    """

    push: float
    sprint_push: float
    keep: float
    keep_upward: float
    gravity: float
    climb: float = 0.0  # added upward by jump, and downward by sneak
    aimed: bool = False  # one goes where one looks, up or down


_SPRINT, _SNEAK = 1.3, 0.3
_AIR = _Medium(0.02, 0.02 * _SPRINT, 0.91, 0.98, gravity=0.08)
_GROUND = _Medium(0.098, 0.098 * _SPRINT, 0.546, _AIR.keep_upward, _AIR.gravity)
_ICE_PUSH = _GROUND.push * (0.546 / 0.892) ** 3
_ICE = _Medium(_ICE_PUSH, _ICE_PUSH * _SPRINT, 0.892, _AIR.keep_upward, _AIR.gravity)
_FLIGHT = _Medium(10.9 / 20 * 0.09, 21.6 / 20 * 0.09, 0.91, 0.6, gravity=0, climb=0.15)
_DIVING = _Medium(0.02, 0.02, 0.9, 0.9, gravity=0, climb=0.02, aimed=True)
_LIQUIDS = {
    WATER: _Medium(0.02, 0.02 * _SPRINT, 0.8, 0.8, gravity=0.005, climb=0.04),
    LAVA: _Medium(0.02, 0.02, 0.5, 0.5, gravity=0.02, climb=0.04),
}
_JUMP, _SPRINT_LEAP, _SHORE_HOP = 0.42, 0.2, 0.3
_CLIMB, _ON_A_LADDER = 0.2, 0.15
_TOO_HUNGRY = 6  # to sprint
_RESTING = 1e-4  # slower than this is still


class Flight(NamedTuple):
    """The settings of creative flight: its speed, and whether walls stop it."""

    speed: float = 1.0  # times the usual
    through_walls: bool = False


def move(player: Player, actions: Actions, grid: Grid, flight: Flight) -> None:
    """Moves a player by one tick."""
    if player.ride:
        ride(player, actions, grid)
        return
    if player.is_spectator:
        player.flying = True
    elif "fly" in actions.pressed and player.creative:
        player.flying = not player.flying
    liquid, east, south = Immersion() if player.flying else immersion_of(grid, player.box)
    if not player.flying and (rise := grid.ground.rise_out(player.box)):
        x, y, z = player.position
        player.place((x, y + rise, z))
    standing = has_grip = player.on_ground(grid)
    may_slide = not player.flying and (standing or (liquid == DRY and player.velocity[1] < 0))
    if may_slide and (downhill := grid.ground.slide(player.box)):
        has_grip = "jump" in actions and not grid.ground.is_sheer(player.box)
        east, south = east + downhill[0], south + downhill[1]
    _choose_pose(player, actions, grid)
    medium = _medium(player, grid, liquid, has_grip)
    if player.flying:
        medium = _faster(medium, flight.speed)
    elif liquid == WATER:
        medium = _faster(medium, player.inventory.boost("swimming"))

    vx, vy, vz = _pushed(player, actions, medium)
    vx, vz = vx + east, vz + south
    if "jump" in actions and has_grip and not medium.climb:
        east, _, south = look_direction(player.yaw, 0)
        leap = _SPRINT_LEAP if player.sprinting else 0
        vx, vy, vz = vx + east * leap, _JUMP, vz + south * leap
    if "sneak" in actions and not medium.climb and vy <= 0:
        vx, vz = held_at_ledge(grid, player.box, (vx, vy, vz))
    climbing = not player.flying and is_on_ladder(player, grid)
    if climbing:
        vx, vz = (max(-_ON_A_LADDER, min(speed, _ON_A_LADDER)) for speed in (vx, vz))
        vy = max(vy, 0.0 if "sneak" in actions else -_ON_A_LADDER)

    wanted = snap(vx), snap(vy), snap(vz)
    moved = _advance(player, grid, wanted, flight, standing=standing)
    met_a_wall = moved[::2] != wanted[::2]
    vx, vy, vz = (speed if speed == got else 0.0 for speed, got in zip(wanted, moved, strict=True))
    if climbing and ("jump" in actions or met_a_wall):
        vy = _CLIMB
    if liquid == DRY:
        vy = (vy - medium.gravity) * medium.keep_upward
    elif met_a_wall and _shore_in_reach(grid, player.box):
        vy = _SHORE_HOP
    else:
        vy = vy * medium.keep_upward - medium.gravity
    vx, vy, vz = (v if abs(v) > _RESTING else 0.0 for v in (vx * medium.keep, vy, vz * medium.keep))
    player.velocity = vx, vy, vz


def _advance(player: Player, grid: Grid, wanted: Point, flight: Flight, *, standing: bool) -> Point:
    """Moves a player as far as the world lets them. Returns how much of `wanted` that was."""
    if player.flying and flight.through_walls:
        dx, dy, dz = wanted[0], max(wanted[1], -player.position[1]), wanted[2]
    else:
        dx, dy, dz = grid.ground.walk(player.box, wanted, standing=standing)
    x, y, z = player.position
    player.place((x + dx, y + dy, z + dz))
    has_landed = wanted[1] < min(dy, 0)
    if has_landed and not flight.through_walls:
        player.flying = False
    return dx, min(dy, wanted[1]) if wanted[1] > 0 else dy, dz  # a slope may add to a leap


def _faster(medium: _Medium, times: float) -> _Medium:
    if times == 1:
        return medium
    pushes = {key: getattr(medium, key) * times for key in ("push", "sprint_push", "climb")}
    return replace(medium, **pushes)


def is_on_ladder(player: Player, grid: Grid) -> bool:
    return grid.blocks[grid.state(cell_of(player.position))].has_tag("climbable")


def _choose_pose(player: Player, actions: Actions, grid: Grid) -> None:
    rise = snap(STANDING_HEIGHT) - snap(CROUCHING_HEIGHT)
    cramped = player.crouching and sweep(grid, player.box, 1, rise) < rise
    player.crouching = cramped or ("sneak" in actions and not player.flying)
    running = "sprint" in actions and actions.axis("forward", "back") > 0
    player.sprinting = running and not player.crouching and player.food > _TOO_HUNGRY


def _medium(player: Player, grid: Grid, liquid: int, on_ground: bool) -> _Medium:
    if player.flying:
        return _FLIGHT
    if liquid != DRY:
        diving = player.sprinting and liquid_at(grid, player.eye) == WATER
        return _DIVING if diving else _LIQUIDS[liquid]
    if not on_ground:
        return _AIR
    x, y, z = player.position
    return _ICE if grid.blocks[grid.state(cell_of((x, y - 0.5, z)))].block.slippery else _GROUND


def _pushed(player: Player, actions: Actions, medium: _Medium) -> Point:
    """The velocity, with what the controls add to it."""
    ahead = actions.axis("forward", "back")
    aside = actions.axis("right", "left")
    push = medium.sprint_push if player.sprinting else medium.push
    push *= (_SNEAK if player.crouching else 1) / max(math.hypot(ahead, aside), 1)
    forward = look_direction(player.yaw, player.pitch if medium.aimed else 0)
    right = look_direction(player.yaw + 90, 0)
    vx, vy, vz = (
        speed + push * (ahead * f + aside * r)
        for speed, f, r in zip(player.velocity, forward, right, strict=True)
    )
    return vx, vy + medium.climb * actions.axis("jump", "sneak"), vz


def _shore_in_reach(grid: Grid, box: Bounds) -> bool:
    return immersion_of(grid, shifted(box, 0, STEP_HEIGHT, 0)).fluid == DRY
