"""Decides which player a login is, or why it is none."""

from collections.abc import Collection

from voxelsea.game.core.player import OWNER
from voxelsea.game.core.roster import Roster, player_name
from voxelsea.game.net.wire.identity import hash_of_key
from voxelsea.game.net.wire.messages import Login
from voxelsea.game.protocol.roles import ROLES, Role
from voxelsea.world.base.errors import GameError, quoted

BANNED = "you are banned from this world"


def name_for(
    login: Login, roster: Roster, owner_keys: Collection[str], *, owner_is_host: bool
) -> str:
    """The name of the player that a login may be. It changes nothing."""
    key = hash_of_key(login.public_key)
    if key in owner_keys:
        is_another = login.exact_name and not roster.is_owners_name(login.name)
        if not (is_another or owner_is_host):
            return OWNER
        if roster.is_owners_name(login.name):
            raise GameError(f"you are hosting as {quoted(roster.owner_name)}; choose another name")
    own_names = roster.names_of(key)
    is_own = roster.find(login.name) in own_names
    if own_names and not (is_own or login.exact_name):  # or they would start again with nothing
        name = own_names[0]
    else:
        name = player_name(login.name or f"Guest-{key[:4]}")
    known = roster.find(name)
    account = roster.guests[known] if known else None
    if roster.is_owners_name(name) or (account and account.key not in ("", key)):
        raise GameError(f"the name {quoted(name)} is someone else's here; choose another")
    if is_banned(known or name, key, roster, owner_keys):
        raise GameError(BANNED)
    return known or name


def is_banned(name: str, key: str, roster: Roster, owner_keys: Collection[str]) -> bool:
    """A ban covers every name of a computer, unless that is the owner's."""
    names = [name] if key in owner_keys else [name, *roster.names_of(key)]
    return any(roster.guests[own].is_banned for own in names if own in roster.guests)


def enrol(name: str, login: Login, roster: Roster) -> Role:
    """Binds a name to the key of its login, and returns its role."""
    if name == OWNER:
        return Role.OWNER
    account = roster.guests[roster.add(name)]
    account.key = hash_of_key(login.public_key)
    return ROLES[account.role]
