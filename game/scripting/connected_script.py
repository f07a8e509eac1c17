"""Serves one program on the scripting port, in whichever protocol it speaks."""

import logging
from collections.abc import Callable

import msgspec

from voxelsea.game.core.tasks import NextTick, Task, Until
from voxelsea.game.protocol.calls import CALLS, GREETING, Outcome, Wait, Write, framed
from voxelsea.game.scripting.connection import Connection, ProtocolError
from voxelsea.game.scripting.pi.session import BURST, PiSession
from voxelsea.game.scripting.pi.shared import PiState
from voxelsea.game.scripting.script import Script
from voxelsea.world.base.errors import GameError

_log = logging.getLogger(__name__)


class ConnectedScript:
    """A program that has connected. Its first line says whether it uses our API, or the Pi's."""

    def __init__(
        self, connection: Connection, script: Script, pi: PiState, has_time: Callable[[], bool]
    ) -> None:
        """`has_time` says whether the frame can spare any more."""
        self.connection = connection
        self.script = script
        self.is_building = False  # its last call wrote blocks
        self._pi = pi
        self._has_time = has_time

    def serve(self) -> Task[None]:
        """Handles its requests in order, until there can be no more."""
        try:
            first = yield from self._next(self.connection.take_line)
            if first == GREETING:
                yield from self._serve_calls()
            elif first is not None:
                yield from self._serve_lines(first)
        except ProtocolError as error:
            _log.warning("a connection to the scripting port was closed: %s", error)
        except Exception:  # no script may end the game
            _log.exception("a script's request failed")
            self.script.sim.world.warnings.append("the game failed at a script; its log says why")
        yield from self.script.abort()
        yield Until(lambda: not self.connection.has_unsent)

    def _serve_calls(self) -> Task[None]:
        self.connection.send(GREETING + b"\n")
        while (frame := (yield from self._next(self.connection.take_frame))) is not None:
            try:
                call = CALLS.decode(frame)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise ProtocolError(error) from None
            self.is_building = isinstance(call, Write)
            task = self._wait(call.count) if isinstance(call, Wait) else self.script.carry_out(call)
            try:
                outcome = Outcome((yield from task))
            except GameError as error:
                outcome = Outcome(error=str(error))
            self.connection.send(framed(msgspec.msgpack.encode(outcome)))

    def _wait(self, ticks: int) -> Task[None]:
        """A program that has gone waits no longer."""
        for _ in range(ticks):
            if self.connection.has_ended:
                return
            yield NextTick()

    def _serve_lines(self, first: bytes) -> Task[None]:
        session = PiSession(self.script, self._pi, self.connection.send)
        line: bytes | None = first
        try:
            while line is not None:
                yield from session.handle(line)
                if burst := self.connection.peek(BURST):
                    self.connection.skip(len(burst))
                    yield from session.handle_burst(burst)
                line = self.connection.take_line() if self._may_go_on() else None
                if line is None:
                    yield from session.flush()
                    line = yield from self._next(self.connection.take_line)
        except ProtocolError:
            yield from session.flush()  # what came before it
            raise

    def _may_go_on(self) -> bool:
        return self.connection.is_ready and self._has_time()

    def _next(self, take: Callable[[], bytes | None]) -> Task[bytes | None]:
        """Waits for a request, and for the time to handle it. None once there are no more."""
        while True:
            yield Until(self._may_go_on)
            if (request := take()) is not None or self.connection.has_ended:
                return request
