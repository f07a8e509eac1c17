"""Gets a context of OpenGL 3.3 or later, or says why there is none."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator
from typing import Any

import pyglet

from voxelsea.world.base.errors import GameError

_cards = ["not in use"]
_NEEDS = "Voxelsea needs OpenGL 3.3"
_ADVICE = "update your graphics driver"
if sys.platform == "linux":
    _ADVICE += ", or install Mesa (on Debian: libegl1 libgl1 libfontconfig1 libxrender1)"


def configure(*, windowed: bool) -> None:
    """pyglet reads its options once, when `pyglet.gl` is first imported."""
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = "PYGLET_DEBUG_GL" in os.environ  # it doubles the cost of a call
    pyglet.options.headless = not windowed and sys.platform == "linux"


def new_window(kind: Any, *size: int, **options: object) -> Any:
    """With OpenGL 4.3 if there is any, since some drivers give no more than one asks for."""
    try:
        return kind(*size, config=_config(4, 3), **options)
    except Exception:  # each platform refuses in its own way
        return kind(*size, config=_config(3, 3), **options)


def _config(major: int, minor: int) -> Any:
    version = {"major_version": major, "minor_version": minor}
    return pyglet.gl.Config(**version, forward_compatible=True, double_buffer=True, depth_size=24)


@contextlib.contextmanager
def explaining_failure() -> Iterator[None]:
    """Wraps the import of pyglet's GL and the making of a window, which fail in many ways."""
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
    """It is remembered, since a crash is reported after the window has closed."""
    return _cards[-1]


def check_version() -> None:
    info = pyglet.gl.gl_info
    _cards.append(f"{info.get_vendor()}, {info.get_renderer()}, OpenGL {info.get_version_string()}")
    if (version := pyglet.gl.gl_info.get_version()) < (3, 3):
        raise GameError(f"{_NEEDS}, and found {version[0]}.{version[1]}; {_ADVICE}")


@functools.cache
def is_software() -> bool:
    """Whether the CPU does the drawing."""
    name = pyglet.gl.gl_info.get_renderer().lower()
    return any(
        word in name for word in ("llvmpipe", "softpipe", "swiftshader", "software", "basic")
    )


_hidden_windows: list[Any] = []


def ensure_offscreen_context() -> None:
    if not _hidden_windows:
        with explaining_failure():
            if "pyglet.gl" not in sys.modules:
                configure(windowed=False)
            window = new_window(pyglet.window.Window, 16, 16, visible=False)
            check_version()
        _hidden_windows.append(window)
