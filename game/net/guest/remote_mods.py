"""What a guest knows of the server's mods. It has none of their code."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.item_behaviour import ItemBehaviour
from voxelsea.game.core.modding import ModStatus
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.events import ModHooks
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell

_ON_THE_SERVER = "the mods are the server's"
_MOST_WORDS = 32


class _UsedBlock(BlockBehaviour):
    """A block that takes a right click, so that the guest predicts no placing against it."""

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return True


class RemoteMods:
    """The usages of the mods' commands, for Tab, and stand-ins for their blocks and items."""

    def __init__(self, sim: WorldSimulation) -> None:
        self.commands: dict[str, Command] = {}
        self._sim = sim

    def follow(self, hooks: ModHooks) -> None:
        sim = self._sim
        usages = {printable(usage): role for usage, role in hooks.commands.items()}
        commands = (Command(_run, usage, "", usages[usage]) for usage in usages if _is_plain(usage))
        self.commands = {command.name: command for command in commands}
        sim.block_hooks.set_added(dict.fromkeys(hooks.used_blocks, _UsedBlock(sim)))
        sim.item_hooks.added = dict.fromkeys(hooks.used_items, ItemBehaviour(sim))

    def statuses(self) -> list[ModStatus]:
        return []

    def switch(self, name: str, *, on: bool) -> str:
        raise GameError(_ON_THE_SERVER)

    def reload(self) -> str:
        raise GameError(_ON_THE_SERVER)


def _is_plain(usage: str) -> bool:
    """Whether it is short, with its optional words nested. Another could have millions of forms."""
    is_short = 0 < len(usage.split()) <= _MOST_WORDS and usage.count("[") <= _MOST_WORDS
    return is_short and "]" not in usage.rstrip("]") and "BOX" not in usage


def _run(context: CommandContext, args: ArgumentReader) -> Reply:
    raise GameError(_ON_THE_SERVER)
