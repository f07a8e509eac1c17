"""Turns a tile's contents into vertices, which the shaders terrain/horizon* unpack.

A vertex is eight 32-bit words. The first three are its x, y and z, in quarters of a block.

     Of the ground or of a box                          Of a tree
3    slope east and south, shade (3 x 8), and flags     its kind and its variant (2 x 16)
4    the layers of top and side (2 x 12), and LEAFY     the colour of its leaves
5    their tint                                         of its wood
6    the water's tint                                   of what lies on its leaves
7    its i and k in the grid (2 x 8), and the spacing   its radius and height, in quarters (2 x 16)

A tile's grid comes first, then the corners of its boxes, and then one vertex for each tree.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voxelsea.render.horizon.tile_contents import CELLS, TileContents
from voxelsea.render.horizon.tree_sprites import tree_sizes
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, F64x3, I32x1, I32x2, I64x1, I64x2, I64x3
from voxelsea.world.base.space import NORTH, UP
from voxelsea.world.content.block_types import TINTS
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.lod_heightmap import slope_at
from voxelsea.world.jit.kernels import helper, kernel

GRID = (CELLS + 1) ** 2
BOX_CORNERS = 8  # each has a bit for east, up and south
QUARTERS = 4
FLOODED = 1 << 24  # a flag
_GLOWS = 1 << 25
_LEAFY = 1 << 24
_WORDS = 8
_WATER = 1 + TINTS.index("water")


class HorizonPalette(NamedTuple):
    """The textures, colours and tree sizes with which the horizon is drawn."""

    layers: I64x2  # [state, top or side]
    colours: F64x2  # [state]: the mean of its side, before any tint
    leafy: Bool1  # [state]: alpha marks the gaps in its texture, and not what takes the tint
    glows: Bool1  # [state]
    tint_of: I64x1  # [state]
    tints: I64x3  # [biome, tint]; the first is white
    tree_sizes: F64x3  # [tree, variant]: its radius and its height
    sea_level: int


def horizon_palette(
    generator: Generator, faces: Faces, colour_of: Callable[[str], F64x1]
) -> HorizonPalette:
    """`colour_of` gives the colour of a texture from afar."""
    blocks = generator.blocks
    layers = np.zeros((blocks.declared_count, 2), np.int64)
    colours = np.zeros((blocks.declared_count, 3))
    for number in blocks.defaults.values():
        if model := faces.of(number):
            by_side = {face.side: face for face in model}
            top = by_side.get(UP, model[0])
            side = by_side.get(NORTH, model[0])
            layers[number] = faces.textures.index(top.texture), faces.textures.index(side.texture)
            colours[number] = colour_of(side.texture)
    defaults = blocks.table(np.int64, lambda state: blocks.defaults.get(state.name, 0))
    return HorizonPalette(
        layers=layers[defaults],
        colours=colours[defaults],
        leafy=blocks.table(np.bool_, lambda state: state.block.layer == "cutout"),
        glows=blocks.tables.emission > 0,
        tint_of=blocks.table(np.int64, lambda state: ("", *TINTS).index(state.block.tint)),
        tints=np.pad(generator.biomes.tints, ((0, 0), (1, 0), (0, 0)), constant_values=255),
        tree_sizes=tree_sizes(list(generator.recipe.trees.values())),
        sea_level=generator.sea_level,
    )


@helper
def _packed_tint(palette: HorizonPalette, biome: int, kind: int) -> int:
    tint: I64x1 = palette.tints[biome, kind]
    return int(tint[0] | tint[1] << 8 | tint[2] << 16)


@helper
def _packed_colour(palette: HorizonPalette, state: int, biome: int) -> int:
    word = 0
    for channel in range(3):
        tint = palette.tints[biome, palette.tint_of[state], channel] / 255
        word |= int(palette.colours[state, channel] * tint) << 8 * channel
    return word


@helper
def _slope_byte(slope: float) -> int:
    return int(max(-127.0, min(slope * 32, 127.0)) + 128.5)


@helper
def _pack_position(vertex: I32x1, x: float, y: float, z: float) -> None:
    vertex[0] = round(x * QUARTERS)
    vertex[1] = round(y * QUARTERS)
    vertex[2] = round(z * QUARTERS)


@helper
def _pack_material(vertex: I32x1, palette: HorizonPalette, top: int, side: int, biome: int) -> None:
    vertex[3] |= _GLOWS * palette.glows[top]
    vertex[4] = palette.layers[top, 0] | palette.layers[side, 1] << 12 | _LEAFY * palette.leafy[top]
    vertex[5] = _packed_tint(palette, biome, palette.tint_of[top])
    vertex[6] = _packed_tint(palette, biome, _WATER)


@helper
def _pack_ground(
    vertices: I32x2, tile: TileContents, palette: HorizonPalette, shade: F64x2
) -> None:
    patch = tile.patch
    for number in range(GRID):
        vertex = vertices[number]
        k, i = divmod(number, CELLS + 1)
        x = patch.west + i * patch.spacing
        z = patch.north + k * patch.spacing
        _pack_position(vertex, x, patch.heights[k, i], z)
        east, south = slope_at(patch, k, i)
        vertex[3] = _slope_byte(east) | _slope_byte(south) << 8
        vertex[3] |= int(255 * min(shade[k, i], 1.0)) << 16 | FLOODED * tile.flooded[k, i]
        top, side = patch.states[0, k, i], patch.states[1, k, i]
        _pack_material(vertex, palette, top, side, int(patch.biomes[k, i]))
        vertex[7] = i | k << 8 | patch.spacing << 16


@helper
def _pack_boxes(vertices: I32x2, tile: TileContents, palette: HorizonPalette) -> None:
    patch = tile.patch
    for number in range(BOX_CORNERS * len(tile.boxes)):
        vertex = vertices[number]
        box = tile.boxes[number // BOX_CORNERS]
        east, up, south = number & 1, number >> 1 & 1, number >> 2 & 1
        _pack_position(vertex, box[3 * east], box[1 + 3 * up], box[2 + 3 * south])
        k, i = (box[2] - patch.north) // patch.spacing, (box[0] - patch.west) // patch.spacing
        is_sunken = tile.flooded[k, i] and box[4] < palette.sea_level
        vertex[3] = _slope_byte(0.0) | _slope_byte(0.0) << 8 | FLOODED * is_sunken
        _pack_material(vertex, palette, box[6], box[6], int(patch.biomes[k, i]))


@helper
def _pack_trees(vertices: I32x2, tile: TileContents, palette: HorizonPalette, shade: F64x2) -> None:
    """Also adds to each point's `shade` the share of its cell that a crown covers."""
    patch = tile.patch
    for number in range(len(tile.trees)):
        vertex = vertices[number]
        x, y, z, biome, leaves, wood, coat, kind, variant = tile.trees[number]
        radius, height = palette.tree_sizes[kind, variant]
        _pack_position(vertex, x + 0.5, y, z + 0.5)
        vertex[3] = kind | variant << 16
        vertex[4] = _packed_colour(palette, leaves, biome)
        vertex[5] = _packed_colour(palette, wood, biome)
        vertex[6] = _packed_colour(palette, coat, biome)
        vertex[7] = round(radius * QUARTERS) | round(height * QUARTERS) << 16
        k, i = round((z - patch.north) / patch.spacing), round((x - patch.west) / patch.spacing)
        shade[k, i] += 2 * (radius / patch.spacing) ** 2


@kernel
def tile_vertices(tile: TileContents, palette: HorizonPalette) -> I32x2:
    """Returns the vertices of a tile's ground, boxes and trees."""
    first_tree = GRID + BOX_CORNERS * len(tile.boxes)
    vertices = np.zeros((first_tree + len(tile.trees), _WORDS), np.int32)
    shade = np.zeros((CELLS + 1, CELLS + 1))
    _pack_trees(vertices[first_tree:], tile, palette, shade)
    _pack_boxes(vertices[GRID:], tile, palette)
    _pack_ground(vertices, tile, palette, shade)
    return vertices
