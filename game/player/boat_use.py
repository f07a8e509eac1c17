"""What a player's buttons do with boats: launching, boarding and breaking them."""

import math

import numpy as np

from voxelsea.game.core.boats import PLANKS
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BOAT
from voxelsea.game.items.stacks import EMPTY, Stack
from voxelsea.game.player.building import check_editable
from voxelsea.game.player.exchanges import Exchange, exchange_held
from voxelsea.game.protocol.events import BlockStruck
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import NORMALS, Point, cell_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import Hit
from voxelsea.world.physics.boating import DRAFT, WIDTH, Hull, surface_over
from voxelsea.world.physics.collision import overlap, snap
from voxelsea.world.physics.raycast import cast_ray, enter_box
from voxelsea.world.physics.sampling import is_blocked

_TARGET = (-1.15, 0.0, -0.7, 1.35, 0.75, 0.7)  # what a click can meet: ahead, up and to the right
_GUEST_SLACK = 3.0  # a guest sees a moving boat a few ticks late
_BLOW, _STRENGTH = 30, 70  # damage, which wears off by 1 in each tick
# The places at which a boat is tried, so that it can be launched against a bank or on a slope.
_NUDGES = [
    (east, up, south)
    for up in (0.0, 0.35, 0.7)
    for east in (0.0, -0.7, 0.7)
    for south in (0.0, -0.7, 0.7)
]


class BoatUse:
    """One player's aim at boats, and what they do to them. A boat is known by its index."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._boats = sim.boats
        self._player = player

    def in_sight(self, eye: Point, look: Point, claimed_id: int = 0) -> int | None:
        """The nearest within reach, but for the player's own, unless a block is before it.

        A guest claims the boat that it saw there, which is believed if it could have been.
        """
        nearest = None
        reach = self._player.reach
        for boat, index in self._boats.indices.items():
            if self._player.ride and self._player.ride.boat == boat:
                continue
            hull = self._boats.hull(index)
            if boat == claimed_id and self._could_reach(eye, hull):
                return index
            if (distance := _distance_along(hull, eye, look)) < reach:
                nearest = index
                reach = distance
        if nearest is None or cast_ray(self._sim.grid, eye, look, reach, solids=True):
            return None
        return nearest

    def launch(self, eye: Point, look: Point) -> None:
        """Sets down the boat in the hand, on the water or the ground that is aimed at."""
        sim = self._sim
        player = self._player
        hit = cast_ray(sim.grid, eye, look, player.reach, sources=True)
        if not hit:
            return
        hull = self._room_near(_spot_for(sim.grid, hit))
        check_editable(sim.grid, cell_of(hull.position))
        cause = sim.grid.journal.new_cause(player.name)
        self._boats.launch(hull, cause)
        if player.creative:
            sim.grid.journal.note_exchange(cause, Exchange())
        else:
            exchange_held(sim, player, EMPTY, cause)
        is_afloat = surface_over(sim.grid, hull.position) > 0
        sim.play_sound("stroke" if is_afloat else "place_wood", hull.position)

    def strike(self, index: int) -> None:
        """A few quick blows turn a boat back into its item, and in creative one removes it."""
        sim = self._sim
        player = self._player
        if self._boats.riders(index) and not sim.rules.pvp:
            return
        damage = sim.grid.entities.all.timer
        damage[index] += _BLOW * min(player.inventory.held_type.damage, _STRENGTH)
        if damage[index] < _STRENGTH and not player.creative:
            point = self._boats.hull(index).point_at(0, 0, 0.6)
            sim.events.broadcast(BlockStruck(point, sim.grid.blocks.defaults[PLANKS]))
            return
        damage[index] = 0
        cause = sim.grid.journal.new_cause(player.name)
        self._boats.destroy(index, cause)
        if not player.creative:  # straight into the inventory, since a drop would sink
            sim.drops.give(Stack(BOAT, 1), player)
            sim.grid.journal.note_exchange(cause, Exchange(received=Stack(BOAT, 1)))

    def _could_reach(self, eye: Point, hull: Hull) -> bool:
        offset = np.subtract(hull.point_at(0, 0, 0.5), eye)
        distance = math.hypot(*offset)
        if not 0 < distance < self._player.reach + _GUEST_SLACK:
            return False
        east, up, south = (offset / distance).tolist()
        return not cast_ray(self._sim.grid, eye, (east, up, south), distance, solids=True)

    def _room_near(self, spot: Point) -> Hull:
        others = [self._boats.hull(index).box() for index in self._boats.indices.values()]
        for nudge in _NUDGES:
            x, y, z = map(snap, np.add(spot, nudge).tolist())
            hull = Hull((x, y, z), math.radians(self._player.yaw))
            is_taken = any(overlap(hull.box(), other) for other in others)
            if not (is_taken or is_blocked(self._sim.grid, hull.box())):
                return hull
        raise GameError("there is no room for a boat there")


def _spot_for(grid: Grid, hit: Hit) -> Point:
    """Where the bottom of a boat goes: afloat in water, or else just off the face that was hit."""
    x, y, z = hit.point
    if surface := surface_over(grid, (hit.cell[0] + 0.5, hit.cell[1] + 0.5, hit.cell[2] + 0.5)):
        return x, min(surface - DRAFT, y), z
    east, _, south = (NORMALS[hit.side] * (WIDTH / 2 + 0.01)).tolist()
    return x + east, y, z + south


def _distance_along(hull: Hull, eye: Point, look: Point) -> float:
    """How far a ray goes before it meets a boat, if it ever does."""
    x, y, z = hull.position
    ahead, right = hull.ahead_and_right(eye[0] - x, eye[2] - z)
    look_ahead, look_right = hull.ahead_and_right(look[0], look[2])
    return enter_box(_TARGET, (ahead, eye[1] - y, right), (look_ahead, look[1], look_right))[0]
