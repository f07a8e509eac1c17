"""The pause menu."""

import functools
from collections.abc import Callable

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.friends import open_to_friends
from voxelsea.game.client.screens.mods import open_mods
from voxelsea.game.client.screens.rules import open_rules
from voxelsea.game.client.screens.settings import SettingsMenu
from voxelsea.game.client.ui.style import GAP, MUTED, ROW, across
from voxelsea.game.client.ui.widgets import Button, Label, Widget

_WIDTH = 220
_SCRIPTING_HELP = "Lets Python programs on this computer change the world"


class PauseMenu(Menu):
    """The menu that Esc opens. No ticks run behind it, unless there are guests or scripts."""

    opened_by = "pause"
    covers_messages = True

    def __init__(self, scene: GameScene, leave: Callable[[], None]) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._leave = leave

    def arrange(self) -> list[Widget]:
        rows = self._rows()
        sheet = self.sheet(_WIDTH, 48 + len(rows) * (ROW + GAP))
        x, y, width, height = sheet
        title = "Game menu" if self._scene.never_pauses else "Paused"
        widgets: list[Widget] = [self.heading(title, sheet)]
        for number, row in enumerate(rows):
            rects = across((x, y + 36 + number * (ROW + GAP), width, ROW), len(row))
            for button, rect in zip(row, rects, strict=True):
                button.rect = rect
            widgets += row
        focused = self.focused_among(widgets)
        help_rect = 0, y + height - GAP, self.canvas.width, 0
        return [*widgets, Label(help_rect, focused.help if focused else "", MUTED)]

    def _rows(self) -> list[list[Button]]:
        """The buttons, which have yet to be placed."""
        app = self.app
        scene = self._scene
        button = functools.partial(Button, (0, 0, 0, 0))
        back = button("Back to game", app.back)
        settings = button("Settings", lambda: app.open(SettingsMenu(app)))
        rules = button("Mode and rules", lambda: open_rules(scene))
        if scene.session.sim.is_replica:
            return [[back], [settings], [rules], [button("Leave", self._leave)]]
        is_on = app.settings.scripting
        toggle = functools.partial(app.change, "scripting", not is_on)
        friends = "Friends and invite" if scene.session.is_shared else "Open to friends"
        return [
            [back],
            [settings, button("Mods", lambda: open_mods(scene))],
            [rules, button("Scripting", toggle, "On" if is_on else "Off", help=_SCRIPTING_HELP)],
            [button(friends, lambda: open_to_friends(scene))],
            [button("Save and quit", self._leave)],
        ]
