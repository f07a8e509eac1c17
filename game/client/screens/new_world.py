"""Asks for a new world's name, seed, kind, style and mode, and shows the land that they give."""

import itertools
import secrets
from collections.abc import Callable
from pathlib import Path

from voxelsea.game.client.app import App
from voxelsea.game.client.maps.preview import preview_picture
from voxelsea.game.client.maps.world_map import draw_marker
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.background_pictures import BackgroundPictures
from voxelsea.game.client.ui.line import Line
from voxelsea.game.client.ui.style import EDGE, FAINT, GAP, GOLD, MUTED, ROW, SHEET, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Field, Label, Widget
from voxelsea.game.phrases import sentence
from voxelsea.game.protocol.actions import MODES, STYLES
from voxelsea.game.worlds import WorldOptions
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.gen.recipe_file import preset_names, preset_summary
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.names import LONGEST_NAME, clean_name, parse_seed

Enter = Callable[[str, WorldOptions, Path | None], None]

_PREVIEW = 144
_RANDOM_SEEDS = 10**9  # short enough to tell a friend
_MODE_HELP = {
    "creative": "Build and fly freely",
    "survival": "Gather, craft, and earn the gear to dive",
}
_STYLE_HELP = {"blocks": "All is cubes", "smooth": "Rounded ground that you can sculpt"}


class NewWorldMenu(Menu):
    def __init__(self, app: App, directory: SaveDirectory, enter: Enter) -> None:
        super().__init__(app)
        self._directory, self._enter = directory, enter
        self._name, self._seed = (
            Line(LONGEST_NAME, directory.free_name("My World")),
            Line(LONGEST_NAME),
        )
        self._presets = itertools.cycle(sorted(preset_names(), key=lambda name: name != "default"))
        self._modes, self._previews = itertools.cycle(MODES), BackgroundPictures(preview_picture)
        self._preset, self._mode = next(self._presets), next(self._modes)
        self._styles = itertools.cycle(STYLES)
        self._style = next(self._styles)
        self._refused = ("", "")  # a name, and why
        self._roll()

    def arrange(self) -> list[Widget]:
        x, y, width, _ = sheet = self.sheet(380, 226)
        wide, top, create = width - _PREVIEW - 2 * GAP, y + 32, self._create
        dice = (x + wide - 60, top + 56, 60, ROW)
        yes, no = across(self.footer(sheet), 2)
        widgets: list[Widget] = [
            self.heading("New world", sheet),
            Label((x, top, wide, LINE_HEIGHT), "Name", MUTED, centred=False),
            Field((x, top + 13, wide, ROW), self._name, submit=create),
            Label((x, top + 43, wide, LINE_HEIGHT), "Seed", MUTED, centred=False),
            Field(
                (x, top + 56, wide - 60 - GAP, ROW),
                self._seed,
                str(self._rolled),
                create,
                help="Any number or words. The same seed always gives the same land",
            ),
            Button(dice, "Another", self._roll, help="Try another random seed"),
            Button(
                (x, top + 82, wide, ROW),
                "Kind of world",
                self._next_preset,
                sentence(self._preset),
                help=preset_summary(self._preset),
            ),
            Button(
                (x, top + 103, wide, ROW),
                "Style",
                self._next_style,
                sentence(self._style),
                help=_STYLE_HELP[self._style],
            ),
            Button(
                (x, top + 124, wide, ROW),
                "Mode",
                self._next_mode,
                sentence(self._mode),
                help=_MODE_HELP[self._mode],
            ),
            Drawing((x + width - _PREVIEW, top, _PREVIEW, _PREVIEW), self._draw_preview),
            Button(yes, "Create and play", create),
            Button(no, "Cancel", self.app.back),
        ]
        help_line = self.help_line(sheet, widgets)
        if self._refused[1] and self._refused[0] == self._name.text:
            help_line.text, help_line.colour = self._refused[1], WARNING
        return [*widgets, help_line]

    def _options(self) -> WorldOptions:
        seed = parse_seed(self._seed.text) if self._seed.text.strip() else self._rolled
        return WorldOptions(seed, self._preset, mode=self._mode, style=self._style)

    def _roll(self) -> None:
        self._seed.replace("")
        self._rolled = secrets.randbelow(_RANDOM_SEEDS)

    def _next_preset(self) -> None:
        self._preset = next(self._presets)

    def _next_style(self) -> None:
        self._style = next(self._styles)

    def _next_mode(self) -> None:
        self._mode = next(self._modes)

    def _draw_preview(self, rect: Rect) -> None:
        x, y, width, height = rect
        options = self._options()
        self.canvas.rect(rect, SHEET)
        if picture := self._previews.get([WorldOptions(options.seed, options.preset)])[0]:
            self.canvas.picture(rect, picture)
            draw_marker(self.canvas, (x + width // 2, y + height // 2), "Start", GOLD)
        else:
            Label((x, y + height // 2 - 6, width, 0), "Surveying...", FAINT).draw(
                self.canvas, False
            )
        self.canvas.frame(rect, EDGE)

    def _create(self) -> None:
        try:
            name = clean_name(self._name.text)
            if self._directory.path_of(name).exists():
                raise GameError(f"there is already a world named {quoted(name)}")
        except GameError as error:
            self._refused, self.focus = (self._name.text, sentence(error)), 0
        else:
            self._enter(name, self._options(), None)
