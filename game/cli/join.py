"""`voxelsea join`: reaching a server from the command line."""

import contextlib
from collections.abc import Iterator
from typing import TextIO

from voxelsea.game.cli.lines import LineReader
from voxelsea.game.cli.script import run_guest_script
from voxelsea.game.client.guest_session import GuestSession
from voxelsea.game.client.headless import with_camera
from voxelsea.game.client.known_servers import KnownServers
from voxelsea.game.client.progress_bars import load_kernels
from voxelsea.game.core.roster import player_name
from voxelsea.game.net.guest.joining import open_replica
from voxelsea.game.net.guest.link import Link
from voxelsea.game.net.wire.identity import Identity
from voxelsea.game.net.wire.invite import Invite
from voxelsea.game.settings.settings import Settings


@contextlib.contextmanager
def dialled(text: str, name: str | None) -> Iterator[Link]:
    """A link that the server has welcomed. With no name, one is whoever the world knows."""
    invite = Invite.parse(text)
    own_name = KnownServers.load().name if name is None else player_name(name)
    link = Link(invite, Identity.load(), own_name, exact_name=name is not None)
    try:
        link.welcome.result()
        yield link
    finally:
        link.hang_up("you have left")


def play_script(link: Link, settings: Settings, script: TextIO, *, as_json: bool) -> None:
    lines = LineReader(script)
    load_kernels(smooth=link.welcome.result().world.smooth)
    with open_replica(link, settings) as replica:
        run_guest_script(with_camera(GuestSession(replica)), lines, as_json=as_json)
