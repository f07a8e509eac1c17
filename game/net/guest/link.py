"""A guest's connection to a server: dialling it, logging in, and numbering requests."""

import asyncio
import contextlib
import ssl
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import msgspec

from voxelsea.game.net.wire import limits
from voxelsea.game.net.wire.connection import Connection, NetworkThread, frame_of
from voxelsea.game.net.wire.identity import Identity
from voxelsea.game.net.wire.invite import Invite, fingerprint_of
from voxelsea.game.net.wire.messages import (
    FROM_SERVER,
    Challenge,
    Disconnect,
    Leave,
    Login,
    Ping,
    Pong,
    Welcome,
)
from voxelsea.game.net.wire.version import game_version, version_mismatch
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.requests import Request
from voxelsea.world.base.errors import GameError

_DIAL_SECONDS, _WELCOME_SECONDS = 10.0, 30.0
_LONGEST_REASON = 300
_NOT_THE_SERVER = "the server at that address is not the one that made this invite"


class Disconnected(GameError):  # noqa: N818 - it reads as the event that it is
    """The end of a guest's connection, with the reason."""


class Link(Connection):
    """The guest's end of a connection. It dials at once, and `welcome` has the outcome.

    One whom the world knows by another name, or as its owner, is that player unless `exact_name`.
    """

    def __init__(
        self, invite: Invite, identity: Identity, name: str = "", *, exact_name: bool = False
    ) -> None:
        super().__init__(FROM_SERVER, limits.MOST_UNSENT)
        self.invite = invite
        self.welcome: Future[Welcome] = Future()
        self.requests_sent = 0
        # The network thread calls it with each message, before the main thread can see that.
        self.on_arrival: Callable[[Any], None] = lambda message: None
        self._identity = identity
        self.name = name
        self._exact_name = exact_name
        self._network = NetworkThread()
        self._network.start(self._run())

    def request(self, request: Request) -> int:
        """Sends a request, and returns its number, counted from 1."""
        self.tell(request)
        self.requests_sent += 1
        return self.requests_sent

    def tell(self, message: msgspec.Struct) -> None:
        if not self.end_reason:
            self.send(frame_of(message))
            self._network.call(self.flush)

    def hang_up(self, reason: str) -> None:
        if not self._network.loop.is_closed():
            self.end_reason = self.end_reason or reason
            self._network.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        certificate = transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
        if fingerprint_of(certificate or b"") != self.invite.fingerprint:
            self._end(_NOT_THE_SERVER)

    def protocol_broken(self, how: str) -> None:
        self._end(f"the server broke the protocol: {how}")

    def message_received(self, message: Any) -> None:
        match message:
            case Ping():
                self.write(frame_of(Pong()))
            case Disconnect(reason):
                self._end(printable(reason)[:_LONGEST_REASON] or "the server hung up")
            case Challenge(version) if version != game_version():
                self._end(version_mismatch(version, game_version()))
            case Challenge(_, nonce):
                self.write(frame_of(self._login(nonce)))
            case Welcome() if not self.welcome.done():
                self.welcome.set_result(message)
            case _:
                self.on_arrival(message)
                self.inbox.append(message)

    def _login(self, nonce: bytes) -> Login:
        signature = self._identity.sign(self.invite.fingerprint, nonce)
        key = self._identity.public_key
        return Login(
            game_version(), self.invite.secret, key, signature, self.name, self._exact_name
        )

    def _end(self, reason: str) -> None:
        self.end_reason = self.end_reason or reason
        self.abort()

    async def _run(self) -> None:
        deadline = time.monotonic() + _WELCOME_SECONDS
        try:
            await self._dial()
            while not self.closed.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self.closed.wait(), limits.PING_SECONDS)
                if time.monotonic() - self.heard_at > limits.SILENCE_SECONDS:
                    self._end("the server has stopped answering")
                if time.monotonic() > deadline and not self.welcome.done():
                    self._end("the server is too busy to let anyone in")
        except (OSError, UnicodeError) as error:  # the latter is for a host's name
            self._end(f"cannot reach {self.invite.address}: {_plainly(error)}")
        finally:
            if self.welcome.done():
                self.write(frame_of(Leave()))
            self._end("the connection was closed")
            if not self.welcome.done():
                self.welcome.set_exception(Disconnected(self.end_reason))

    async def _dial(self) -> None:
        # No authority vouches for the certificate. `connection_made` compares it with the invite.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(_DIAL_SECONDS):
            await loop.create_connection(
                lambda: self, self.invite.host, self.invite.port, ssl=context
            )


def _plainly(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "no world is open there"
    if isinstance(error, TimeoutError):
        return "nothing answers; a firewall or a router may be in the way"
    if isinstance(error, ssl.SSLError | ConnectionResetError):
        return "what answers there is not a Voxelsea server"
    return str(getattr(error, "strerror", None) or error).lower()
