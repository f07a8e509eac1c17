"""Where the game's own files are, and the data folder with worlds, settings and logs."""

import os
from pathlib import Path

import platformdirs

from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.jit import sources

ROOT = sources.ROOT  # holds world/, shaders/ and textures/
_CHECKOUT_SAVES = ROOT / "saves"


def data_folder() -> Path:
    if home := os.environ.get("VOXELSEA_HOME"):
        try:
            return Path(home).expanduser().absolute()
        except RuntimeError:
            raise GameError(f"VOXELSEA_HOME names no user's home: {quoted(home)}") from None
    if os.access(_CHECKOUT_SAVES, os.W_OK):
        return _CHECKOUT_SAVES
    return platformdirs.user_data_path("voxelsea", appauthor=False)


def settings_path() -> Path:
    return data_folder() / "settings.toml"


def multiplayer_folder() -> Path:
    """It holds secrets: the player's key, their invites, and their server's certificate."""
    return data_folder() / "multiplayer"
