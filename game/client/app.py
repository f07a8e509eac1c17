"""The window's loop. It hands each event and each frame to the current screen."""

import time
from collections.abc import Callable

import pyglet
from pyglet.window import key

from game.client.screens.base import Place, Screen
from game.client.window import Window, forget_pressed_keys
from game.settings import Settings
from game.signals import on_request_to_stop
from render.canvas import Canvas

_FIT = (420, 330)  # the least room for the interface, when its scale is automatic
_HIDDEN_FRAME_CAP = 10
_FOCUS_CLICK_SECONDS = 0.1


class App:
    def __init__(self, window: Window, settings: Settings) -> None:
        self.window, self.settings, self.canvas = window, settings, Canvas()
        self.screen = Screen()
        self.hidden = False
        # For the finished picture of the next frame.
        self.after_drawing: list[Callable[[], None]] = []
        self._pointer = (0.0, 0.0)
        self._focused, self._settling, self._quitting = True, False, False
        self._focused_at = self._frame_began = 0.0

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def pointer(self) -> Place:
        (x, y), (width, height) = self._pointer, self.window.get_size()
        return x / max(width, 1) * self.canvas.width, (1 - y / max(height, 1)) * self.canvas.height

    def begin_canvas(self, size: tuple[int, int]) -> None:
        fitting = max(1, min(size[0] // _FIT[0], size[1] // _FIT[1]))
        largest = max(1, min(size[0] // 240, size[1] // 180))
        self.canvas.begin(size, min(self.settings.interface_scale or fitting, largest))

    def show(self, screen: Screen) -> None:
        self.screen.release_all()
        self.screen = screen
        self._capture_mouse()

    def run(self) -> None:
        on_request_to_stop(lambda *_: self.quit())
        self.window.push_handlers(self)
        self.window.set_visible()
        self._frame_began = time.perf_counter()
        pyglet.clock.schedule(self._frame)
        pyglet.app.run(None)

    def quit(self) -> None:
        self._quitting = True

    def _frame(self, _: float) -> None:
        if self._quitting and self.screen.may_quit():
            pyglet.app.exit()
            return
        self._quitting = False
        before, self._frame_began = self._frame_began, time.perf_counter()
        if self.window.vsync != self.settings.vsync:
            self.window.set_vsync(self.settings.vsync)
        self.begin_canvas(self.size)
        self.screen.frame(self._frame_began - before)
        self.canvas.finish()
        while self.after_drawing:
            self.after_drawing.pop()()
        self.window.flip()
        cap = _HIDDEN_FRAME_CAP if self.hidden else self.settings.frame_cap
        time.sleep(max(0.0, self._frame_began + 1 / cap - time.perf_counter()))

    def _capture_mouse(self) -> None:
        """Captures it afresh, since pyglet keeps warping it to the centre that it had before."""
        self.window.set_exclusive_mouse(False)
        self.window.set_exclusive_mouse(self.screen.captures_mouse)
        self._settling = True

    def _toggle_fullscreen(self, _: float) -> None:
        self._release_keys()
        self.window.set_fullscreen(not self.window.fullscreen)
        self._capture_mouse()

    def _release_keys(self) -> None:
        forget_pressed_keys(self.window)
        self.screen.release_all()

    # pyglet calls the rest. True stops its own handler, which would close the window.

    def on_close(self) -> bool:
        self.quit()
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.F11:
            # Not now: pyglet has yet to note this key, whose release goes to the old window.
            pyglet.clock.schedule_once(self._toggle_fullscreen, 0)
        else:
            self.screen.key_down(symbol)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.screen.key_up(symbol)

    def on_text(self, text: str) -> None:
        self.screen.typed(text)

    def on_text_motion(self, motion: int) -> None:
        self.screen.edited(motion)

    on_text_motion_select = on_text_motion

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float, *_: int) -> None:
        self._pointer = x, y
        # The first motion after a capture may be the jump to the centre.
        if not self._settling and (self._focused or not self.screen.captures_mouse):
            self.screen.turned(dx, dy)
        self._settling = False

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._pointer = x, y
        # The click that brings the window back is not meant for the block in front.
        returning = time.perf_counter() - self._focused_at < _FOCUS_CLICK_SECONDS
        if not (returning and self.screen.captures_mouse):
            self.screen.button_down(button)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.screen.button_up(button)

    def on_mouse_scroll(self, x: float, y: float, right: float, up: float) -> None:
        self.screen.scrolled(up)

    def on_resize(self, width: int, height: int) -> None:
        self._capture_mouse()

    def on_activate(self) -> None:
        self._focused = self._settling = True
        self._focused_at = time.perf_counter()

    def on_deactivate(self) -> None:
        self._focused = False
        self._release_keys()

    def on_hide(self) -> None:
        self.hidden = True

    def on_show(self) -> None:
        self.hidden = False
