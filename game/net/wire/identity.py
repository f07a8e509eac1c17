"""The key pair by which servers recognise whoever plays from this data folder.

`cryptography` is imported late, since playing alone needs only the public key.
"""

import hashlib
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.files import PRIVATE, replace_file
from voxelsea.world.base.paths import multiplayer_folder

_Key = Annotated[bytes, Meta(min_length=32, max_length=32)]


class Identity(msgspec.Struct, frozen=True):
    """An Ed25519 key pair. A guest proves with it that a name is theirs."""

    private_key: _Key
    public_key: _Key

    @classmethod
    def load(cls) -> Self:
        """That of the data folder, which is made when it is first needed."""
        path = multiplayer_folder() / "identity.json"
        if not path.exists():
            cls._create(path)
        try:
            return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=cls)
        except (msgspec.DecodeError, UnicodeError):
            advice = "restore it, or delete it and be a stranger to every server"
            raise GameError(f"{path} is damaged; {advice}") from None

    @classmethod
    def generate(cls) -> Self:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        key = Ed25519PrivateKey.generate()
        return cls(key.private_bytes_raw(), key.public_key().public_bytes_raw())

    @classmethod
    def _create(cls, path: Path) -> None:
        replace_file(path, msgspec.json.encode(cls.generate()), mode=PRIVATE)

    @property
    def key_hash(self) -> str:
        return hash_of_key(self.public_key)

    def sign(self, fingerprint: bytes, nonce: bytes) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        key = Ed25519PrivateKey.from_private_bytes(self.private_key)
        return key.sign(_statement(fingerprint, nonce))


def is_signed(public_key: bytes, signature: bytes, fingerprint: bytes, nonce: bytes) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        key = Ed25519PublicKey.from_public_bytes(public_key)
        key.verify(signature, _statement(fingerprint, nonce))
    except (InvalidSignature, ValueError):
        return False
    return True


def hash_of_key(public_key: bytes) -> str:
    return hashlib.sha256(public_key).hexdigest()


def _statement(fingerprint: bytes, nonce: bytes) -> bytes:
    """It names the server, which so cannot pass a guest's login on to another."""
    return b"voxelsea login" + fingerprint + nonce
