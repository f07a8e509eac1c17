"""The screen that creates a world."""

import secrets
from collections import deque
from collections.abc import Callable
from pathlib import Path

import msgspec

from voxelsea.game.client.app import App
from voxelsea.game.client.maps.preview import preview_picture
from voxelsea.game.client.maps.world_map import draw_marker
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.mods import ModsMenu
from voxelsea.game.client.screens.rules import RulesMenu, difficulty_button, mode_button
from voxelsea.game.client.ui.background_pictures import BackgroundPictures
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import EDGE, FAINT, GAP, GOLD, MUTED, ROW, SHEET, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, TextField, Widget
from voxelsea.game.core.modding import ModStatus
from voxelsea.game.core.saved_state import Rules, first_rules
from voxelsea.game.mods.installed import installed_mods
from voxelsea.game.phrases import count_of, sentence
from voxelsea.game.protocol.actions import MODES, STYLES
from voxelsea.game.worlds import WorldOptions
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.gen.recipe_file import preset_names, preset_summary
from voxelsea.world.jit.tiers import Tier
from voxelsea.world.jit.warmup import share_ready
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.names import LONGEST_NAME, clean_name, parse_seed

# Opens a world by name, making it if need be. The path picks one of several that share a name.
Enter = Callable[[str, WorldOptions, Path | None], None]

_PREVIEW_SIDE = 144
_RANDOM_SEEDS = 10**9  # short enough to tell a friend
_STYLE_HELP = {"blocks": "All is cubes", "smooth": "Rounded ground that you can sculpt"}


class NewWorldMenu(Menu):
    """A form for a new world's name, seed, preset, style and rules, beside a map of its spawn."""

    def __init__(self, app: App, directory: SaveDirectory, enter: Enter) -> None:
        super().__init__(app)
        self._directory = directory
        self._enter = enter
        self._name = LineBuffer(LONGEST_NAME, directory.free_name("My World"))
        self._seed = LineBuffer(LONGEST_NAME)
        # The first of each is the one chosen, and its button rotates them.
        self._presets = deque(sorted(preset_names(), key=lambda name: name != "default"))
        self._styles = deque[str](STYLES)
        self._mode = MODES[0]
        self._chosen_rules: dict[str, str | bool] = {}  # the rest follow the mode and the preset
        self._mods: set[str] = set()
        self._previews = BackgroundPictures[WorldOptions](
            lambda options: preview_picture(options, app.settings.packs.pack)
        )
        self._error = ""
        self._error_name = ""  # the name that was refused; the error shows until that changes
        self._reroll_seed()

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(380, 247)
        x, y, width, _ = sheet
        top = y + 32
        preview = (x + width - _PREVIEW_SIDE, top, _PREVIEW_SIDE, _PREVIEW_SIDE)
        left, right = across(self.footer(sheet), 2)
        widgets = [
            self.heading("New world", sheet),
            *self._form(x, top, width - _PREVIEW_SIDE - 2 * GAP),
            Drawing(preview, self._draw_preview),
            Button(left, "Create and play", self._create),
            Button(right, "Cancel", self.app.back),
        ]
        help_line = self.help_line(sheet, widgets)
        if self._error and self._error_name == self._name.text:
            help_line.text = self._error
            help_line.colour = WARNING
        return [*widgets, help_line]

    def _form(self, x: float, y: float, width: float) -> list[Widget]:
        seed_rect = (x, y + 56, width - 60 - GAP, ROW)
        seed_help = "Any number or words. The same seed always gives the same land"
        reroll_rect = (x + width - 60, y + 56, 60, ROW)
        rules_help = "Creatures, weather, fire, and what a death costs"
        mods_label = count_of(len(self._mods), "mod") if self._mods else "Mods"
        mods_help = "New blocks, creatures and games, in Python"
        return [
            Label((x, y, width, LINE_HEIGHT), "Name", MUTED, centred=False),
            TextField((x, y + 13, width, ROW), self._name, submit=self._create),
            Label((x, y + 43, width, LINE_HEIGHT), "Seed", MUTED, centred=False),
            TextField(seed_rect, self._seed, str(self._random_seed), self._create, help=seed_help),
            Button(reroll_rect, "Another", self._reroll_seed, help="Try another random seed"),
            _cycle_button((x, y + 82, width, ROW), "Kind of world", self._presets, preset_summary),
            _cycle_button((x, y + 103, width, ROW), "Style", self._styles, _STYLE_HELP.__getitem__),
            mode_button((x, y + 124, width - 60 - GAP, ROW), self._rules(), self._change),
            difficulty_button((x, y + 145, width - 60 - GAP, ROW), self._rules(), self._change),
            Button((x + width - 60, y + 145, 60, ROW), "Rules", self._open_rules, help=rules_help),
            Button((x + width - 60, y + 124, 60, ROW), mods_label, self._open_mods, help=mods_help),
        ]

    def _options(self) -> WorldOptions:
        seed = parse_seed(self._seed.text) if self._seed.text.strip() else self._random_seed
        rules = tuple(self._chosen_rules.items())
        return WorldOptions(
            seed, self._presets[0], None, self._mode, self._styles[0], rules, tuple(self._mods)
        )

    def _rules(self) -> Rules:
        usual = first_rules(self._mode, self._presets[0])
        return msgspec.structs.replace(usual, **self._chosen_rules)

    def _change(self, key: str, value: str | bool) -> None:
        if key == "mode":
            self._mode = str(value)
        else:
            self._chosen_rules[key] = value

    def _open_rules(self) -> None:
        self.app.open(RulesMenu(self.app, self._rules, self._change))

    def _open_mods(self) -> None:
        def statuses() -> list[ModStatus]:
            mods = installed_mods().values()
            return [
                ModStatus(own.name, own.summary, own.name in self._mods, own.problem)
                for own in mods
            ]

        def switch(status: ModStatus) -> None:
            self._mods ^= {status.name}

        self.app.open(ModsMenu(self.app, statuses, switch))

    def _reroll_seed(self) -> None:
        self._seed.replace("")
        self._random_seed = secrets.randbelow(_RANDOM_SEEDS)

    def _draw_preview(self, rect: Rect) -> None:
        x, y, width, height = rect
        options = self._options()
        picture = None
        if share_ready(Tier.VIEW) == 1:  # or the game could not quit until it had been drawn
            (picture,) = self._previews.get([WorldOptions(options.seed, options.preset)])
        self.canvas.rect(rect, SHEET)
        if picture:
            self.canvas.picture(rect, picture)
            draw_marker(self.canvas, (x + width // 2, y + height // 2), "Start", GOLD)
        else:
            waiting = Label((x, y + height // 2 - 6, width, 0), "Surveying...", FAINT)
            waiting.draw(self.canvas, lit=False)
        self.canvas.frame(rect, EDGE)

    def _create(self) -> None:
        try:
            name = clean_name(self._name.text)
            if self._directory.path_of(name).exists():
                raise GameError(f"there is already a world named {quoted(name)}")
        except GameError as error:
            self._error = sentence(error)
            self._error_name = self._name.text
            self.focus = 0  # the name's field
        else:
            self._enter(name, self._options(), None)


def _cycle_button(
    rect: Rect, label: str, choices: deque[str], help_for: Callable[[str], str]
) -> Button:
    """Returns a button that shows the first of some choices, and rotates them when pressed."""
    chosen = choices[0]
    return Button(rect, label, lambda: choices.rotate(-1), sentence(chosen), help=help_for(chosen))
