"""Keeps a world's owner the same player, whether it is played alone, hosted or served."""

from voxelsea.game.core.player import OWNER
from voxelsea.game.core.roster import Roster
from voxelsea.game.net.wire.identity import Identity
from voxelsea.world.base.errors import GameError


def claim_world(roster: Roster, *, only_if_unowned: bool = False) -> str:
    """The name of the player of whoever opens a world on their own computer.

    They become its owner, so that a server to which it is moved knows them. One who has played it
    on a server, with the role of an owner, stays the player that they were there.
    """
    try:
        key = Identity.load().key_hash
    except (GameError, OSError):  # playing alone needs no key, and sharing will say what is wrong
        return OWNER
    if key != roster.owner_key:
        for name in roster.names_of(key):
            if roster.guests[name].role == "owner":
                return name
    if not (only_if_unowned and roster.owner_key):
        roster.owner_key = key
    return OWNER
