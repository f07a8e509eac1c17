"""What differs between Linux, macOS and Windows. Each system's module works only on that system."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voxelsea.game.client.platforms.game_window import GameWindow


def window_class() -> "type[GameWindow]":
    """Returns this system's window. pyglet must have been configured, since this imports it."""
    if sys.platform == "win32":
        from voxelsea.game.client.platforms.windows import WindowsWindow

        return WindowsWindow
    if sys.platform == "darwin":
        from voxelsea.game.client.platforms.macos import MacWindow

        return MacWindow
    from voxelsea.game.client.platforms.linux import LinuxWindow

    return LinuxWindow


def signal_on_shutdown() -> None:
    """Makes a closed terminal, a log off or a shutdown send a signal, as Linux and macOS do."""
    if sys.platform == "win32":
        from voxelsea.game.client.platforms.windows_shutdown import watch_for_shutdown

        watch_for_shutdown()
