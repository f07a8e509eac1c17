"""The pause menu."""

from collections.abc import Callable

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.settings import SettingsMenu
from voxelsea.game.client.ui.style import GAP, ROW
from voxelsea.game.client.ui.widgets import Button, Widget


class PauseMenu(Menu):
    """The menu that Esc opens in play. No ticks run behind it."""

    opened_by = "pause"

    def __init__(self, app: App, leave: Callable[[], None]) -> None:
        super().__init__(app)
        self._choices = {
            "Back to game": app.back,
            "Settings": lambda: app.open(SettingsMenu(app)),
            "Save and quit": leave,
        }

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(180, 120)
        x, y, width, _ = sheet
        buttons = [
            Button((x, y + 36 + row * (ROW + GAP), width, ROW), label, action)
            for row, (label, action) in enumerate(self._choices.items())
        ]
        return [self.heading("Paused", sheet), *buttons]
