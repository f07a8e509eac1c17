"""The layers that add and erase matter as in a paint program. Each is a depth at every point."""

import functools
import io
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.blocks import AIR
from voxelsea.world.gen import recipe as kinds
from voxelsea.world.gen.noise.fractal import Octaves, sample_noise, steepness
from voxelsea.world.gen.terrain.proto_column import (
    AREA,
    CUBES,
    LEVELS,
    MARGIN,
    PATCH,
    RIM,
    STEP,
    ProtoColumn,
)
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.grid.density import DEEPEST
from voxelsea.world.jit.kernels import kernel

MOST_PIXELS = 2048  # along a side of a height map
Coordinates = NDArray[Any]  # x, y or z, shaped to broadcast over [y, z, x]
Depths = Callable[[Coordinates, Coordinates, Coordinates], Any]

_OWN = np.s_[..., RIM:-RIM, RIM:-RIM]
_HEIGHTS = np.arange(HEIGHT)[:, None, None]


def sphere_stage(layer: kinds.Sphere, kit: Kit) -> Stage:
    cx, cy, cz = layer.center

    def depths(x: Coordinates, y: Coordinates, z: Coordinates) -> Any:
        squares = (x - cx) * (x - cx) + (y - cy) * (y - cy) + (z - cz) * (z - cz)
        return layer.radius - np.sqrt(squares)

    bounds = cx - layer.radius, cz - layer.radius, cx + layer.radius, cz + layer.radius
    return _shape_stage(depths, bounds, kit.state(layer.block, "block"), kit)


def box_stage(layer: kinds.Box, kit: Kit) -> Stage:
    low, high = np.min(layer.corners, axis=0), np.max(layer.corners, axis=0)

    def depths(*point: Coordinates) -> Any:
        insets = (np.minimum(p - a, b - p) for p, a, b in zip(point, low, high, strict=True))
        return functools.reduce(np.minimum, insets) + 0.5

    return _shape_stage(depths, (*low[::2], *high[::2]), kit.state(layer.block, "block"), kit)


def heightmap_stage(layer: kinds.Heightmap, kit: Kit) -> Stage:
    (west, north), (low, high) = layer.at, layer.y
    heights = low + (high - low) * read_greys(layer.image)
    east, south = (west, north) + (np.array(heights.shape[::-1]) - 1) * layer.scale

    def depths(x: Coordinates, y: Coordinates, z: Coordinates) -> Any:
        rows = _between(heights, (z.ravel() - north) / layer.scale)
        tops = _between(rows.T, (x.ravel() - west) / layer.scale).T
        inset = np.minimum(np.minimum(x - west, east - x), np.minimum(z - north, south - z))
        return np.minimum(tops - y, inset) + 0.5

    return _shape_stage(depths, (west, north, east, south), kit.state(layer.block, "block"), kit)


def noise_stage(layer: kinds.Add | kinds.Subtract, kit: Kit) -> Stage:
    noise, (low, high) = kit.volume(layer.noise), layer.y
    state = kit.state(layer.block, "block") if isinstance(layer, kinds.Add) else AIR
    slope = steepness(noise) or 1.0

    def stage(draft: ProtoColumn) -> None:
        x, y, z = _lattice(draft)
        points = np.reshape(np.broadcast_arrays(x, y, z), (3, -1))
        depths = (_sample(noise, points).reshape(draft.density.shape) - layer.threshold) / slope
        lattice = np.minimum(depths, np.minimum(y - low, high - y) + 0.5)
        _paint(draft, lattice, _by_block(lattice), state, kit)

    return stage


def cut_stage(layer: kinds.Cut, kit: Kit) -> Stage:
    sign, level = (1, layer.above) if layer.below is None else (-1, layer.below)
    field = kit.fields.index(level or 0.0)

    def stage(draft: ProtoColumn) -> None:
        lattice = sign * (_lattice(draft)[1] - draft.fields[field]) - 0.5
        _paint(draft, lattice, _by_block(lattice), AIR, kit)

    return stage


def read_greys(png: bytes) -> F64x2:
    """From 0 to 1."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            if max(image.size) > MOST_PIXELS:
                raise GameError(f"the picture is more than {MOST_PIXELS:,} pixels across")
            deep = image.mode.startswith("I")
            greys: F64x2 = np.array(image if deep else image.convert("L"), float)
            return greys / (65535 if deep else 255)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise GameError("the picture is not a whole PNG") from None


@kernel
def _sample(noise: Octaves, points: F64x2) -> F64x1:
    return sample_noise(noise, points)


def _shape_stage(depths: Depths, bounds: tuple[float, ...], state: int, kit: Kit) -> Stage:
    """`bounds` are its west, north, east and south."""

    def stage(draft: ProtoColumn) -> None:
        x, _, z = lattice = _lattice(draft)
        west, north, east, south = bounds
        gap = max(x.min() - east, z.min() - south, west - x.max(), north - z.max())
        if gap < STEP + DEEPEST:
            x, z = (np.arange(AREA) + float(start - RIM) for start in (draft.west, draft.north))
            _paint(draft, depths(*lattice), depths(x, 1.0 * _HEIGHTS, z[:, None]), state, kit)

    return stage


def _lattice(draft: ProtoColumn) -> tuple[Coordinates, Coordinates, Coordinates]:
    steps = (np.arange(PATCH) - MARGIN) * float(STEP)
    return (
        draft.west + steps,
        1.0 * STEP * np.arange(LEVELS)[:, None, None],
        draft.north + steps[:, None],
    )


def _between(values: NDArray[np.float64], places: F64x1) -> NDArray[np.float64]:
    """Along the first axis, and level beyond its ends."""
    places = np.clip(places, 0, len(values) - 1)
    below = places.astype(int)
    shares = (places - below).reshape(-1, *[1] * (values.ndim - 1))
    low, high = values[below], values[np.minimum(below + 1, len(values) - 1)]
    between: NDArray[np.float64] = low + (high - low) * shares
    return between


def _by_block(lattice: F64x3) -> F64x3:
    across = (np.arange(AREA) - RIM) / STEP + MARGIN
    sheets = _between(_between(lattice.T, across).swapaxes(0, 1), across).transpose(2, 0, 1)
    return _between(sheets, np.arange(HEIGHT) / STEP)


def _paint(draft: ProtoColumn, lattice: F64x3, depths: F64x3, state: int, kit: Kit) -> None:
    """Air erases all but liquids. `depths` covers the column's rim too."""
    inside, tables = depths > 0, kit.blocks.tables
    # Far from it, a shape must leave no mark: a column beyond its bounds never hears of it.
    near = lattice > -STEP
    if state == AIR:
        draft.states[inside[_OWN] & (tables.box_count[draft.states] > 0)] = AIR
        draft.density[near] = np.minimum(draft.density, -lattice)[near]
        draft.erased[inside] = True
        draft.ground[:] = np.where(~draft.erased & (draft.ground >= _HEIGHTS), _HEIGHTS, -1).max(
            axis=0
        )
        if kit.smooth:
            felt = depths[_OWN] > np.where(draft.depths == CUBES, 0, -DEEPEST)
            np.minimum(draft.depths, -depths[_OWN], out=draft.depths, where=felt)
        return
    draft.states[inside[_OWN]] = state
    if tables.opaque[state]:
        draft.erased[inside] = False
        draft.density[near] = np.maximum(draft.density, lattice)[near]
        np.maximum(draft.ground, np.where(inside, _HEIGHTS, -1).max(axis=0), out=draft.ground)
        if kit.smooth:
            np.maximum(draft.depths, depths[_OWN], out=draft.depths)
