"""Connects Dear ImGui to the game's window."""

import contextlib
import functools
from collections.abc import Iterator

from imgui_bundle import imgui
from imgui_bundle.python_backends.opengl_backend_programmable import ProgrammablePipelineRenderer
from pyglet.window import key

from voxelsea.game.client.app import App

_BUTTONS = {"mouse_left": 0, "mouse_right": 1, "mouse_middle": 2}
_KEYS = {"enter": imgui.Key.enter, "num_enter": imgui.Key.enter, "ctrl": imgui.Key.mod_ctrl}
_MOTIONS = {
    key.MOTION_BACKSPACE: imgui.Key.backspace,
    key.MOTION_DELETE: imgui.Key.delete,
    key.MOTION_LEFT: imgui.Key.left_arrow,
    key.MOTION_RIGHT: imgui.Key.right_arrow,
}
_UNSCALED_HEIGHT = 720  # in a taller window, the text grows


@functools.cache
def _renderer() -> ProgrammablePipelineRenderer:
    """Creates Dear ImGui's one context, and the renderer that draws it."""
    imgui.create_context()
    imgui.get_io().set_ini_filename("")
    style = imgui.get_style()
    style.window_rounding = 6
    style.frame_rounding = 3
    style.grab_rounding = 3
    return ProgrammablePipelineRenderer()


class Gui:
    """A Dear ImGui backend: it passes a screen's input to ImGui, and draws ImGui's frames."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._io = _renderer().io

    @property
    def has_pointer(self) -> bool:
        """Whether ImGui is using the mouse, so that the game should not."""
        return bool(self._io.want_capture_mouse)

    @property
    def has_keys(self) -> bool:
        """Whether one of ImGui's text fields is taking the keys."""
        return bool(self._io.want_text_input)

    def point(self) -> None:
        """Tells ImGui where the pointer is."""
        x, y = self._app.window_pointer
        _, height = self._app.window.get_size()
        self._io.add_mouse_pos_event(x, height - y)

    def key(self, name: str, *, down: bool) -> None:
        if name in _BUTTONS:
            self.point()
            self._io.add_mouse_button_event(_BUTTONS[name], down)
        elif name in _KEYS:
            self._io.add_key_event(_KEYS[name], down)

    def type(self, text: str) -> None:
        self._io.add_input_characters_utf8(text)

    def edit(self, motion: int) -> None:
        """Passes on a cursor or delete key, as a press and a release."""
        if motion in _MOTIONS:
            self._io.add_key_event(_MOTIONS[motion], True)
            self._io.add_key_event(_MOTIONS[motion], False)

    def scroll(self, up: float) -> None:
        self._io.add_mouse_wheel_event(0, up)

    def release_all(self) -> None:
        self._io.clear_input_keys()
        self._io.clear_input_mouse()

    @contextlib.contextmanager
    def frame(self, seconds: float) -> Iterator[None]:
        """Draws the ImGui widgets that are declared inside the `with` block."""
        width, height = (max(side, 1) for side in self._app.window.get_size())
        self._io.display_size = imgui.ImVec2(width, height)
        pixel_ratio = self._app.size[0] / width
        self._io.display_framebuffer_scale = imgui.ImVec2(pixel_ratio, pixel_ratio)
        self._io.delta_time = max(seconds, 1e-4)
        imgui.get_style().font_scale_main = max(height / _UNSCALED_HEIGHT, 1)
        imgui.new_frame()
        yield
        imgui.render()
        _renderer().render(imgui.get_draw_data())
