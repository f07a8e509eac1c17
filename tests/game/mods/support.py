import shutil
import textwrap

from PIL import Image

from voxelsea.game.protocol.events import Refused
from voxelsea.world.base.paths import ROOT

HEADER = "import voxelsea\nmod = voxelsea.Mod()\nworld = mod.world\n"
FIRST_LINE = HEADER.count("\n") + 1  # of a test's own code


def write_mod(home, code="", name="demo", **files):
    """`files` has TOML by the stem of its name."""
    folder = home / "mods" / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mod.py").write_text(HEADER + textwrap.dedent(code).lstrip("\n"), encoding="utf-8")
    for stem, text in files.items():
        (folder / f"{stem}.toml").write_text(textwrap.dedent(text), encoding="utf-8")
    return folder


def add_texture(folder, name):
    path = folder / "textures" / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), "magenta").save(path)


def install_example(home, name):
    shutil.copytree(ROOT / "examples" / "mods" / name, home / "mods" / name)


def data_of(game, name="demo"):
    return game.sim.mods._running[name].data


def said(game):
    return [message["text"] for message in game("chat")["messages"]]


def warnings_of(game):
    warnings = list(game.world.warnings)
    game.world.warnings.clear()
    return warnings


def refusals(game):
    return [event.reason for event in game.session.inbox if isinstance(event, Refused)]
