"""A guest's console. The server runs most commands, but the clock and the disk are the guest's."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

import msgspec

from voxelsea.game.commands import general
from voxelsea.game.commands.arguments import ArgumentReader, split
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.playing.player import give_input, read_hold, read_ticks
from voxelsea.game.commands.schematics import (
    LARGEST_TRANSFER,
    Exported,
    export_with,
    read_import,
    too_large_to_send,
)
from voxelsea.game.commands.table import COMMANDS, command_named
from voxelsea.game.commands.worldedit import files
from voxelsea.game.core.tasks import Task, Until
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.events import CommandFailed, CommandReplied
from voxelsea.game.protocol.requests import CancelPaste, Export, Import, Request, RunCommand, Upload
from voxelsea.game.settings.settings import WORLD_SETTINGS
from voxelsea.world.base.errors import GameError
from voxelsea.world.formats.reading import read_file
from voxelsea.world.grid.region import Region

_PART = 16 << 10  # of an upload


class GuestCommands:
    """Runs a guest's commands in order: here, on the server, or partly in each place."""

    def __init__(
        self,
        context: CommandContext,
        send: Callable[[Request], object],
        has_room: Callable[[], bool],
    ) -> None:
        """`has_room` says whether the server has caught up enough for another request."""
        self._context = context
        self._send = send
        self._has_room = has_room
        self.answers: deque[CommandReplied | CommandFailed] = deque(maxlen=1)

    def run(self, line: str) -> Task[Reply | None]:
        if not (words := split(line)):
            return None
        context = self._context
        on_the_server = RunCommand(line.encode(errors="replace").decode())
        try:
            command = command_named(words[0])
        except GameError:  # it may be a mod's
            return (yield from self._ask(on_the_server))
        name = command.name
        args = context.reader(words[1:], command.usage)
        if command is files.COMMAND:
            context.require(command.role)
            if not (words := files.own_words(args)):
                return files.listing(context)
            name = words[0]
            args = context.reader(words[1:], command.usage)
        most_ticks = context.sender.local.most_ticks
        match name:
            case "screenshot":
                return general.screenshot(context, args)
            case "perspective":
                return general.perspective(context, args)
            case "set" if args.peek().lower() not in WORLD_SETTINGS:
                return general.set_(context, args)
            case "tick":
                yield from give_input(context, frozenset(), read_ticks(args, most_ticks))
                return (yield from self._ask(RunCommand("status")))
            case "hold":
                yield from give_input(context, *read_hold(args, most_ticks))
                return (yield from self._ask(RunCommand("status")))
            case "import":
                reply = yield from self._import(args)
                if command is files.COMMAND:
                    self._send(CancelPaste())
                return reply
            case "export":
                context.require(COMMANDS[name].role)
                return (yield from export_with(context, args, self._download))
        return (yield from self._ask(on_the_server))

    def _ask(self, request: Request) -> Task[Reply]:
        self.answers.clear()
        self._send(request)
        yield Until(lambda: bool(self.answers))
        answer = self.answers.pop()
        if isinstance(answer, CommandFailed):
            raise GameError(printable(answer.reason))
        return Reply("\n".join(map(printable, answer.text.splitlines())), answer.data)

    def _import(self, args: ArgumentReader) -> Task[Reply]:
        self._context.require(COMMANDS["import"].role)
        path, corner = read_import(self._context, args)
        data = _read(path)
        for start in range(0, len(data), _PART):
            yield Until(self._has_room)
            self._send(Upload(data[start : start + _PART]))
        return (yield from self._ask(Import(corner)))

    def _download(self, region: Region | None) -> Task[Exported]:
        reply = yield from self._ask(Export(region.low, region.high) if region else Export())
        return msgspec.convert(reply.data, Exported)


def _read(path: Path) -> bytes:
    try:
        data = read_file(path)
    except GameError as error:
        raise GameError(f"cannot import {path}: {error}") from None
    if len(data) > LARGEST_TRANSFER:
        raise too_large_to_send()
    return data
