"""One program's socket, which is never waited for."""

import contextlib
import re
import socket

from voxelsea.game.protocol.calls import LENGTH_BYTES, LONGEST_CALL

_LONGEST_LINE = 8192
_MOST_UNSENT = 1 << 20  # beyond this, its requests wait until it has read its answers
_READ_AT_ONCE = 1 << 18


class ProtocolError(Exception):
    """The reason why what has come is no request. It ends the connection."""


class Connection:
    """A non-blocking socket with a buffer each way. What has come outlasts its closing."""

    def __init__(self, accepted: socket.socket) -> None:
        accepted.setblocking(False)
        with contextlib.suppress(OSError):  # it may have closed already
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = accepted
        self.has_ended = False  # nothing more will come
        self.has_answered = False  # since the port last looked
        self._received = bytearray()
        self._unsent = bytearray()
        self._needed = 1  # bytes, before there can be another request

    @property
    def wants_more(self) -> bool:
        return not self.has_ended and len(self._received) < max(self._needed, 16 * _READ_AT_ONCE)

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    @property
    def is_ready(self) -> bool:
        """Whether there may be a request to handle, or else there never will be."""
        has_input = len(self._received) >= self._needed or self.has_ended
        return has_input and len(self._unsent) < _MOST_UNSENT

    def receive(self) -> None:
        """It reads twice, since acknowledging one request lets the sender's next one go."""
        for _ in range(2):
            try:
                data = self.socket.recv(_READ_AT_ONCE)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            self._received += data
            self.has_ended = not data
            self._acknowledge_at_once()

    def take_line(self) -> bytes | None:
        """The next whole line, if it has come."""
        end = self._received.find(b"\n", 0, _LONGEST_LINE)
        if end < 0 and len(self._received) >= _LONGEST_LINE:
            raise ProtocolError(f"a line is longer than {_LONGEST_LINE:,} bytes")
        line = self._take(end + 1 if end >= 0 else len(self._received) + 1)
        return line and line.strip()

    def peek(self, pattern: re.Pattern[bytes]) -> bytes:
        """As much of what is next as matches."""
        match = pattern.match(self._received)
        return bytes(match[0]) if match else b""

    def skip(self, count: int) -> None:
        del self._received[:count]

    def take_frame(self) -> bytes | None:
        """The next whole message, if it has come."""
        header = self._received[:LENGTH_BYTES]
        length = int.from_bytes(header) if len(header) == LENGTH_BYTES else 0
        if length > LONGEST_CALL:
            raise ProtocolError(f"a call is longer than {LONGEST_CALL >> 20} MiB")
        frame = self._take(LENGTH_BYTES + length)
        return frame and frame[LENGTH_BYTES:]

    def send(self, data: bytes) -> None:
        self._unsent += data
        self.has_answered = True
        self.flush()

    def flush(self) -> None:
        try:
            del self._unsent[: self.socket.send(self._unsent)]
        except BlockingIOError:
            return
        except OSError:  # it has gone, but its requests are still carried out
            self._unsent.clear()
        self._acknowledge_at_once()

    def _take(self, count: int) -> bytes | None:
        if len(self._received) < count:
            self._needed = count
            return None
        taken = bytes(self._received[:count])
        del self._received[:count]
        self._needed = 1
        return taken

    def _acknowledge_at_once(self) -> None:
        """Or a getter after a setter waits 40 ms in the sender. Linux keeps forgetting it."""
        if hasattr(socket, "TCP_QUICKACK"):
            with contextlib.suppress(OSError):
                self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
