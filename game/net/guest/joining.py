"""Opens a guest's replica of the world that a server has described."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import replace

from voxelsea.game.net.guest.link import Link
from voxelsea.game.net.guest.replica import Replica
from voxelsea.game.phrases import count_of, printable
from voxelsea.game.settings.settings import Settings
from voxelsea.game.worlds import world_at
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import DECLARATIONS, Additions
from voxelsea.world.content.registry import load_content


@contextlib.contextmanager
def open_replica(link: Link, settings: Settings) -> Iterator[Replica]:
    """Waits for the server's welcome. Nothing of its world or its content goes on the disk."""
    welcome = link.welcome.result()
    additions = Additions.received(welcome.additions)
    content = load_content(welcome.world.added_blocks, additions)
    info = replace(welcome.world, name=printable(welcome.world.name))
    with world_at(None, info, settings.workers, lambda _: content) as world:
        world.warnings.clear()  # they are about files that only the server can mend
        own = _own_additions()
        if own != additions.own_contents:
            theirs = f"this world has the server's additions ({_listed(additions.own_contents)})"
            world.warnings.append(f"{theirs} in place of yours ({_listed(own)})")
        replica = Replica(world, settings, link, welcome)
        name = printable(replica.player.shown_name)
        if link.name and link.name.casefold() != name.casefold():
            world.warnings.append(f"this world knows you as {name}")
        yield replica


def _own_additions() -> dict[str, bytes]:
    try:
        return Additions.read().contents
    except (GameError, OSError):  # they are not used here
        return {}


def _listed(files: Mapping[str, bytes]) -> str:
    names = [name for name in DECLARATIONS if name in files]
    if textures := sum(name.endswith(".png") for name in files):
        names.append(count_of(textures, "texture"))
    return ", ".join(names) or "none"
