"""Where a server listens, and the address by which others can reach it."""

import ipaddress
import os
import re
import socket
from typing import NamedTuple

import psutil

from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.errors import GameError, quoted

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "virtualbox", "vmware", "utun")
_HOME_NETWORKS = ipaddress.ip_network("192.168.0.0/16")


class Endpoint(NamedTuple):
    """The address and port to listen on, and the address for invites if that is another."""

    bind: str
    port: int
    public_address: str = ""

    @classmethod
    def of(cls, settings: Settings) -> "Endpoint":
        return cls(LOOPBACK if settings.listen_on == "loopback" else EVERYWHERE, settings.port)

    def checked(self) -> "Endpoint":
        if not re.fullmatch(
            r"[a-z0-9._-]*|[0-9a-f:]*:[0-9a-f:]*:[0-9a-f:.]*", self.public_address.lower()
        ):
            raise GameError(f"{quoted(self.public_address)} is not a host's name or address")
        return self


def listen(endpoint: Endpoint) -> socket.socket:
    family = socket.AF_INET6 if ":" in endpoint.bind else socket.AF_INET
    both = endpoint.bind == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(endpoint[:2], family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number).lower() if number > 0 else "there is no such address"
        place = f"{quoted(endpoint.bind)}, port {endpoint.port}"
        raise GameError(f"cannot listen on {place}: {reason}") from None


def reachable_address(bound: str) -> str:
    """The address of a socket. For one that listens everywhere, that on the local network."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return bound
    states = psutil.net_if_stats()
    candidates = [
        (name.lower().startswith(_VIRTUAL), address not in _HOME_NETWORKS, address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
        if not (
            (address := ipaddress.ip_address(entry.address)).is_loopback or address.is_link_local
        )
    ]
    return str(min(candidates)[2]) if candidates else LOOPBACK
