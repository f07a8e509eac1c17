"""Dear ImGui in the game's window: what it hears, and how it is drawn."""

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
_LINES_PER_SCALE = 720


@functools.cache
def _renderer() -> ProgrammablePipelineRenderer:
    imgui.create_context()
    imgui.get_io().set_ini_filename("")
    style = imgui.get_style()
    style.window_rounding, style.frame_rounding, style.grab_rounding = 6, 3, 3
    return ProgrammablePipelineRenderer()


class Gui:
    def __init__(self, app: App) -> None:
        self._app, self._io = app, _renderer().io

    @property
    def has_pointer(self) -> bool:
        return bool(self._io.want_capture_mouse)

    @property
    def has_keys(self) -> bool:
        return bool(self._io.want_text_input)

    def point(self) -> None:
        (x, y), height = self._app.window_pointer, self._app.window.get_size()[1]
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
        for down in (True, False) if motion in _MOTIONS else ():
            self._io.add_key_event(_MOTIONS[motion], down)

    def scroll(self, up: float) -> None:
        self._io.add_mouse_wheel_event(0, up)

    def release_all(self) -> None:
        self._io.clear_input_keys()
        self._io.clear_input_mouse()

    @contextlib.contextmanager
    def frame(self, seconds: float) -> Iterator[None]:
        width, height = (max(side, 1) for side in self._app.window.get_size())
        self._io.display_size = imgui.ImVec2(width, height)
        self._io.display_framebuffer_scale = imgui.ImVec2(*[self._app.size[0] / width] * 2)
        self._io.delta_time = max(seconds, 1e-4)
        imgui.get_style().font_scale_main = max(height / _LINES_PER_SCALE, 1)
        imgui.new_frame()
        yield
        imgui.render()
        _renderer().render(imgui.get_draw_data())
