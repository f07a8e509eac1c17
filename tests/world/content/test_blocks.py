import pytest

from voxelsea.world.base.errors import GameError
from voxelsea.world.content.block_types import UNKNOWN


def test_every_state_is_parsed_from_its_own_name(blocks):
    for number in set(range(blocks.declared_count)) - {UNKNOWN}:
        read = blocks.adopt if blocks[number].smooth else blocks.parse  # only a save names those
        assert read(str(blocks[number])) == number


@pytest.mark.parametrize(
    "text", ["minecraft:oak_slab[type=top]", "OAK_SLAB[ waterlogged=false, Type=TOP ]"]
)
def test_other_ways_to_write_a_state(blocks, text):
    assert str(blocks[blocks.parse(text)]) == "oak_slab[type=top,waterlogged=false]"


def test_a_whole_cube_cannot_be_waterlogged(blocks):
    assert not blocks[blocks.parse("oak_slab[type=double,waterlogged=true]")].fluid


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stoen", "'stoen'; did you mean 'stone'"),
        ("oak_slab[tpye=top]", "'tpye'; did you mean 'type'"),
        ("oak_slab[type=botom]", "'botom'; did you mean 'bottom'"),
        ("oak_slab[type=top", "is not a block"),
    ],
)
def test_a_mistake_is_named(blocks, text, message):
    with pytest.raises(GameError, match=message):
        blocks.parse(text)
