"""The clock of a server that has no window, and so no frames to keep time by."""

import time

from numpy._core.multiarray import _set_madvise_hugepage  # type: ignore[attr-defined]

from voxelsea.game.core.clock import TICKS_PER_SECOND, TickTimer
from voxelsea.game.net.server.addresses import Endpoint
from voxelsea.game.net.server.host import Host
from voxelsea.game.player.sender import CONSOLE
from voxelsea.game.scripting.port import ScriptingPort
from voxelsea.game.simulation.simulation import Simulation

# Of each tick, for taking in columns: a little, and more for each that is awaited, up to a limit.
_STREAMING_SECONDS, _SECONDS_PER_COLUMN, _MOST_STREAMING_SECONDS = 0.001, 0.00005, 0.025
_MOST_PUT_OFF = 4  # ticks in a row with no streaming
_URGENT_COLUMNS = 100  # so many mean that someone has joined or travelled, and is waiting
_SMOOTHING = 0.1  # of the usual time of a tick
_POLL_SECONDS = 0.02
_LEAST_FOR_SCRIPTS = 0.002  # seconds for each, even when the ticks are late


class DedicatedServer:
    """Hosts a simulation in real time. Its owner calls `work` and `idle` in turn."""

    def __init__(self, simulation: Simulation, endpoint: Endpoint) -> None:
        # Linux can take 10 ms to hand over a huge page, and a server's grid keeps growing.
        _set_madvise_hugepage(False)
        self.host = Host(simulation, endpoint)
        console = simulation.senders.get(CONSOLE) or simulation.open_console()
        self.scripting = ScriptingPort(simulation.sim, simulation.tasks, console)
        self.scripting.poll(0)
        self._simulation = simulation
        self._timer = TickTimer()
        self._worked_at = time.monotonic()
        self._streaming_seconds = 0.0  # that are left until the next tick
        self._usual_tick_seconds = 0.0
        self._put_off = 0

    @property
    def idle_seconds(self) -> float:
        next_tick = self._worked_at + (1 - self._timer.blend) / TICKS_PER_SECOND
        return max(0.0, min(next_tick - time.monotonic(), _POLL_SECONDS))

    def idle(self) -> None:
        """Waits until there may be work, and serves scripts meanwhile."""
        self.scripting.idle(
            max(self.idle_seconds, _LEAST_FOR_SCRIPTS * self.scripting.script_count)
        )

    def work(self) -> int:
        """Runs the ticks that are due and the work between them. Returns how many ticks."""
        simulation = self._simulation
        before, self._worked_at = self._worked_at, time.monotonic()
        due = self._timer.ticks_due(self._worked_at - before)
        for _ in range(due):
            simulation.tick()
            simulation.tasks.run()
        if due:
            tick_seconds = (time.monotonic() - self._worked_at) / due
            self._streaming_seconds = due * self._streaming_share(tick_seconds)
        if self._streaming_seconds > 0:
            began = time.monotonic()
            simulation.stream(self._streaming_seconds)
            self._streaming_seconds -= time.monotonic() - began
        simulation.resume()
        simulation.save_if_due()
        return due

    def _streaming_share(self, tick_seconds: float) -> float:
        """The time for streaming after a tick. Far columns can wait for one that is quicker."""
        pending = self._simulation.world.streamer.pending
        is_slow = tick_seconds > self._usual_tick_seconds
        self._usual_tick_seconds += _SMOOTHING * (tick_seconds - self._usual_tick_seconds)
        if is_slow and self._put_off < _MOST_PUT_OFF and pending < _URGENT_COLUMNS:
            self._put_off += 1
            return 0.0
        self._put_off = 0
        return min(_STREAMING_SECONDS + _SECONDS_PER_COLUMN * pending, _MOST_STREAMING_SECONDS)
