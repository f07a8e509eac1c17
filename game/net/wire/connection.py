"""A TLS connection that carries frames, and the thread on which all connections run."""

import asyncio
import struct
import threading
import time
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar, cast

import msgspec

Result = TypeVar("Result")
_LENGTH = struct.Struct(">I")
_encode = msgspec.msgpack.encode


def frame_of(message: msgspec.Struct) -> bytes:
    data = _encode(message)
    return _LENGTH.pack(len(data)) + data


class NetworkThread:
    """An asyncio loop on a thread of its own, so that no tick or frame waits for a socket."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, name="network", daemon=True)
        self._thread.start()

    def call(self, work: Callable[..., object], *arguments: object) -> None:
        self.loop.call_soon_threadsafe(work, *arguments)

    def start(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    def close(self) -> None:
        self.start(_cancel_other_tasks()).result()
        self.call(self.loop.stop)
        self._thread.join()
        self.loop.close()


class Connection(asyncio.Protocol):
    """One end of a connection. Any thread may `send`; the rest is for the network thread.

    A subclass says what to do with each message, and with a frame that breaks the protocol.
    """

    def __init__(self, decoder: msgspec.msgpack.Decoder[Any], longest_frame: int) -> None:
        self.decoder = decoder
        self.longest_frame = longest_frame
        self.inbox: deque[Any] = deque()  # for the main thread
        self.end_reason = ""  # it is set once, and nothing is read from then on
        self.closed = asyncio.Event()
        self.heard_at = time.monotonic()
        self.queued_bytes = 0  # ever
        self._written_bytes = 0
        self._buffered_bytes = 0  # of those, that the system had not taken when last asked
        self._received = bytearray()
        self._outbox: deque[bytes] = deque()
        self._transport: asyncio.Transport | None = None

    @property
    def unsent_bytes(self) -> int:
        return self.queued_bytes - self._written_bytes + self._buffered_bytes

    def send(self, frame: bytes) -> None:
        """Queues a frame for the next `flush`."""
        self.queued_bytes += len(frame)
        self._outbox.append(frame)

    def flush(self) -> None:
        data = b"".join([self._outbox.popleft() for _ in range(len(self._outbox))])
        self._written_bytes += len(data)
        self.write(data)

    def write(self, data: bytes) -> None:
        if self._transport and not self._transport.is_closing():
            self._transport.write(data)
            self._buffered_bytes = self._transport.get_write_buffer_size()

    def stop_reading(self) -> None:
        if self._transport and not self._transport.is_closing():
            self._transport.pause_reading()

    def abort(self) -> None:
        if self._transport:
            self._transport.abort()

    def message_received(self, message: Any) -> None:
        raise NotImplementedError

    def protocol_broken(self, how: str) -> None:
        raise NotImplementedError

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end_reason = self.end_reason or "the connection was lost"
        self._transport = None
        self.closed.set()

    def data_received(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        received = self._received
        received += data
        while len(received) >= _LENGTH.size and not self.end_reason:
            (length,) = _LENGTH.unpack_from(received)
            end = _LENGTH.size + length
            if length > self.longest_frame:
                self.protocol_broken(f"a frame is longer than {self.longest_frame:,} bytes")
            elif len(received) < end:
                return
            else:
                self._decode(received[_LENGTH.size : end])
                del received[:end]
        if self.end_reason:
            received.clear()

    def _decode(self, data: bytearray) -> None:
        try:
            message = self.decoder.decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self.protocol_broken("a frame is not a message of the protocol")
        else:
            self.message_received(message)


async def _cancel_other_tasks() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
