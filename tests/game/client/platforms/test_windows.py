"""Sends Windows' messages to the real window. `make test-windows` runs these under Wine."""

import sys
from unittest import mock

import pyglet
import pytest

from voxelsea.game.client.window import open_window
from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl.context import ensure_offscreen_context

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows' own libraries")

WM_KEYDOWN, WM_CHAR, WM_ENTERSIZEMOVE, WM_EXITSIZEMOVE = 0x100, 0x102, 0x231, 0x232
WITH_ALT = 1 << 29


@pytest.fixture
def window():
    ensure_offscreen_context()
    offscreen = pyglet.gl.current_context
    with open_window(Settings()) as window:
        yield window
    offscreen.set_current()
    pyglet.clock.unschedule(pyglet.app.event_loop._redraw_windows)  # each run schedules it


def send(window, message, word=0, details=0):
    pyglet.libs.win32._user32.SendMessageW(window._hwnd, message, word, details)


def heard(window, event, *messages):
    """Sends some messages in a frame, and returns the arguments of each event of one kind."""
    events = []

    def frame():
        for message in messages:
            send(window, *message)
        window.stop()

    window.push_handlers(**{event: lambda *arguments: events.append(arguments)})
    window.run(frame)
    return events


def test_the_window_has_a_core_context_of_its_own(window):
    gl = pyglet.gl
    profile = gl.GLint()
    gl.glGetIntegerv(gl.GL_CONTEXT_PROFILE_MASK, profile)
    assert profile.value == gl.GL_CONTEXT_CORE_PROFILE_BIT


@pytest.mark.parametrize("vsync", [False, True])
def test_vsync_reaches_the_driver_outside_fullscreen(window, vsync):
    window.set_vsync(vsync)
    assert (window.vsync, window.context.get_vsync()) == (vsync, vsync)


@pytest.mark.parametrize(
    ("scan_code", "virtual_key", "name"),
    [
        (0x11, ord("Z"), "W"),
        (0x27, ord("M"), "SEMICOLON"),
        (0x32, 0xBC, "M"),
        (0x35, 0xDF, "SLASH"),
    ],
)
def test_a_french_keyboard_gives_the_same_keys(window, scan_code, virtual_key, name):
    ((symbol, _),) = heard(window, "on_key_press", (WM_KEYDOWN, virtual_key, scan_code << 16))
    assert symbol == getattr(pyglet.window.key, name)


def test_the_keypad_has_its_own_enter(window):
    presses = heard(window, "on_key_press", *[(WM_KEYDOWN, 13, n << 16) for n in (0x1C, 0x11C)])
    key = pyglet.window.key
    assert [symbol for symbol, _ in presses] == [key.ENTER, key.NUM_ENTER]


def test_alt_gr_is_no_ctrl(window):
    presses = [(WM_KEYDOWN, ord("V"), 0x2F << 16 | alt) for alt in (0, WITH_ALT)]
    with mock.patch.object(pyglet.libs.win32._user32, "GetKeyState", return_value=-0x8000):
        events = heard(window, "on_key_press", *presses)
    assert [bool(modifiers & pyglet.window.key.MOD_CTRL) for _, modifiers in events] == [
        True,
        False,
    ]


def test_a_character_that_takes_two_messages_is_typed_whole(window):
    units = (0xD842, 0xDFB7, ord("é"))
    assert heard(window, "on_text", *[(WM_CHAR, unit) for unit in units]) == [("𠮷",), ("é",)]


def test_a_resize_goes_on_drawing_and_only_a_frame_flips(window):
    frames = []

    def frame():
        frames.append("frame")
        if len(frames) == 1:
            send(window, WM_ENTERSIZEMOVE)  # which draws a frame, and starts a timer
            pyglet.app.platform_event_loop._timer_func()
            send(window, WM_EXITSIZEMOVE)
            window.stop()

    with mock.patch.object(window, "flip") as flip:
        window.run(frame)
    assert (len(frames), flip.call_count) == (3, 0)


def test_an_exception_in_a_key_handler_ends_the_loop_and_is_raised(window):
    window.push_handlers(on_key_press=lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        heard(window, "on_text", (WM_KEYDOWN, ord("W"), 0x11 << 16))
