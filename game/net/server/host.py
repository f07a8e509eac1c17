"""The server of a world, in its owner's window or in `voxelsea serve`."""

import contextlib
import logging
from collections.abc import Iterator

from voxelsea.game.core.player import OWNER, encode_player
from voxelsea.game.net.server.acceptor import Acceptor, GuestConnection
from voxelsea.game.net.server.addresses import Endpoint, listen, reachable_address
from voxelsea.game.net.server.admission import BANNED, enrol, is_banned, name_for
from voxelsea.game.net.server.column_feed import changes_of, columns_of
from voxelsea.game.net.server.credentials import Credentials
from voxelsea.game.net.server.guest import Guest
from voxelsea.game.net.server.player_snapshots import PlayerSnapshots
from voxelsea.game.net.wire.connection import frame_of
from voxelsea.game.net.wire.identity import Identity
from voxelsea.game.net.wire.invite import Invite
from voxelsea.game.net.wire.limits import LARGEST_ADDITIONS, MOST_NEWCOMERS
from voxelsea.game.net.wire.messages import Edited, Login, PaletteEntries, Welcome
from voxelsea.game.phrases import count_of
from voxelsea.game.protocol.events import Message, SoundEvent
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.grid.changes import Edit

CLOSED = "the host has closed the world"
_EDITED_TICKS = 100  # between the news of far edits
_log = logging.getLogger(__name__)


class Host:
    """Opens a simulation to guests. From then on its `tick` and `poll` serve them too."""

    def __init__(self, simulation: Simulation, endpoint: Endpoint) -> None:
        self._simulation = simulation
        self._sim = simulation.sim
        self._world = simulation.world
        self._additions = self._world.blocks.additions.contents
        if sum(map(len, self._additions.values())) > LARGEST_ADDITIONS:
            raise GameError(
                f"a shared world's additions can be at most {LARGEST_ADDITIONS >> 20} MiB"
            )
        self._own_key = Identity.load().key_hash
        self._credentials = Credentials(self._world.file.meta["id"])
        listening = listen(endpoint)
        bound, self.port = listening.getsockname()[:2]
        self._address = endpoint.public_address or reachable_address(bound)
        self._acceptor = Acceptor(listening, self._credentials)
        self.guests: dict[str, Guest] = {}
        self._snapshots = PlayerSnapshots(self._sim)
        self._palette = PaletteEntries([], [])  # as every guest has it
        self._edited: set[ColumnKey] = set()  # since the last news of far edits
        self._newcomers = 0  # that this invite has let in
        self._is_stopping = False
        self._sim.roster.owner_key = self._sim.roster.owner_key or self._own_key
        self._sim.hosting = self
        self._world.grid.listeners.append(self._forward_edit)
        self._world.closing.callback(self.close)

    @property
    def is_open(self) -> bool:
        return self._sim.hosting is self

    @property
    def invite(self) -> str:
        credentials = self._credentials
        return str(Invite(self._address, self.port, credentials.fingerprint, credentials.secret))

    def renew_invite(self) -> None:
        self._credentials.renew_secret()
        self._newcomers = 0

    def disconnect(self, name: str, reason: str) -> None:
        if name in self.guests:
            self.guests[name].disconnect_reason = reason

    def enforce_bans(self) -> None:
        roster = self._sim.roster
        for name, guest in self.guests.items():
            key = roster.guests[name].key if name in roster.guests else ""
            if is_banned(name, key, roster, ("", *self._owner_keys)):
                guest.disconnect_reason = BANNED

    def stop(self) -> None:
        self._is_stopping = True

    def close(self, reason: str = CLOSED) -> None:
        """Sends the guests away with what they have yet to hear, and stops listening."""
        if not self.is_open:
            return
        self._send_updates(list(self.guests.values()))
        for guest in list(self.guests.values()):
            self._remove(guest, reason)
        self._acceptor.close(reason)
        self._world.grid.listeners.remove(self._forward_edit)
        self._sim.hosting = None

    def before_tick(self) -> None:
        for guest in self.guests.values():
            with self._guarding(guest):
                guest.tick()

    def after_tick(self) -> None:
        if self._edited and self._sim.clock.tick % _EDITED_TICKS == 0:
            for guest in self.guests.values():
                if far := self._edited - guest.columns.watched:
                    guest.connection.send(frame_of(Edited(list(far))))
            self._edited.clear()
        self._send_updates(list(self.guests.values()))
        self._flush()

    def poll(self) -> None:
        for guest in self.guests.values():
            if guest.connection.inbox or guest.columns.is_busy:
                with self._guarding(guest):
                    guest.handle_messages(may_act=False)
                    guest.columns.answer()
        self._send_updates([guest for guest in self.guests.values() if guest.has_answer])
        for guest in list(self.guests.values()):
            if reason := guest.disconnect_reason or guest.connection.end_reason:
                self._remove(guest, reason)
        self._admit_next()
        self._flush()
        if self._is_stopping:
            self.close()

    @property
    def _owner_keys(self) -> tuple[str, str]:
        return self._sim.roster.owner_key, self._own_key

    @contextlib.contextmanager
    def _guarding(self, guest: Guest) -> Iterator[None]:
        """Whatever goes wrong with one guest costs only that guest's connection."""
        try:
            yield
        except GameError as error:
            guest.disconnect_reason = str(error)
        except Exception:
            _log.exception("serving %r failed", guest.name)
            guest.disconnect_reason = "the server failed; its log says why"

    def _admit_next(self) -> None:
        """One at a time, so that many logins at once hold up no tick."""
        try:
            connection = self._acceptor.logins.popleft()
        except IndexError:
            return
        if connection.login and not connection.end_reason:
            try:
                self._admit(connection, connection.login)
            except GameError as error:
                _log.info("a guest was refused: %s", error)
                self._acceptor.drop(connection, str(error))

    def _admit(self, connection: GuestConnection, login: Login) -> None:
        sim = self._sim
        owner_is_host = OWNER in sim.players and OWNER not in self.guests
        name = name_for(login, sim.roster, self._owner_keys, owner_is_host=owner_is_host)
        if name in self.guests:
            self._remove(self.guests[name], "you have joined again from somewhere else")
        if name != OWNER:  # who must be able to come and send others away
            self._check_room(name)
        role = enrol(name, login, sim.roster)
        player = self._simulation.join(name, role, is_remote=True)
        info = self._world.file.info
        declared = self._world.blocks.declared_count
        saved = encode_player(player)
        edited = self._world.file.saved_columns | self._world.grid.unsaved
        self._extend_palette()
        connection.is_admitted = True
        welcome = Welcome(info, self._additions, sim.state.spawn, sim.clock, saved, role, declared)
        for message in (welcome, self._palette, Edited(list(edited))):
            connection.send(frame_of(message))
        self.guests[name] = Guest(self._simulation, name, connection)
        self._send_updates([self.guests[name]])
        self._announce(f"{player.shown_name} has joined", "join")
        _log.info("%r has joined", player.shown_name)

    def _check_room(self, name: str) -> None:
        sim = self._sim
        if len(sim.players) >= sim.settings.max_players:
            raise GameError(f"the world is full, with {count_of(len(sim.players), 'player')}")
        if name not in sim.roster.guests:
            if self._newcomers >= MOST_NEWCOMERS:
                raise GameError("that invite has let in too many new names; ask for a new one")
            self._newcomers += 1

    def _remove(self, guest: Guest, reason: str) -> None:
        shown_name = self._sim.players[guest.name].shown_name
        del self.guests[guest.name]
        self._simulation.leave(guest.name)
        self._acceptor.drop(guest.connection, reason)
        self._announce(f"{shown_name} has left", "leave")
        _log.info("%r has left: %s", shown_name, reason)

    def _announce(self, text: str, sound: str) -> None:
        self._sim.events.broadcast(Message(text))
        self._sim.events.broadcast(SoundEvent(sound, None))

    def _send_updates(self, guests: list[Guest]) -> None:
        if not guests:
            return
        self._extend_palette()
        self._snapshots.refresh()
        for guest in guests:
            with self._guarding(guest):
                guest.send_update(self._snapshots)

    def _forward_edit(self, edit: Edit) -> None:
        """Reads the cells at once, since their columns may unload before the tick is over."""
        grid = self._world.grid
        feeds = [guest.columns for guest in self.guests.values()]
        if not feeds:
            return
        keys = columns_of(grid, edit)
        self._edited |= keys
        self._extend_palette()
        wanted = [key for key in keys if any(feed.wants(key) for feed in feeds)]
        for change in changes_of(grid, edit, wanted):
            frame = frame_of(change)
            for feed in feeds:
                if feed.wants(change.key):
                    feed.forward(change.key, frame)

    def _extend_palette(self) -> None:
        """Names the states, items and data that have been given numbers since the last call."""
        content = self._world.content
        known = self._palette
        states = list(map(str, content.blocks.states[len(known.states) :]))
        items = content.items.numbered[len(known.items) :]
        data = content.items.data.texts[len(known.data) :]
        if states or items or data:
            known.states.extend(states)
            known.items.extend(items)
            known.data.extend(data)
            frame = frame_of(PaletteEntries(states, items, data))
            for guest in self.guests.values():
                guest.connection.send(frame)

    def _flush(self) -> None:
        connections = [guest.connection for guest in self.guests.values()]
        if waiting := [connection for connection in connections if connection.unsent_bytes]:
            self._acceptor.flush(waiting)
