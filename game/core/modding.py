"""What commands and the client need of the mods of a running world."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol


class ModStatus(NamedTuple):
    """One mod that is installed, or that the world wants."""

    name: str
    summary: str
    is_wanted: bool  # it is switched on, though it may have failed
    problem: str = ""  # why it is not running, or could not
    milliseconds: float = 0.0  # that it has lately taken of a tick

    @property
    def is_running(self) -> bool:
        return self.is_wanted and not self.problem


class Modding(Protocol):
    """The mods of a world. game/mod_runtime/runtime.py has the real ones."""

    @property
    def commands(self) -> Mapping[str, Any]:
        """Each `Command` that they add, by name."""

    def statuses(self) -> list[ModStatus]:
        """It reads the disk."""

    def switch(self, name: str, *, on: bool) -> str:
        """Switches one on or off for good, and returns the news."""

    def reload(self) -> str:
        """Reads them all from the disk again, and returns the news."""
