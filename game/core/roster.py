"""Who owns a world, and which guests it knows. It is saved with the world."""

import unicodedata
from typing import Literal

import msgspec

from voxelsea.game.core.player import OWNER
from voxelsea.world.base.errors import GameError, quoted

LONGEST_NAME = 24
RoleName = Literal["visitor", "player", "builder", "owner"]


class Account(msgspec.Struct):
    """A guest's claim to a name, and what they may do."""

    key: str = ""  # the hash of their public key. With none, the first to come takes the name
    role: RoleName = "player"
    is_banned: bool = False


class Roster(msgspec.Struct):
    """The owner of a world, and the accounts of its guests. It holds no secret."""

    owner_key: str = ""  # of whoever last played it alone
    owner_name: str = OWNER  # as others see it
    guests: dict[str, Account] = {}

    def is_owners_name(self, name: str) -> bool:
        return _folded(name) in (_folded(OWNER), _folded(self.owner_name))

    def find(self, name: str) -> str | None:
        """A guest's own spelling of their name, since letter case does not tell two apart."""
        folded = _folded(name)
        return next((own for own in self.guests if _folded(own) == folded), None)

    def names_of(self, key: str) -> list[str]:
        return [name for name, account in self.guests.items() if account.key == key]

    def add(self, text: str) -> str:
        """Opens an account unless the name has one, and returns its name."""
        name = player_name(text)
        if self.is_owners_name(name):
            raise GameError(f"{quoted(name)} is the name of this world's owner")
        if known := self.find(name):
            return known
        self.guests[name] = Account()
        return name

    def rename_owner(self, text: str) -> None:
        name = player_name(text)
        if self.find(name):
            raise GameError(f"{quoted(name)} is the name of a guest in this world")
        self.owner_name = name


def player_name(text: str) -> str:
    """A name that a player has typed, without the spaces around it, if it is a fit one."""
    name = unicodedata.normalize("NFC", text).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise GameError(f"a player's name needs 1 to {LONGEST_NAME} characters")
    if not name.isprintable():
        raise GameError(f"the name {quoted(name)} holds characters that are not text")
    if not name[0].isalpha():  # in a command it would read as a selector or a coordinate
        raise GameError(f"a player's name must start with a letter, unlike {quoted(name)}")
    if '"' in name:  # no command could name them
        raise GameError("a player's name cannot hold a double quote")
    return name


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
