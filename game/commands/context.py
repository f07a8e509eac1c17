"""What a command works on, and what it answers."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.selectors import select
from voxelsea.game.commands.targets import Target, players_among
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.phrases import count_of
from voxelsea.game.player.region_editor import RegionEditor
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import Point
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.grid import Grid

_FOR_ANYONE = ("@s", "@p", "@a", "@r")


class Place(NamedTuple):
    """Where a command is run from, and facing which way."""

    position: Point
    yaw: float = 0.0
    pitch: float = 0.0
    lift: float = 0.0  # how far above that `^` and `facing` start: 0, or the height of an eye


@dataclass(frozen=True)
class CommandContext:
    """What one command line runs with: the world, and whoever sent it.

    `execute` can run it as someone else, or from elsewhere. The role is always the sender's.
    """

    sim: WorldSimulation
    sender: Sender
    run_as: Target | None = None
    run_at: Place | None = None
    causes: list[int] = field(default_factory=list)  # that the line has begun
    author: str = ""  # who can undo its edits, if that is not the sender
    is_confined: bool = False  # it came through the scripting port, and may touch only the world

    @property
    def grid(self) -> Grid:
        return self.sim.grid

    @property
    def blocks(self) -> BlockRegistry:
        return self.sim.grid.blocks

    @property
    def editor(self) -> RegionEditor:
        return self.sender.editor

    @property
    def progress(self) -> ProgressCallback | None:
        return self.sender.local.progress

    @property
    def actor(self) -> Target | None:
        """Who `@s` is. The console is nobody."""
        return self.run_as or self.sender.player

    @property
    def player(self) -> Player:
        """The actor, who is refused unless they are a player."""
        if not isinstance(actor := self.actor, Player):
            raise GameError("only a player can do that")
        return actor

    @property
    def place(self) -> Place:
        """The sender's feet, or for the console the spawn."""
        if self.run_at:
            return self.run_at
        own = self.sender.player
        return Place(own.position, own.yaw, own.pitch) if own else Place(self.sim.state.spawn)

    @property
    def position(self) -> Point:
        """What `~` is relative to."""
        return self.place.position

    @property
    def player_names(self) -> list[str]:
        """Those who are here, as others know them."""
        return [player.shown_name for player in self.sim.players.values()]

    def reader(self, words: Iterable[str], usage: str) -> ArgumentReader:
        position, yaw, pitch, lift = self.place
        return ArgumentReader(words, usage, position, (yaw, pitch), lift)

    def require(self, role: Role) -> None:
        if self.sender.role < role:
            raise GameError(f"that needs the role {role}")

    def new_cause(self) -> int:
        """Begins a transaction that the sender can undo. All the edits of a line share one."""
        journal = self.grid.journal
        if not (self.causes and self.causes[-1] in journal.transactions):
            self.causes.append(journal.new_cause(self.author or self.sender.name))
        return self.causes[-1]

    def path_of(self, name: str, folder: str) -> Path:
        """The file that the sender means. In the window, a bare name is in its kind's folder."""
        if self.sender.is_remote:
            raise GameError("a guest cannot name a file on the server")
        if self.is_confined:
            raise GameError("a connected script cannot name a file")
        if name.endswith(("/", os.sep)) or Path(name).name in ("", "..") or "\0" in name:
            raise GameError(f"{quoted(name)} is not the name of a file")
        home = self.sender.local.files_folder
        if home and name == Path(name).name:
            return home / folder / name
        try:
            return Path(name).expanduser().absolute()
        except RuntimeError:
            raise GameError(f"{quoted(name)} names no user's home") from None

    def matching(self, selector: str | None) -> list[Target]:
        """Those meant by a name or a selector, who may be none. With no selector, the actor."""
        if selector and selector.startswith("@") and selector.lower() not in _FOR_ANYONE:
            self.require(Role.BUILDER)  # or anyone could search for spectators and creatures
        return select(self.sim, selector or "@s", self.position, self.actor)

    def select(self, selector: str | None) -> list[Target]:
        """Like `matching`, but there must be some."""
        if not (targets := self.matching(selector)):
            is_empty = not self.sim.players and (selector or "").lower() in ("@a", "@p", "@r")
            raise GameError("no player is here" if is_empty else f"nothing matches {selector}")
        return targets

    def select_one(self, selector: str) -> Target:
        first, *others = self.select(selector)
        if others:
            raise GameError(f"{selector} matches {len(others) + 1}, and only one will do")
        return first

    def select_players(self, selector: str | None) -> list[Player]:
        if not (players := players_among(self.select(selector))):
            raise GameError("only a player can be the target of that")
        return players

    def is_selector(self, word: str) -> bool:
        """Whether a word chooses targets, where it could be something else.

        A name that is also an item's means the item, so that nobody's name can change a `give`.
        """
        word = word.casefold()
        is_name = word in map(str.casefold, [*self.sim.players, *self.player_names])
        return word.startswith("@") or (is_name and word not in self.sim.content.items.names)

    def read_targets(self, args: ArgumentReader) -> list[Player]:
        """The players that the next word selects, if it does, and otherwise the actor."""
        return self.select_players(args.text() if self.is_selector(args.peek()) else None)


@dataclass(frozen=True)
class Reply:
    """A command's answer: a line for a person, and the data that `--json` prints."""

    text: str
    data: dict[str, object] = field(default_factory=dict)


def with_suffix(path: Path, suffixes: Sequence[str]) -> Path:
    """A path with the first of some suffixes added, unless it has one of them."""
    return path if path.suffix.lower() in suffixes else path.with_name(path.name + suffixes[0])


def changed(count: int, verb: str = "Changed") -> Reply:
    return Reply(f"{verb} {count_of(count, 'block')}", {"changed": count})


def rounded(point: Point) -> list[float]:
    """Hides the grain of collision, so that a position reads back as it was typed."""
    return [round(along, 6) + 0.0 for along in point]


def spoken(point: Point) -> str:
    return " ".join(f"{along:.2f}" for along in point)


def arrival(target: Target) -> Reply:
    return Reply(f"Now at {spoken(target.position)}", {"position": rounded(target.position)})
