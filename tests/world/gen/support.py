"""What the tests of generation share."""

import functools

import numpy as np
from numba import njit

from tests.support import own_content, stitched
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe_file import read_preset, read_recipe
from voxelsea.world.gen.search.spawn import find_spawn


@functools.cache
def generator(seed, preset="default"):
    return Generator(read_preset(preset), seed, own_content().blocks)


def generator_from(text, folder, seed=1):
    (folder / "recipe.toml").write_text(text, encoding="utf-8")
    return Generator(read_recipe(folder / "recipe.toml"), seed, own_content().blocks)


@functools.cache
def spawn_of(seed, preset="default"):
    x, y, z = find_spawn(generator(seed, preset))[0]
    return int(x // 1), int(y), int(z // 1)


def region(maker, centre, columns):
    """The states [y, z, x] of a square around a block, and the ground [z, x] before caves."""
    xs, zs = (range(c // 16 - columns // 2, c // 16 - columns // 2 + columns) for c in centre)
    proto = functools.cache(lambda key: maker.proto_column(key[0] * 16, key[1] * 16))
    ground = stitched(lambda key: proto(key).ground[8:-8, 8:-8], xs, zs)[0]
    return stitched(lambda key: proto(key).states, xs, zs), ground


def among(states, *endings):
    """Where the block's name has one of these endings."""
    return np.array([state.name.endswith(endings) for state in own_content().blocks.states])[states]


def touching(cells):
    """The cells that share a face with any of these."""
    padded, near = np.pad(cells, 1), np.zeros_like(cells)
    for axis in range(cells.ndim):
        for shift in (-1, 1):
            near |= np.roll(padded, shift, axis)[(slice(1, -1),) * cells.ndim]
    return near


def steps_from(starts, open_cells):
    """The length of the shortest path, face to face, from a start to each cell; -1 for none."""
    padded = np.pad(open_cells, 1)
    strides = np.array([sign * stride for stride in padded.strides for sign in (-1, 1)])
    steps = _flood(np.flatnonzero(np.pad(starts, 1) & padded), padded.ravel(), strides)
    return steps.reshape(padded.shape)[1:-1, 1:-1, 1:-1]


@njit(cache=True)
def _flood(starts, open_cells, strides):
    steps, queue = np.full(len(open_cells), -1, np.int16), np.empty(len(open_cells), np.int32)
    done = count = 0
    for cell in starts:
        steps[cell], queue[count], count = 0, cell, count + 1
    while done < count:
        for stride in strides:
            near = queue[done] + stride
            if open_cells[near] and steps[near] < 0:
                steps[near], queue[count], count = steps[queue[done]] + 1, near, count + 1
        done += 1
    return steps
