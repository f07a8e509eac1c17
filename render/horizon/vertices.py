"""Turns a patch of relief into vertices of eight words, which shaders/terrain/far.glsl unpacks:

0, 1, 2   x, y and z, in quarters of a block
3         the slope to the east and to the south, and the bumps that stand on it (3 x 8)
4, 5, 6   the colours of tops, of sides and of the water there

A tile's grid comes first, and then the corners of its trees' boxes.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.atlas import block_texture
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import F64x2, F64x4, I32x1, I32x2, I64x1, I64x3
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import NORTH, UP
from voxelsea.world.content.blocks import TINTS
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.lod_heightmap import LodPatch, slope_at
from voxelsea.world.jit.kernels import helper, kernel

CELLS = 32  # along a tile's side
GRID = (CELLS + 1) ** 2
QUARTERS = 4
TREE_CORNERS = 16  # of a crown, and then of a trunk: each has a bit for east, for up and for south
_WORDS = 8
_WATER = 1 + TINTS.index("water")
_GAPS = 0.5  # the brightness of the gaps between leaves, as in shaders/terrain/terrain.frag
# A crown's foot and top as shares of the trunk's height, what is added to each in radii, and the
# width of its top as a share of its foot's.
_CROWNS = {
    "cone": (0.2, 1.0, 0.0, 0.5, 0.1),
    "umbrella": (1.0, 1.0, -0.3, 0.4, 0.7),
    "palm": (1.0, 1.0, -0.25, 0.2, 0.5),
    "giant": (1.0, 1.0, -0.5, 0.5, 0.6),
    "boulder": (0.0, 1.0, -0.1, 0.0, 0.5),
}
_ROUND = (1.0, 1.0, -0.9, 0.65, 0.62)


class Palette(NamedTuple):
    colours: F64x4  # [state, top or side]: the part that takes no tint, and the part that does
    tint_of: I64x1  # [state]
    tints: I64x3  # [biome, tint]; the first is white
    crowns: F64x2  # [tree]


def palette_of(generator: Generator, faces: Faces) -> Palette:
    states = generator.blocks.states[: generator.blocks.declared_count]
    colours, means = np.zeros((len(states), 2, 2, 3)), {}
    for number in generator.blocks.defaults.values():
        for face in (
            face for face in faces.of(number) if face.side in (UP, NORTH) and not face.liquid
        ):
            if face.texture not in means:
                pixels = block_texture(face.texture).reshape(-1, 4).astype(float)
                rgb, alpha = pixels[:, :3], pixels[:, 3:] / 255
                parts = (rgb * (1 - alpha), rgb * alpha)
                if face.layer != "solid":
                    parts = 0 * rgb, rgb * (_GAPS + (1 - _GAPS) * alpha)
                means[face.texture] = np.mean(parts, axis=1)
            colours[number, int(face.side != UP)] = means[face.texture]
    return Palette(
        colours[[generator.blocks.defaults.get(state.name, 0) for state in states]],
        np.array([("", *TINTS).index(state.block.tint) for state in states]),
        np.pad(generator.biomes.tints, ((0, 0), (1, 0), (0, 0)), constant_values=255),
        np.reshape(
            [_CROWNS.get(t.shape, _ROUND) for t in generator.recipe.trees.values()], (-1, 5)
        ),
    )


@helper
def _colour(palette: Palette, state: int, side: int, biome: int, shade: float) -> int:
    word = 0
    for channel in range(3):
        tint = palette.tints[biome, palette.tint_of[state], channel] / 255
        value = (
            palette.colours[state, side, 0, channel]
            + palette.colours[state, side, 1, channel] * tint
        )
        word |= min(int(value * shade), 255) << 8 * channel
    return word


@helper
def _byte(slope: float) -> int:
    return int(max(-127.0, min(slope * 32, 127.0)) + 128.5)


@helper
def _put(
    vertex: I32x1, x: float, y: float, z: float, east: float, south: float, bumps: float
) -> None:
    vertex[0], vertex[1], vertex[2] = round(x * QUARTERS), round(y * QUARTERS), round(z * QUARTERS)
    vertex[3] = _byte(east) | _byte(south) << 8 | _byte(bumps) << 16


@helper
def _paint(vertex: I32x1, palette: Palette, top: int, side: int, biome: int, shade: float) -> None:
    vertex[4], vertex[5] = (
        _colour(palette, top, 0, biome, shade),
        _colour(palette, side, 1, biome, shade),
    )
    for channel in range(3):
        vertex[6] |= palette.tints[biome, _WATER, channel] << 8 * channel


@kernel
def tile_vertices(patch: LodPatch, trees: F64x2, palette: Palette) -> I32x2:
    vertices = np.zeros((GRID + TREE_CORNERS * len(trees), _WORDS), np.int32)
    for (k, i), height in np.ndenumerate(patch.heights):
        vertex, (east, south) = vertices[k * (CELLS + 1) + i], slope_at(patch, k, i)
        top, side = patch.states[0, k, i], patch.states[1, k, i]
        x, z = patch.west + i * patch.spacing, patch.north + k * patch.spacing
        _put(
            vertex,
            x,
            height,
            z,
            east,
            south,
            min(abs(east) + abs(south), 0.03 + patch.spacing / 200),
        )
        _paint(vertex, palette, top, side, int(patch.biomes[k, i]), 1.0)
    for number, (x, y, z, biome, _, leaves, wood, kind, tall, tenths) in enumerate(trees):
        luck = roll(0, int(x), 0, int(z))
        crown, radius, tall = palette.crowns[int(kind)], tenths / 10, tall * (0.8 + 0.4 * luck)
        foot, head = crown[0] * tall + crown[2] * radius, crown[1] * tall + crown[3] * radius
        for corner in range(TREE_CORNERS):
            vertex, up = vertices[GRID + number * TREE_CORNERS + corner], corner >> 1 & 1
            half, rise, state = radius * 0.9 * (crown[4] if up else 1), head if up else foot, leaves
            if corner >= 8:
                half, rise, state = 0.5, foot if up else -2.0, wood
            east, south = half * (2 * (corner & 1) - 1), half * ((corner >> 1 & 2) - 1)
            _put(
                vertex,
                x + 0.5 + east,
                y + rise,
                z + 0.5 + south,
                -east / radius,
                -south / radius,
                0.3,
            )
            shade = (1.08 if up else 0.9) * (0.92 + 0.2 * luck)
            _paint(vertex, palette, int(state), int(state), int(biome), shade)
    return vertices
