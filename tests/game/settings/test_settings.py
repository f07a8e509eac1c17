import pytest

from tests.support import replies, voxelsea
from voxelsea.game.settings.file import read_settings, write_settings
from voxelsea.game.settings.settings import OPTIONS, Settings
from voxelsea.game.settings.tables import tables
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT

CLEAN = 'view_distance = 64\nquality = "fancy"\nvsync = false\nkey_jump = "j"\n'
MEANT = Settings(view_distance=64, quality="fancy", vsync=False, key_jump="j")


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.toml"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        "# né\n\n" + CLEAN.replace("\n", "  # why\n\n").rstrip(),
    ],
)
def test_a_file_as_people_save_it(path, text):
    path.write_bytes(text.encode())
    assert read_settings(path) == (MEANT, [])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("field_of_view = 500", "field_of_view must be a whole number from 30 to 110"),
        ("sensitivity = nan", "sensitivity must be"),
        ("brightnes = 1", "did you mean 'brightness'"),
        ('key_left = "shfit"', "key_left: unknown key 'shfit'; did you mean 'shift'"),
        ("waves = [1]", "waves must be"),
        ("volume = 0,5", "'volume = 0,5' is not like"),
        pytest.param("volume = " + "9" * 5000, "is not like", id="long"),
        pytest.param("volume = " + "[" * 5000, "is not like", id="deep"),
        ("vsync = true", "vsync is set twice"),
    ],
)
def test_a_bad_line_is_named_and_costs_only_itself(path, line, complaint):
    path.write_text(f"{CLEAN}{line}\n")
    settings, [found] = read_settings(path)
    assert settings == MEANT
    assert found.startswith("settings.toml, line 5")
    assert complaint in found
    write_settings(path, {"fish": False})
    assert path.read_text().startswith(f"{CLEAN}{line}\n")


def test_a_file_in_another_encoding_is_named_and_never_written(path):
    path.write_text(CLEAN, "utf-16")
    settings, [complaint] = read_settings(path)
    assert (settings, "UTF-8" in complaint) == (Settings(), True)
    with pytest.raises(GameError, match="UTF-8"):
        write_settings(path, {"fish": False})
    assert path.read_text("utf-16") == CLEAN


def test_a_file_is_read_and_written_whatever_the_case_of_its_name(path):
    path.with_name("Settings.TOML").write_text(CLEAN)
    assert read_settings(path) == (MEANT, [])
    write_settings(path, {"fish": False})
    assert [file.name for file in path.parent.iterdir()] == ["Settings.TOML"]
    assert not read_settings(path)[0].fish


def test_writing_keeps_comments(path):
    path.write_text("# mïne\nVSYNC = true # it tears\nfish = false", "cp1252")
    assert read_settings(path)[1] == []
    write_settings(path, {"vsync": False, "volume": 0.25})
    assert path.read_text("cp1252").startswith(
        "# mïne\nvsync = false  # it tears\nfish = false\nvolume = 0.25"
    )


def test_every_setting_survives_the_file(path):
    changes = {key: o.choices[-1] if o.choices else o.type(o.high) for key, o in OPTIONS.items()}
    write_settings(path, changes)
    assert read_settings(path) == (Settings(**changes), [])


@pytest.mark.slow
def test_the_file_applies_and_neither_set_nor_a_script_changes_it(path):
    path.write_text(text := "tnt_power = 0\nview_distance = 9\n")
    words, script = ("run", "w", "--preset=flat", "--json"), "explode 0 63 0\nset fish off"
    result = voxelsea(*words, script=script)
    assert replies(result)[0] == {"changed": 0}
    assert "view_distance must be" in result.stderr
    assert replies(voxelsea(*words, "--set=tnt_power=4", script=script))[0]["changed"] > 0
    assert path.read_text() == text


def test_the_docs_hold_the_tables_that_the_declarations_give():
    assert tables() in (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
