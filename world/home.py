"""The data folder, which holds worlds, settings, screenshots and logs."""

import os
from pathlib import Path

import platformdirs

from world.errors import GameError, quoted

_CHECKOUT_SAVES = Path(__file__).resolve().parents[1] / "saves"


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
