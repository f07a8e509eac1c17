"""Whoever sends requests and commands: a player, or the console of a world with none."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.history import History
from voxelsea.game.player.region_editor import RegionEditor
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import Point

CONSOLE = "(console)"  # its name
OVERHEAD = 9.0  # how far above its feet a camera follows something


@dataclass
class LocalServices:
    """What a sender in the same process lends to its commands: a camera, progress and files."""

    photograph: Callable[[tuple[int, int] | None], Image.Image] | None = None
    progress: ProgressCallback | None = None
    most_ticks: int = 1_000_000  # in one command
    files_folder: Path | None = None  # for bare file names; None is the working folder
    choose_perspective: Callable[[int], None] | None = None


@dataclass
class ViewOverrides:
    """What a Minecraft Pi script has asked of the host's view."""

    # The camera looks straight down: from a point, or from above the player or entity with an id.
    camera: Point | int | None = None
    shows_name_tags: bool = True
    auto_jump: bool | None = None  # in place of the setting


class Sender:
    """The source of requests and commands, with its role, its clipboard and its undo history."""

    def __init__(self, sim: WorldSimulation, name: str, player: Player | None) -> None:
        self._roles = sim.roles
        self.name = name
        self.player = player
        self.is_remote = name in sim.remote_names  # a guest, who may name no file here
        self.upload = bytearray()  # that guest's schematic, as far as it has come
        self.local = LocalServices()
        self.view_overrides = ViewOverrides()
        self.editor = RegionEditor(sim, name)
        self.history = History(sim, name, player)
        self.actions = Actions()  # for the next tick

    @property
    def role(self) -> Role:
        return self._roles[self.name]
