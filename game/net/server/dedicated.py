"""The clock of a server that has no window, and so no frames to keep time by."""

import time

from voxelsea.game.core.clock import TICKS_PER_SECOND, TickTimer
from voxelsea.game.net.server.addresses import Endpoint
from voxelsea.game.net.server.host import Host
from voxelsea.game.simulation.simulation import Simulation

_STREAMING_SECONDS = 0.002  # of each turn, for taking in columns
_POLL_SECONDS = 0.01


class DedicatedServer:
    """Hosts a simulation in real time. Its owner calls `work`, and sleeps for `idle_seconds`."""

    def __init__(self, simulation: Simulation, endpoint: Endpoint) -> None:
        self.host = Host(simulation, endpoint)
        self._simulation = simulation
        self._timer = TickTimer()
        self._worked_at = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        next_tick = self._worked_at + (1 - self._timer.blend) / TICKS_PER_SECOND
        return max(0.0, min(next_tick - time.monotonic(), _POLL_SECONDS))

    def work(self) -> int:
        """Runs the ticks that are due and the work between them. Returns how many ticks."""
        simulation = self._simulation
        before, self._worked_at = self._worked_at, time.monotonic()
        due = self._timer.ticks_due(self._worked_at - before)
        for _ in range(due):
            simulation.tick()
            simulation.tasks.run()
        simulation.poll(_STREAMING_SECONDS)
        simulation.save_if_due()
        return due
