"""The programs and mods in examples/. Spleef needs guests, and is in game/mods/test_guests.py."""

import runpy
import sys
import threading

import numpy as np
import pytest
from PIL import Image

import voxelsea
from tests.game.mods.support import install_example
from tests.game.scripting.support import ScriptedGame
from tests.game.support import use_on
from voxelsea.world.base.paths import ROOT


@pytest.fixture
def run_example(home, tmp_path, monkeypatch):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("view_distance = 64\nhorizon_distance = 0")
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(ROOT / "examples" / f"{name}.py", run_name="__main__")

    return run


def test_the_fractal(run_example, tmp_path):
    run_example("fractal")
    with voxelsea.open("Fractal") as world:
        assert (world.blocks[-60:60, 64:100, 0:80] != "air").sum() == 20**3
    assert Image.open(tmp_path / "fractal.png").getcolors(1000) is None


def test_the_mural_is_the_right_way_round(run_example, tmp_path):
    picture = Image.new("RGBA", (8, 4), "white")
    picture.putpixel((0, 0), (200, 0, 0, 255))
    picture.putpixel((7, 3), (0, 0, 0, 0))
    picture.save(tmp_path / "flag.png")
    run_example("mural", "flag.png", "--side=8")
    with voxelsea.open("Mural") as world:
        x, y, z = world.player.cell
        wall = world.blocks[x - 4 : x + 4, y : y + 4, z + 5]
    assert "red" in wall[7, 3]  # to one who faces south, east is on the left
    assert (wall[0, 0], (wall == wall[3, 1]).sum()) == ("air", 30)


def test_the_terrain_follows_its_height_map(run_example, tmp_path):
    Image.fromarray(np.tile(np.arange(128, dtype=np.uint16) * 500, (128, 1))).save("ramp.png")
    run_example("terrain", "ramp.png")
    with voxelsea.open("Terrain") as world:
        x, _, z = world.player.cell
        heights = world.heights[x - 64 : x + 64, z - 50]
        assert world.blocks[x + 63, heights[-1], z - 50] == "snow_block"
    assert (heights[0], heights[-1]) == (60, 107)
    assert (np.diff(heights) >= 0).all()


@pytest.mark.slow
def test_the_bridge_carries_the_player_over_a_pit(run_example, open_game):
    game = open_game(preset="flat", simulation_distance=32)
    game("tp 0.5 64 0.5 0 0", "fill -5 40 3 5 63 60 air")
    with ScriptedGame(game) as scripted:
        arguments = "bridge", "--seconds=9", f"--port={scripted.number}"
        bridge = threading.Thread(target=run_example, args=arguments)
        scripted.least_waiting = 2  # so that no tick passes without the bridge
        bridge.start()
        with voxelsea.connect(scripted.number) as world:
            world.run("hold forward 150")
            scripted.least_waiting = 1
        bridge.join()
    _, y, z = game.player.position
    assert (y, z > 30) == (64, True)
    assert game("count -5 63 3 5 63 60")["counts"]["light_blue_stained_glass"] == 60


def test_the_jump_pad_throws_higher_once_it_is_clicked(home, open_game):
    install_example(home, "jump_pad")
    game = open_game(preset="flat", mods=["jump_pad"], simulation_distance=32)
    game("setblock 0 63 2 jump_pad")
    highest = []
    for _ in range(2):
        game("tp 0.5 64 2.5")
        highest.append(max(game("tick 1")["position"][1] for _ in range(20)))
        game("tp 0.5 64 0.5")
        use_on(game, (0.5, 64, 2.5))
    assert 66 < highest[0] < highest[1] - 3


def test_a_snail_turns_weeds_into_flowers(home, open_game):
    install_example(home, "snails")
    game = open_game(preset="flat", mods=["snails"], simulation_distance=32)
    game("tp 0.5 64 0.5", "fill 8 64 5 8 64 6 short_grass", "summon snail 4.5 64 4.5", "tick 400")
    assert not {"air", "short_grass"} & {game.block(8, 64, z).partition("[")[0] for z in (5, 6)}
    assert not game.world.warnings
