"""Damaged files of every format are imported or clearly refused, in bounded memory and time.

FUZZ_ROUNDS sets how many of each are tried.
"""

import contextlib
import copy
import gzip
import math
import os
import random
import time

import numpy as np
import psutil
import pytest

from tests.support import only_on_linux
from tests.world.formats import files
from tests.world.formats.test_reading import zipped
from voxelsea.game.schematic_structures import structure_keys
from voxelsea.world.base.errors import GameError
from voxelsea.world.formats.nbt import read_nbt

pytestmark = only_on_linux("it limits the address space")

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
MOST_BYTES = 1 << 30  # beyond what the process has already
MOST_SECONDS = 20  # of the processor, for one file
MOST_PASTED = 1000  # cells; a larger build only goes to the clipboard

NUMBERS = [0, 1, -1, 2, 3, 255, 256, 257, 1343, 1519, 4096, 65_535, 2**31 - 1, -(2**31)]
TEXTS = ["", "minecraft:", "a[b=", "#ff0000", "1 2", "9" * 30, "[" * 3000, '{"extra":7}', "\x1b[2J"]
VALUES = [
    *NUMBERS,
    *TEXTS,
    np.int8(-1),
    np.int16(-1),
    math.nan,
    math.inf,
    0.5,
    b"",
    b"\xff" * 9,
    [],
    [1, 2, 3],
    ["a"],
    [[]],
    [{}],
    {},
    {"": {}},
    np.array([], np.int32),
    np.array([1, 2, 3], np.int32),
    np.array([-1], np.int64),
]

BLOCKS = ["air", "chest[facing=west]", "oak_sign[rotation=3]", "oak_door[half=lower]", "furnace"]
OLD_BLOCKS = [
    "wool[color=red]",
    "chest[facing=west]",
    "wall_sign",
    "wooden_door[half=lower]",
    "bed",
]
CHEST = {
    "Items": [
        {"Slot": np.int8(0), "id": "minecraft:bow", "count": 1, "components": {"a": 1}},
        {"Slot": np.int8(1), "id": "minecraft:coal", "Count": np.int8(9), "tag": {"Damage": 1}},
        {"Slot": np.int8(2), "id": "minecraft:wool", "Count": np.int8(9), "Damage": np.int16(3)},
    ]
}
SIGN = {"Text1": '{"text":"a","extra":["b"]}', "front_text": {"messages": [{"text": "c"}]}}
ENTITIES = {(1, 0, 0): CHEST, (2, 0, 0): SIGN, (4, 0, 0): {"BurnTime": np.int16(9), "color": 3}}
LISTED = [files.xyz(cell) | tags for cell, tags in ENTITIES.items()]
POT = files.xyz((3, 0, 0)) | {"Item": "minecraft:sapling", "Data": 1}
IDS = [(64, 1), (54, 2), (68, 2), (140, 0), (26, 0), (64, 8), (175, 8)]
SEEDS = {
    "sponge": files.sponge(
        (5, 1, 1),
        BLOCKS,
        range(5),
        [{"Pos": np.array(cell, np.int32), "Data": tags} for cell, tags in ENTITIES.items()],
    ),
    "litematica": files.litematica(
        files.region((0, 0, 0), (5, 1, 1), BLOCKS, range(5), LISTED),
        files.region((3, 3, 3), (-2, -1, -2), BLOCKS, range(4)),
    ),
    "structure": files.structure((5, 2, 1), {(x, 0, 0): b for x, b in enumerate(BLOCKS)}, ENTITIES),
    "old structure": files.structure(
        (5, 2, 1), {(x, 0, 0): own for x, own in enumerate(OLD_BLOCKS)}, ENTITIES, 1343
    ),
    "mcedit": files.mcedit(
        (5, 2, 1), {(n % 5, n // 5, 0): own for n, own in enumerate(IDS)}, [*LISTED, POT]
    )
    | {"AddBlocks": bytes(5)},
}
CHUNKS = [
    *files.model((3, 3, 3), [(0, 0, 0, 1), (2, 1, 0, 200)]),
    files.transform(0, 1),
    files.group(1, 2, 4),
    files.transform(2, 3, {"_t": "1 -2 3", "_r": "17"}),
    files.shape(3, 0),
    files.transform(4, 3, None, {"_hidden": "0"}),
    ["LAYR", 0, {"_hidden": "0"}, -1],
    ["RGBA", bytes(range(256)) * 4],
]


def with_other_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        number = rng.choice(NUMBERS).to_bytes(4, rng.choice(("big", "little")), signed=True)
        length, new = rng.choice([(1, rng.randbytes(1))] * 4 + [(4, number), (3, b""), (0, number)])
        data[at : at + length] = new
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.05 else data)


def slots_in(tree):
    """Each container in a tree of tags, with each of its keys."""
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from slots_in(tree[key])


def with_other_tags(root, rng):
    root = copy.deepcopy(root)
    for _ in range(rng.randint(1, 2)):
        if not (slots := list(slots_in(root))):
            break
        tree, key = rng.choice(slots)
        alike = [value for value in VALUES if type(value) is type(tree[key])]
        if rng.random() < 0.15:
            del tree[key]
        elif isinstance(tree, dict) and (rng.random() < 0.6 or not alike):
            tree[key] = copy.deepcopy(rng.choice(VALUES))
        elif alike:  # a list has only one kind of tag
            tree[key] = copy.deepcopy(rng.choice(alike))
    return root


def with_other_chunks(rng):
    chunks = copy.deepcopy(CHUNKS)
    chunk = rng.choice(chunks)
    field = rng.randrange(1, len(chunk))
    if isinstance(chunk[field], dict):
        chunk[field][rng.choice(("_t", "_r", "_hidden"))] = str(rng.choice([*TEXTS, *NUMBERS]))
    else:
        chunk[field] = rng.choice(NUMBERS)
    if rng.random() < 0.3:
        chunks[rng.randrange(len(chunks))] = rng.choice(chunks)
    return files.vox(*chunks)


def damaged_nbt(root, rng):
    way = rng.random()
    if way < 0.6:
        return files.nbt(with_other_tags(root, rng))
    data = files.nbt(root)
    return with_other_bytes(gzip.decompress(data) if way < 0.95 else data, rng)


def own_export(game, path):
    """A file of version 2, with the exact build in its metadata."""
    game("setblock 1 64 0 chest", "give coal", "store 1 64 0 coal", f"export 0 63 0 1 64 1 {path}")
    return read_nbt(path.read_bytes())


@contextlib.contextmanager
def capped_memory():
    import resource  # Windows has none

    before = resource.getrlimit(resource.RLIMIT_AS)
    cap = psutil.Process().memory_info().vms + MOST_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (cap, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


@pytest.mark.sampled
@pytest.mark.parametrize("kind", [*SEEDS, "own", "vox", "zip"])
def test_a_damaged_file_is_imported_or_refused_with_the_world_unchanged(flat, tmp_path, kind):
    path = tmp_path / "a.schem"
    rng = random.Random(kind)
    root = own_export(flat, path) if kind == "own" else SEEDS.get(kind)

    def damaged():
        if kind == "zip":
            return with_other_bytes(zipped("a/level.dat", "b.schem"), rng)
        if kind == "vox":
            is_of_bytes = rng.random() < 0.4
            return (
                with_other_bytes(files.vox(*CHUNKS), rng) if is_of_bytes else with_other_chunks(rng)
            )
        return damaged_nbt(root, rng)

    flat("fill -16 100 -16 48 100 48 glass")  # every thread and column that is needed exists now
    edits = []
    flat.grid.listeners.append(edits.append)
    editor = flat.session.editor
    refusals = []
    with capped_memory():
        for _ in range(ROUNDS):
            path.write_bytes(damaged())
            edits.clear()
            clipboard = editor.clipboard
            began = time.process_time()
            try:
                size = flat(f"import {path}")["size"]
            except GameError as error:
                refusals.append(str(error).removeprefix(f"cannot import {path}: "))
                with pytest.raises(GameError, match="cannot import"):
                    flat(f"import {path} 0 70 0")
                assert not edits
                assert editor.clipboard is clipboard
            else:
                if math.prod(size) <= MOST_PASTED and max(size) <= 32:
                    flat(f"import {path} 0 70 0")
                with contextlib.suppress(GameError):
                    structure_keys(path, {"kind": "structure"}, flat.grid.blocks)
            assert time.process_time() - began < MOST_SECONDS
    flat("save")
    for reason in refusals:
        assert reason.startswith(("it ", "its ", "none of its ", "what is in its "))
        assert reason.isprintable() and len(reason) < 300
    assert refusals
    assert len(refusals) < ROUNDS or kind == "zip"
