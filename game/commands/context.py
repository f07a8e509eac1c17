"""What a command works on, and what it answers."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.phrases import count_of
from voxelsea.game.player.region_editor import RegionEditor
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import Point
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.grid import Grid


@dataclass(frozen=True)
class CommandContext:
    """What a command runs with: the world, and whoever sent it."""

    sim: WorldSimulation
    sender: Sender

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
    def player(self) -> Player:
        """The sender's own. The console has none, and is refused."""
        if self.sender.player is None:
            raise GameError("only a player can do that")
        return self.sender.player

    @property
    def position(self) -> Point:
        """What `~` is relative to: the sender's feet, or else the spawn."""
        return self.sender.player.position if self.sender.player else self.sim.state.spawn

    @property
    def player_names(self) -> list[str]:
        """Those who are here, as others know them."""
        return [player.shown_name for player in self.sim.players.values()]

    def require(self, role: Role) -> None:
        if self.sender.role < role:
            raise GameError(f"that needs the role {role}")

    def new_cause(self) -> int:
        """Begins a transaction that the sender can undo."""
        return self.grid.journal.new_cause(self.sender.name)

    def path_of(self, name: str, folder: str) -> Path:
        """The file that the sender means. In the window, a bare name is in its kind's folder."""
        if self.sender.is_remote:
            raise GameError("a guest cannot name a file on the server")
        if name.endswith(("/", os.sep)) or Path(name).name in ("", "..") or "\0" in name:
            raise GameError(f"{quoted(name)} is not the name of a file")
        home = self.sender.local.files_folder
        if home and name == Path(name).name:
            return home / folder / name
        try:
            return Path(name).expanduser().absolute()
        except RuntimeError:
            raise GameError(f"{quoted(name)} names no user's home") from None

    def select_players(self, selector: str | None) -> list[Player]:
        """The players meant by a name, `@s`, `@p` or `@a`. With no selector, the sender."""
        players = self.sim.players
        match (selector or "@s").casefold():
            case "@s":
                return [self.player]
            case "@a" | "@p" if not players:
                raise GameError("no player is here")
            case "@a":
                return list(players.values())
            case "@p":
                return [min(players.values(), key=lambda p: math.dist(p.position, self.position))]
            case name:
                for player in players.values():
                    if name in (player.name.casefold(), player.shown_name.casefold()):
                        return [player]
                raise unknown("player", selector or "", [*self.player_names, "@s", "@p", "@a"])

    def read_targets(self, args: ArgumentReader) -> list[Player]:
        """The players that the next word selects, if it does, and otherwise the sender.

        A name that is also an item's means the item, so that nobody's name can change a `give`.
        """
        word = args.peek().casefold()
        is_name = word in map(str.casefold, [*self.sim.players, *self.player_names])
        is_selector = word.startswith("@") or (is_name and word not in self.sim.content.items.names)
        return self.select_players(args.text() if is_selector else None)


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


def names_of(players: Sequence[Player]) -> str:
    return ", ".join(player.shown_name for player in players)
