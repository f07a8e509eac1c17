import sys

from tests.support import Game
from voxelsea.world.base.paths import ROOT


def counts(home, box):
    with Game(home) as game:
        return {name: n for name, n in game(f"count {box}")["counts"].items() if name != "air"}


def test_wand_menu_copy_paste_undo_and_redo(desktop, home):
    desktop.prepare("give wand", "fly on", "tp 0.5 70 0.5 0 90")
    desktop.play()
    desktop.xdo("click", 1, "sleep", 0.3)
    desktop.command("tp 2.5 70 1.5")
    desktop.xdo("sleep", 0.3, "click", 3, "sleep", 0.3, "key", "b", "sleep", 0.3)
    desktop.click(-150, -37)  # Fill, with the stone that is next in the hotbar
    desktop.xdo("key", "ctrl+c")
    desktop.command("tp 20.5 70 0.5")
    desktop.xdo("sleep", 0.3, "key", "ctrl+v", "r", "sleep", 0.3, "click", 3, "sleep", 0.4)
    desktop.xdo("key", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+y", "sleep", 0.3)
    desktop.command("setblock 9 64 9 bricks")
    desktop.xdo("key", "ctrl+z")
    desktop.quit()
    assert counts(home, "0 63 0 2 63 1") == {"stone": 6}
    assert counts(home, "19 64 0 20 64 2") == counts(home, "-9 64 -9 30 70 30") == {"stone": 6}


def test_a_dropped_file_starts_a_paste(desktop, home, tmp_path):
    """xdotool cannot drag between programs, so the window raises the event at a key."""
    path = tmp_path / "a hut.schem"
    desktop.prepare(
        "setblock 0 99 0 bricks", f'export 0 99 0 0 99 0 "{path}"', "tp 0.5 64 0.5 0 30"
    )
    program = f"""
import sys
from voxelsea.game.cli import main as cli
from voxelsea.game.client import window
opened = window.context.new_window
def new_window(*arguments, **options):
    made = opened(*arguments, **options)
    made.push_handlers(on_text=lambda _: made.dispatch_event("on_file_drop", 0, 0, [{str(path)!r}]))
    return made
window.context.new_window = new_window
sys.exit(cli.run(["play", "test", "--set=view_distance=32"]))
"""
    desktop.game = desktop.start([sys.executable, "-c", program], PYTHONPATH=str(ROOT))
    desktop.find("Voxelsea - test")
    desktop.focus()
    desktop.xdo("key", "p", "sleep", 0.5, "click", 3, "sleep", 0.4)
    desktop.quit()
    assert counts(home, "-5 64 -5 5 70 5") == {"bricks": 1}
