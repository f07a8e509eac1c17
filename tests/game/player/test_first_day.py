import pytest

from tests.support import replies, voxelsea
from voxelsea.world.base.paths import ROOT

SCRIPT = ROOT / "docs" / "first-pickaxe.txt"


@pytest.mark.slow
def test_a_scripted_game_goes_from_the_first_log_to_a_stone_pickaxe():
    lines = [line for line in SCRIPT.read_text().splitlines() if line and line[0] != "#"]
    fair = ("tp ~ ~ ~ ", "hold ", "tick ", "craft ", "equip ", "inventory")
    assert all(line.startswith(fair) for line in lines)
    script = "\n".join(["inventory", *lines])
    first, *_, last = replies(
        voxelsea("run", "Day", "--seed=7", "--mode=survival", "--json", script=script)
    )
    assert first["items"] == {}
    assert last["items"]["stone_pickaxe"] == 1
