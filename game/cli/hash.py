"""`voxelsea hash`: a fingerprint of generated terrain."""

import hashlib
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from voxelsea.game.client.progress_bars import progress_bar
from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.space import ColumnKey, square
from voxelsea.world.content.block_types import state_text
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.generator import Generator


def hash_terrain(
    generator: Generator, centre: ColumnKey, radius: int, workers: int, shuffle: int
) -> str:
    """Returns the SHA-256 of a square of columns.

    `shuffle` seeds the order in which they are generated, which must not change the hash.
    """

    def digest_of(key: ColumnKey) -> bytes:
        return _digest(generator.column(key).states, generator.blocks)

    keys = square(centre, radius)
    order = random.Random(shuffle).sample(keys, len(keys))
    digests = {}
    pool = ThreadPoolExecutor(workers)
    try:
        with progress_bar("Generating", len(keys)) as bar:
            for key, digest in zip(order, pool.map(digest_of, order), strict=True):
                digests[key] = digest
                bar.update()
    finally:
        pool.shutdown(cancel_futures=True)
    return hashlib.sha256(b"".join(digests[key] for key in keys)).hexdigest()


def _digest(states: U16x3, blocks: BlockRegistry) -> bytes:
    """Hashes one column. States are renumbered by name, so that adding a block changes no hash."""
    present = np.flatnonzero(np.bincount(states.ravel())).tolist()
    present.sort(key=lambda state: _name_of(state, blocks))
    numbers = np.zeros(max(present) + 1, "<u2")
    numbers[present] = range(len(present))
    names = "\n".join(_name_of(state, blocks) for state in present)
    return hashlib.sha256(numbers[states].tobytes() + names.encode()).digest()


def _name_of(number: int, blocks: BlockRegistry) -> str:
    """A state's name as it is hashed, so that giving a block a new property changes no hash.

    A property that blocks.toml declares is left out if it has its default or selects a variant.
    """
    state = blocks[number]
    defaults = blocks[blocks.defaults[state.name]].properties
    declared = blocks.declared[state.name].properties
    shown = {
        key: value
        for key, value in state.properties.items()
        if key not in declared or not (state.variant or value == defaults[key])
    }
    return state_text(state.variant or state.name, shown)
