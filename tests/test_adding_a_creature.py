"""The example in docs/models.md works as it is printed."""

import numpy as np
import pytest
from PIL import Image

from tests.game.net.support import Party
from tests.support import failure, voxelsea
from tests.test_docs import CODE_BLOCK, MAGENTA, append, looks_magenta, read
from voxelsea.world.base.errors import GameError

*FILES, COMMAND = CODE_BLOCK.findall(read("docs/models.md"))


def add_tortoise(home):
    for code in FILES:
        append(home / code.split()[1], code)
    made = voxelsea(*COMMAND.split()[1:], cwd=home)
    assert made.stdout.startswith("shell: top 11,0  bottom 21,0  right 0,11  front 11,11")
    path = home / COMMAND.split()[-1]
    pixels = np.array(Image.open(path))
    pixels[..., :3] = MAGENTA
    Image.fromarray(pixels).save(path)


@pytest.mark.slow
def test_the_tortoise_shows_and_calls(home, open_game):
    add_tortoise(home)
    game = open_game(preset="flat")
    game("time set noon", "tp 0.5 64 0.5 0 30")
    assert not looks_magenta(game)
    game("summon tortoise 0.5 64 2.8")
    assert looks_magenta(game)
    game.grid.entities.all.creature["hurt_ticks"] = 10
    game("tick 1")
    assert "tortoise hurt" in [cry.sound for cry in game.session.effects.sounds.take_cries()]


def test_a_guest_gets_its_model_texture_and_voice(home):
    add_tortoise(home)
    with Party(home) as party:
        content = party.join("Ann").content
        assert content.models.declared["tortoise"].stride == 7
        assert tuple(content.models.textures["tortoise"][11, 11]) == (*MAGENTA, 255)
        assert content.voices["tortoise"].idle.seconds == 0.6


@pytest.mark.slow
def test_a_template_replaces_no_file_and_needs_a_known_model(tmp_path):
    painted = tmp_path / "pig.png"
    painted.write_bytes(b"art")
    assert "exists already" in failure(voxelsea("template", "PIG", painted), 1)
    assert painted.read_bytes() == b"art"
    assert "pig" in failure(voxelsea("template", "pigg", tmp_path / "new.png"), 1)
    assert ".png" in failure(voxelsea("template", "pig", tmp_path / "new.jpg"), 2)


def test_the_swimmer_of_the_docs_hunts(home, open_game):
    (code,) = CODE_BLOCK.findall(read("docs/creatures.md"))
    append(home / "creatures.toml", code)
    game = open_game(preset="flat", mode="survival")
    game("fill -12 54 -12 12 63 12 water", "tp 0.5 55 0.5", "summon reef_hunter 0.5 58 9.5")
    assert game("tick 150")["health"] < 20
    assert game.player.last_damage == "reef_hunter"


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('goals = ["cruise"]', "`cruise` needs `swims`"),
        ("appears = { water = 3 }", "`water` needs `swims`"),
        ("swims = { speed = 2 }, appears = {}", "cannot walk needs `water`"),
        ("swims = { speed = 2, depth = [9, 1] }", "shallowest"),
        ("swims = { speed = 99 }", "speed"),
    ],
)
def test_a_mistake_in_a_swimmer_is_named(home, open_game, keys, complaint):
    entry = f'model = "shark", size = [1, 1], health = 5, speed = 0, {keys}'
    append(home / "creatures.toml", f"eel = {{ {entry} }}")
    with pytest.raises(GameError, match=f"creatures.toml, at .eel.*{complaint}"):
        open_game(preset="flat")
