"""The first screen."""

import functools
from collections.abc import Callable

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.new_world import Enter, NewWorldMenu
from voxelsea.game.client.screens.settings import SettingsMenu
from voxelsea.game.client.screens.world_list import WorldList
from voxelsea.game.client.ui.style import GAP, ROW, across, draw_logo
from voxelsea.game.client.ui.widgets import Button, Drawing, Widget
from voxelsea.game.worlds import WorldOptions
from voxelsea.world.base.paths import data_folder
from voxelsea.world.storage.directory import SaveDirectory, SavedWorld


class TitleScreen(Menu):
    def __init__(self, app: App, enter: Enter) -> None:
        super().__init__(app)
        self._enter, self._directory = enter, SaveDirectory(data_folder())
        self._entries: list[SavedWorld] = []

    def entered(self) -> None:
        self._entries = self._directory.entries()

    def draw_behind(self, seconds: float) -> None:
        self.app.background.draw(seconds)

    def arrange(self) -> list[Widget]:
        app, (x, y, width, _) = self.app, self.sheet(200, 210)
        choices: dict[str, Callable[[], None]] = {}
        if last := next((entry for entry in self._entries if entry.info), None):
            resume = functools.partial(self._enter, last.name, WorldOptions(), last.path)
            choices[f"Continue: {last.name}"] = resume
        if self._entries:
            choices["Worlds"] = lambda: app.open(WorldList(app, self._directory, self._enter))
        choices["New world"] = lambda: app.open(NewWorldMenu(app, self._directory, self._enter))
        rows = [(x, y + 100 + row * (ROW + GAP), width, ROW) for row in range(len(choices) + 1)]
        left, right = across(rows.pop(), 2)
        return [
            Drawing((x, y, 0, 0), lambda _: draw_logo(self.canvas, y, 6)),
            *(Button(rect, *choice) for rect, choice in zip(rows, choices.items(), strict=True)),
            Button(left, "Settings", lambda: app.open(SettingsMenu(app))),
            Button(right, "Quit", app.quit),
        ]
