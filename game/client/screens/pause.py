"""The pause menu."""

from collections.abc import Callable

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.friends import open_to_friends
from voxelsea.game.client.screens.rules import open_rules
from voxelsea.game.client.screens.settings import SettingsMenu
from voxelsea.game.client.ui.style import GAP, ROW
from voxelsea.game.client.ui.widgets import Button, Widget


class PauseMenu(Menu):
    """The menu that Esc opens in play. No ticks run behind it, unless the world is shared."""

    opened_by = "pause"
    covers_messages = True

    def __init__(self, scene: GameScene, leave: Callable[[], None]) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._leave = leave

    def arrange(self) -> list[Widget]:
        choices = self._choices()
        sheet = self.sheet(180, 48 + len(choices) * (ROW + GAP))
        x, y, width, _ = sheet
        buttons = [
            Button((x, y + 36 + row * (ROW + GAP), width, ROW), label, action)
            for row, (label, action) in enumerate(choices.items())
        ]
        title = "Game menu" if self._scene.session.is_shared else "Paused"
        return [self.heading(title, sheet), *buttons]

    def _choices(self) -> dict[str, Callable[[], None]]:
        app = self.app
        session = self._scene.session
        choices = {"Back to game": app.back, "Settings": lambda: app.open(SettingsMenu(app))}
        choices["Mode and rules"] = lambda: open_rules(self._scene)
        if session.sim.is_replica:
            return choices | {"Leave": self._leave}
        label = "Friends and invite" if session.is_shared else "Open to friends"
        return choices | {label: lambda: open_to_friends(self._scene), "Save and quit": self._leave}
