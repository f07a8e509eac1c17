"""The settings screen. All that it shows comes from their declarations."""

import itertools
import math
from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.style import ACCENT, FACE, FAINT, GAP, GOLD, LIT, ROW, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Slider, Widget
from voxelsea.game.phrases import label_of, sentence
from voxelsea.game.settings.keys import key_label
from voxelsea.game.settings.options import Option
from voxelsea.game.settings.settings import OPTIONS, PAGES
from voxelsea.render.gl.context import is_software
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT

_WIDE_RANGE = 50  # from the lowest to the highest; past this a slider goes by ratios
_FEW_STEPS = 8
_WORDS = {True: "On", False: "Off"}


class SettingsMenu(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page, self._rebinding = PAGES[0], ""

    def arrange(self) -> list[Widget]:
        x, y, width, height = sheet = self.sheet(400, 310)
        area = (x, y + 54, width, height - 54 - ROW - LINE_HEIGHT - GAP)
        tabs = [
            Button(
                rect, page, partial(self._turn_to, page), face=LIT if page == self._page else FACE
            )
            for rect, page in zip(across((x, y + 28, width, ROW), len(PAGES)), PAGES, strict=True)
        ]
        columns = itertools.cycle(across((*area[:3], ROW), 2))
        controls = [self._control(option, next(columns)) for option in self._options()]
        rows = [controls[start : start + 2] for start in range(0, len(controls), 2)]
        left, right = across(self.footer(sheet), 2)
        widgets = [
            self.heading("Settings", sheet),
            *tabs,
            *self.scroller.arrange(area, ROW + 2, rows),
            Button(
                left, "Reset this page", self._reset, help="Its settings go back to the defaults"
            ),
            Button(right, "Done", self.app.back),
        ]
        help_line = self.help_line(sheet, widgets)
        if self._rebinding:
            help_line.text = "Press a key or a mouse button. Esc cancels, and Backspace unbinds"
        return [*widgets, help_line]

    def key_down(self, name: str) -> None:
        if not self._rebinding:
            super().key_down(name)
            return
        if name != "escape":
            self.app.change(self._rebinding, "none" if name == "backspace" else name)
        self._rebind("")

    def turned(self, right: float, up: float) -> None:
        if not self._rebinding:
            super().turned(right, up)

    def _options(self) -> list[Option]:
        return [option for option in OPTIONS.values() if option.page == self._page]

    def _turn_to(self, page: str) -> None:
        self._page, self.scroller.first_row = page, 0

    def _reset(self) -> None:
        for option in self._options():
            if getattr(self.app.settings, option.key) != option.default:
                self.app.change(option.key, option.default)

    def _rebind(self, key: str) -> None:
        self._rebinding, self.captures_keys = key, bool(key)

    def _control(self, option: Option, rect: Rect) -> Widget:
        label = label_of(option.key.removeprefix("key_"))
        if option.is_key:
            return self._key_button(option, rect, label)
        if option.choices or (option.high - option.low) / option.step <= _FEW_STEPS:
            return self._cycler(option, rect, label)
        return self._slider(option, rect, label)

    def _key_button(self, option: Option, rect: Rect, label: str) -> Button:
        name = getattr(self.app.settings, option.key)
        button = Button(rect, label, partial(self._rebind, option.key), key_label(name))
        button.help, sharers = option.help, self.app.settings.actions_of(name)
        if self._rebinding == option.key:
            button.value, button.ink = "Press a key", GOLD
        elif len(sharers) > 1:
            shared = " and ".join(sharers).replace("_", " ")
            button.help, button.ink = f"{key_label(name)} does both {shared}", WARNING
        return button

    def _cycler(self, option: Option, rect: Rect, label: str) -> Button:
        value = getattr(self.app.settings, option.key)
        choices = option.choices or range(int(option.low), int(option.high) + 1)
        following = choices[(choices.index(value) + 1) % len(choices)]
        text = _WORDS[value] if isinstance(value, bool) else sentence(value or "auto")
        on = value is not False
        if option.quality and value == "auto":
            on = self.app.settings.graphics(software=is_software()).wants(option.key)
            text = f"Auto ({_WORDS[on].lower()})"
        change = partial(self.app.change, option.key, following)
        return Button(rect, label, change, text, ACCENT if on else FAINT, help=option.help)

    def _slider(self, option: Option, rect: Rect, label: str) -> Slider:
        value, by_ratios = (
            getattr(self.app.settings, option.key),
            option.high > _WIDE_RANGE * option.low > 0,
        )
        low, now, high = (math.log(n) if by_ratios else n for n in (option.low, value, option.high))

        def settle(wanted: float) -> None:
            nearest = max(option.low, min(round(wanted / option.step) * option.step, option.high))
            self.app.change(option.key, option.type(round(nearest, 6)))

        def slide(share: float) -> None:
            along = low + share * (high - low)
            settle(math.exp(along) if by_ratios else along)

        def nudge(direction: int) -> None:
            settle(value + direction * option.step)

        text = f"{value:.0%}" if option.high == 1 else f"{value:g}"
        return Slider(rect, label, text, (now - low) / (high - low), slide, nudge, help=option.help)
