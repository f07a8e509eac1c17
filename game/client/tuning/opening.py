"""Opens the tuning panel or, where its optional packages are missing, says how to get them."""

import importlib
from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screen import Screen
from voxelsea.game.client.screens.dialogs import draw_box
from voxelsea.game.client.screens.settings import SettingsMenu
from voxelsea.game.client.tuning.installing import install_command
from voxelsea.game.client.tuning.preview import RecipePreview
from voxelsea.game.client.ui.style import GAP, GOLD, MUTED, ROW, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, Widget
from voxelsea.game.settings.keys import key_label
from voxelsea.game.settings.settings import TUNING
from voxelsea.render.ui.font import LINE_HEIGHT, wrapped

_WIDTH = 340


def tuning_screen(preview: RecipePreview) -> Screen:
    importlib.invalidate_caches()  # they may have been installed since the last try
    try:
        from voxelsea.game.client.tuning.panel import TuningPanel
    except ImportError:
        return MissingPanel(preview.real.app)
    return TuningPanel(preview)


class MissingPanel(Menu):
    """A dialog with the command that installs the panel, and a way to the same settings."""

    opened_by = "tuning"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._command = install_command()
        self._is_copied = False

    def arrange(self) -> list[Widget]:
        key = key_label(self.app.settings.key_tuning)
        paragraphs = [
            (f"Run this in a terminal, and then press {key} again:", MUTED),
            (self._command, GOLD),
            ("Its sliders for the sea and sky are also in Settings.", MUTED),
        ]
        heights = [len(wrapped(text, _WIDTH)) * LINE_HEIGHT + 2 * GAP for text, _ in paragraphs]
        x, y, width, _ = sheet = self.sheet(_WIDTH, 2 * ROW + sum(heights))
        widgets: list[Widget] = [
            Drawing(sheet, partial(draw_box, self.canvas)),
            Label((x, y, width, LINE_HEIGHT), "The tuning panel needs Dear ImGui"),
        ]
        top = y + ROW
        for (text, colour), height in zip(paragraphs, heights, strict=True):
            widgets.append(Label((x, top, width, height), text, colour))
            top += height
        copy, settings, done = across(self.footer(sheet), 3)
        return [
            *widgets,
            Button(copy, "Copied!" if self._is_copied else "Copy the command", self._copy),
            Button(settings, "Settings", self._open_settings),
            Button(done, "Done", self.app.back),
        ]

    def _copy(self) -> None:
        self.app.window.set_clipboard_text(self._command)
        self._is_copied = True

    def _open_settings(self) -> None:
        self.app.back()
        self.app.open(SettingsMenu(self.app, TUNING))
