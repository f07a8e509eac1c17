"""What describes a command."""

from collections.abc import Callable
from dataclasses import dataclass

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.tasks import Task
from voxelsea.game.protocol.roles import Role


@dataclass(frozen=True)
class Command:
    """One console command: its function, its usage and help, and the least role that may run it.

    Tab completion reads the usage: see completion/grammar.py.
    """

    # One that may have to wait, for columns or for ticks, returns a task.
    run: Callable[[CommandContext, ArgumentReader], Reply | Task[Reply]]
    usage: str  # its forms, with ", " between them
    summary: str
    role: Role = Role.BUILDER
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.usage.split()[0].removesuffix(",")

    @property
    def forms(self) -> list[str]:
        return self.usage.split(", ")
