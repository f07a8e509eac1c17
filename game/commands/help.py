"""The text of `help`: all the names by topic, a topic's summaries, or one command's forms."""

from collections.abc import Iterable, Mapping, Sequence

from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import Reply
from voxelsea.game.protocol.roles import Role


def allowed(commands: Iterable[Command], role: Role) -> list[Command]:
    return [command for command in commands if command.role <= role]


def overview(topics: Mapping[str, Sequence[Command]], role: Role) -> list[str]:
    """A line for each topic in which a role may run anything."""
    lines = []
    for topic, commands in topics.items():
        if names := [command.name for command in allowed(commands, role)]:
            lines.append(f"{topic.capitalize()}: {' '.join(names)}")
    return lines


def summaries(commands: Sequence[Command]) -> Reply:
    lines = [f"{command.name} - {command.summary}" for command in commands]
    return help_reply(lines or ["Your role may run none of those"], commands)


def details(command: Command) -> Reply:
    also = f". Also spelled {', '.join(command.aliases)}" if command.aliases else ""
    return help_reply([*command.forms, command.summary + also], [command])


def help_reply(lines: Iterable[str], commands: Iterable[Command]) -> Reply:
    usages = {command.name: command.usage for command in commands}
    return Reply("\n".join(lines), {"commands": usages})
