"""The settings screen. Everything on it comes from the declarations in `Settings`."""

import itertools
import math
from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.packs import PackMenu, title_of
from voxelsea.game.client.ui.style import ACCENT, FACE, FAINT, GAP, GOLD, LIT, ROW, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Slider, Widget
from voxelsea.game.phrases import label_of, sentence
from voxelsea.game.settings.keys import key_label
from voxelsea.game.settings.options import Option
from voxelsea.game.settings.settings import OPTIONS, PAGES
from voxelsea.render.gl.context import is_software
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened

_LOGARITHMIC_RATIO = 50  # a slider is logarithmic if its maximum is this many times its minimum
_MOST_CYCLED_STEPS = 8  # a number with any more gets a slider
_ON_OFF = {True: "On", False: "Off"}


class SettingsMenu(Menu):
    """A tab for each page of settings, with a button or a slider for each setting on it."""

    def __init__(self, app: App, page: str = PAGES[0]) -> None:
        super().__init__(app)
        self._page = page
        self._rebinding = ""  # the key binding that is waiting for a key, if any

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(400, 310)
        x, y, width, height = sheet
        area = (x, y + 54, width, height - 54 - ROW - LINE_HEIGHT - GAP)
        columns = itertools.cycle(across((*area[:3], ROW), 2))
        controls = [self._control(option, next(columns)) for option in self._options()]
        rows = [controls[start : start + 2] for start in range(0, len(controls), 2)]
        left, right = across(self.footer(sheet), 2)
        reset_help = "Its settings go back to the defaults"
        widgets = [
            self.heading("Settings", sheet),
            *self._tabs((x, y + 28, width, ROW)),
            *self.scroller.arrange(area, ROW + 2, rows),
            Button(left, "Reset this page", self._reset_page, help=reset_help),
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
        self._set_rebinding("")

    def turned(self, right: float, up: float) -> None:
        if not self._rebinding:
            super().turned(right, up)

    def _options(self) -> list[Option]:
        return [option for option in OPTIONS.values() if option.page == self._page]

    def _show_page(self, page: str) -> None:
        self._page = page
        self.scroller.first_row = 0

    def _reset_page(self) -> None:
        for option in self._options():
            if getattr(self.app.settings, option.key) != option.default:
                self.app.change(option.key, option.default)

    def _set_rebinding(self, key: str) -> None:
        self._rebinding = key
        self.captures_keys = bool(key)

    def _tabs(self, row: Rect) -> list[Button]:
        tabs = []
        for rect, page in zip(across(row, len(PAGES)), PAGES, strict=True):
            face = LIT if page == self._page else FACE
            tabs.append(Button(rect, page, partial(self._show_page, page), face=face))
        return tabs

    def _control(self, option: Option, rect: Rect) -> Widget:
        """Returns the kind of widget that suits a setting."""
        label = label_of(option.key.removeprefix("key_"))
        if option.is_key:
            return self._key_button(option, rect, label)
        if option.is_pack:
            return self._pack_button(option, rect, label)
        if option.choices or (option.high - option.low) / option.step <= _MOST_CYCLED_STEPS:
            return self._cycle_button(option, rect, label)
        return self._slider(option, rect, label)

    def _pack_button(self, option: Option, rect: Rect, label: str) -> Button:
        title = shortened(title_of(self.app.settings.resource_pack), rect[2] / 2)
        return Button(rect, label, self._open_packs, title, help=option.help)

    def _open_packs(self) -> None:
        self.app.open(PackMenu(self.app))

    def _key_button(self, option: Option, rect: Rect, label: str) -> Button:
        name = getattr(self.app.settings, option.key)
        rebind = partial(self._set_rebinding, option.key)
        button = Button(rect, label, rebind, key_label(name), help=option.help)
        actions = self.app.settings.actions_of(name)
        if self._rebinding == option.key:
            button.value = "Press a key"
            button.ink = GOLD
        elif len(actions) > 1:
            both = " and ".join(actions).replace("_", " ")
            button.help = f"{key_label(name)} does both {both}"
            button.ink = WARNING
        return button

    def _cycle_button(self, option: Option, rect: Rect, label: str) -> Button:
        value = getattr(self.app.settings, option.key)
        choices = option.choices or range(int(option.low), int(option.high) + 1)
        index = choices.index(value) if value in choices else -1  # it may have been typed
        following = choices[(index + 1) % len(choices)]
        if isinstance(value, bool):
            is_on = value
            text = _ON_OFF[value]
        elif option.quality:  # an effect that is left on "auto"
            is_on = self.app.settings.graphics(software=is_software()).wants(option.key)
            text = f"Auto ({_ON_OFF[is_on].lower()})"
        elif isinstance(value, float):
            is_on = True
            text = f"{value:.0%}"
        else:
            is_on = True
            text = sentence(value or "auto")  # an interface scale of 0 is automatic
        change = partial(self.app.change, option.key, following)
        return Button(rect, label, change, text, ACCENT if is_on else FAINT, help=option.help)

    def _slider(self, option: Option, rect: Rect, label: str) -> Slider:
        value = getattr(self.app.settings, option.key)
        logarithmic = option.low > 0 and option.high > _LOGARITHMIC_RATIO * option.low

        def position_of(number: float) -> float:
            return math.log(number) if logarithmic else number

        start = position_of(option.low)
        length = position_of(option.high) - start

        def set_nearest(wanted: float) -> None:
            snapped = round(wanted / option.step) * option.step
            clamped = max(option.low, min(snapped, option.high))
            self.app.change(option.key, option.type(round(clamped, 6)))

        def slide(share: float) -> None:
            position = start + share * length
            set_nearest(math.exp(position) if logarithmic else position)

        def nudge(direction: int) -> None:
            set_nearest(value + direction * option.step)

        text = f"{value:.0%}" if option.high == 1 else f"{value:g}"
        share = (position_of(value) - start) / length
        return Slider(rect, label, text, share, slide, nudge, help=option.help)
