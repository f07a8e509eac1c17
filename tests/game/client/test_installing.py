import re
import shlex
import sys
import tomllib

from tests.support import only_on_linux
from voxelsea.game.client.tuning.installing import PACKAGES, install_command
from voxelsea.world.base.paths import ROOT


def test_the_packages_are_those_of_the_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extra = project["optional-dependencies"]["tuning"]
    assert tuple(re.split("[<>=]", requirement)[0] for requirement in extra) == PACKAGES


@only_on_linux("Windows quotes a command in another way")
def test_the_command_is_for_the_environment_that_the_game_runs_in(tmp_path, monkeypatch):
    environment = tmp_path / "my games" / "voxelsea"
    environment.mkdir(parents=True)
    python = str(environment / "bin" / "python")
    monkeypatch.setattr(sys, "prefix", str(environment))
    monkeypatch.setattr(sys, "executable", python)
    assert shlex.split(install_command()) == [python, "-m", "pip", "install", *PACKAGES]
    monkeypatch.setitem(sys.modules, "pip", None)
    assert shlex.split(install_command()) == ["uv", "pip", "install", "--python", python, *PACKAGES]
    (environment / "pipx_metadata.json").touch()
    assert shlex.split(install_command()) == ["pipx", "inject", "voxelsea", *PACKAGES]
