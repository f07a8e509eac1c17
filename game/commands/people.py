"""Commands about the people who share a world."""

from typing import get_args

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.places import rounded, spoken
from voxelsea.game.core.hosting import Hosting
from voxelsea.game.core.player import OWNER
from voxelsea.game.core.roster import RoleName
from voxelsea.game.core.tasks import Task
from voxelsea.game.protocol.roles import ROLES
from voxelsea.world.base.errors import GameError, unknown

_SERVER = "(server)"  # who speaks at the console. No player's name starts so
_MOST_MINUTES = 1_000_000


def players(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    sim = context.sim
    here = [(player, str(sim.roles[name])) for name, player in sim.players.items()]
    lines = [f"{own.shown_name}, {role}, at {spoken(own.position)}" for own, role in here]
    listed = [
        {"name": own.shown_name, "role": role, "position": rounded(own.position)}
        for own, role in here
    ]
    return Reply("\n".join(lines) or "Nobody is here", {"players": listed})


def guests(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    accounts = context.sim.roster.guests.items()
    lines = [f"{name}, {'banned' if own.is_banned else own.role}" for name, own in accounts]
    listed = [{"name": name, "role": own.role, "banned": own.is_banned} for name, own in accounts]
    return Reply("\n".join(lines) or "This world has had no guests", {"guests": listed})


def say(context: CommandContext, args: ArgumentReader) -> Reply:
    sender = context.sender
    speaker = sender.player.shown_name if sender.player else _SERVER
    if sender.is_remote and context.sim.chat.is_flooding(speaker):
        raise GameError("you are talking too fast; wait a moment")
    message = context.sim.chat.say(sender.name, speaker, args.text())
    return Reply(f"<{speaker}> {message.text}", {"from": speaker, "text": message.text})


def chat(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    messages = context.sim.chat.messages
    text = "\n".join(f"<{message.speaker}> {message.text}" for message in messages)
    listed = [{"from": message.speaker, "text": message.text} for message in messages]
    return Reply(text or "Nothing has been said", {"messages": listed})


def role(context: CommandContext, args: ArgumentReader) -> Reply:
    typed = args.name(words_after=1)
    names: dict[str, RoleName] = {name: name for name in get_args(RoleName)}
    new_role = names[args.choice("role", names)]
    args.end()
    sim = context.sim
    name = sim.roster.add(typed)
    sim.roster.guests[name].role = new_role
    if player := sim.players.get(name):
        sim.roles[name] = ROLES[new_role]
        sim.tell(player, f"Your role is now {new_role}")
    text = f"{name} has the role {new_role}{_if_new(context, name)}"
    return Reply(text, {"name": name, "role": new_role})


def kick(context: CommandContext, args: ArgumentReader) -> Reply:
    name = _guest_named(context, args.name())
    if name not in context.sim.players:
        raise GameError(f"{name} is not here")
    _hosting(context).disconnect(name, "you were kicked out")
    return Reply(f"Kicked {name} out", {"name": name})


def ban(context: CommandContext, args: ArgumentReader) -> Reply:
    sim = context.sim
    name = sim.roster.add(args.name())
    sim.roster.guests[name].is_banned = True
    if sim.hosting:
        sim.hosting.enforce_bans()
    return Reply(f"Banned {name}{_if_new(context, name)}", {"name": name})


def pardon(context: CommandContext, args: ArgumentReader) -> Reply:
    name = _guest_named(context, args.name())
    account = context.sim.roster.guests[name]
    if not account.is_banned:
        raise GameError(f"{name} is not banned")
    account.is_banned = False
    return Reply(f"Pardoned {name}", {"name": name})


def unlock(context: CommandContext, args: ArgumentReader) -> Reply:
    name = _guest_named(context, args.name())
    context.sim.roster.guests[name].key = ""
    return Reply(f"The next guest who joins as {name} becomes that player", {"name": name})


def rollback(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    typed = args.name(words_after=1)
    minutes = args.within("the number of minutes", 0, _MOST_MINUTES)
    args.end()
    is_owner = context.sim.roster.is_owners_name(typed)
    name = OWNER if is_owner else _guest_named(context, typed)
    count = yield from context.sender.history.roll_back(name, 60 * minutes, context.progress)
    return changed(count, "Rolled back")


def invite(context: CommandContext, args: ArgumentReader) -> Reply:
    is_new = args.flag("new")
    args.end()
    hosting = _hosting(context)
    if is_new:
        hosting.renew_invite()
    return Reply(hosting.invite, {"invite": hosting.invite})


def stop(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    _hosting(context).stop()
    return Reply("Closing the world to guests")


def _hosting(context: CommandContext) -> Hosting:
    if context.sim.hosting is None:
        raise GameError("this world is not open to friends")
    return context.sim.hosting


def _guest_named(context: CommandContext, typed: str) -> str:
    roster = context.sim.roster
    if roster.is_owners_name(typed):
        raise GameError(f"{roster.owner_name} owns this world")
    if name := roster.find(typed):
        return name
    raise unknown("guest", typed, roster.guests)


def _if_new(context: CommandContext, name: str) -> str:
    """A warning for a mistyped name, which is otherwise taken as that of a guest to come."""
    has_joined = name in context.sim.players or name in context.sim.world.file.player_names
    return "" if has_joined else "; nobody of that name has joined yet"
