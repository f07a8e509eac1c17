"""A client's end of a simulation that runs on a server."""

import time

from voxelsea.game.client.session import Session
from voxelsea.game.core.clock import TickTimer
from voxelsea.game.core.player import Player
from voxelsea.game.net.guest.link import Disconnected
from voxelsea.game.net.guest.replica import Replica
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import Point
from voxelsea.world.grid.block_entities import BlockEntities

_IDLE_SECONDS = 0.002
_STREAMING_SECONDS = 0.01
_STALLED_REQUESTS = 50
_PARTING_SECONDS = 1.0


class GuestSession(Session):
    """A guest's session. Its ticks take real time, even in a script."""

    def __init__(self, replica: Replica) -> None:
        self.replica = replica
        super().__init__(replica, replica.player.name)
        self.first_tick = self.clock.tick
        self._timer = TickTimer()
        self._ran_at = time.monotonic()

    @property
    def is_shared(self) -> bool:
        return True

    @property
    def end_reason(self) -> str:
        """It is given only once all that the server said before has been taken in."""
        link = self.replica.link
        return link.end_reason if link.end_reason and not link.inbox else ""

    @property
    def is_stalled(self) -> bool:
        return self.replica.link.requests_sent - self.replica.handled > _STALLED_REQUESTS

    @property
    def pace(self) -> float:
        return self.replica.pace

    @property
    def eye(self) -> Point:
        x, y, z = self.player.eye
        east, up, south = self.replica.movement.view_offset
        return x + east, y + up, z + south

    @property
    def graves(self) -> list[Point]:
        return self.replica.graves

    @property
    def signs(self) -> BlockEntities:
        return self.replica.signs

    def save(self) -> None:
        """The server saves. This only gives it a moment to hear the last requests."""
        deadline = time.monotonic() + _PARTING_SECONDS
        while not (self.replica.is_confirmed or self.end_reason) and time.monotonic() < deadline:
            time.sleep(_IDLE_SECONDS)
            self.poll()

    def finish_tasks(self) -> None:
        while self.simulation.tasks.is_busy(self.player.name):
            self.idle()

    def idle(self) -> None:
        """Lets a moment pass, with the ticks that are due in it. For a client with no frames."""
        self.between_ticks()
        if self.end_reason:
            raise Disconnected(self.end_reason)
        time.sleep(_IDLE_SECONDS)
        before, self._ran_at = self._ran_at, time.monotonic()
        for _ in range(self._timer.ticks_due((self._ran_at - before) * self.pace)):
            self.tick()
            self.poll()
        self.poll(_STREAMING_SECONDS)

    def _join(self, name: str, role: Role) -> Player:
        return self.replica.player
