"""Gets a context of OpenGL 3.3 or later, or says why there is none."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator
from typing import Any

import pyglet

from voxelsea.world.base.errors import GameError

_card_names = ["not in use"]
_NEEDS = "Voxelsea needs OpenGL 3.3"
_ADVICE = "update your graphics driver"
if sys.platform == "linux":
    _ADVICE += ", or install Mesa (on Debian: libegl1 libgl1 libfontconfig1 libxrender1)"


def configure(*, windowed: bool) -> None:
    """Sets pyglet's options, which it reads only when `pyglet.gl` is first imported."""
    # Windows can be asked for a core context only through another context, the shadow window's.
    pyglet.options.shadow_window = sys.platform == "win32"
    pyglet.options.osx_alt_loop = True  # the usual loop on macOS takes only one event a frame
    pyglet.options.debug_gl = "PYGLET_DEBUG_GL" in os.environ  # it doubles the cost of a call
    pyglet.options.headless = not windowed and sys.platform == "linux"


def new_window(window_class: Any, *size: int, **options: object) -> Any:
    """Opens a window with OpenGL 4.3, or else 3.3. Some drivers give no more than is asked for."""
    # On Windows pyglet overlooks a refusal, and would draw into the shadow window.
    if pyglet.options.shadow_window and pyglet.gl.gl_info.get_version() < (4, 3):
        return window_class(*size, config=_config(3, 3), **options)
    try:
        return window_class(*size, config=_config(4, 3), **options)
    except Exception:  # each platform refuses in its own way
        return window_class(*size, config=_config(3, 3), **options)


def _config(major: int, minor: int) -> Any:
    version = {"major_version": major, "minor_version": minor}
    return pyglet.gl.Config(**version, forward_compatible=True, double_buffer=True, depth_size=24)


@contextlib.contextmanager
def explaining_failure() -> Iterator[None]:
    """Turns any failure to import pyglet's GL, or to open a window, into a helpful message."""
    try:
        yield
    except GameError:
        raise
    except Exception as error:
        if type(error).__name__ == "NoSuchDisplayException":
            raise GameError(
                "there is no display to open a window on; start Voxelsea from a desktop, "
                "or use 'voxelsea run', which needs none"
            ) from error
        raise GameError(f"{_NEEDS} ({error}); {_ADVICE}") from error


def graphics_card() -> str:
    """Returns the card's name. It is remembered, for a crash report after the window has closed."""
    return _card_names[-1]


def check_version() -> None:
    info = pyglet.gl.gl_info
    _card_names.append(
        f"{info.get_vendor()}, {info.get_renderer()}, OpenGL {info.get_version_string()}"
    )
    if info.get_version() < (3, 3):  # before 3.0, only the string tells the version
        raise GameError(f"{_NEEDS}, and found {info.get_version_string()}; {_ADVICE}")


@functools.cache
def is_software() -> bool:
    """Whether the CPU does the drawing."""
    name = pyglet.gl.gl_info.get_renderer().lower()
    return any(
        word in name for word in ("llvmpipe", "softpipe", "swiftshader", "software", "basic")
    )


def links_ahead() -> bool:
    """Whether shader programs are worth linking before they are needed.

    A software renderer does most of the work at the first draw anyway, and keeps 1.5 MiB for each.
    """
    return not is_software()


@functools.cache
def shares_memory() -> bool:
    """Whether reading the driver's buffers is as cheap as reading an array."""
    return "llvmpipe" in pyglet.gl.gl_info.get_renderer()


_hidden_windows: list[Any] = []


def ensure_offscreen_context() -> None:
    if not _hidden_windows:
        with explaining_failure():
            if "pyglet.gl" not in sys.modules:
                configure(windowed=False)
            window = new_window(pyglet.window.Window, 16, 16, visible=False)
            check_version()
        _hidden_windows.append(window)
