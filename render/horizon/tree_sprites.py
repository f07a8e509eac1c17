"""Renders the generator's trees to sprites (impostors), so that a far tree is one quad.

Each kind of tree has a layer, with a column for each variant and a row for each pitch from which it
is seen. A texel's red, green and blue are how much light it takes from the left, from above and
from the right. Its alpha says what it shows. See shaders/terrain/horizon_tree.frag.
"""

import math
from collections.abc import Sequence

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, I32x2, I64x3, U8x3, U8x4
from voxelsea.world.gen.features.tree_shapes import VARIANTS, tree_variants
from voxelsea.world.gen.recipe import Tree
from voxelsea.world.jit.kernels import helper, kernel
from voxelsea.world.jit.memo import memoised_on_disk

WIDTH, HEIGHT = 24, 48  # of one sprite, in texels
PITCHES = (0.1, 0.45, 0.8, 1.15)  # in radians
NOTHING, WOOD, LEAVES, OPEN_TOP = 0, 85, 170, 255  # the last is where snow would lie
_LEAF_PART = 3  # see `tree_variants`
_MIPMAPS = 2
_COVERED_SHADE = 0.8  # under other leaves


def tree_sizes(trees: Sequence[Tree]) -> F64x3:
    """Returns the radius and the height of each [tree, variant], in blocks."""
    sizes = [[_size(model) for model in _models(tree)] for tree in trees]
    return np.array(sizes, np.float64).reshape(-1, VARIANTS, 2)


@memoised_on_disk()
def tree_sprites(trees: Sequence[Tree]) -> list[U8x4]:
    """Returns the mipmaps of the sprites. Each is [tree, y, x, RGBA], with y upward."""
    layers = max(len(trees), 1)  # a texture must have one
    atlas = np.zeros((layers, len(PITCHES), HEIGHT, VARIANTS, WIDTH, 4), np.uint8)
    for number, tree in enumerate(trees):
        for variant, model in enumerate(_models(tree)):
            _draw_variant(model, variant, atlas[number, :, :, variant])
    mipmaps = [atlas.reshape(layers, len(PITCHES) * HEIGHT, VARIANTS * WIDTH, 4)]
    for _ in range(_MIPMAPS):
        mipmaps.append(_halved(mipmaps[-1]))
    return mipmaps


def _models(tree: Tree) -> list[I32x2]:
    """Returns the cells of each variant, without its roots."""
    variants = tree_variants(tree.shape, tree.trunk, tree.radius)
    return [cells[cells[:, 1] >= 0] for cells in variants]


def _size(model: I32x2) -> tuple[float, float]:
    return np.hypot(model[:, 0], model[:, 2]).max() + 0.5, model[:, 1].max() + 1


def _draw_variant(model: I32x2, variant: int, sprites: U8x4) -> None:
    """Draws a tree from each pitch."""
    corners = model[:, :3] - np.array([0.5, 0.0, 0.5])  # the trunk's foot is the origin
    radius, height = _size(model)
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
    return _visible_faces(np.ascontiguousarray(corners), view, across, upward)


@helper
def _ray_hit(corner: F64x1, view: F64x2, x: float, y: float) -> tuple[float, int]:
    """The slab test: the depth at which a ray enters a cube, or infinity, and that face's axis."""
    enters, leaves, face = -np.inf, np.inf, 0
    for axis in range(3):
        start = x * view[0, axis] + y * view[1, axis]
        low = (corner[axis] - start) / view[2, axis]
        high = low + 1 / view[2, axis]
        if min(low, high) > enters:
            enters, face = min(low, high), axis
        leaves = min(leaves, max(low, high))
    return enters if enters < leaves else np.inf, face


@kernel
def _visible_faces(corners: F64x2, view: F64x2, across: F64x1, upward: F64x1) -> I64x3:
    found = np.full((2, len(upward), len(across)), -1, np.int64)
    depths = np.full((len(upward), len(across)), np.inf)
    for cube in range(len(corners)):
        x = y = 0.0  # of its centre, which all of it is within 1 of
        for axis in range(3):
            x += (corners[cube, axis] + 0.5) * view[0, axis]
            y += (corners[cube, axis] + 0.5) * view[1, axis]
        for row in range(np.searchsorted(upward, y - 1), np.searchsorted(upward, y + 1)):
            for column in range(np.searchsorted(across, x - 1), np.searchsorted(across, x + 1)):
                depth, face = _ray_hit(corners[cube], view, across[column], upward[row])
                if depth < depths[row, column]:
                    depths[row, column] = depth
                    found[0, row, column] = cube
                    found[1, row, column] = face
    return found


def _halved(level: U8x4) -> U8x4:
    """Returns the next mipmap. Half a texel of wood is kept, so that no trunk ever thins away."""
    fours = [level[:, y::2, x::2].astype(np.uint16) for y in (0, 1) for x in (0, 1)]
    covered = np.sum([texels[..., 3:] != NOTHING for texels in fours], axis=0, dtype=np.uint16)
    halved: U8x4 = (np.sum(fours, axis=0, dtype=np.uint16) // covered.clip(1)).astype(np.uint8)
    is_kept = covered >= np.where(halved[..., 3:] < (WOOD + LEAVES) / 2, 2, 3)
    halved *= is_kept
    return halved
