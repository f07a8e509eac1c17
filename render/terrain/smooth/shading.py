"""Gives each vertex of a smooth surface its light, ambient occlusion, soil and water."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2, U8x1, U16x1
from voxelsea.world.base.space import Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import SOURCE
from voxelsea.world.jit.kernels import helper, routine
from voxelsea.world.smooth.field import (
    NORMAL,
    OPEN,
    SOLID,
    DensityField,
    SurfaceMesh,
    corner_near,
    in_steps,
)

# The columns of a vertex's shading. The first four are its sky, red, green and blue light.
OPENNESS = 4  # its ambient occlusion, from 0 to 15 for none
SOIL = 5  # the state of the ground
WATER_LEVEL = 6  # the y of the highest sample of the water that covers it, or one of the next two
NO_WATER, STREAM = -1000, -999  # a stream is too shallow to colour its bed
SHADING_SIZE = 7

_LIGHT_PROBE = 0.5  # how far off the surface light is sampled
_OCCLUSION_PROBE = 1.3


class ShadingSamples(NamedTuple):
    """What a section's vertices are shaded from. The arrays are indexed like its densities."""

    states: U16x1
    lights: U16x1
    depths: U8x1
    rim: int


class ShadedMesh(NamedTuple):
    """A triangle mesh of the ground in one section, with a row of shading for each vertex."""

    vertices: F64x2
    shading: I32x2
    triangles: I32x2


@helper
def _along_normal(vertex: F64x1, distance: float) -> Point:
    x = vertex[0] + in_steps(distance * vertex[NORMAL])
    y = vertex[1] + in_steps(distance * vertex[NORMAL + 1])
    z = vertex[2] + in_steps(distance * vertex[NORMAL + 2])
    return x, y, z


@helper
def _find_light(
    field: DensityField, samples: ShadingSamples, blocks: BlockTables, vertex: F64x1, levels: I32x1
) -> None:
    point = _along_normal(vertex, _LIGHT_PROBE)
    sky = red = green = blue = total = 0.0
    for corner in range(8):
        at, weight = corner_near(field, point, corner)
        weight *= not blocks.opaque[samples.states[at]]
        light = samples.lights[at]
        sky += weight * (light >> 12)
        red += weight * (light >> 8 & 15)
        green += weight * (light >> 4 & 15)
        blue += weight * (light & 15)
        total += weight
    fallback = samples.lights[int(vertex[OPEN])]
    for channel, level in enumerate((sky, red, green, blue)):
        levels[channel] = fallback >> 12 - 4 * channel & 15 if total < 1e-3 else level / total + 0.5


@helper
def _openness(field: DensityField, vertex: F64x1) -> int:
    """Returns ambient occlusion, from the density a little off the surface."""
    point = _along_normal(vertex, _OCCLUSION_PROBE)
    density = 0.0
    for corner in range(8):
        at, weight = corner_near(field, point, corner)
        density += weight * field.densities[at]
    return int(15 * max(0.0, min(-density / (0.8 * _OCCLUSION_PROBE), 1.0)))


@helper
def _shade_vertex(
    field: DensityField, samples: ShadingSamples, blocks: BlockTables, vertex: F64x1, shading: I32x1
) -> None:
    _find_light(field, samples, blocks, vertex, shading)
    shading[OPENNESS] = _openness(field, vertex)
    shading[SOIL] = samples.states[int(vertex[SOLID])]
    depth = samples.depths[int(vertex[OPEN])]
    open_y = int(vertex[OPEN]) // field.strides[1] - samples.rim
    state = samples.states[int(vertex[OPEN])]
    if blocks.fluid[state] and blocks.level[state] != SOURCE:
        shading[WATER_LEVEL] = STREAM
    else:
        shading[WATER_LEVEL] = open_y + depth - 1 if depth else NO_WATER


@routine
def shade_surface(
    field: DensityField, samples: ShadingSamples, blocks: BlockTables, surface: SurfaceMesh
) -> ShadedMesh:
    shading = np.empty((len(surface.vertices), SHADING_SIZE), np.int32)
    for index in range(len(shading)):
        _shade_vertex(field, samples, blocks, surface.vertices[index], shading[index])
    return ShadedMesh(surface.vertices, shading, surface.triangles)
