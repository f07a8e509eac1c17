"""Undo and redo."""

from collections.abc import Callable

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.core.tasks import Task
from voxelsea.game.phrases import count_of
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.progress import ProgressCallback

_MOST_STEPS = 1000


def undo(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    return _repeat(context, args, context.sender.history.undo, "Undid")


def redo(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    return _repeat(context, args, context.sender.history.redo, "Redid")


def _repeat(
    context: CommandContext,
    args: ArgumentReader,
    step: Callable[[ProgressCallback | None], Task[int]],
    verb: str,
) -> Task[Reply]:
    """It fails only if the first step does. Otherwise it says how far it got."""
    times = args.whole("the number of edits", 1, _MOST_STEPS) if args else 1
    args.end()
    player = context.sender.player
    # In survival an undo would bring back ore that has been mined.
    context.require(Role.PLAYER if player and player.mode == "creative" else Role.BUILDER)
    count = yield from step(context.progress)
    for done in range(1, times):
        try:
            count += yield from step(context.progress)
        except GameError as error:
            reply = changed(count, verb)
            return Reply(f"{reply.text} in {count_of(done, 'edit')}, and then {error}", reply.data)
    return changed(count, verb)


def clear_history(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    context.sender.history.clear()
    return Reply("There is nothing left to undo or redo")


COMMANDS = (
    Command(undo, "undo [N]", "Takes back edits, and all that they set off", Role.PLAYER),
    Command(redo, "redo [N]", "Takes back an undo, or several", Role.PLAYER),
    Command(clear_history, "clearhistory", "Forgets what you could undo", Role.PLAYER),
)
