"""Renders the generator's trees to sprites (impostors), so that a far tree is one quad.

Each kind of tree has a layer, with a column for each variant and a row for each pitch from which it
is seen. A texel's red, green and blue are how much light it takes from the left, from above and
from the right. Its alpha says what it shows. See shaders/terrain/horizon_tree.frag.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, I32x2, I64x3, U8x3, U8x4
from voxelsea.world.gen.features.tree_shapes import VARIANTS, tree_variants
from voxelsea.world.gen.recipe import Tree
from voxelsea.world.jit.kernels import kernel

WIDTH, HEIGHT = 24, 48  # of one sprite, in texels
PITCHES = (0.1, 0.45, 0.8, 1.15)  # in radians
NOTHING, WOOD, LEAVES, OPEN_TOP = 0, 85, 170, 255  # the last is where snow would lie
_LEAF_PART = 3  # see `tree_variants`
_MIPMAPS = 2
_COVERED_SHADE = 0.7  # under other leaves


class TreeSprites(NamedTuple):
    """The sprites of a recipe's trees, and the size of each tree."""

    mipmaps: list[U8x4]  # each is [tree, y, x, RGBA], with y upward
    sizes: F64x3  # [tree, variant]: its radius and its height, in blocks


def tree_sprites(trees: Sequence[Tree]) -> TreeSprites:
    layers = max(len(trees), 1)  # a texture must have one
    atlas = np.zeros((layers, len(PITCHES), HEIGHT, VARIANTS, WIDTH, 4), np.uint8)
    sizes = np.zeros((layers, VARIANTS, 2))
    for number, tree in enumerate(trees):
        for variant, cells in enumerate(tree_variants(tree.shape, tree.trunk, tree.radius)):
            sizes[number, variant] = _draw_variant(cells, variant, atlas[number, :, :, variant])
    mipmaps = [atlas.reshape(layers, len(PITCHES) * HEIGHT, VARIANTS * WIDTH, 4)]
    for _ in range(_MIPMAPS):
        mipmaps.append(_halved(mipmaps[-1]))
    return TreeSprites(mipmaps, sizes)


def _draw_variant(model: I32x2, variant: int, sprites: U8x4) -> tuple[float, float]:
    """Draws a tree from each pitch, and returns its radius and its height."""
    model = model[model[:, 1] >= 0]
    corners = model[:, :3] - np.array([0.5, 0.0, 0.5])  # the trunk's foot is the origin
    radius = np.hypot(model[:, 0], model[:, 2]).max() + 0.5
    height = model[:, 1].max() + 1
    colours = _face_colours(model)
    yaw = 0.4 + 0.8 * (variant * 3 % VARIANTS) / VARIANTS  # so that a wood's trees differ
    for row, pitch in enumerate(PITCHES):
        # The same bounds as the quad in shaders/terrain/horizon_tree.vert.
        below = radius * math.sin(pitch)
        above = height * math.cos(pitch) + below
        across = _texel_centres(-radius, radius, WIDTH)
        upward = _texel_centres(-below, above, HEIGHT)
        cubes, axes = visible_faces(corners, view_axes(yaw, pitch), across, upward)
        sprites[row] = np.where(cubes[..., None] >= 0, colours[cubes, axes], NOTHING)
    return radius, height


def _texel_centres(low: float, high: float, count: int) -> F64x1:
    return low + (high - low) * (np.arange(count) + 0.5) / count


def _face_colours(model: I32x2) -> U8x3:
    """Returns the texel for each [cell, axis of its face]."""
    x, y, z, parts = model.T
    tops = np.zeros((np.ptp(x) + 1, np.ptp(z) + 1), np.int32)
    stacks = x - x.min(), z - z.min()
    np.maximum.at(tops, stacks, y)
    is_highest = y == tops[stacks]
    shades = np.where(is_highest, 255, 255 * _COVERED_SHADE)
    colours = np.empty((len(model), 3, 4), np.uint8)
    colours[..., :3] = shades[:, None, None] * np.eye(3)
    colours[..., 3] = np.where(parts == _LEAF_PART, LEAVES, WOOD)[:, None]
    colours[is_highest & (parts == _LEAF_PART), 1, 3] = OPEN_TOP
    return colours


def view_axes(yaw: float, pitch: float) -> F64x2:
    """Returns the directions right, up and forward of a view that looks along +x, -y and +z."""
    level = math.cos(pitch)
    forward = np.array([math.cos(yaw) * level, -math.sin(pitch), math.sin(yaw) * level])
    right = np.array([math.sin(yaw), 0.0, -math.cos(yaw)])
    return np.array([right, np.cross(forward, right), forward])


def visible_faces(corners: F64x2, view: F64x2, across: F64x1, upward: F64x1) -> I64x3:
    """Renders unit cubes, given their lowest corners, in an orthographic view from `view_axes`.

    Returns two [y, x] planes: the number of the nearest cube or -1, and the axis of its face.
    """
    return _visible_faces(corners, view, across, upward)


@kernel
def _visible_faces(corners: F64x2, view: F64x2, across: F64x1, upward: F64x1) -> I64x3:
    found = np.full((2, len(upward), len(across)), -1, np.int64)
    depths = np.full((len(upward), len(across)), np.inf)
    for cube in range(len(corners)):
        x = y = 0.0
        for axis in range(3):
            x += (corners[cube, axis] + 0.5) * view[0, axis]
            y += (corners[cube, axis] + 0.5) * view[1, axis]
        for row in range(len(upward)):
            for column in range(len(across) if abs(upward[row] - y) < 1 else 0):
                if abs(across[column] - x) > 1:
                    continue
                # The slab test: a ray is in a cube while it is between all three pairs of planes.
                enters, leaves, face = -np.inf, np.inf, 0
                for axis in range(3):
                    start = across[column] * view[0, axis] + upward[row] * view[1, axis]
                    low = (corners[cube, axis] - start) / view[2, axis]
                    high = low + 1 / view[2, axis]
                    if min(low, high) > enters:
                        enters, face = min(low, high), axis
                    leaves = min(leaves, max(low, high))
                if enters < min(leaves, depths[row, column]):
                    depths[row, column] = enters
                    found[0, row, column] = cube
                    found[1, row, column] = face
    return found


def _halved(level: U8x4) -> U8x4:
    """Returns the next mipmap. Half a texel of wood is kept, so that no trunk ever thins away."""
    layers, height, width, _ = level.shape
    fours = level.reshape(layers, height // 2, 2, width // 2, 2, 4)
    covered = (fours[..., 3:] != NOTHING).sum(axis=(2, 4), dtype=np.uint16)
    halved: U8x4 = (fours.sum(axis=(2, 4), dtype=np.uint16) // covered.clip(1)).astype(np.uint8)
    is_kept = covered >= np.where(halved[..., 3:] < (WOOD + LEAVES) / 2, 2, 3)
    halved *= is_kept
    return halved
