"""A proxy on loopback that delays what passes through it, as a distant server would."""

import asyncio
import contextlib
import random

from voxelsea.game.net.server.addresses import LOOPBACK
from voxelsea.game.net.wire.connection import NetworkThread


class SlowProxy:
    """Each way, bytes take `delay` seconds give or take `jitter`, and stay in order."""

    def __init__(self, port, delay=0.15, jitter=0.05):
        self._target = port
        self._delay = delay
        self._jitter = jitter
        self._random = random.Random(1)
        self._network = NetworkThread()
        self._server = self._network.start(asyncio.start_server(self._serve, LOOPBACK, 0)).result()
        self.port = self._server.sockets[0].getsockname()[1]

    def close(self):
        self._network.call(self._server.close)
        self._network.close()

    async def _serve(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self._target)
        with contextlib.suppress(asyncio.CancelledError, OSError):
            await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))
        writer.transport.abort()
        far_writer.transport.abort()

    async def _pass(self, reader, writer):
        loop = asyncio.get_running_loop()
        due = 0
        while data := await reader.read(1 << 16):
            wait = self._delay + self._random.uniform(-self._jitter, self._jitter)
            due = max(due + 1e-4, loop.time() + wait)
            loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        loop.call_at(due + 1e-4, writer.close)
