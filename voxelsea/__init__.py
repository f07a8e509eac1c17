"""Voxelsea's Python API: worlds as numpy arrays, a running game, and mods.

    with voxelsea.open("Island", preset="flat") as world:
        world.blocks[0:3, 64:80, 0:3] = "stone"

Only the names in `__all__` are public. The modules beneath this one are the game's own code.
"""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voxelsea.game.api.behaviours import BlockBehaviour, ItemBehaviour
    from voxelsea.game.api.column import Column
    from voxelsea.game.api.connecting import connect
    from voxelsea.game.api.entities import Entity, Player
    from voxelsea.game.api.errors import Error
    from voxelsea.game.api.events import (
        ArrowHit,
        Attack,
        BlockBreak,
        BlockPlace,
        BlockUse,
        Chat,
        CreatureDeath,
        Event,
        Explosion,
        FormAnswer,
        PlayerDeath,
        PlayerJoin,
        PlayerLeave,
        Start,
    )
    from voxelsea.game.api.mod import Mod
    from voxelsea.game.api.world import World
    from voxelsea.game.standalone import open

__all__ = [
    "ArrowHit",
    "Attack",
    "BlockBehaviour",
    "BlockBreak",
    "BlockPlace",
    "BlockUse",
    "Chat",
    "Column",
    "CreatureDeath",
    "Entity",
    "Error",
    "Event",
    "Explosion",
    "FormAnswer",
    "ItemBehaviour",
    "Mod",
    "Player",
    "PlayerDeath",
    "PlayerJoin",
    "PlayerLeave",
    "Start",
    "World",
    "connect",
    "open",
]
_PACKAGE = Path(__file__).parent
# Where those names are. Only the last loads the engine, which takes a second.
_HOMES = (
    *("api.errors", "api.events", "api.entities", "api.world", "api.connecting"),
    *("api.behaviours", "api.column", "api.mod", "standalone"),
)

# Installed, world/, render/ and game/ are inside this folder. In a checkout they are beside it.
if not (_PACKAGE / "world").is_dir():
    __path__.append(str(_PACKAGE.parent))


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or a misspelt name would pass for a real one

    def __getattr__(name):
        """Imports the API when it is first used, since every module of the game imports this."""
        for home in _HOMES if name in __all__ else ():
            module = importlib.import_module(f"voxelsea.game.{home}")
            if hasattr(module, name):
                return getattr(module, name)
        raise AttributeError(f"module 'voxelsea' has no attribute {name!r}")
