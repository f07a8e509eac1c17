"""The base class of the menus: layout helpers, focus, and input for their widgets."""

import math
import time

from pyglet.window import key

from voxelsea.game.client.app import App
from voxelsea.game.client.screen import Screen
from voxelsea.game.client.ui.scroller import Scroller
from voxelsea.game.client.ui.style import DIMMING, GAP, MUTED, ROW, inside
from voxelsea.game.client.ui.widgets import Label, TextField, Widget
from voxelsea.game.protocol.events import SoundEvent
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT

_ARROWS = {
    key.MOTION_LEFT: (-1, 0),
    key.MOTION_RIGHT: (1, 0),
    key.MOTION_UP: (0, -1),
    key.MOTION_DOWN: (0, 1),
}
_MARGIN = 10
DOUBLE_CLICK_SECONDS = 0.5


class Menu(Screen):
    """A screen of widgets, which works with the mouse alone or the keyboard alone.

    A subclass lists its widgets in `arrange`. They are rebuilt for every frame and every event, so
    they cannot fall out of step with what they show.
    """

    opened_by = ""  # the action whose key opens this menu, and so also closes it
    covers_messages = False  # they go behind its widgets, which chat could otherwise hide

    def __init__(self, app: App) -> None:
        self.app = app
        self.canvas = app.canvas
        self.scroller = Scroller()
        self.focus = 0  # an index into the focusable widgets
        self._dragged: int | None = None  # an index into all the widgets
        self._opening_time = time.monotonic()
        self._opening_pointer = app.pointer
        self._wheel_remainder = 0.0  # a touchpad sends fractions of a notch

    def arrange(self) -> list[Widget]:
        """Builds the widgets, from back to front. Tab visits them in the same order."""
        raise NotImplementedError

    def sheet(self, width: int, height: int) -> Rect:
        """Returns a rectangle in the middle of the screen, shrunk to fit if need be."""
        width = min(width, int(self.canvas.width) - 2 * _MARGIN)
        height = min(height, int(self.canvas.height) - _MARGIN)
        return (self.canvas.width - width) // 2, (self.canvas.height - height) // 2, width, height

    def heading(self, text: str, sheet: Rect) -> Label:
        return Label((*sheet[:3], 2 * LINE_HEIGHT), text, size=2)

    @staticmethod
    def footer(sheet: Rect) -> Rect:
        """Returns the bottom row of a sheet, where its main buttons go."""
        x, y, width, height = sheet
        return x, y + height - ROW, width, ROW

    def help_line(self, sheet: Rect, widgets: list[Widget]) -> Label:
        """Returns a label above the footer, with the help text of the focused widget."""
        x, footer_y, width, _ = self.footer(sheet)
        focused = self.focused_among(widgets)
        text = focused.help if focused else ""
        return Label((x, footer_y - LINE_HEIGHT - GAP, width, LINE_HEIGHT), text, MUTED)

    def frame(self, seconds: float) -> None:
        self.draw_behind(seconds)
        widgets = self.arrange()
        focused = self.focused_among(widgets)
        hovered = None
        # The focus follows the pointer, except out of a text field. Then both are highlighted.
        if isinstance(focused, TextField):
            pointed = self.pointed_among(widgets)
            if pointed and pointed.takes_focus and not isinstance(pointed, TextField):
                hovered = pointed
        if self.covers_messages:
            self.draw_messages()
        for widget in widgets:
            if widget.shown:
                widget.draw(self.canvas, widget is focused or widget is hovered)
        if not self.covers_messages:
            self.draw_messages()

    def draw_behind(self, seconds: float) -> None:
        """Draws what lies behind the widgets: by default, the world, dimmed."""
        self.app.background.draw(seconds)
        self.canvas.rect((0, 0, self.canvas.width, self.canvas.height), DIMMING)

    def draw_messages(self) -> None:
        """Draws only the messages added since the menu opened, because they cover it."""
        self.app.messages.draw(self.canvas, since=self._opening_time)

    @property
    def focused(self) -> Widget | None:
        return self.focused_among(self.arrange())

    def key_down(self, name: str) -> None:
        focused = self.focused
        typing = isinstance(focused, TextField)
        is_own_key = self.opened_by in self.app.settings.actions_of(name)
        activates = name in ("enter", "num_enter") or (name == "space" and not typing)
        if name == "mouse_left":
            self._click()
        elif name == "escape" or (is_own_key and not typing):
            self.app.back()
        elif name == "tab":
            self._cycle_focus(-1 if "shift" in self.app.held else 1)
        elif (
            isinstance(focused, TextField) and self.app.commanding and name in ("a", "c", "x", "v")
        ):
            self._text_shortcut(focused, name)
        elif focused and activates:
            self.app.speakers.play(SoundEvent("click", None))
            focused.activate()

    def key_up(self, name: str) -> None:
        if name == "mouse_left":
            self._dragged = None

    def release_all(self) -> None:
        self._dragged = None

    def typed(self, text: str) -> None:
        focused = self.focused
        if isinstance(focused, TextField):
            focused.line.insert(text)

    def edited(self, motion: int, *, selecting: bool) -> None:
        focused = self.focused
        if isinstance(focused, TextField) and focused.line.edit(motion, selecting=selecting):
            return
        if not focused or motion not in _ARROWS:
            return
        right, down = _ARROWS[motion]
        if right and focused.step(right):
            return
        self._move_focus_toward(focused.rect, right, down)

    def turned(self, right: float, up: float) -> None:
        widgets = self.arrange()
        if self._dragged is not None and self._dragged < len(widgets):
            widgets[self._dragged].drag(self.app.pointer)
            return
        focused = self.focused_among(widgets)
        pointed = self.pointed_among(widgets)
        # Pointing neither enters a text field nor leaves one, or a nudge would cut off the typing.
        if not isinstance(focused, TextField) and not isinstance(pointed, TextField):
            self.focus_on(pointed, widgets)

    def scrolled(self, up: float) -> None:
        self._wheel_remainder, rows = math.modf(self._wheel_remainder + up)
        self.scroller.scroll(-int(rows))
        self.turned(0, 0)  # another widget is under the pointer now

    def dropped(self, path: str) -> None:
        self.app.warn("that is not a resource pack. To import a build, drop it while you play")

    def focused_among(self, widgets: list[Widget]) -> Widget | None:
        focusable = _focusable(widgets)
        return focusable[min(self.focus, len(focusable) - 1)] if focusable else None

    def pointed_among(self, widgets: list[Widget]) -> Widget | None:
        """Returns the topmost enabled widget under the pointer."""
        for widget in reversed(widgets):
            if widget.shown and widget.enabled and inside(self.app.pointer, widget.rect):
                return widget
        return None

    def focus_on(self, widget: Widget | None, widgets: list[Widget]) -> None:
        """Gives the focus to one of the widgets, if it can take it."""
        for index, candidate in enumerate(_focusable(widgets)):
            if candidate is widget:
                self.focus = index

    def _click(self) -> None:
        just_opened = time.monotonic() - self._opening_time < DOUBLE_CLICK_SECONDS
        if just_opened and math.dist(self.app.pointer, self._opening_pointer) < GAP:
            return  # the second half of a double click on whatever opened this menu
        widgets = self.arrange()
        if pointed := self.pointed_among(widgets):
            self.focus_on(pointed, widgets)
            self._dragged = next(index for index, widget in enumerate(widgets) if widget is pointed)
            if pointed.takes_focus:
                self.app.speakers.play(SoundEvent("click", None))
            pointed.press(self.app.pointer)

    def _text_shortcut(self, field: TextField, letter: str) -> None:
        """Handles Ctrl or Command with A, C, X or V."""
        line = field.line
        if letter == "a":
            line.select_all()
        elif letter == "v":
            line.insert(self.app.window.get_clipboard_text())
        elif selection := line.text[line.span]:
            self.app.window.set_clipboard_text(selection)
            if letter == "x":
                line.insert("")

    def _set_focus(self, index: int) -> None:
        self.focus = index
        self.scroller.reveal(_focusable(self.arrange())[index])

    def _cycle_focus(self, step: int) -> None:
        if focusable := _focusable(self.arrange()):
            self._set_focus((self.focus + step) % len(focusable))

    def _move_focus_toward(self, start: Rect, right: int, down: int) -> None:
        """Focuses the nearest widget in a direction. A list is followed to its end first."""
        focusable = _focusable(self.arrange())
        in_list = focusable[min(self.focus, len(focusable) - 1)].scrolls
        axis = 1 if down else 0
        direction = down or right
        costs = {}
        for index, widget in enumerate(focusable):
            ahead = _gap(start, widget.rect, axis)
            aside = _gap(start, widget.rect, 1 - axis)
            is_that_way = ahead >= 0 and (widget.rect[axis] - start[axis]) * direction > 0
            is_in_line = down or aside < 0  # left and right keep to the same row
            if is_that_way and is_in_line and (widget.shown or in_list):
                leaves_list = in_list and not widget.scrolls
                costs[index] = (leaves_list, ahead // ROW, max(aside, -ROW), ahead)
        if costs:
            self._set_focus(min(costs, key=costs.__getitem__))


def _gap(a: Rect, b: Rect, axis: int) -> float:
    """Returns the space between two rectangles along an axis. It is negative if they overlap."""
    return max(a[axis], b[axis]) - min(a[axis] + a[axis + 2], b[axis] + b[axis + 2])


def _focusable(widgets: list[Widget]) -> list[Widget]:
    return [widget for widget in widgets if widget.takes_focus and widget.enabled]
