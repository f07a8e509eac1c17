"""A game with scripting on, which runs on a thread of its own while a test connects to it."""

import contextlib
import socket
import threading
import time

from tests.game.net.support import eventually
from voxelsea.game.scripting.port import ScriptingPort


class ScriptedGame(contextlib.ExitStack):
    """Calling it runs commands as the host. It ticks only while a script waits for ticks."""

    def __init__(self, game):
        super().__init__()
        game.settings.scripting = True
        game.settings.scripting_port = 0
        session = game.session
        self.game = game
        self.port = ScriptingPort(game.sim, session.simulation.tasks, session.sender)
        self.port.poll(0)
        self.number = self.port.number
        self.least_waiting = 1  # scripts, for a tick to pass
        self.lock = threading.RLock()
        self._is_over = False
        thread = threading.Thread(target=self._run)
        thread.start()
        self.callback(thread.join)
        self.callback(setattr, self, "_is_over", True)

    def __call__(self, *lines):
        with self.lock:
            return self.game(*lines)

    def block(self, x, y, z):
        with self.lock:
            return self.game.block(x, y, z)

    def dial(self):
        return self.enter_context(socket.create_connection(("127.0.0.1", self.number), 60))

    def wait_for_scripts(self, count):
        eventually(lambda: time.sleep(0.002) or self.port.script_count == count)

    def _run(self):
        session = self.game.session
        tasks = session.simulation.tasks
        while not self._is_over:
            with self.lock:
                self.port.poll(1)
                session.poll(0.01)
                waiting = sum(tasks.wants_tick(f"(script {number})") for number in range(1, 9))
                if waiting >= self.least_waiting:
                    session.simulation.wait_for_simulated_columns()
                    session.tick()
            time.sleep(0.0005)
