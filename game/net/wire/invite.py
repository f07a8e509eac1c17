"""The invite: one line of text that finds a server, recognises it, and is let in."""

import base64
import hashlib
import re
from dataclasses import dataclass, field
from typing import Self

from voxelsea.world.base.errors import GameError

SECRET_BYTES = 16
_FINGERPRINT_BYTES = 19  # with the secret, a whole number of letters
_LONGEST_TEXT = 2000
_INVITE = re.compile(
    r"voxelsea://(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<host>[a-z0-9._-]+))"
    r":(?P<port>[0-9]{1,5})/(?P<code>[a-z0-9]*)"
)
_CODE = re.compile(r"[a-z2-7]{56}")


@dataclass(frozen=True)
class Invite:
    """A server's address, the fingerprint of its certificate, and the secret that it asks for."""

    host: str
    port: int
    fingerprint: bytes
    secret: bytes = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Finds the invite in what was pasted, in any letter case. No error repeats the secret."""
        match = _INVITE.search(text[:_LONGEST_TEXT].lower())
        if not match:
            raise GameError("that is no invite; one looks like voxelsea://192.168.1.5:24816/...")
        if not _CODE.fullmatch(match["code"]):
            raise GameError("that invite is cut short or mistyped; copy all of it")
        if not 0 < int(match["port"]) < 1 << 16:
            raise GameError("an invite's port is a number from 1 to 65535")
        code = base64.b32decode(match["code"], casefold=True)
        fingerprint, secret = code[:_FINGERPRINT_BYTES], code[_FINGERPRINT_BYTES:]
        return cls(match["ipv6"] or match["host"], int(match["port"]), fingerprint, secret)

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        code = base64.b32encode(self.fingerprint + self.secret).decode().lower()
        return f"voxelsea://{self.address}/{code}"


def fingerprint_of(certificate: bytes) -> bytes:
    """The start of the SHA-256 of a certificate, in DER."""
    return hashlib.sha256(certificate).digest()[:_FINGERPRINT_BYTES]
