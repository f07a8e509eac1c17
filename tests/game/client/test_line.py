import pytest

from voxelsea.render.ui.font import runs, shortened, text_width
from voxelsea.render.ui.system_fonts import rendered


@pytest.fixture
def line():
    from voxelsea.render.gl.context import ensure_offscreen_context

    ensure_offscreen_context()  # pyglet's names for keys come with its windows
    from voxelsea.game.client.ui.line import LineBuffer

    return LineBuffer(12, "one two")


def press(line, *motions, selecting=False):
    from pyglet.window import key

    for motion in motions:
        assert line.edit(getattr(key, f"MOTION_{motion}"), selecting=selecting)


def test_typing_replaces_the_selection(line):
    press(line, "RIGHT")
    press(line, "PREVIOUS_WORD", selecting=True)
    line.insert("海")
    press(line, "BEGINNING_OF_LINE", "BACKSPACE", "DELETE", "RIGHT")
    line.insert("\N{COMBINING TILDE}")
    assert (line.text, line.cursor) == ("ñe 海", 1)


def test_what_is_pasted_becomes_one_line_that_fits(line):
    line.insert("a\r\nb\x00\tc\n")
    assert line.text == "a b c"
    press(line, "LEFT")
    line.insert("x" * 10**6)
    assert line.text == "a b xxxxxxxc"


def test_accents_are_the_games_own_and_other_scripts_are_borrowed():
    assert runs("Bärchen наш мир!") == [("Bärchen ", True), ("наш мир", False), ("!", True)]
    assert text_width("ä") == text_width("a")
    assert 0 < rendered("т")[..., 3].sum() < rendered("ж")[..., 3].sum()


def test_shortening():
    assert shortened("Home", 40) == "Home"
    assert 40 < text_width(short := shortened("мир and more than fits", 50)) <= 50
    assert short.endswith("...")
