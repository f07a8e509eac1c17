"""Commands about the people who share a world."""

from typing import get_args

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed, rounded, spoken
from voxelsea.game.core.hosting import Hosting
from voxelsea.game.core.player import OWNER
from voxelsea.game.core.roster import RoleName
from voxelsea.game.core.tasks import Task
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.roles import ROLES, Role
from voxelsea.world.base.errors import GameError, unknown

_LONGEST_REASON = 100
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


def role(context: CommandContext, args: ArgumentReader) -> Reply:
    typed = args.name(words_after=1)
    names: dict[str, RoleName] = {name: name for name in get_args(RoleName)}
    new_role = names[args.choice("role", names)]
    args.end()
    return _set_role(context, typed, new_role)


def op(context: CommandContext, args: ArgumentReader) -> Reply:
    return _set_role(context, args.name(), "owner")


def deop(context: CommandContext, args: ArgumentReader) -> Reply:
    return _set_role(context, _guest_named(context, args.name()), "player")


def _set_role(context: CommandContext, typed: str, new_role: RoleName) -> Reply:
    sim = context.sim
    name = sim.roster.add(typed)
    sim.roster.guests[name].role = new_role
    if player := sim.players.get(name):
        sim.roles[name] = ROLES[new_role]
        sim.tell(player, f"Your role is now {new_role}")
    text = f"{name} has the role {new_role}{_if_new(context, name)}"
    return Reply(text, {"name": name, "role": new_role})


def kick(context: CommandContext, args: ArgumentReader) -> Reply:
    typed, reason = _read_name_and_reason(context, args)
    name = _guest_named(context, typed)
    if name not in context.sim.players:
        raise GameError(f"{name} is not here")
    _hosting(context).disconnect(name, "you were kicked out" + (reason and f": {reason}"))
    return Reply(f"Kicked {name} out", {"name": name})


def ban(context: CommandContext, args: ArgumentReader) -> Reply:
    sim = context.sim
    typed, reason = _read_name_and_reason(context, args)
    name = sim.roster.add(typed)
    sim.roster.guests[name].is_banned = True
    if sim.hosting:
        sim.hosting.enforce_bans()
    text = f"Banned {name}" + (reason and f" ({reason})")
    return Reply(text + _if_new(context, name), {"name": name})


def _read_name_and_reason(context: CommandContext, args: ArgumentReader) -> tuple[str, str]:
    """The name is as many words as make a known guest's, or else all of them."""
    words = [args.text(), *args.rest()]
    for count in range(len(words), 0, -1):
        if name := context.sim.roster.find(" ".join(words[:count])):
            return name, printable(" ".join(words[count:]))[:_LONGEST_REASON]
    return " ".join(words), ""


def ban_list(context: CommandContext, args: ArgumentReader) -> Reply:
    args.optional("players")
    args.end()
    banned = [name for name, own in context.sim.roster.guests.items() if own.is_banned]
    return Reply(
        f"Banned: {', '.join(banned)}" if banned else "Nobody is banned", {"banned": banned}
    )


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


COMMANDS = (
    Command(players, "players", "Lists who is here", Role.VISITOR, ("list",)),
    Command(guests, "guests", "Lists all who have joined, and bans", Role.OWNER),
    Command(
        role, "role GUEST visitor|player|builder|owner", "Sets what a guest may do", Role.OWNER
    ),
    Command(op, "op GUEST", "Gives a guest the role owner", Role.OWNER),
    Command(deop, "deop GUEST", "Gives a guest the role player", Role.OWNER),
    Command(kick, "kick GUEST [REASON]", "Sends a guest away", Role.OWNER),
    Command(ban, "ban GUEST [REASON]", "Sends a guest away, and keeps them out", Role.OWNER),
    Command(ban_list, "banlist", "Lists who is banned", Role.OWNER),
    Command(pardon, "pardon GUEST", "Lifts a ban", Role.OWNER, ("unban",)),
    Command(unlock, "unlock GUEST", "Lets another computer take a name", Role.OWNER),
    Command(rollback, "rollback GUEST MINUTES", "Takes back a player's changes", Role.OWNER),
    Command(invite, "invite [new]", "Shows the invite, or replaces it", Role.OWNER),
    Command(stop, "stop", "Closes the world to guests, or ends a server", Role.OWNER),
)
