import zlib

import numpy as np
import pytest

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import COLUMN_SHAPE
from voxelsea.world.content.block_types import UNKNOWN
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.storage.block_codec import decode_column, encode_column

INDICES = bytes(2 * 65536)


def test_every_state_and_update_survives(blocks):
    states = np.random.default_rng(1).integers(0, blocks.declared_count, COLUMN_SHAPE, np.uint16)
    states[states == UNKNOWN] = 0
    contents = SavedColumn(states, np.array([(0, 0), (65535, 2**40)]))
    np.testing.assert_equal(decode_column(encode_column(contents, blocks), blocks), contents)


def test_a_block_from_another_version_is_solid_and_is_saved_again(blocks):
    data = INDICES + b"copper_bulb[lit=true]\0"
    contents = decode_column(zlib.compress(data), blocks)
    assert blocks.tables.collides[contents.states].all()
    assert zlib.decompress(encode_column(contents, blocks)) == data


@pytest.mark.parametrize(
    "blob",
    [
        b"rubbish",
        zlib.compress(INDICES + b"stone")[:-6],
        zlib.compress(INDICES),
        zlib.compress(b"\x07" + INDICES[1:] + b"stone"),
        zlib.compress(bytes(1 << 24)),
        zlib.compress(INDICES + b"stone\0abc"),
    ],
    ids=[
        "no zlib",
        "cut short",
        "no palette",
        "index past the palette",
        "too long",
        "part of an update",
    ],
)
def test_damage_is_an_error(blocks, blob):
    with pytest.raises(GameError, match="damaged"):
        decode_column(blob, blocks)
