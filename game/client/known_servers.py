"""The name under which one last played with others, and the servers that one has joined."""

import logging
from pathlib import Path
from typing import Self

import msgspec

from voxelsea.game.net.wire.invite import Invite
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.files import PRIVATE, replace_file
from voxelsea.world.base.paths import multiplayer_folder

_MOST_SERVERS = 50
_log = logging.getLogger(__name__)


class KnownServer(msgspec.Struct, frozen=True):
    """A world that has been joined: its name, its invite, and the name that was used in it."""

    world: str
    invite: str
    name: str

    def __post_init__(self) -> None:
        try:
            Invite.parse(self.invite)
        except GameError as error:
            raise ValueError(error) from None


class KnownServers(msgspec.Struct):
    """What the Join screen remembers, the last joined first."""

    name: str = ""
    servers: list[KnownServer] = []

    @classmethod
    def load(cls) -> Self:
        try:
            return msgspec.json.decode(_path().read_text(encoding="utf-8-sig"), type=cls)
        except FileNotFoundError:
            return cls()
        except (OSError, UnicodeError, msgspec.DecodeError) as error:
            raise GameError(f"cannot read {_path()}: {error}") from None

    def remember(self, world: str, invite: Invite, name: str) -> None:
        """It replaces the entry of the same world on the same server, whose address may change."""
        entry = world, name, invite.fingerprint
        others = [
            server
            for server in self.servers
            if (server.world, server.name, Invite.parse(server.invite).fingerprint) != entry
        ]
        self.servers = [KnownServer(world, str(invite), name), *others][:_MOST_SERVERS]
        self.save()

    def forget(self, server: KnownServer) -> None:
        self.servers.remove(server)
        self.save()

    def save(self) -> None:
        try:
            replace_file(_path(), msgspec.json.format(msgspec.json.encode(self)), mode=PRIVATE)
        except OSError:  # it is no reason not to play
            _log.exception("the list of servers could not be saved")


def _path() -> Path:
    return multiplayer_folder() / "servers.json"
