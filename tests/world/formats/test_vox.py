import itertools

import numpy as np
import pytest

from tests.world.formats.files import cells_of, group, model, read, shape, transform, vox
from voxelsea.world.base.errors import GameError
from voxelsea.world.formats import vox as vox_reader
from voxelsea.world.formats.colours import nearest_block, plain_blocks

NUMBERED = ["RGBA", b"".join(bytes([0, 0, (entry + 1) % 256, 255]) for entry in range(256))]
# An arm along each axis, of a different length and colour.
ARMS = [(0, 0, 0, 9), (1, 0, 0, 1), (0, 1, 0, 2), (0, 2, 0, 2), (0, 0, 1, 3), (0, 0, 3, 3)]
DOT = model((1, 1, 1), [(0, 0, 0, 7)])


def voxels_of(*chunks):
    """The number of the colour in each cell."""
    cells = cells_of(read(vox(NUMBERED, *chunks)))
    return {cell: int(name[1:], 16) for cell, name in cells.items() if name != "air"}


def test_z_becomes_up_with_no_mirroring_and_the_model_is_cropped():
    moved = [(x + 5, y + 6, z + 7, colour) for x, y, z, colour in ARMS]
    east, north, up = {(1, 0, 2): 1}, {(0, 0, 1): 2, (0, 0, 0): 2}, {(0, 1, 2): 3, (0, 3, 2): 3}
    assert voxels_of(*model((20, 20, 20), moved)) == {(0, 0, 2): 9} | east | north | up


def turned(bits, point):
    rows = [bits & 3, bits >> 2 & 3]
    rows.append(3 - sum(rows))
    return [point[row] * (-1 if bits >> 4 + nth & 1 else 1) for nth, row in enumerate(rows)]


def test_every_turn_within_a_turned_group_agrees_with_turning_each_voxel():
    size = (2, 3, 5)
    outer = 0b0010001
    for (first, second), signs in itertools.product(itertools.permutations(range(3), 2), range(8)):
        bits = first | second << 2 | signs << 4
        expected = {(0, 0, -1): 7}
        for *place, colour in ARMS:
            middle = [at + 0.5 - side // 2 for at, side in zip(place, size, strict=True)]
            in_group = np.add(turned(bits, middle), (10, -20, 30))
            x, y, z = np.add(turned(outer, in_group), (1, 2, 3))
            expected[tuple(np.floor((x, z, -y)).astype(int).tolist())] = colour
        low = np.min(list(expected), axis=0)
        scene = [
            transform(0, 1),
            group(1, 2, 6),
            transform(2, 3, {"_r": str(outer), "_t": "1 2 3"}),
            group(3, 4),
            transform(4, 5, {"_r": str(bits), "_t": "10 -20 30"}),
            shape(5, 0),
            transform(6, 7),
            shape(7, 1),
        ]
        found = voxels_of(*model(size, ARMS), *DOT, *scene)
        assert found == {tuple((cell - low).tolist()): own for cell, own in expected.items()}


def test_hidden_nodes_and_layers_are_left_out():
    scene = [
        transform(0, 1, layer=-1),
        group(1, 2, 3, 4, 5),
        transform(2, 9),
        transform(3, 9, {"_t": "1 0 0"}, {"_hidden": "1"}),
        transform(4, 9, {"_t": "2 0 0"}, layer=1),
        transform(5, 9, {"_t": "3 0 0"}, {"_hidden": "0"}),
        shape(9, 0),
        ["LAYR", 0, {"_name": "shown"}, -1],
        ["LAYR", 1, {"_hidden": "1"}, -1],
    ]
    assert voxels_of(*DOT, *scene) == {(0, 0, 0): 7, (3, 0, 0): 7}


def test_of_an_old_animation_only_the_first_frame_is_read():
    assert voxels_of(["PACK", 2], *DOT, *model((2, 3, 5), ARMS)) == {(0, 0, 0): 7}


def test_a_file_with_no_colours_has_the_default_ones():
    palette = read(vox(*DOT)).palette
    found = [palette[number] for number in (1, 2, 7, 215, 216, 226, 236, 246, 255)]
    assert (
        " ".join(found) == "#ffffff #ffffcc #ffccff #000033 #ee0000 #00ee00 #0000ee #eeeeee #111111"
    )


@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        ([], "empty"),
        ([*DOT, transform(0, 1), group(1, 0)], "contains itself"),
        ([*DOT, transform(0, 1)], "missing"),
        ([*DOT, transform(0, 1), shape(1, -1)], "missing"),
        (
            [*DOT, *(group(n, n + 1, n + 1) for n in range(40)), shape(40, 0)],
            "limit of 50,000 nodes",
        ),
        (
            [*DOT, group(0, 1, 2), transform(1, 2, {"_t": "2000000000 0 0"}), shape(2, 0)],
            "the limits are",
        ),
        (
            [*model((1, 1, 1), [(0, 0, 0, 1)] * 9000), group(0, *[1] * 2000), shape(1, 0)],
            "limit of 16,777,216 voxels",
        ),
        ([*DOT, transform(0, 1, {"_r": "0"}), shape(1, 0)], "damaged"),
        ([["SIZE", 1, 1, 1], ["XYZI", 2**29]], "cut short"),
        ([["LAYR", 0, {"_name": "a" * (8 << 20)}]], "limit of 8 MiB"),
        ([["NOTE"]] * 101, "limit of 100 chunks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(chunks, cause, monkeypatch):
    monkeypatch.setattr(vox_reader, "MOST_CHUNKS", 100)
    with pytest.raises(GameError, match=cause):
        read(vox(*chunks))


@pytest.mark.parametrize(
    ("colour", "word"),
    [
        ("#ff0000", "red"),
        ("#0000ff", "blue"),
        ("#ffe020", "yellow"),
        ("#000000", "black"),
        ("#20a0a0", "cyan"),
        ("#ff80c0", "pink"),
    ],
)
def test_a_colour_becomes_a_block_of_that_colour(colour, word):
    assert nearest_block(colour).startswith(word)


def test_plain_blocks_are_inert_cubes_and_each_concrete_is_nearest_to_itself(blocks):
    names, _, _ = plain_blocks()
    for name in names:
        state = blocks[blocks.defaults[name]]
        assert blocks.tables.opaque[blocks.defaults[name]]
        assert not (state.behaviour or blocks.material_of(state).falls or name.endswith("_ore"))
    concretes = [name for name in blocks.defaults if name.endswith("_concrete")]
    assert len(concretes) == 16
    for name in concretes:
        mean = blocks.textures.read(f"blocks/{name}")[..., :3].mean(axis=(0, 1))
        assert nearest_block("#" + bytes(mean.round().astype(np.uint8)).hex()) == name
