"""Commands that list, switch and reload a world's mods."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.modding import Modding, ModStatus
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError


def mods(context: CommandContext, args: ArgumentReader) -> Reply:
    if not args:
        statuses = _mods_of(context).statuses()
        text = "\n".join(map(_described, statuses))
        return _reply(context, text or "There are no mods; 'voxelsea mods new NAME' makes one")
    on = args.choice("word", ("on", "off")) == "on"
    name = args.text().lower()
    args.end()
    if context.sender.is_remote:
        raise GameError("a mod can be switched on or off only at the computer that runs it")
    return _reply(context, _mods_of(context).switch(name, on=on))


def reload(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    return _reply(context, _mods_of(context).reload())


def mod_names(context: CommandContext) -> list[str]:
    return [status.name for status in _mods_of(context).statuses()]


def _mods_of(context: CommandContext) -> Modding:
    assert context.sim.mods, "a `Simulation` starts them"
    return context.sim.mods


def _described(status: ModStatus) -> str:
    if status.is_running:
        return f"{status.name}: on, {status.milliseconds:.2f} ms a tick"
    return f"{status.name}: off" + (f", because {status.problem}" if status.problem else "")


def _reply(context: CommandContext, text: str) -> Reply:
    listed = [
        {
            "name": status.name,
            "on": status.is_running,
            "problem": status.problem or None,
            "ms": round(status.milliseconds, 3),
        }
        for status in _mods_of(context).statuses()
    ]
    return Reply(text, {"mods": listed})


COMMANDS = (
    Command(
        mods, "mods [on|off MOD]", "Lists the mods, or switches one for this world", Role.OWNER
    ),
    Command(reload, "reload", "Applies the edits that have been made to the mods", Role.OWNER),
)
