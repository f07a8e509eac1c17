"""Constructive solid geometry (CSG): the layers that add or erase a shape.

A shape is a signed distance, or *depth*, at every point. It is positive inside the shape.
"""

import functools
import io
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from voxelsea.world.base.arrays import Bool3, F64x1, F64x2, F64x3, I64x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen import recipe as schema
from voxelsea.world.gen.noise.fractal import Octaves, sample_noise, steepness
from voxelsea.world.gen.terrain.proto_column import (
    KEEP_CUBES,
    LATTICE_SIDE,
    LEVELS,
    MARGIN,
    PADDED_SIDE,
    RIM,
    STEP,
    ProtoColumn,
)
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.grid.density import DEEPEST
from voxelsea.world.jit.kernels import kernel

MAX_PIXELS = 2048  # along a side of a height map
Coordinates = NDArray[Any]  # x, y or z, shaped to broadcast over [y, z, x]
DistanceFunction = Callable[[Coordinates, Coordinates, Coordinates], Any]

_COLUMN = np.s_[..., RIM:-RIM, RIM:-RIM]  # leaves out the rim
_HEIGHTS = np.arange(HEIGHT)[:, None, None]


def sphere_stage(layer: schema.SphereLayer, context: LayerContext) -> Stage:
    cx, cy, cz = layer.center

    def depths(x: Coordinates, y: Coordinates, z: Coordinates) -> Any:
        distances_squared = (x - cx) * (x - cx) + (y - cy) * (y - cy) + (z - cz) * (z - cz)
        return layer.radius - np.sqrt(distances_squared)

    bounds = cx - layer.radius, cz - layer.radius, cx + layer.radius, cz + layer.radius
    return _shape_stage(depths, bounds, context.state(layer.block, "block"), context)


def box_stage(layer: schema.BoxLayer, context: LayerContext) -> Stage:
    low = np.min(layer.corners, axis=0)
    high = np.max(layer.corners, axis=0)

    def depths(*point: Coordinates) -> Any:
        insets = (np.minimum(p - a, b - p) for p, a, b in zip(point, low, high, strict=True))
        return functools.reduce(np.minimum, insets) + 0.5

    bounds = low[0], low[2], high[0], high[2]
    return _shape_stage(depths, bounds, context.state(layer.block, "block"), context)


def heightmap_stage(layer: schema.HeightmapLayer, context: LayerContext) -> Stage:
    west, north = layer.at
    low, high = layer.y
    heights = low + (high - low) * read_greys(layer.image)
    east = west + (heights.shape[1] - 1) * layer.scale
    south = north + (heights.shape[0] - 1) * layer.scale

    def depths(x: Coordinates, y: Coordinates, z: Coordinates) -> Any:
        rows = _interpolate(heights, (z.ravel() - north) / layer.scale)
        tops = _interpolate(rows.T, (x.ravel() - west) / layer.scale).T
        inset = np.minimum(np.minimum(x - west, east - x), np.minimum(z - north, south - z))
        return np.minimum(tops - y, inset) + 0.5

    bounds = west, north, east, south
    return _shape_stage(depths, bounds, context.state(layer.block, "block"), context)


def noise_stage(layer: schema.AddLayer | schema.SubtractLayer, context: LayerContext) -> Stage:
    noise = context.noise_3d(layer.noise)
    low, high = layer.y
    state = context.state(layer.block, "block") if isinstance(layer, schema.AddLayer) else AIR
    slope = steepness(noise) or 1.0

    def stage(proto: ProtoColumn) -> None:
        x, y, z = _lattice_coordinates(proto)
        points = np.reshape(np.broadcast_arrays(x, y, z), (3, -1))
        depths = (_sample(noise, points).reshape(proto.density.shape) - layer.threshold) / slope
        lattice = np.minimum(depths, np.minimum(y - low, high - y) + 0.5)
        _apply(proto, lattice, _upsample_lattice(lattice), state, context)

    return stage


def cut_stage(layer: schema.CutLayer, context: LayerContext) -> Stage:
    sign = 1 if layer.below is None else -1
    level = layer.above if layer.below is None else layer.below
    field = context.fields.index(level or 0.0)

    def stage(proto: ProtoColumn) -> None:
        _, y, _ = _lattice_coordinates(proto)
        lattice = sign * (y - proto.fields[field]) - 0.5
        _apply(proto, lattice, _upsample_lattice(lattice), AIR, context)

    return stage


def read_greys(png: bytes) -> F64x2:
    """Decodes a PNG to its grey levels, from 0 for black to 1 for white."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            if max(image.size) > MAX_PIXELS:
                raise GameError(f"the picture is more than {MAX_PIXELS:,} pixels across")
            sixteen_bit = image.mode.startswith("I")
            greys: F64x2 = np.array(image if sixteen_bit else image.convert("L"), float)
            return greys / (65535 if sixteen_bit else 255)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise GameError("the picture is not a whole PNG") from None


@kernel
def _sample(noise: Octaves, points: F64x2) -> F64x1:
    """Lets Python call `sample_noise`, which is a routine."""
    return sample_noise(noise, points)


def _shape_stage(
    depths: DistanceFunction, bounds: tuple[float, ...], state: int, context: LayerContext
) -> Stage:
    """The stage for a shape that lies within `bounds`: its west, north, east and south."""

    def stage(proto: ProtoColumn) -> None:
        x, y, z = _lattice_coordinates(proto)
        west, north, east, south = bounds
        gap = max(x.min() - east, z.min() - south, west - x.max(), north - z.max())
        if gap < STEP + DEEPEST:
            _apply(proto, depths(x, y, z), depths(*_block_coordinates(proto)), state, context)

    return stage


def _block_coordinates(proto: ProtoColumn) -> tuple[Coordinates, Coordinates, Coordinates]:
    """The world x, y and z of the blocks of a column and its rim."""
    offsets = np.arange(PADDED_SIDE, dtype=float) - RIM
    return proto.west + offsets, _HEIGHTS.astype(float), proto.north + offsets[:, None]


def _lattice_coordinates(proto: ProtoColumn) -> tuple[Coordinates, Coordinates, Coordinates]:
    """The world x, y and z of the lattice points."""
    steps = (np.arange(LATTICE_SIDE) - MARGIN) * float(STEP)
    return (
        proto.west + steps,
        1.0 * STEP * np.arange(LEVELS)[:, None, None],
        proto.north + steps[:, None],
    )


def _interpolate(values: NDArray[np.float64], positions: F64x1) -> NDArray[np.float64]:
    """Interpolates linearly along the first axis, clamped at its ends."""
    positions = np.clip(positions, 0, len(values) - 1)
    below = positions.astype(int)
    fractions = (positions - below).reshape(-1, *[1] * (values.ndim - 1))
    low, high = values[below], values[np.minimum(below + 1, len(values) - 1)]
    result: NDArray[np.float64] = low + (high - low) * fractions
    return result


def _upsample_lattice(lattice: F64x3) -> F64x3:
    """Interpolates a lattice at every block of the column and its rim."""
    across = (np.arange(PADDED_SIDE) - RIM) / STEP + MARGIN
    rows = _interpolate(lattice.T, across).swapaxes(0, 1)  # [k, x, j]
    planes = _interpolate(rows, across).transpose(2, 0, 1)  # [j, z, x]
    return _interpolate(planes, np.arange(HEIGHT) / STEP)


def _apply(
    proto: ProtoColumn, lattice: F64x3, depths: F64x3, state: int, context: LayerContext
) -> None:
    """Fills a shape with a state, or erases it for air.

    The shape is given twice: on the lattice, and as `depths` at each block of the column and rim.
    """
    # A column beyond a shape's bounds skips it, so the shape must change nothing that far away.
    near = lattice > -STEP
    if state == AIR:
        proto.density[near] = np.minimum(proto.density, -lattice)[near]
        _erase(proto, depths, context)
        return
    inside = depths > 0
    proto.states[inside[_COLUMN]] = state
    if context.blocks.tables.opaque[state]:
        proto.erased[inside] = False
        proto.density[near] = np.maximum(proto.density, lattice)[near]
        np.maximum(proto.ground, _highest(inside), out=proto.ground)
        if context.smooth:
            np.maximum(proto.depths, depths[_COLUMN], out=proto.depths)


def _erase(proto: ProtoColumn, depths: F64x3, context: LayerContext) -> None:
    """Removes all but liquids from a shape, and lowers the ground to match."""
    inside = depths > 0
    erasable = context.blocks.tables.box_count[proto.states] > 0
    proto.states[inside[_COLUMN] & erasable] = AIR
    proto.erased[inside] = True
    proto.ground[:] = _highest(~proto.erased & (proto.ground >= _HEIGHTS))
    if context.smooth:
        affected = depths[_COLUMN] > np.where(proto.depths == KEEP_CUBES, 0, -DEEPEST)
        np.minimum(proto.depths, -depths[_COLUMN], out=proto.depths, where=affected)


def _highest(mask: Bool3) -> I64x2:
    """The y of the highest true cell at each z and x, or -1."""
    highest: I64x2 = np.where(mask, _HEIGHTS, -1).max(axis=0)
    return highest
