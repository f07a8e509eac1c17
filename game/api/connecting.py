"""`voxelsea.connect`: the API for a game that is running in another process."""

import socket
import threading
from typing import Any

import msgspec

from voxelsea.game.api.errors import Error
from voxelsea.game.api.link import Link
from voxelsea.game.api.world import World
from voxelsea.game.protocol.calls import (
    GREETING,
    LENGTH_BYTES,
    LONGEST_CALL,
    SCRIPTING_PORT,
    Call,
    framed,
    outcome_decoder,
)

_GREETING_SECONDS = 30
_CLOSED = "the connection to the game has ended; call voxelsea.connect() again"


def connect(port: int = SCRIPTING_PORT) -> World:
    """Returns the world of the game or server that is running on this computer.

    It must have scripting on. `port` is its setting `scripting_port`.
    """
    if not (isinstance(port, int) and 0 < port < 1 << 16):
        raise Error(f"the port is a whole number from 1 to 65535, not {port!r}")
    return World(_SocketLink(port))


class _SocketLink(Link):
    """Sends each call to the scripting port, and waits for its outcome."""

    def __init__(self, port: int) -> None:
        try:
            self._socket = socket.create_connection(("127.0.0.1", port), _GREETING_SECONDS)
        except OSError:
            advice = "open a world, press Esc, and switch Scripting on"
            raise Error(f"no game is listening on port {port}; {advice}") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader = self._socket.makefile("rb")
        self._lock = threading.Lock()
        if not self._is_greeted():
            self.close()
            raise Error(f"what listens on port {port} is not this version of Voxelsea")
        self._socket.settimeout(None)

    def carry_out(self, call: Call[Any]) -> Any:
        message = msgspec.msgpack.encode(call)
        if len(message) > LONGEST_CALL:
            raise Error(f"that is more than {LONGEST_CALL >> 20} MiB; do it in parts")
        with self._lock:
            try:
                self._socket.sendall(framed(message))
                reply = self._read(int.from_bytes(self._read(LENGTH_BYTES)))
            except (OSError, ValueError):
                raise Error(_CLOSED) from None
            except BaseException:  # such as Ctrl+C. The next call would get this one's answer
                self.close()
                raise
        outcome = outcome_decoder(type(call)).decode(reply)
        if outcome.error:
            raise Error(outcome.error)
        return outcome.answer

    def close(self) -> None:
        self._reader.close()
        self._socket.close()

    def _is_greeted(self) -> bool:
        line = GREETING + b"\n"
        try:
            self._socket.sendall(line)
            return self._reader.readline(len(line)) == line
        except OSError:
            return False

    def _read(self, count: int) -> bytes:
        data = self._reader.read(count)
        if len(data) < count:
            raise ConnectionError
        return data
