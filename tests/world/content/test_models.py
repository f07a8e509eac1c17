import io
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.support import own_content
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import AddedFile, Additions
from voxelsea.world.content.entity_kinds import EntityKinds
from voxelsea.world.content.models import Look, Models
from voxelsea.world.content.voices import Voice, load_voices

MODEL = """
[pig.bones]
body = { pivot = [0, 4, 0] }
leg = { pivot = [2, 4, 0], paired = true }
[pig.boxes]
body = { corner = [-2, 4, -2], size = [4, 4, 4] }
leg = { corner = [1, 0, 0], size = [1, 4, 1] }
[pig.animations]
walk = [{ bone = "left_leg", pitch = 30, rate = 1 }]
"""


def additions(files):
    data = {name: part.encode() if isinstance(part, str) else part for name, part in files.items()}
    return Additions(Path("home"), {name: AddedFile(Path(name), data[name]) for name in data})


def creatures(**changes):
    own = own_content().creatures
    return own | {"pig": replace(own["pig"], **changes)}


def models(files, **changes):
    added, kinds = additions(files), creatures(**changes)
    return Models(added, EntityKinds(added, kinds), kinds)


def png(mode, side, colour=0):
    file = io.BytesIO()
    Image.new(mode, (side, side), colour).save(file, "PNG")
    return file.getvalue()


def test_an_added_model_replaces_the_games_own_however_the_file_is_written():
    plain = models({"models.toml": MODEL}).declared["pig"]
    assert list(plain.bones) == ["body", "leg"]
    from_windows = "\ufeff" + MODEL.replace("\n", "\r\n").replace("leg", "LEG")
    assert models({"models.toml": from_windows}).declared["pig"] == plain


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("left_leg", "left_lgg", "left_lgg"),
        ("leg = { corner", "foot = { corner", "foot"),
        ("paired = true", 'parent = "leg"', "comes before it"),
        ("[0, 4, 0]", "[0, 4, 0], paired = true", "cannot be paired"),
        ("[pig.boxes]", 'toe = { pivot = [0, 0, 0], parent = "leg" }\n[pig.boxes]', "one side"),
        ("[pig.boxes]", "left_leg = { pivot = [0, 0, 0] }\n[pig.boxes]", "name of one side"),
        ("[1, 4, 1]", '[1, 4, 1], like = "body"', "of its size"),
        ("[1, 4, 1]", "[0, 4, 0]", "only one number"),
        ("[4, 4, 4]", "[20, 4, 20]", "no room for the box `body`"),
        ("[1, 4, 1]", "[30, 60, 1]", "no room for the box `leg`"),
        ("[1, 4, 1]", '[1, 4, 1], bends_to = "body"', "must carry"),
        ("[4, 4, 4]", '[4, 4, 4], bends_to = "leg"', "paired if that is"),
        ("[4, 4, 4]", '[4, 4, 4], bends_to = "body"', "share a pivot"),
        ("[4, 4, 4]", '[4, 4, 4], bends_to = "tail"', "tail"),
        ("[4, 4, 4]", "[4, 4, 4], carve = { front = [1] }", "cannot be cut at those ends"),
        ("[4, 4, 4]", "[4, 0, 4], carve = {}", "flat box cannot be carved"),
        ("[pig.bones]", "[pig]\ntexture_size = 100\n[pig.bones]", "texture_size"),
        ("walk =", "dance =", "dance"),
        ("pitch = 30", "pitch = nan", "pitch"),
        ("rate = 1", "speed = 1", "speed"),
    ],
)
def test_a_mistake_in_a_model_is_named(old, new, complaint):
    with pytest.raises(GameError, match=f"models.toml, at .pig.*{complaint}"):
        models({"models.toml": MODEL.replace(old, new)})


def test_a_creature_may_borrow_a_model_and_a_texture():
    assert models({}, model="cow").of_kinds["pig"] == Look("cow", ("cow", "black_cow"))
    assert models({}, texture="spotted_pig").of_kinds["pig"] == Look("pig", ("spotted_pig",))
    with pytest.raises(GameError, match=r"creatures\.toml, at .pig.*boar"):
        models({}, model="boar")
    with pytest.raises(GameError, match=r"boar\.png; `voxelsea template`"):
        models({}, texture="boar")


def test_a_texture_is_any_png_of_the_right_size():
    name = "textures/models/pig.png"
    for mode, colour in (("RGB", (128,) * 3), ("L", 128), ("I;16", 0x8000)):
        pixels = models({name: png(mode, 64, colour)}).textures["pig"]
        assert (pixels == (128, 128, 128, 255)).all()
    with pytest.raises(GameError, match="16 by 16 pixels, and must be 64 by 64"):
        models({name: png("RGB", 16)})
    with pytest.raises(GameError, match="not a whole PNG"):
        models({name: png("RGB", 64)[:50]})


def test_a_voice_is_the_models_unless_one_is_named():
    own = own_content().voices
    assert all(voice.hurt and voice.death for voice in own.values())
    assert load_voices(additions({}), creatures(model="cow"))["pig"] == own["cow"]
    assert load_voices(additions({}), creatures(voice="wolf"))["pig"] == own["wolf"]
    assert load_voices(additions({}), creatures(model="bat"))["pig"] == Voice()
    with pytest.raises(GameError, match=r"creatures\.toml, at .pig.*boar"):
        load_voices(additions({}), creatures(voice="boar"))
    too_long = {"voices.toml": "pig.idle = { seconds = 60, pitch = [100] }"}
    with pytest.raises(GameError, match=r"voices\.toml, at .pig.*seconds"):
        load_voices(additions(too_long), creatures())
