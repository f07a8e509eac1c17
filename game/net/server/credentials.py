"""A server's certificate and each world's secret. They stay in the data folder, not the world."""

import datetime
import hashlib
import secrets
import ssl
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from voxelsea.game.net.wire.invite import SECRET_BYTES, fingerprint_of
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.files import PRIVATE, replace_file
from voxelsea.world.base.paths import multiplayer_folder

# A guest trusts the certificate for its fingerprint, whatever the date.
_VALID_FROM = datetime.datetime(2000, 1, 1)
_VALID_UNTIL = datetime.datetime(9999, 12, 31)


class Credentials:
    """What a server shows and what it asks for. They last, so that an invite keeps working."""

    def __init__(self, world_id: str) -> None:
        folder = multiplayer_folder()
        self.context, self.fingerprint = _load_certificate(folder / "certificate.pem")
        self._path = folder / "secrets" / hashlib.sha256(world_id.encode()).hexdigest()[:32]
        self.secret = self._path.read_bytes() if self._path.exists() else b""
        if len(self.secret) != SECRET_BYTES:
            self.renew_secret()

    def renew_secret(self) -> None:
        secret = secrets.token_bytes(SECRET_BYTES)
        try:
            replace_file(self._path, secret, mode=PRIVATE)
        except OSError as error:
            raise GameError(f"cannot write {self._path}: {error.strerror}") from None
        self.secret = secret


def _load_certificate(path: Path) -> tuple[ssl.SSLContext, bytes]:
    if not path.exists():
        replace_file(path, _new_certificate(), mode=PRIVATE)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        context.load_cert_chain(path)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
    except (ssl.SSLError, ValueError):
        raise GameError(f"{path} is damaged; delete it, and send out new invites") from None
    return context, fingerprint_of(certificate.public_bytes(serialization.Encoding.DER))


def _new_certificate() -> bytes:
    """A self-signed certificate and its key, as PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "voxelsea")])
    builder = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=_VALID_FROM,
        not_valid_after=_VALID_UNTIL,
    )
    pem = serialization.Encoding.PEM
    certificate = builder.sign(key, hashes.SHA256()).public_bytes(pem)
    plain = serialization.NoEncryption()
    return certificate + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
