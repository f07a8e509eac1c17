"""The boats of a world, and who sits in them."""

import math
from typing import TYPE_CHECKING

import numpy as np

from voxelsea.game.core.player import Player, Ride
from voxelsea.game.core.riding import SEATS, disembark, sit
from voxelsea.game.items.names import BOAT
from voxelsea.game.items.stacks import Stack, tally_with_wear
from voxelsea.game.protocol.events import BlockBroken, BlocksRemoved, Splashed
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Point, cell_of, column_of
from voxelsea.world.base.vectors import point_of
from voxelsea.world.content.block_types import WATER
from voxelsea.world.physics.boating import EMPTY_HEIGHT, MANNED_HEIGHT, Hull, surface_under
from voxelsea.world.physics.collision import shifted
from voxelsea.world.physics.explosion import blast_reach, impulses
from voxelsea.world.physics.sampling import is_blocked

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

PLANKS = "oak_planks"  # what a boat's splinters look and sound like
_MIDDLE = (0.0, EMPTY_HEIGHT / 2, 0.0)  # of its entity, above its bottom
_LEFT_BEHIND = 12.0  # further than this from their boat, a rider has lost it
_BUMP, _SPLASH = 0.12, 0.25  # the least speed lost, and the least speed of a fall
_WRECKING = 0.25  # the least push of a blast that destroys a boat


class Boats:
    """Keeps each boat's entity and its riders together. A boat is known by its index in the table.

    A boat with a rower is moved by that player's steps, and an empty one by its behaviour.
    """

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        self._grid = sim.grid
        self._table = sim.grid.entities
        self._kind = sim.content.entity_kinds[BOAT]
        self._matched_ids: I64x1 | None = None  # the table's array, when `_indices` was made
        self._indices: dict[int, int] = {}

    @property
    def indices(self) -> dict[int, int]:
        """Those of the loaded boats, by id."""
        entities = self._table.all
        if entities.id is not self._matched_ids:
            self._matched_ids = entities.id
            found = np.flatnonzero(entities.kind == self._kind)
            self._indices = dict(zip(entities.id[found].tolist(), found.tolist(), strict=True))
        return self._indices

    def hull(self, index: int) -> Hull:
        entities = self._table.all
        x, y, z = (entities.position[index] - _MIDDLE).tolist()
        east, up, south = entities.velocity[index].tolist()
        yaw, turn = float(entities.rotation[index, 0]), float(entities.spin[index, 0])
        return Hull((x, y, z), yaw, (east, up, south), turn)

    def riders(self, index: int) -> list[Player]:
        """The rower first."""
        boat = self._table.all.id[index]
        players = self._sim.players.values()
        aboard = [player for player in players if player.ride and player.ride.boat == boat]
        return sorted(aboard, key=lambda player: player.ride.seat if player.ride else 0)

    def launch(self, hull: Hull, cause: int) -> int:
        """Adds a boat, and returns its id."""
        middle = np.add(hull.position, _MIDDLE)
        self._sim.spawn(BOAT, middle, rotation=(hull.yaw % math.tau, 0), cause=cause)
        return self._table.next_id - 1

    def board(self, player: Player, index: int) -> None:
        hull = self.hull(index)
        seat = len(self.riders(index))
        if seat >= len(SEATS):
            raise GameError("that boat is full")
        if is_blocked(self._grid, shifted(hull.box(MANNED_HEIGHT - 1), 0, 1, 0)):
            raise GameError("there is no room to sit in that boat")
        player.ride = Ride(int(self._table.all.id[index]), seat)
        player.flying = player.crouching = player.sprinting = False
        player.face(math.degrees(hull.yaw), player.pitch)
        self.seat_riders(index)
        self._sim.play_sound("board", hull.position)

    def rejoin(self, player: Player) -> None:
        """For one who left the game aboard, before they are among the players again."""
        if player.ride:
            others = self._sim.players.values()
            seat = sum(own.ride.boat == player.ride.boat for own in others if own.ride)
            player.ride = Ride(player.ride.boat, seat) if seat < len(SEATS) else None
            player.hull = player.hull if seat == 0 else None

    def check_ride(self, player: Player) -> None:
        """Puts a rider where their boat is. If it has gone, the ride ends."""
        if player.ride and player.ride.boat in self.indices:
            self.seat_riders(self.indices[player.ride.boat])
        else:
            disembark(player, self._grid)

    def follow_rower(self, player: Player) -> None:
        """Moves a boat to where a player has rowed it."""
        if player.ride and player.hull and player.ride.boat in self.indices:
            self.move(self.indices[player.ride.boat], player.hull)

    def point_ahead(self, player: Player) -> None:
        """Turns the boat that a player rows, at once, to where they look."""
        if player.hull:
            player.hull = player.hull._replace(yaw=math.radians(player.yaw) % math.tau, turn=0.0)
            self.follow_rower(player)

    def move(self, index: int, hull: Hull) -> None:
        entities = self._table.all
        before = self.hull(index)
        row = self._grid.rows.get(column_of(hull.position))
        if hull == before or row is None:
            return
        self._table.unsaved_rows[[entities.column_row[index], row]] = True
        entities.column_row[index] = row
        entities.position[index] = np.add(hull.position, _MIDDLE)
        entities.velocity[index] = hull.velocity
        entities.rotation[index, 0] = hull.yaw
        entities.spin[index, 0] = hull.turn
        self.seat_riders(index)
        self._announce_impact(before, hull)

    def seat_riders(self, index: int) -> None:
        """Puts each on their seat. A passenger who is left alone becomes the rower."""
        hull = self.hull(index)
        for player in self.riders(index):
            if math.dist(player.position, hull.position) > _LEFT_BEHIND:
                disembark(player, self._grid)
        for seat, player in enumerate(self.riders(index)):
            if player.ride and player.ride.seat != seat:
                player.ride = Ride(player.ride.boat, seat)
            sit(player, hull)

    def destroy(self, index: int, cause: int) -> None:
        """Removes a boat, in a shower of splinters. An undo of the cause brings it back."""
        cell = cell_of(point_of(self._table.all.position[index]))
        planks = self._grid.blocks.defaults[PLANKS]
        for player in self.riders(index):
            disembark(player, self._grid)
        which = np.array([index])
        self._grid.journal.note_removed(cause, self._table.all.only(which))
        self._table.remove(which)
        self._sim.events.broadcast(BlockBroken(cell, planks))
        self._sim.events.broadcast(BlocksRemoved("broken", [cell], [planks]))

    def blast(self, centre: Point, power: float, cause: int) -> None:
        """Destroys the boats that a blast strikes hard, and pushes the others."""
        for index in reversed(list(self.indices.values())):
            hull = self.hull(index)
            if math.dist(hull.position, centre) < blast_reach(power):
                (push,) = impulses(self._grid, centre, power, np.array([hull.box()]))
                if math.hypot(*push) > _WRECKING:
                    self.destroy(index, cause)
                    self._drop_item(hull.point_at(0, 0, 0.5), cause)
                else:
                    self._table.all.velocity[index] += push

    def _drop_item(self, point: Point, cause: int) -> None:
        if self._sim.is_survival(cause):
            self._sim.drops.scatter([Stack(BOAT, 1)], point, cause=cause)
            self._grid.journal.note_made(cause, tally_with_wear([Stack(BOAT, 1)]))

    def _announce_impact(self, before: Hull, after: Hull) -> None:
        lost = math.hypot(*before.velocity[::2]) - math.hypot(*after.velocity[::2])
        if lost > _BUMP and abs(after.velocity[1]) < _SPLASH:
            self._sim.play_sound("bump", after.position)
        fall = -after.velocity[1]
        was_dry = fall > _SPLASH and surface_under(self._grid, before.position) is None
        if was_dry and surface_under(self._grid, after.position) is not None:
            self._sim.events.broadcast(Splashed([before.position], WATER, fall))
