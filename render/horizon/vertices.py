"""Turns a tile of the LOD heightmap into vertices.

A vertex is eight 32-bit words, which shaders/terrain/horizon_vertex.glsl unpacks:

0, 1, 2   x, y and z, in quarters of a block
3         the slope to the east and to the south, and its roughness (3 x 8)
4, 5, 6   the colours of tops, of sides and of the water there

A tile's grid comes first, and then the corners of its trees' boxes.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.atlas import block_texture
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.models import Face
from voxelsea.world.base.arrays import F64x2, F64x4, I32x1, I32x2, I64x1, I64x3
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import NORTH, UP
from voxelsea.world.content.block_types import TINTS
from voxelsea.world.content.textures import Textures
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.lod_heightmap import LodPatch, slope_at
from voxelsea.world.jit.kernels import helper, kernel

CELLS = 32  # along a tile's side
GRID = (CELLS + 1) ** 2
QUARTERS = 4
TREE_CORNERS = 16  # a canopy's, and then a trunk's; each has a bit for east, up and south
_WORDS = 8
_WATER = 1 + TINTS.index("water")
_LEAF_GAP_SHADE = 0.5  # as in shaders/terrain/terrain.frag
# A canopy's bottom and top as shares of the trunk's height, what is added to each in radii, and the
# width of its top as a share of its bottom's.
_CANOPIES = {
    "cone": (0.2, 1.0, 0.0, 0.5, 0.1),
    "umbrella": (1.0, 1.0, -0.3, 0.4, 0.7),
    "palm": (1.0, 1.0, -0.25, 0.2, 0.5),
    "giant": (1.0, 1.0, -0.5, 0.5, 0.6),
    "boulder": (0.0, 1.0, -0.1, 0.0, 0.5),
}
_ROUND_CANOPY = (1.0, 1.0, -0.9, 0.65, 0.62)


class HorizonPalette(NamedTuple):
    """The colours and the tree shapes with which the horizon is drawn."""

    colours: F64x4  # [state, top or side]: the part that takes no tint, and the part that does
    tint_of: I64x1  # [state]
    tints: I64x3  # [biome, tint]; the first is white
    canopies: F64x2  # [tree]


def horizon_palette(generator: Generator, faces: Faces) -> HorizonPalette:
    states = generator.blocks.states[: generator.blocks.declared_count]
    colours = np.zeros((len(states), 2, 2, 3))
    means = {}
    for number in generator.blocks.defaults.values():
        for face in faces.of(number):
            if face.side not in (UP, NORTH) or face.liquid:
                continue
            if face.texture not in means:
                means[face.texture] = _mean_colours(face, faces.images)
            colours[number, int(face.side != UP)] = means[face.texture]
    shapes = [tree.shape for tree in generator.recipe.trees.values()]
    return HorizonPalette(
        colours[[generator.blocks.defaults.get(state.name, 0) for state in states]],
        np.array([("", *TINTS).index(state.block.tint) for state in states]),
        np.pad(generator.biomes.tints, ((0, 0), (1, 0), (0, 0)), constant_values=255),
        np.reshape([_CANOPIES.get(shape, _ROUND_CANOPY) for shape in shapes], (-1, 5)),
    )


def _mean_colours(face: Face, images: Textures) -> F64x2:
    """Returns the mean of a texture's untinted part, and of its tinted part."""
    pixels = block_texture(images, face.texture).reshape(-1, 4).astype(float)
    rgb = pixels[:, :3]
    alpha = pixels[:, 3:] / 255
    if face.layer == "solid":
        parts = (rgb * (1 - alpha), rgb * alpha)
    else:
        parts = (np.zeros_like(rgb), rgb * (_LEAF_GAP_SHADE + (1 - _LEAF_GAP_SHADE) * alpha))
    means: F64x2 = np.mean(parts, axis=1)
    return means


@helper
def _packed_colour(palette: HorizonPalette, state: int, side: int, biome: int, shade: float) -> int:
    word = 0
    for channel in range(3):
        tint = palette.tints[biome, palette.tint_of[state], channel] / 255
        untinted = palette.colours[state, side, 0, channel]
        value = untinted + palette.colours[state, side, 1, channel] * tint
        word |= min(int(value * shade), 255) << 8 * channel
    return word


@helper
def _slope_byte(slope: float) -> int:
    return int(max(-127.0, min(slope * 32, 127.0)) + 128.5)


@helper
def _pack_shape(
    vertex: I32x1, x: float, y: float, z: float, east: float, south: float, roughness: float
) -> None:
    vertex[0] = round(x * QUARTERS)
    vertex[1] = round(y * QUARTERS)
    vertex[2] = round(z * QUARTERS)
    vertex[3] = _slope_byte(east) | _slope_byte(south) << 8 | _slope_byte(roughness) << 16


@helper
def _pack_colours(
    vertex: I32x1, palette: HorizonPalette, top: int, side: int, biome: int, shade: float
) -> None:
    vertex[4] = _packed_colour(palette, top, 0, biome, shade)
    vertex[5] = _packed_colour(palette, side, 1, biome, shade)
    for channel in range(3):
        vertex[6] |= palette.tints[biome, _WATER, channel] << 8 * channel


@kernel
def tile_vertices(patch: LodPatch, trees: F64x2, palette: HorizonPalette) -> I32x2:
    """Returns the vertices of a tile's ground and trees."""
    vertices = np.zeros((GRID + TREE_CORNERS * len(trees), _WORDS), np.int32)
    for (k, i), height in np.ndenumerate(patch.heights):
        vertex = vertices[k * (CELLS + 1) + i]
        east, south = slope_at(patch, k, i)
        top = patch.states[0, k, i]
        side = patch.states[1, k, i]
        x = patch.west + i * patch.spacing
        z = patch.north + k * patch.spacing
        roughness = min(abs(east) + abs(south), 0.03 + patch.spacing / 200)
        _pack_shape(vertex, x, height, z, east, south, roughness)
        _pack_colours(vertex, palette, top, side, int(patch.biomes[k, i]), 1.0)
    for number, tree in enumerate(trees):
        x, y, z, biome, _, leaves, wood, kind, trunk_height, radius_tenths = tree
        variation = roll(0, int(x), 0, int(z))
        canopy = palette.canopies[int(kind)]
        radius = radius_tenths / 10
        trunk_height = trunk_height * (0.8 + 0.4 * variation)
        bottom = canopy[0] * trunk_height + canopy[2] * radius
        canopy_top = canopy[1] * trunk_height + canopy[3] * radius
        for corner in range(TREE_CORNERS):
            vertex = vertices[GRID + number * TREE_CORNERS + corner]
            up = corner >> 1 & 1
            half = radius * 0.9 * (canopy[4] if up else 1)
            rise = canopy_top if up else bottom
            state = leaves
            if corner >= 8:
                half = 0.5
                rise = bottom if up else -2.0
                state = wood
            east = half * (2 * (corner & 1) - 1)
            south = half * ((corner >> 1 & 2) - 1)
            _pack_shape(
                vertex,
                x + 0.5 + east,
                y + rise,
                z + 0.5 + south,
                -east / radius,
                -south / radius,
                0.3,
            )
            shade = (1.08 if up else 0.9) * (0.92 + 0.2 * variation)
            _pack_colours(vertex, palette, int(state), int(state), int(biome), shade)
    return vertices
