"""What the simulation and its commands need of the server that shares it."""

from typing import Protocol


class Hosting(Protocol):
    """The server of a world that is open to guests. game/net/server/host.py has the real one."""

    @property
    def invite(self) -> str: ...

    def renew_invite(self) -> None:
        """Makes a new invite, after which the old one lets nobody in."""

    def disconnect(self, name: str, reason: str) -> None:
        """Sends a guest away, once whatever is running has finished."""

    def enforce_bans(self) -> None:
        """Disconnects whoever the roster now bans."""

    def stop(self) -> None:
        """Sends all the guests away and stops listening, once whatever is running has finished."""

    def before_tick(self) -> None:
        """Carries out the guests' requests."""

    def after_tick(self) -> None:
        """Tells the guests what has happened."""

    def poll(self) -> None:
        """Does what need not wait for a tick, such as letting guests in."""
