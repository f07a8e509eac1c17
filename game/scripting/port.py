"""The scripting port, on which programs on this computer reach a running game."""

import itertools
import logging
import os
import select
import socket
import time

from voxelsea.game.core.tasks import TaskRunner
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.sender import Sender
from voxelsea.game.scripting.connected_script import ConnectedScript
from voxelsea.game.scripting.connection import Connection
from voxelsea.game.scripting.pi.shared import PiState
from voxelsea.game.scripting.script import Script

_LOOPBACK = "127.0.0.1"
_MOST_SCRIPTS = 32  # more wait to be accepted
_SHARE, _LEAST_SECONDS, _MOST_SECONDS = 0.08, 0.003, 0.015  # of each frame
# A script that has had an answer usually asks again at once, so it is given a moment to.
_LINGER_SECONDS, _MOST_LINGERING = 0.0005, 0.003
_BUILDING_SECONDS = 0.015  # of each frame, for one that writes block after block
_log = logging.getLogger(__name__)


class ScriptingPort:
    """Listens on loopback while the setting `scripting` is on, and serves whoever connects.

    It has no thread: its owner lends it some time in each frame.
    """

    def __init__(self, sim: WorldSimulation, tasks: TaskRunner, sender: Sender) -> None:
        """Scripts act as the `sender`, who can undo what they do."""
        self._sim = sim
        self._tasks = tasks
        self._sender = sender
        self._asked_port: int | None = None  # by the settings, whether or not it was free
        self._listener: socket.socket | None = None
        self._pi: PiState | None = None
        self._scripts: list[ConnectedScript] = []
        self._numbers = itertools.count(1)
        self._deadline = 0.0
        sim.world.closing.callback(self._disconnect_all)

    @property
    def number(self) -> int | None:
        """The port that it is listening on, if it is."""
        return self._listener.getsockname()[1] if self._listener else None

    @property
    def script_count(self) -> int:
        return len(self._scripts)

    def poll(self, frame_seconds: float) -> None:
        """Follows the settings, and works on the scripts' requests for a share of a frame."""
        self._follow_settings()
        if not self._listener:
            return
        began = time.perf_counter()
        self._deadline = began + min(max(_SHARE * frame_seconds, _LEAST_SECONDS), _MOST_SECONDS)
        self._work(patience=0)
        lingering = _MOST_LINGERING
        if any(own.is_building for own in self._scripts):
            lingering = _BUILDING_SECONDS
            self._deadline = max(self._deadline, began + lingering)
        while self._take_answered() and time.perf_counter() < began + lingering:
            self._work(_LINGER_SECONDS)

    def idle(self, seconds: float) -> None:
        """Lets so long pass, for a server between its ticks. A request is handled as it comes."""
        self._follow_settings()
        self._deadline = time.perf_counter() + seconds
        if not self._listener:
            time.sleep(seconds)
            return
        self._work(patience=0)
        while (left := self._deadline - time.perf_counter()) > 0:
            self._work(left)

    def _work(self, patience: float) -> None:
        self._exchange(patience)
        self._tasks.run()
        for finished in [own for own in self._scripts if not self._tasks.is_busy(own.script.name)]:
            self._drop(finished)

    def _exchange(self, patience: float) -> None:
        """Accepts, reads and writes, once there is anything to do so for."""
        connections = [own.connection for own in self._scripts]
        readers = {own.socket: own.receive for own in connections if own.wants_more}
        writers = {own.socket: own.flush for own in connections if own.has_unsent}
        if self._listener and len(connections) < _MOST_SCRIPTS:
            readers[self._listener] = self._accept
        if not (readers or writers):  # which Windows cannot wait for
            time.sleep(patience)
            return
        readable, writable, _ = select.select(readers, writers, [], patience)
        for ready in readable:
            readers[ready]()
        for ready in writable:
            writers[ready]()

    def _accept(self) -> None:
        assert self._listener and self._pi
        try:
            connection = Connection(self._listener.accept()[0])
        except OSError:  # it has given up
            return
        name = f"(script {next(self._numbers)})"
        script = Script(self._sim, self._sender, name, is_confined=True)
        connected = ConnectedScript(connection, script, self._pi, self._has_time)
        self._scripts.append(connected)
        self._tasks.add(connected.serve(), name)
        connection.receive()

    def _has_time(self) -> bool:
        return time.perf_counter() < self._deadline

    def _take_answered(self) -> bool:
        answered = [own.connection for own in self._scripts if own.connection.has_answered]
        for connection in answered:
            connection.has_answered = False
        return bool(answered)

    def _drop(self, connected: ConnectedScript) -> None:
        self._scripts.remove(connected)
        self._tasks.cancel(connected.script.name)
        connected.script.close()
        connected.connection.socket.close()

    def _follow_settings(self) -> None:
        settings = self._sim.settings
        asked = settings.scripting_port if settings.scripting else None
        if asked != self._asked_port:
            self._asked_port = asked
            self._disconnect_all()
            if asked is not None:
                self._listen(asked)

    def _listen(self, port: int) -> None:
        try:
            self._listener = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            problem = f"scripting cannot use port {port}: {os.strerror(error.errno or 0)}"
            advice = "close the other game, or set scripting_port"
            self._sim.world.warnings.append(f"{problem}; {advice}")
            return
        self._listener.setblocking(False)
        self._pi = PiState(self._sim, self._sender)
        _log.info("scripts can connect on port %d", self.number)

    def _disconnect_all(self) -> None:
        for connected in list(self._scripts):
            self._drop(connected)
        if self._listener and self._pi:
            self._listener.close()
            self._pi.close()
        self._listener = self._pi = None
