"""The window's loop. It keeps a stack of screens, and gives each frame to the top one."""

import datetime
import time

import pyglet

from voxelsea.game.client.hud.messages import Messages
from voxelsea.game.client.screen import Background, Screen
from voxelsea.game.client.sound.speakers import Speakers
from voxelsea.game.client.ui.style import LEAST_CANVAS, WARNING, Place
from voxelsea.game.client.window import Window, forget_pressed_keys
from voxelsea.game.phrases import sentence
from voxelsea.game.settings.file import write_settings
from voxelsea.game.settings.settings import Settings
from voxelsea.game.signals import on_request_to_stop
from voxelsea.render.gl.objects import read_pixels
from voxelsea.render.ui.canvas import Canvas
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import data_folder, settings_path

_HIDDEN_FRAME_CAP = 10
_LINES_PER_SCALE = 360  # of the window, when the interface's scale is automatic


class App:
    def __init__(self, window: Window, settings: Settings) -> None:
        self.window, self.settings, self.canvas = window, settings, Canvas()
        self.messages, self.speakers = Messages(), Speakers(settings)
        self.background, self._screens = Background(), [Screen()]
        self.hidden = self.screenshot_wanted = False
        # The rest is kept by `WindowEvents`.
        self.held: set[str] = set()
        self.commanding = False  # Ctrl, or on macOS Command, came with the last key
        self.settling = False  # the mouse's next motion may be a jump to the centre
        self.window_pointer = (0.0, 0.0)
        self._unkept: set[str] = set()
        self._quitting, self._frame_began = False, 0.0

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def pointer(self) -> Place:
        (x, y), (width, height) = self.window_pointer, self.window.get_size()
        return x / max(width, 1) * self.canvas.width, (1 - y / max(height, 1)) * self.canvas.height

    def begin_canvas(self, size: tuple[int, int]) -> None:
        usual = (size[1] + LEAST_CANVAS[1]) // _LINES_PER_SCALE
        largest = min(size[0] // LEAST_CANVAS[0], size[1] // LEAST_CANVAS[1])
        self.canvas.begin(size, max(1, min(self.settings.interface_scale or usual, largest)))

    def show(self, screen: Screen) -> None:
        """In place of all the others."""
        self._restack([screen])

    def open(self, screen: Screen) -> None:
        self._restack([*self._screens, screen])

    def back(self) -> None:
        self._restack(self._screens[:-1] or self._screens)

    def change(self, key: str, value: object) -> None:
        setattr(self.settings, key, value)
        self.keep(key)

    def keep(self, key: str) -> None:
        """Has a setting written to the file, once any slider has been let go."""
        self._unkept.add(key)

    def warn(self, warning: object) -> None:
        self.messages.add(sentence(warning), WARNING)

    def run(self) -> None:
        on_request_to_stop(lambda *_: self.quit())
        self.window.set_visible()
        self.begin_canvas(self.size)
        self._frame_began = time.perf_counter()
        pyglet.clock.schedule(self._frame)
        try:
            pyglet.app.run(None)
        finally:
            self._write_settings()
            self.speakers.close()

    def quit(self) -> None:
        self._quitting = True

    def capture_mouse(self) -> None:
        """Captures it afresh, since pyglet keeps warping it to the centre that it had before."""
        self.window.set_exclusive_mouse(False)
        self.window.set_exclusive_mouse(self.screen.captures_mouse)
        self.settling = True

    def release_keys(self) -> None:
        forget_pressed_keys(self.window)
        self.held.clear()
        self.screen.release_all()

    def _restack(self, screens: list[Screen]) -> None:
        self.screen.release_all()
        self._screens = screens
        self.capture_mouse()
        self.screen.entered()

    def _frame(self, _: float) -> None:
        if self._quitting and self.background.may_leave():
            pyglet.app.exit()
            return
        self._quitting = False
        before, self._frame_began = self._frame_began, time.perf_counter()
        self.window.switch_to()  # which also frees the textures that other threads have dropped
        self._apply_settings()
        self.begin_canvas(self.size)
        self.screen.frame(self._frame_began - before)
        self.canvas.finish()
        if self.screenshot_wanted:
            self._save_screenshot()
        self.window.flip()
        cap = _HIDDEN_FRAME_CAP if self.hidden else self.settings.frame_cap
        time.sleep(max(0.0, self._frame_began + 1 / cap - time.perf_counter()))

    def _apply_settings(self) -> None:
        if self.window.vsync != self.settings.vsync:
            self.window.set_vsync(self.settings.vsync)
        if self.window.fullscreen != self.settings.fullscreen:
            self.release_keys()
            self.window.set_fullscreen(self.settings.fullscreen)
            self.capture_mouse()
        if "mouse_left" not in self.held:
            self._write_settings()

    def _write_settings(self) -> None:
        changes = {key: getattr(self.settings, key) for key in sorted(self._unkept)}
        self._unkept.clear()
        try:
            if changes:
                write_settings(settings_path(), changes)
        except GameError as error:
            self.warn(f"the change lasts only until you quit, because {error}")

    def _save_screenshot(self) -> None:
        self.screenshot_wanted = False
        name = datetime.datetime.now().strftime("%Y-%m-%d_%H.%M.%S.%f")[:-3]
        path = data_folder() / "screenshots" / f"{name}.png"
        try:
            path.parent.mkdir(exist_ok=True)
            read_pixels(self.size).save(path, compress_level=1)
        except OSError as error:
            self.warn(f"the screenshot could not be saved: {error}")
        else:
            self.messages.add(f"Saved {path}")
