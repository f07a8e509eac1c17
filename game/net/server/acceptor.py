"""The server's work on the network thread: accepting, checking logins, and holding to limits."""

import asyncio
import contextlib
import hmac
import secrets
import socket
import time
from collections import deque
from collections.abc import Iterable
from typing import Any

from voxelsea.game.net.server.credentials import Credentials
from voxelsea.game.net.wire import limits
from voxelsea.game.net.wire.connection import Connection, NetworkThread, frame_of
from voxelsea.game.net.wire.identity import is_signed
from voxelsea.game.net.wire.messages import (
    FROM_GUEST,
    FROM_STRANGER,
    Challenge,
    Disconnect,
    Leave,
    Login,
    Ping,
    Pong,
)
from voxelsea.game.net.wire.version import game_version, version_mismatch

_LINGER_SECONDS = 1.0  # for the other end to read why it is dropped
_RETRY_SECONDS = 0.1
_NONCE_BYTES = 16


class GuestConnection(Connection):
    """The server's end of a connection. Until it has been let in, it may send only a `Login`."""

    def __init__(self, credentials: Credentials, logins: "deque[GuestConnection]") -> None:
        super().__init__(FROM_STRANGER, limits.LONGEST_LOGIN)
        self.login: Login | None = None
        self.is_admitted = False  # the main thread sets it, just before the `Welcome`
        self._credentials = credentials
        self._logins = logins
        self._nonce = secrets.token_bytes(_NONCE_BYTES)
        self._pinged_at: float | None = None  # until the answer comes

    def drop(self, reason: str) -> None:
        """Says why, and closes the connection once the other end has had time to read that."""
        if self.end_reason:
            return
        self.end_reason = reason
        self.flush()
        self.write(frame_of(Disconnect(reason)))
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.abort)

    def ping(self) -> None:
        if self._pinged_at is None:
            self._pinged_at = time.monotonic()
            self.write(frame_of(Ping()))
        elif time.monotonic() - self._pinged_at > limits.SILENCE_SECONDS:
            self.drop(f"your game did not answer for {limits.SILENCE_SECONDS:g} seconds")

    def flush(self) -> None:
        super().flush()
        if self.unsent_bytes > limits.MOST_UNSENT:
            self.drop("your connection is too slow to keep up")

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.write(frame_of(Challenge(game_version(), self._nonce)))

    def data_received(self, data: bytes) -> None:
        if self.end_reason:
            self.stop_reading()
        else:
            super().data_received(data)

    def protocol_broken(self, how: str) -> None:
        self.drop(how)

    def message_received(self, message: Any) -> None:
        if isinstance(message, Login) and not self.login:
            self._check(message)
        elif isinstance(message, Pong) and self._pinged_at is not None:
            self._pinged_at = None
        elif isinstance(message, Leave):
            self.drop("they chose to")
        elif isinstance(message, Pong) or not self.is_admitted:
            self.drop("a message came out of turn")
        elif len(self.inbox) >= limits.MOST_WAITING_MESSAGES:
            self.drop("your game sent requests faster than ticks allow")
        else:
            self.inbox.append(message)

    def _check(self, login: Login) -> None:
        credentials = self._credentials
        if login.version != game_version():
            self.drop(version_mismatch(game_version(), login.version))
        elif not hmac.compare_digest(login.secret, credentials.secret):
            self.drop("that invite is not this world's, or has been replaced; ask for a new one")
        elif not is_signed(login.public_key, login.signature, credentials.fingerprint, self._nonce):
            self.drop("the login's signature is wrong")
        else:
            self.login = login
            self.decoder = FROM_GUEST
            self.longest_frame = limits.LONGEST_GUEST_FRAME
            self._logins.append(self)


class Acceptor:
    """Accepts connections on a socket. Those with a true `Login` wait in `logins`."""

    def __init__(self, listening: socket.socket, credentials: Credentials) -> None:
        self.logins: deque[GuestConnection] = deque()
        self._socket = listening
        self._credentials = credentials
        self._connections: dict[GuestConnection, asyncio.Task[None]] = {}  # the oldest first
        self._network = NetworkThread()
        listening.setblocking(False)
        self._accepting = self._network.start(self._accept())

    def flush(self, connections: Iterable[GuestConnection]) -> None:
        """Sends what has been queued for some connections, with one waking of the thread."""
        self._network.call(_flush_all, list(connections))

    def drop(self, connection: GuestConnection, reason: str) -> None:
        self._network.call(connection.drop, reason)

    def close(self, reason: str) -> None:
        """Returns once everyone has been told why, or a moment has passed."""
        self._accepting.cancel()
        self._network.start(self._drop_all(reason)).result()
        self._network.close()
        self._socket.close()

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                accepted, _ = await loop.sock_accept(self._socket)
            except OSError:  # it has hung up already, or the process has no file left
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            self._make_room()
            connection = GuestConnection(self._credentials, self.logins)
            self._connections[connection] = asyncio.create_task(self._serve(connection, accepted))
            await asyncio.sleep(0)  # in a flood, `sock_accept` never lets another task run

    def _make_room(self) -> None:
        """The oldest stranger goes, or a few idle sockets could keep every friend out."""
        strangers = [own for own in self._connections if not own.is_admitted or own.end_reason]
        if len(strangers) >= limits.MOST_STRANGERS:
            self._connections.pop(strangers[0]).cancel()
            with contextlib.suppress(ValueError):
                self.logins.remove(strangers[0])

    async def _serve(self, connection: GuestConnection, accepted: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + limits.LOGIN_SECONDS
        try:
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            async with asyncio.timeout_at(deadline):
                context = self._credentials.context
                await loop.connect_accepted_socket(lambda: connection, accepted, ssl=context)
            loop.call_at(deadline, _drop_unless_logged_in, connection)
            while not await _closes_within(connection, limits.PING_SECONDS):
                if connection.login:
                    connection.ping()
        except OSError:  # it spoke no TLS, or too slowly
            pass
        finally:
            connection.end_reason = connection.end_reason or "the connection was lost"
            connection.abort()
            self._connections.pop(connection, None)

    async def _drop_all(self, reason: str) -> None:
        known = [connection for connection in self._connections if connection.login]
        for connection in known:
            connection.drop(reason)
        await asyncio.gather(*(_closes_within(own, _LINGER_SECONDS) for own in known))


def _flush_all(connections: list[GuestConnection]) -> None:
    for connection in connections:
        if not connection.end_reason:
            connection.flush()


def _drop_unless_logged_in(connection: GuestConnection) -> None:
    if not connection.login:
        connection.drop(f"no login came within {limits.LOGIN_SECONDS:g} seconds")


async def _closes_within(connection: GuestConnection, seconds: float) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await connection.closed.wait()
    return connection.closed.is_set()
