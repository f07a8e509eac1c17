"""The version that a guest and a server must share."""

import functools
import zlib

from voxelsea.world.content.additions import DATA, DECLARATIONS

_PROTOCOL = 4  # it goes up with any change to a message, or to what a guest predicts


@functools.cache
def game_version() -> str:
    """The protocol's number, and a checksum of the game's own content."""
    text = "".join((DATA / name).read_text(encoding="utf-8") for name in DECLARATIONS)
    return f"{_PROTOCOL}-{zlib.crc32(text.encode()):08x}"


def version_mismatch(server: str, guest: str) -> str:
    versions = f"the server has version {server[:32]!r} and you have {guest[:32]!r}"
    return f"{versions}; both need the same version of the game"
