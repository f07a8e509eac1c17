"""Opens the window."""

import contextlib
from collections.abc import Iterator
from typing import Any

import pyglet

from voxelsea.game.client import platforms
from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl import context

Window = Any  # a `GameWindow`, which cannot be imported until pyglet is configured

_DEFAULT_SIZE = (1280, 720)
_MINIMUM_SIZE = (400, 240)


@contextlib.contextmanager
def open_window(settings: Settings) -> Iterator[Window]:
    """Opens the window and its OpenGL context. It stays hidden until `App.run` shows it."""
    with context.explaining_failure():
        context.configure(windowed=True)
        screen = pyglet.display.get_display().get_default_screen()
        window = context.new_window(
            platforms.window_class(),
            min(_DEFAULT_SIZE[0], screen.width),
            min(_DEFAULT_SIZE[1], screen.height),
            caption="Voxelsea",
            resizable=True,
            file_drops=True,
            visible=False,
            vsync=settings.vsync,
        )
        context.check_version()
    window.set_minimum_size(*_MINIMUM_SIZE)
    with contextlib.closing(window):
        yield window
