"""The main loop. It keeps a stack of screens, and gives each frame to the top one."""

import datetime
import time
import webbrowser
from pathlib import Path

from voxelsea.game.client.hud.messages import Messages
from voxelsea.game.client.screen import Background, Screen
from voxelsea.game.client.sound.speakers import Speakers
from voxelsea.game.client.ui.progress import draw_progress
from voxelsea.game.client.ui.style import LEAST_CANVAS, WARNING, CanvasPoint
from voxelsea.game.client.window import Window
from voxelsea.game.phrases import sentence
from voxelsea.game.settings.file import write_settings
from voxelsea.game.settings.packs import pack_warnings
from voxelsea.game.settings.settings import Settings
from voxelsea.game.signals import on_request_to_stop
from voxelsea.render.gl.objects import read_pixels
from voxelsea.render.gl.targets import draw_into
from voxelsea.render.ui.canvas import Canvas
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import data_folder, settings_path

PATIENCE_SECONDS = 0.4  # before slow work shows its progress
_HIDDEN_FRAME_CAP = 10
_PIXELS_PER_SCALE = 360  # of window height, for each step of the automatic interface scale


class App:
    """The running client: the window, the stack of screens, and what all screens share."""

    def __init__(self, window: Window, settings: Settings) -> None:
        self.window = window
        self.settings = settings
        self.canvas = Canvas()
        self.messages = Messages()
        self.speakers = Speakers(settings)
        self.background = Background()
        self._screens = [Screen()]
        self._unsaved_settings: set[str] = set()
        self._quitting = False
        self._frame_began = 0.0
        self._next_frame_due = 0.0

        # `WindowEvents` keeps these up to date.
        self.hidden = False  # the window is minimised
        self.screenshot_wanted = False
        self.held: set[str] = set()  # the names of the keys and mouse buttons that are down
        self.with_ctrl = False  # Ctrl came with the last key or button
        self.commanding = False  # the key for shortcuts did: Command on macOS, and elsewhere Ctrl
        self.settling = False  # the mouse's next motion may be a jump to the centre
        self.window_pointer = (0.0, 0.0)  # in the window's pixels, from the bottom left

    @property
    def screen(self) -> Screen:
        """The top screen, which takes the input and draws the frame."""
        return self._screens[-1]

    @property
    def size(self) -> tuple[int, int]:
        """The framebuffer's size in pixels."""
        width, height = self.window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def pointer(self) -> CanvasPoint:
        """Where the mouse pointer is on the canvas."""
        x, y = self.window_pointer
        width, height = self.window.get_size()
        return x / max(width, 1) * self.canvas.width, (1 - y / max(height, 1)) * self.canvas.height

    def begin_canvas(self, size: tuple[int, int]) -> None:
        """Starts drawing the interface on a target of this size, at a scale that fits it."""
        width, height = size
        least_width, least_height = LEAST_CANVAS
        automatic = (height + least_height) // _PIXELS_PER_SCALE
        wanted = self.settings.interface_scale or automatic
        largest = min(width // least_width, height // least_height)
        self.canvas.begin(size, max(1, min(wanted, largest)))

    def show(self, screen: Screen) -> None:
        """Replaces all the screens with this one."""
        self._set_screens([screen])

    def open(self, screen: Screen) -> None:
        """Puts a screen on top of the others."""
        self._set_screens([*self._screens, screen])

    def back(self) -> None:
        """Closes the top screen, unless it is the only one."""
        self._set_screens(self._screens[:-1] or self._screens)

    def change(self, key: str, value: object) -> None:
        """Changes a setting, and saves it."""
        setattr(self.settings, key, value)
        self.keep(key)

    def keep(self, key: str) -> None:
        """Marks a setting to be written to the file, once any slider has been let go."""
        self._unsaved_settings.add(key)

    def use_pack(self, name: str, *, installing: bool = False) -> None:
        """Changes the resource pack, or raises an error. See `PackLoader.load`."""
        packs = self.settings.packs
        self.change("resource_pack", packs.load(name, self.show_progress, installing=installing))
        for warning in pack_warnings(packs.pack):
            self.warn(warning)

    def open_folder(self, folder: Path, contents: str) -> None:
        """Shows a folder in the file manager, and says where it is in case there is none."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.warn(f"the folder cannot be made: {error}")
        else:
            self.messages.add(f"{contents} go in {folder}")
            webbrowser.open(folder.as_uri())

    def show_progress(self, label: str, share: float) -> None:
        """For work that holds up the loop. Once that has lasted, this makes frames of its own."""
        if time.perf_counter() - self._next_frame_due > PATIENCE_SECONDS:
            draw_into(0, self.size)
            self.begin_canvas(self.size)
            draw_progress(self.canvas, label, share)
            self.canvas.finish()
            self.window.flip()
            self.begin_canvas(self.size)
            self._next_frame_due = time.perf_counter() - PATIENCE_SECONDS / 2

    def warn(self, warning: object) -> None:
        self.messages.add(sentence(warning), WARNING)

    def run(self) -> None:
        """Draws frames until the player quits."""
        on_request_to_stop(lambda *_: self.quit())
        self.window.set_visible()
        self.begin_canvas(self.size)
        self._frame_began = time.perf_counter()
        try:
            self.window.run(self._frame)
        finally:
            self._write_settings()
            self.speakers.close()

    def quit(self) -> None:
        """Asks to quit at the next frame. The background may refuse, if it cannot save."""
        self._quitting = True

    def capture_mouse(self) -> None:
        """Captures the mouse or frees it, as the top screen wants."""
        # Unless it is freed first, pyglet keeps warping it to the window's old centre.
        self.window.set_exclusive_mouse(False)
        self.window.set_exclusive_mouse(self.screen.captures_mouse)
        self.settling = True

    def release_keys(self) -> None:
        """Treats every key as released, for when the window will not hear the releases."""
        self.window.forget_pressed_keys()
        self.held.clear()
        self.screen.release_all()

    def _set_screens(self, screens: list[Screen]) -> None:
        self.screen.release_all()
        self._screens = screens
        self.capture_mouse()
        self.screen.entered()

    def _frame(self) -> None:
        if self._quitting and self.background.may_leave():
            self.window.stop()
            return
        self._quitting = False
        now = time.perf_counter()
        seconds = now - self._frame_began
        self._frame_began = now
        self._next_frame_due = now + seconds
        self.window.switch_to()  # which also frees the textures that other threads have dropped
        self._apply_settings()
        self.begin_canvas(self.size)
        self.background.keep_going(seconds)
        self.screen.frame(seconds)
        self.speakers.keep_music_going()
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
        if "mouse_left" not in self.held:  # or a slider would rewrite the file in every frame
            self._write_settings()

    def _write_settings(self) -> None:
        changes = {key: getattr(self.settings, key) for key in sorted(self._unsaved_settings)}
        self._unsaved_settings.clear()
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
