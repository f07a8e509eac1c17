"""Plays through pyglet's macOS code. No Mac is needed, and none of this has run on one."""

import string
from unittest import mock

import pytest

from tests.game.client.platforms.cocoa import COMMAND, CONTROL, OPTION, SHIFT, Mac
from voxelsea.render.gl.context import ensure_offscreen_context

Q, W, E, T, Z, TWO = 12, 13, 14, 17, 6, 19  # key codes


@pytest.fixture
def mac():
    ensure_offscreen_context()
    with Mac() as mac:
        yield mac


@pytest.fixture
def app(mac, flat):
    from voxelsea.game.client.app import App
    from voxelsea.game.client.window_events import WindowEvents

    app = App(mac.window, flat.settings)
    events = WindowEvents(app)
    mac.window.push_handlers(events)
    yield app
    mac.window.remove_handlers(events)
    app.speakers.close()


@pytest.fixture
def scene(app, flat):
    from voxelsea.game.client.game_scene import GameScene
    from voxelsea.game.client.screens.playing import PlayScreen

    app.begin_canvas(app.size)
    app.background = GameScene(app, flat.session)
    app.show(PlayScreen(app.background, app.quit))
    return app.background


@pytest.fixture
def screen(app):
    """A screen that only notes what it is told."""
    app.show(mock.Mock(captures_mouse=True, captures_keys=False))
    return app.screen


def told(method):
    return [call.args[0] for call in method.call_args_list]


def test_cmd_q_saves_and_then_quits(mac, app, scene, flat):
    answers = []
    mac.run_with(lambda: answers.append(mac.ask_to_terminate()))
    with mock.patch("signal.signal"), mock.patch.object(flat.world, "save", wraps=flat.world.save):
        app.run()
        assert (answers, flat.world.save.call_count) == ([False], 1)


def test_command_undoes_and_control_drops_the_stack(mac, scene, flat):
    flat("setblock 0 70 0 clay")
    with mac.holding(COMMAND):
        mac.tap(Z, "z")
    flat("tick 1")
    assert flat.block(0, 70, 0) == "air"
    mac.tap(Q, "q")
    assert scene.controls.take().pressed == {"drop"}
    with mac.holding(CONTROL):
        mac.tap(Q, "q")
    assert scene.controls.take().pressed == {"drop_stack", "sprint"}


def test_the_key_that_opens_a_screen_types_nothing_into_it(mac, app, scene):
    mac.key_down(E, "e")
    mac.key_down(E, "e", repeat=True)
    mac.key_up(E, "e")
    palette = app.screen
    mac.tap(E, "e")
    assert (palette._search.text, type(app.screen).__name__) == ("", "PlayScreen")
    mac.tap(T, "t")
    mac.tap(T, "t")
    mac.key_down(E, "e")
    mac.key_down(E, "e", repeat=True)
    console = app.screen
    mac.window.draw(0)
    assert console.focused.line.text == "tee"


def test_keys_are_named_for_their_place_in_any_layout(mac, screen):
    from pyglet.libs.darwin import quartzkey

    names = {name: name for name in string.ascii_lowercase + string.digits}
    names |= {name.upper(): name for name in ("minus", "semicolon", "comma", "period", "slash")}
    names |= {"EQUALS": "equal", "QUOTE": "apostrophe", "BACKQUOTE": "grave"}
    names |= {"LEFTBRACKET": "bracketleft", "RIGHTBRACKET": "bracketright"}
    for constant in names:
        mac.tap(getattr(quartzkey, f"QZ_{constant}"), "ж")
    assert told(screen.key_down) == told(screen.key_up) == list(names.values())


def test_a_digit_works_while_sneaking_and_option_is_alt(mac, screen):
    with mac.holding(SHIFT):
        mac.tap(TWO, "@")
    with mac.holding(OPTION):
        pass
    assert told(screen.key_down) == ["shift", "2", "alt"]
    assert told(screen.key_up) == ["2", "shift", "alt"]


def test_a_key_that_is_let_go_under_command_does_not_stick(mac, app, screen):
    with mac.holding(SHIFT):
        mac.key_down(W, "w")
        with mac.holding(COMMAND):
            mac.key_up(W, "w")
        assert app.held == {"shift"}


def test_the_view_turns_as_far_while_digging(mac, screen):
    for _ in range(2):  # pyglet and the game each skip a motion after capturing the mouse
        mac.mouse("mouseMoved_")
    mac.mouse("mouseMoved_", right=10, down=4)
    mac.mouse("mouseDragged_", right=10, down=4)
    assert screen.turned.call_args_list == [mock.call(10, -4)] * 2


def test_the_wheel_is_positive_upward_even_while_sneaking(mac, screen):
    mac.mouse("scrollWheel_", down=1)  # for the wheel, Cocoa's deltaY is positive upward
    mac.mouse("scrollWheel_", right=1)
    with mac.holding(SHIFT):
        mac.mouse("scrollWheel_", right=1)
    assert told(screen.scrolled) == [1, 0, 1]


def test_the_window_has_its_old_size_after_fullscreen(mac):
    mac.window.set_fullscreen(True)
    assert mac.size_in_points() == (1440, 900)
    mac.window.set_fullscreen(False)
    assert mac.size_in_points() == (640, 360)


@pytest.mark.sampled
@pytest.mark.parametrize("failing", ["frame", "key_down"])
def test_an_exception_ends_the_loop_and_is_raised(mac, app, screen, failing):
    getattr(screen, failing).side_effect = ZeroDivisionError
    mac.run_with(lambda: mac.tap(W, "w"))
    with mock.patch("signal.signal"), pytest.raises(ZeroDivisionError):
        app.run()
