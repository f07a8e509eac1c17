import itertools
import random

import pytest

from tests.world.formats.files import cells_of, litematica, read, region, xyz
from voxelsea.world.base.errors import GameError


def random_file(seed):
    """Its regions may overlap, and their palettes are on each side of a power of two."""
    rng = random.Random(seed)
    regions = []
    for _ in range(rng.randint(1, 4)):
        size = [rng.choice((-1, 1)) * rng.randint(1, 7) for _ in range(3)]
        palette = [f"block_{n}" for n in rng.sample(range(999), rng.choice((1, 4, 5, 32, 33, 300)))]
        indices = rng.choices(range(len(palette)), k=abs(size[0] * size[1] * size[2]))
        regions.append(region([rng.randint(-8, 8) for _ in range(3)], size, palette, indices))
    return litematica(*regions)


def read_slowly(root):
    """A bit at a time."""
    cells = {}
    for tags in root["Regions"].values():
        spans = []
        for axis in "yzx":
            start, size = tags["Position"][axis], tags["Size"][axis]
            spans.append(sorted(range(start, start + size, 1 if size > 0 else -1)))
        bits = 2
        while 2**bits < len(tags["BlockStatePalette"]):
            bits += 1
        stream = (long >> bit & 1 for long in tags["BlockStates"].tolist() for bit in range(64))
        for y, z, x in itertools.product(*spans):
            index = sum(next(stream) << bit for bit in range(bits))
            cells[x, y, z] = tags["BlockStatePalette"][index]["Name"].removeprefix("minecraft:")
    west, bottom, north = map(min, zip(*cells, strict=True))
    return {(x - west, y - bottom, z - north): name for (x, y, z), name in cells.items()}


def test_random_files_agree_with_a_slow_reader():
    for seed in range(60):
        root = random_file(seed)
        schematic = read(root)
        expected = read_slowly(root)
        assert cells_of(schematic) == expected
        width, height, length = (max(along) + 1 for along in zip(*expected, strict=True))
        assert schematic.cells.shape == (height, length, width)


def test_a_block_entity_is_placed_from_its_region_s_lowest_corner():
    def chest(cell, name):
        return xyz(cell) | {"CustomName": name}

    first = region((0, 0, 0), (2, 1, 1), ["chest"], [0, 0], [chest((1, 0, 0), "covered")])
    listed = [chest((2, 0, 1), "kept"), chest((9, 0, 0), "outside")]
    second = region((3, 0, 1), (-3, -1, -2), ["chest"], [0] * 6, listed)
    entities = read(litematica(first, second)).block_entities
    assert {cell: tags["CustomName"] for cell, tags in entities.items()} == {(3, 0, 1): "kept"}


def one_cell(position):
    return region(position, (1, 1, 1), ["stone"], [0])


@pytest.mark.parametrize(
    ("regions", "cause"),
    [
        ([], "empty"),
        ([one_cell((0, 0, 0)), one_cell((2**31 - 1, 0, -(2**31)))], "the limits are 16,777,216"),
        ([one_cell((0, 0, 0)), one_cell((70_000, 0, 0))], "65,535 long"),
        ([one_cell((0, 0, 0)), one_cell((0, 256, 0))], "256 high"),
        ([one_cell((0, 0, 0))] * 1025, "limit of 1,024 regions"),
        ([region((0, 0, 0), (256,) * 3, ["stone"], [0])] * 2, "regions have more than the limit"),
        ([region((0, 0, 0), (40, 1, 1), ["stone"], [0])], "do not fill"),
        ([region((0, 0, 0), (1, 1, 1), ["stone"], [3])], "not in its palette"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(regions, cause):
    with pytest.raises(GameError, match=cause):
        read(litematica(*regions))
