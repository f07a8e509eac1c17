"""The title screen."""

import functools
from collections.abc import Callable

from voxelsea.game.client.app import App
from voxelsea.game.client.known_servers import KnownServers
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import notice
from voxelsea.game.client.screens.join import JoinMenu
from voxelsea.game.client.screens.new_world import Enter, NewWorldMenu
from voxelsea.game.client.screens.settings import SettingsMenu
from voxelsea.game.client.screens.world_list import WorldList
from voxelsea.game.client.ui.style import GAP, ROW, across, draw_logo
from voxelsea.game.client.ui.widgets import Button, Drawing, Widget
from voxelsea.game.net.guest.link import Link
from voxelsea.game.worlds import WorldOptions
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import data_folder
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.summary import SavedWorld


class TitleScreen(Menu):
    """The main menu: the logo, and buttons to continue, pick, create or join a world."""

    def __init__(self, app: App, enter: Enter, join_world: Callable[[Link], None]) -> None:
        super().__init__(app)
        self._enter = enter
        self._join_world = join_world
        self._directory = SaveDirectory(data_folder())
        self._worlds: list[SavedWorld] = []  # the last played first

    def entered(self) -> None:
        self._worlds = self._directory.entries() + self._directory.missing()

    def draw_behind(self, seconds: float) -> None:
        self.app.background.draw(seconds)

    def arrange(self) -> list[Widget]:
        x, y, width, _ = self.sheet(200, 210)
        widgets: list[Widget] = [Drawing((x, y, 0, 0), lambda _: draw_logo(self.canvas, y, 6))]
        top = y + 100
        for label, action in self._world_actions().items():
            widgets.append(Button((x, top, width, ROW), label, action))
            top += ROW + GAP
        left, right = across((x, top, width, ROW), 2)
        widgets.append(Button(left, "Settings", lambda: self.app.open(SettingsMenu(self.app))))
        widgets.append(Button(right, "Quit", self.app.quit))
        return widgets

    def _join(self) -> None:
        try:
            self.app.open(JoinMenu(self.app, KnownServers.load(), self._join_world))
        except GameError as error:
            self.app.open(notice(self.app, "The list of servers is damaged", error))

    def _world_actions(self) -> dict[str, Callable[[], None]]:
        """Returns the ways into a world that make sense now, by their labels."""
        app = self.app
        actions: dict[str, Callable[[], None]] = {}
        if readable := [world for world in self._worlds if world.info]:
            last = readable[0]
            resume = functools.partial(self._enter, last.name, WorldOptions(), last.path)
            actions[f"Continue: {last.name}"] = resume
        if self._worlds:
            actions["Worlds"] = lambda: app.open(WorldList(app, self._directory, self._enter))
        actions["New world"] = lambda: app.open(NewWorldMenu(app, self._directory, self._enter))
        actions["Join a friend"] = self._join
        return actions
