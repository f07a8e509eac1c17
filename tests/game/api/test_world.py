import inspect
import io
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import voxelsea
from tests.support import middle, replies
from tests.support import voxelsea as command_line
from voxelsea.game.client.sound.recipes import RECIPES
from voxelsea.game.protocol.calls import Sound
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.paths import ROOT


def run_program(code, folder):
    (folder / "world.py").write_text("raise SystemExit('the wrong world')")
    (folder / "program.py").write_text(code)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "program.py"]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_commands_give_their_json_and_ticks_pass(world):
    assert world.run("time set noon") == {"time": 6000}
    before = world.ticks
    world.blocks[3, 70, 3] = "sand"
    world.tick(40)
    assert world.ticks == before + 40
    assert world.blocks[3, 64, 3] == "sand"
    assert (world.name, world.seed) == ("test", 1)
    with pytest.raises(voxelsea.Error, match="did you mean 'fill'"):
        world.run("fil 0 0 0 1 1 1 stone")


def test_a_transaction_is_one_undo(world):
    world.blocks[9, 64, 9] = "clay"
    with world.transaction():
        world.blocks[0:2, 70, 0] = "stone"
        world.run("setblock 5 70 5 glass")
        with world.transaction():
            world.blocks[[7], [70], [7]] = "bricks"
        pig = world.summon("pig", (3, 64, 3))
    assert world.undo() == 4
    assert not pig.exists
    assert world.blocks[9, 64, 9] == "clay"


def test_a_transaction_that_raises_is_taken_back_for_good(world):
    world.blocks[9, 64, 9] = "clay"
    with pytest.raises(ZeroDivisionError), world.transaction():
        world.blocks[0:20, 60:70, 0:20] = "glass"
        world.blocks[0, 70, 0] = 1 / 0
    assert "glass" not in world.blocks[0:20, 60:70, 0:20]
    assert world.undo() == 1
    assert world.blocks[9, 64, 9] == "air"


def test_the_player(world):
    player = world.player
    assert world.players == [player]
    assert (player.name, player.kind, player.mode) == ("Player", "player", "creative")
    player.position = np.array([10.5, 64, -3.5])
    assert (player.position, player.cell, player.on_ground) == (
        (10.5, 64, -3.5),
        (10, 64, -4),
        True,
    )
    player.look_at((14.5, 63.9, -3.5))
    assert (player.yaw, player.target) == (-90, (14, 63, -4))
    player.give("diamond", 3)
    assert (player.held, player.inventory["diamond"]) == ("diamond", 3)
    player.mode = "survival"
    assert (player.take("diamond", 4), player.take("diamond", 2)) == (False, True)
    assert player.inventory["diamond"] == 1
    player.health -= 5
    assert world.run("status")["health"] == 15
    player.velocity = 0, 1, 0
    world.tick(4)
    assert player.position[1] > 67
    with pytest.raises(AttributeError):
        player.postion = 0, 0, 0


def test_entities(world):
    pig = world.summon("pig", (4.5, 64, 4.5))
    world.summon("cow", (8.5, 64, 4.5))
    assert world.entities("pig") == [pig]
    assert [own.kind for own in world.entities()] == ["pig", "cow"]
    pig.position = 300, 64, 300
    pig.health = 99
    assert (pig.position, pig.health) == ((300, 64, 300), 10)
    pig.kill()
    assert not pig.exists
    with pytest.raises(voxelsea.Error, match="has gone"):
        pig.look_at((0, 0, 0))
    with pytest.raises(voxelsea.Error, match="did you mean 'pig'"):
        world.summon("pigg", (0, 64, 0))


def test_chat_and_events(world):
    world.events()
    world.say('He said "/kill @a"\nand left')
    assert [own["text"] for own in world.run("chat")["messages"]] == [
        'He said "/kill @a"',
        "and left",
    ]
    world.run("say hello")
    world.player.give("bricks")
    world.player.look_at((0.5, 64, 2.5))
    world.run("hold use 1")
    chat, use, place = world.events()
    assert chat == voxelsea.Chat(world.player, "hello")
    assert use == voxelsea.BlockUse(world.player, (0, 63, 2), "grass_block", "up", "bricks")
    assert place == voxelsea.BlockPlace(world.player, (0, 64, 2), "bricks")
    assert world.events() == []
    with pytest.raises(voxelsea.Error, match="cannot be cancelled"):
        place.cancel()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda world: world.tick(-1), "`count` is wrong"),
        (lambda world: world.tick(1.5), "`count` is wrong: Expected `int`, got `float`"),
        (lambda world: world.run(None), "`command` is wrong"),
        (lambda world: world.show("a", at="top"), "`at` is wrong.*title"),
        (lambda world: world.play_sound("bang"), "`sound` is wrong.*blast"),
        (lambda world: world.screenshot((0, 10)), "`size` is wrong"),
        (lambda world: world.player.ask("", "text"), "`title` is wrong"),
        (lambda world: world.player.ask("T", fields={"N": 3}), "`fields` is wrong"),
        (lambda world: world.player.give("diamond 5"), "diamond"),
        (lambda world: world.run("tiem set noon"), "did you mean 'time'"),
        (lambda world: world.summon("pig", (1, 2)), "three numbers"),
        (lambda world: setattr(world.player, "position", (0, -9, 0)), "outside the world"),
        (lambda world: setattr(world.player, "velocity", (0, 99, 0)), "blocks a tick"),
        (lambda world: world.blocks_like([1, 2]), "red, green and blue"),
    ],
)
def test_a_wrong_argument_is_an_error_of_ours(opened, mistake, message):
    with pytest.raises(voxelsea.Error, match=message):
        mistake(opened)


def test_every_sound_of_the_api_exists():
    assert set(Sound.__args__) <= RECIPES.keys()


def test_a_screenshot_and_a_notebook_show_the_world(opened):
    opened.run("set view_distance 32")
    opened.run("set horizon_distance 0")
    opened.blocks[-5:5, 64:70, 3] = "red_wool"
    picture = opened.screenshot((160, 90))
    red, green, _ = middle(np.array(picture))
    assert picture.size == (160, 90)
    assert red > 2 * green
    assert Image.open(io.BytesIO(opened._repr_png_())).size == (800, 450)


@pytest.mark.slow
def test_leaving_saves_even_after_an_error_and_the_game_opens_it():
    with pytest.raises(KeyError), voxelsea.open("Island", seed="sea", mode="Survival") as world:
        world.blocks[0, 200, 0] = "gold_block"
        raise KeyError
    with pytest.raises(voxelsea.Error, match="closed"):
        world.blocks[0, 200, 0]
    assert repr(world) == "<World, not open>"
    script = "block 0 200 0\nstatus"
    block, status = replies(command_line("run", "island", "--seed=sea", "--json", script=script))
    assert (block["block"], status["mode"]) == ("gold_block", "survival")


def test_a_world_that_cannot_be_opened_says_why(opened, home):
    for name, options, message in (
        ("TEST", {}, r"open already; close\(\) it"),
        ("new", {"preset": "falt"}, "did you mean 'flat'"),
        ("new", {"mode": "easy"}, "creative, survival"),
        ("new", {"mods": ["nothing"]}, "unknown mod 'nothing'"),
        ("", {}, "name"),
    ):
        with pytest.raises(voxelsea.Error, match=message):
            voxelsea.open(name, **options)
    assert len(list(home.glob("worlds/*.sqlite"))) == 1


@pytest.mark.slow
def test_a_program_that_never_closes_its_world_loses_nothing(tmp_path):
    code = "import voxelsea\nvoxelsea.open('w', preset='flat').blocks[1, 70, 1] = 'clay'"
    run_program(code, tmp_path)
    with voxelsea.open("w") as world:
        assert world.blocks[1, 70, 1] == "clay"


def test_importing_it_and_connecting_load_none_of_the_engine(tmp_path):
    code = """
import sys, voxelsea
voxelsea.connect, voxelsea.Mod
print(sorted({"numba", "pyglet", "world", "game", "render"} & sys.modules.keys()))
print(voxelsea.Error)
"""
    assert run_program(code, tmp_path) == "[]\n<class 'voxelsea.Error'>\n"


def test_ctrl_c_waits_for_the_tick_and_leaves_the_world_usable(opened, monkeypatch):
    tick = Simulation.tick

    def interrupted_tick(simulation):
        signal.raise_signal(signal.SIGINT)
        tick(simulation)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(Simulation, "tick", interrupted_tick)
            opened.tick(1000)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    opened.tick(2)
    assert opened.ticks == 3


def test_all_that_is_public_has_a_docstring_and_is_in_the_docs():
    docs = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("python.md", "mods.md"))
    assert dir(voxelsea) == sorted(voxelsea.__all__)
    for name in voxelsea.__all__:
        public = getattr(voxelsea, name)
        members = vars(public) if inspect.isclass(public) else {}
        for own, member in {name: public, **members}.items():
            if not own.startswith("_"):
                assert inspect.getdoc(member), own
                assert any(f"{lead}{own}" in docs for lead in "`."), own


def test_assigning_a_cell_goes_to_its_middle(opened):
    opened.player.cell = -3, 64, 5
    assert opened.player.position == (-2.5, 64, 5.5)
