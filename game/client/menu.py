"""A screen of widgets, which the mouse and the keyboard can each work alone."""

import math
import time

from pyglet.window import key

from voxelsea.game.client.app import App
from voxelsea.game.client.screen import Screen
from voxelsea.game.client.ui.scroller import Scroller
from voxelsea.game.client.ui.style import DIMMING, GAP, MUTED, ROW, inside
from voxelsea.game.client.ui.widgets import Field, Label, Widget
from voxelsea.game.simulation.cues import SoundEvent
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
    opened_by = ""  # an action whose key closes it again

    def __init__(self, app: App) -> None:
        self.app, self.canvas, self.scroller = app, app.canvas, Scroller()
        self.focus = 0  # among the widgets that can take it
        self._dragged: int | None = None
        self._opened, self._opened_at, self._wheel = time.monotonic(), app.pointer, 0.0

    def arrange(self) -> list[Widget]:
        raise NotImplementedError

    def sheet(self, width: int, height: int) -> Rect:
        """In the middle of the screen, and smaller if need be."""
        width = min(width, int(self.canvas.width) - 2 * _MARGIN)
        height = min(height, int(self.canvas.height) - _MARGIN)
        return (self.canvas.width - width) // 2, (self.canvas.height - height) // 2, width, height

    def heading(self, text: str, sheet: Rect) -> Label:
        return Label((*sheet[:3], 2 * LINE_HEIGHT), text, size=2)

    @staticmethod
    def footer(sheet: Rect) -> Rect:
        return sheet[0], sheet[1] + sheet[3] - ROW, sheet[2], ROW

    def help_line(self, sheet: Rect, widgets: list[Widget]) -> Label:
        """Above the footer, it tells of the widget that has the focus."""
        focused, y = self.focused_among(widgets), self.footer(sheet)[1] - LINE_HEIGHT - GAP
        return Label((sheet[0], y, sheet[2], LINE_HEIGHT), focused.help if focused else "", MUTED)

    def frame(self, seconds: float) -> None:
        self.draw_behind(seconds)
        widgets = self.arrange()
        focused, pointed = self.focused_among(widgets), self.pointed_among(widgets)
        for widget in filter(lambda widget: widget.shown, widgets):
            hovered = widget is pointed and isinstance(focused, Field) and widget.takes_focus
            widget.draw(self.canvas, widget is focused or (hovered and type(widget) is not Field))
        self.draw_messages()

    def draw_behind(self, seconds: float) -> None:
        self.app.background.draw(seconds)
        self.canvas.rect((0, 0, self.canvas.width, self.canvas.height), DIMMING)

    def draw_messages(self) -> None:
        """Only those that came after it opened, since they lie over it."""
        self.app.messages.draw(self.canvas, since=self._opened)

    @property
    def focused(self) -> Widget | None:
        return self.focused_among(self.arrange())

    def key_down(self, name: str) -> None:
        focused = self.focused
        typing = isinstance(focused, Field)
        if name == "mouse_left":
            self._click()
        elif name == "escape" or (
            self.opened_by in self.app.settings.actions_of(name) and not typing
        ):
            self.app.back()
        elif name == "tab" and (stops := _stops(self.arrange())):
            self._move_focus((self.focus + (-1 if "shift" in self.app.held else 1)) % len(stops))
        elif isinstance(focused, Field) and self.app.commanding and name in ("a", "c", "x", "v"):
            self._shortcut(focused, name)
        elif focused and (name in ("enter", "num_enter") or (name == "space" and not typing)):
            self.app.speakers.play(SoundEvent("click", None))
            focused.activate()

    def key_up(self, name: str) -> None:
        if name == "mouse_left":
            self._dragged = None

    def release_all(self) -> None:
        self._dragged = None

    def typed(self, text: str) -> None:
        if isinstance(field := self.focused, Field):
            field.line.insert(text)

    def edited(self, motion: int, *, selecting: bool) -> None:
        focused = self.focused
        if isinstance(focused, Field) and focused.line.edit(motion, selecting=selecting):
            return
        right, down = _ARROWS.get(motion, (0, 0))
        if focused and (down or (right and not focused.step(right))):
            self._move_toward(focused.rect, right, down)

    def turned(self, right: float, up: float) -> None:
        widgets = self.arrange()
        if self._dragged is not None and self._dragged < len(widgets):
            widgets[self._dragged].drag(self.app.pointer)
        # A field keeps the focus, or nudging the mouse would cut off the typing.
        elif not any(
            isinstance(w, Field) for w in (self.focused_among(widgets), self.pointed_among(widgets))
        ):
            self.focus_on(self.pointed_among(widgets), widgets)

    def scrolled(self, up: float) -> None:
        self._wheel, rows = math.modf(self._wheel + up)
        self.scroller.scroll(-int(rows))
        self.turned(0, 0)

    def _click(self) -> None:
        widgets, young = self.arrange(), time.monotonic() - self._opened < DOUBLE_CLICK_SECONDS
        if young and math.dist(self.app.pointer, self._opened_at) < GAP:
            return  # the rest of a double click on whatever opened it
        if pointed := self.pointed_among(widgets):
            self.focus_on(pointed, widgets)
            self._dragged = next(n for n, widget in enumerate(widgets) if widget is pointed)
            if pointed.takes_focus:
                self.app.speakers.play(SoundEvent("click", None))
            pointed.press(self.app.pointer)

    def _shortcut(self, field: Field, letter: str) -> None:
        line, window = field.line, self.app.window
        if letter == "a":
            line.select_all()
        elif letter == "v":
            line.insert(window.get_clipboard_text())
        elif selection := line.text[line.span]:
            window.set_clipboard_text(selection)
            if letter == "x":
                line.insert("")

    def focused_among(self, widgets: list[Widget]) -> Widget | None:
        stops = _stops(widgets)
        return stops[min(self.focus, len(stops) - 1)] if stops else None

    def pointed_among(self, widgets: list[Widget]) -> Widget | None:
        live = (widget for widget in reversed(widgets) if widget.shown and widget.enabled)
        return next((widget for widget in live if inside(self.app.pointer, widget.rect)), None)

    def focus_on(self, widget: Widget | None, widgets: list[Widget]) -> None:
        self.focus = next((n for n, w in enumerate(_stops(widgets)) if w is widget), self.focus)

    def _move_focus(self, focus: int) -> None:
        self.focus = focus
        self.scroller.reveal(_stops(self.arrange())[focus])

    def _move_toward(self, start: Rect, right: int, down: int) -> None:
        """To the nearest widget that way. A list is gone through to its end before it is left."""
        stops, costs = _stops(self.arrange()), {}
        in_list = stops[min(self.focus, len(stops) - 1)].scrolls
        axis, way = (1, down) if down else (0, right)
        for number, widget in enumerate(stops):
            ahead, aside = _gap(start, widget.rect, axis), _gap(start, widget.rect, 1 - axis)
            beyond = ahead >= 0 and (widget.rect[axis] - start[axis]) * way > 0
            if beyond and (down or aside < 0) and (widget.shown or in_list):
                costs[number] = (
                    in_list and not widget.scrolls,
                    ahead // ROW,
                    max(aside, -ROW),
                    ahead,
                )
        if costs:
            self._move_focus(min(costs, key=costs.__getitem__))


def _gap(a: Rect, b: Rect, axis: int) -> float:
    """Below 0 where they overlap."""
    return max(a[axis], b[axis]) - min(a[axis] + a[axis + 2], b[axis] + b[axis + 2])


def _stops(widgets: list[Widget]) -> list[Widget]:
    return [widget for widget in widgets if widget.takes_focus and widget.enabled]
