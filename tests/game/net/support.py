"""A host and its guests in one process, joined by real connections on loopback."""

import contextlib
import socket
import ssl
import struct
import time
from dataclasses import replace

import msgspec
import numpy as np

from voxelsea.game.client.guest_session import GuestSession
from voxelsea.game.net.guest.joining import open_replica
from voxelsea.game.net.guest.link import Link
from voxelsea.game.net.server.addresses import LOOPBACK, Endpoint
from voxelsea.game.net.server.host import Host
from voxelsea.game.net.wire.connection import frame_of
from voxelsea.game.net.wire.identity import Identity
from voxelsea.game.net.wire.invite import Invite
from voxelsea.game.net.wire.messages import (
    FROM_SERVER,
    Disconnect,
    Login,
    Ping,
    Pong,
    Update,
    Welcome,
)
from voxelsea.game.net.wire.version import game_version
from voxelsea.game.player.sender import CONSOLE
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import CommandFailed, CommandReplied, Message
from voxelsea.game.protocol.requests import RunCommand
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.world.base.errors import GameError
from voxelsea.world.grid.hermite import NO_HERMITE

PATIENCE = 60  # seconds, after which a wait has failed


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"


def holding(*actions):
    return Actions(frozenset(actions))


def pressing(*actions):
    return Actions(frozenset(actions), frozenset(actions))


class Party(contextlib.ExitStack):
    """A server with a console, and guests who tick in step with it."""

    def __init__(self, folder, preset="flat", mode=None, style=None, seed=1, mods=(), **settings):
        super().__init__()
        options = WorldOptions(seed, preset, None, mode, style, mods=tuple(mods))
        self.world = self.enter_context(open_world(folder, "shared", options, 1))
        self.settings = Settings(**{"simulation_distance": 32, "workers": 1} | settings)
        self.simulation = Simulation(self.world, self.settings)
        self.simulation.open_console()
        self.sim = self.simulation.sim
        self.host = Host(self.simulation, Endpoint(LOOPBACK, 0))
        self.guests = []
        self.identities = {}
        self.tick_seconds = 0.001

    @property
    def invite(self):
        return Invite.parse(self.host.invite)

    def identity(self, name):
        return self.identities.setdefault(name, Identity.generate())

    def dial(self, name, identity=None, invite=None, exact_name=True):
        link = Link(
            invite or self.invite, identity or self.identity(name), name, exact_name=exact_name
        )
        self.callback(link.hang_up, "the test is over")
        self.until(link.welcome.done)
        link.welcome.result()
        return link

    def join(self, name, role=None, at=None, port=None, identity=None, exact_name=True):
        if role:
            self.run(f'role "{name}" {role}')
        invite = replace(self.invite, port=port or self.invite.port)
        link = self.dial(name, identity, invite, exact_name)
        guest = GuestSession(self.enter_context(open_replica(link, Settings(workers=1))))
        tasks = guest.simulation.tasks
        guest.finish_tasks = lambda: self.until(lambda: not tasks.is_busy(guest.player.name))
        self.guests.append(guest)
        if at:
            self.run(f'tp "{name}" {at}')
        self.settle()
        return guest

    def tick(self, count=1, inputs=None):
        """`inputs` has the actions of some guests."""
        for _ in range(count):
            began = time.monotonic()
            for guest in self.guests:
                guest.tick((inputs or {}).get(guest))
            time.sleep(0.001)
            self.simulation.tick()
            self.poll()
            while time.monotonic() < began + self.tick_seconds:
                time.sleep(0.002)
                self.poll()

    def poll(self):
        self.simulation.poll(0.01)
        for guest in self.guests:
            guest.poll(0.01)

    def until(self, condition):
        eventually(lambda: condition() or self.tick())

    def settle(self):
        """Ticks until all has loaded, and each guest has heard of all that has happened so far."""
        self._hear_all()
        worlds = [self.world, *(guest.world for guest in self._connected)]
        self.until(lambda: not any(world.streamer.pending for world in worlds))
        self._hear_all()

    def run(self, *lines):
        """Runs commands at the console, and returns the last one's data."""
        for line in lines:
            self.simulation.submit(CONSOLE, RunCommand(line))
            self.until(lambda: not self.simulation.tasks.is_busy(CONSOLE))
            events = self.simulation.take_events(CONSOLE)
            (answer,) = (e for e in events if isinstance(e, CommandReplied | CommandFailed))
            if isinstance(answer, CommandFailed):
                raise GameError(answer.reason)
        return answer.data

    def stranger(self):
        return self.enter_context(contextlib.closing(RawClient(self)))

    def raw_guest(self, name):
        client = self.stranger()
        client.send(client.login(name))
        client.wait_for(Welcome)
        return client

    @property
    def _connected(self):
        return [guest for guest in self.guests if not guest.end_reason]

    def _hear_all(self):
        sent = {guest: guest.replica.link.requests_sent for guest in self._connected}
        self.until(lambda: all(sent[own] <= own.replica.handled for own in self._connected))
        marker = Message("settled")
        for guest in self._connected:
            self.sim.events.send(guest.player.name, marker)
        self.until(lambda: all(marker in guest.inbox for guest in self._connected))
        for guest in self._connected:
            guest.inbox.remove(marker)


class RawClient:
    """A client written from docs/protocol.md, which sends whatever it is told to."""

    def __init__(self, party):
        self._party = party
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        plain = socket.create_connection((LOOPBACK, party.host.port), timeout=PATIENCE)
        self.socket = context.wrap_socket(plain)
        self.messages = []
        self.is_closed = False
        self.requests = 0
        self._received = b""
        while not self.messages:  # the network thread sends it, with no tick
            assert not self.is_closed
            self._take(self.socket.recv(4096))
        self.challenge = self.messages.pop()

    def close(self):
        self.socket.close()

    def login(self, name):
        invite = self._party.invite
        identity = self._party.identity(name)
        signature = identity.sign(invite.fingerprint, self.challenge.nonce)
        return Login(game_version(), invite.secret, identity.public_key, signature, name)

    def send(self, *messages):
        self.send_bytes(b"".join(map(frame_of, messages)))

    def send_bytes(self, data):
        self.socket.settimeout(PATIENCE)
        with contextlib.suppress(OSError):  # it may have been dropped
            self.socket.sendall(data)

    def ask(self, *requests):
        """Sends requests, and returns the events that came until they were handled."""
        self.read()
        self.messages.clear()
        self.send(*requests)
        self.requests += len(requests)
        self.wait_for(Update, lambda update: update.handled == self.requests)
        self._party.until(lambda: not self._party.simulation.tasks.is_busy(self.name))
        self._party.tick(3)
        return [event for own in self.read() if isinstance(own, Update) for event in own.events]

    def read(self):
        self.socket.setblocking(False)
        try:
            while not self.is_closed:
                self._take(self.socket.recv(1 << 16))
        except (ssl.SSLWantReadError, BlockingIOError):
            pass
        except OSError:
            self.is_closed = True
        return self.messages

    def wait_for(self, kind, test=lambda message: True):
        def find():
            return next((m for m in self.read() if isinstance(m, kind) and test(m)), None)

        self._party.until(lambda: find() is not None or self.is_closed)
        assert find() is not None, self.messages[-1:]
        return find()

    def farewell(self):
        return self.wait_for(Disconnect).reason

    def _take(self, data):
        self.is_closed = not data
        self._received += data
        while len(self._received) >= 4:
            end = 4 + struct.unpack_from(">I", self._received)[0]
            if len(self._received) < end:
                break
            message = FROM_SERVER.decode(self._received[4:end])
            if isinstance(message, Ping):
                self.send(Pong())
                self.socket.setblocking(False)
            if isinstance(message, Welcome):
                self.name = msgspec.json.decode(message.player)["name"]
            self.messages.append(message)
            self._received = self._received[end:]


def block(session, x, y, z):
    return session.grid.blocks[session.grid.state((x, y, z))].bare_name


def differences(server_grid, guest_grid):
    """The columns that both have loaded and that differ."""

    def contents(grid, key):
        slots = grid.cells.light_slots.reshape(-1, 16)[grid.rows[key]]
        both_lit = server_grid.surrounded(key) and guest_grid.surrounded(key)
        return (
            grid.column_states(key),
            grid.column_nearness(key),
            grid.hermite.get(key, NO_HERMITE),
            grid.cells.pool[slots] if both_lit else None,
        )

    keys = sorted(server_grid.rows.keys() & guest_grid.rows.keys())
    assert len(keys) >= 9
    return [
        key
        for key in keys
        if not all(map(np.array_equal, contents(server_grid, key), contents(guest_grid, key)))
    ]
