import numpy as np
import pytest

from tests.support import own_content
from voxelsea.game.client.schematics.isometric import isometric_picture
from voxelsea.game.client.schematics.names import file_name
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.errors import GameError


@pytest.fixture(scope="module")
def paint():
    blocks = own_content().blocks
    faces = Faces(blocks)
    return lambda states: isometric_picture(states, blocks, faces, (120, 80)).astype(int)


def places_of(picture, channel):
    """The rows and the columns of the pixels in which one of red, green and blue stands out."""
    others = np.delete(picture[..., :3], channel, axis=2).max(axis=2)
    return np.nonzero((picture[..., 3] > 128) & (picture[..., channel] > 1.3 * others + 5))


def test_east_is_to_the_right_south_to_the_left_and_what_is_nearer_hides_the_rest(paint, blocks):
    states = np.zeros((4, 4, 4), np.uint16)
    states[0, 0, 3] = blocks.parse("red_concrete")
    states[0, 3, 0] = blocks.parse("blue_concrete")
    states[0, 0, 0] = blocks.parse("lime_concrete")
    red, green, blue = (np.mean(places_of(paint(states), channel), axis=1) for channel in range(3))
    assert blue[1] < green[1] < red[1]
    assert green[0] < min(red[0], blue[0])
    states[:2, :2, :2] = blocks.parse("black_concrete")
    states[0, 0, 0] = blocks.parse("lime_concrete")
    assert not len(places_of(paint(states), 1)[0])


def test_a_thin_wall_of_a_large_build_shows(paint, blocks):
    states = np.zeros((100, 300, 300), np.uint16)
    states[:, 151] = blocks.parse("red_concrete")
    assert len(places_of(paint(states), 0)[0]) > 1000


def test_every_block_shows_and_air_does_not(paint, blocks):
    by_shape = {blocks[state].block.shape: state for state in blocks.defaults.values()}
    for shape, state in by_shape.items():
        assert paint(np.full((1, 1, 1), state, np.uint16))[..., 3].any() == (shape != "none"), shape


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" Bo's #2 ", "Bo's #2.schem"), ("hut.SCHEM", "hut.schem"), ("~v1.2", "~v1.2.schem")],
)
def test_a_typed_name_gets_the_suffix(typed, name):
    assert file_name(typed) == name


@pytest.mark.parametrize("typed", ["", " .schem", "../a", "/a", "a\\b", "C:a", 'a" b', "..", "NUL"])
def test_a_typed_name_is_never_a_path(typed):
    with pytest.raises(GameError, match="name"):
        file_name(typed)
