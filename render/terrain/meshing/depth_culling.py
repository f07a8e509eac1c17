"""Culls single quads against the depths that have been drawn so far, for a software renderer.

That pays about a microsecond for each quad, seen or not, and this test costs a fiftieth of it.
"""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.faces import LAYERS, Faces
from voxelsea.render.terrain.meshing.visibility import LEAF_SWAY, SWAY, TRANSLUCENT, DrawRanges
from voxelsea.world.base.arrays import F32x2, F64x2, I32x2, I64x1, U8x1, U32x1, U32x2
from voxelsea.world.base.space import NO_SIDE, SIDE, Point
from voxelsea.world.jit.kernels import helper, kernel, routine

TILE = 8  # pixels along a side
_DEPTH_STEP = 256  # of a 24-bit depth that is read as 32 bits
_TOO_NEAR = 0.01
_HIDDEN, _MOST_STEPS = -1, 255
_ROUNDING = 0.01  # in blocks
_SCATTER = 0.2  # how far a small plant stands from the middle of its cell
_LIFT, _DRAPE = 1.0, 4.0  # how far a block and a stream are moved to meet smooth ground


class DepthTiles(NamedTuple):
    """A coarse depth buffer: how far ahead of the eye the furthest pixel of each tile is."""

    furthest: F32x2  # [row, column], from the bottom left
    matrix: F64x2  # from positions relative to the eye to clip space
    half_size: tuple[float, float]  # of the screen, in tiles


class FaceBounds(NamedTuple):
    """The box that each face stays within, however it sways."""

    boxes: F32x2  # [face]: its middle within its cell, and half its size
    sides: U8x1  # [face]: the one side from which it shows, or NO_SIDE


def face_bounds(faces: Faces, *, swaying: bool, waving: bool, smooth: bool) -> FaceBounds:
    tables = faces.tables
    low, high = faces.bounds.transpose(1, 0, 2).copy()
    axes = np.minimum(tables.side // 2, 2)[:, None]
    is_flat = np.take_along_axis(high - low, axes, axis=1)[:, 0] == 0
    is_one_sided = (
        is_flat & ~tables.thin & ~tables.liquid & (tables.layer != LAYERS.index("translucent"))
    )
    low[tables.liquid, 1] = 0
    margins = _ROUNDING + _SCATTER * tables.scattered
    if swaying:
        margins += faces.sways * np.where(tables.rooted, SWAY, LEAF_SWAY)
    if waving:
        margins += SWAY * tables.liquid
    halves = (high - low) / 2 + margins[:, None]
    if smooth:
        halves[:, 1] += np.where(tables.liquid, _DRAPE, _LIFT)
    boxes = np.hstack(((low + high) / 2, halves), dtype=np.float32)
    return FaceBounds(boxes, np.where(is_one_sided, tables.side, NO_SIDE).astype(np.uint8))


def empty_tiles(matrix: F64x2, size: tuple[int, int]) -> DepthTiles:
    """Tiles that hide only what is off the screen."""
    width, height = (along / TILE for along in size)
    furthest = np.full((math.ceil(height), math.ceil(width)), np.inf, np.float32)
    return DepthTiles(furthest, matrix, (width / 2, height / 2))


@helper
def _raise_to(greatest: U32x1, depths: U32x1) -> None:
    for index in range(len(depths)):
        greatest[index] = max(greatest[index], depths[index])


@kernel
def fill_tiles(tiles: DepthTiles, depths: U32x2) -> None:
    """Takes in a depth buffer."""
    height, width = depths.shape
    # In clip space z is `slope * w + offset`, where w is the distance ahead.
    offset = tiles.matrix[2, 3]
    slope = 0.0
    for axis in range(3):
        slope += tiles.matrix[2, axis] * tiles.matrix[3, axis]
    for row in range(len(tiles.furthest)):
        greatest = np.zeros(TILE * tiles.furthest.shape[1], np.uint32)
        for y in range(row * TILE, min((row + 1) * TILE, height)):
            _raise_to(greatest[:width], depths[y])
        for column in range(tiles.furthest.shape[1]):
            depth = 0
            for x in range(TILE):
                depth = max(depth, greatest[column * TILE + x])
            gap = slope - ((depth + 2 * _DEPTH_STEP) / 2**31 - 1)
            tiles.furthest[row, column] = -offset / gap if gap > 0 else np.inf


@helper
def _clip_range(matrix: F64x2, row: int, middle: Point, half: Point) -> tuple[float, float]:
    """The least and the greatest that one coordinate of clip space is, within a box."""
    a, b, c = matrix[row, 0], matrix[row, 1], matrix[row, 2]
    centre = a * middle[0] + b * middle[1] + c * middle[2]
    reach = abs(a) * half[0] + abs(b) * half[1] + abs(c) * half[2]
    return centre - reach, centre + reach


@helper
def _tile_range(
    clip: tuple[float, float], scales: tuple[float, float], half_size: float
) -> tuple[int, int]:
    """The first tile and one past the last. `scales` are the greatest and the least 1 / w."""
    low = max(min(clip[0] * scales[0], clip[0] * scales[1]), -1.0)
    high = min(max(clip[1] * scales[0], clip[1] * scales[1]), 1.0)
    if low >= high:
        return 0, 0
    return int((low + 1) * half_size), math.ceil((high + 1) * half_size)


@helper
def is_box_hidden(tiles: DepthTiles, middle: Point, half: Point) -> bool:
    """Whether a box, relative to the eye, is off the screen or behind what has been drawn."""
    near, far = _clip_range(tiles.matrix, 3, middle, half)
    if near < _TOO_NEAR:
        return far < 0
    scales = 1 / near, 1 / far
    left, right = _tile_range(
        _clip_range(tiles.matrix, 0, middle, half), scales, tiles.half_size[0]
    )
    bottom, top = _tile_range(
        _clip_range(tiles.matrix, 1, middle, half), scales, tiles.half_size[1]
    )
    for row in range(bottom, top):
        for column in range(left, right):
            if tiles.furthest[row, column] >= near:
                return False
    return True


class QuadView(NamedTuple):
    """The quads of all columns, and what they are culled against."""

    quads: U32x2
    keys: I32x2  # [slot]
    bounds: FaceBounds
    eye: Point
    tiles: DepthTiles


@helper
def _steps_to(view: QuadView, quad: int) -> int:
    """How far a quad is from the eye along the three axes in turn, or _HIDDEN."""
    place = view.quads[quad, 0]
    slot = place >> 16 & 0xFFF
    face = view.quads[quad, 3] & 0xFFFF
    boxes = view.bounds.boxes
    x = view.keys[slot, 0] * SIDE + (place & 15) - view.eye[0] + boxes[face, 0]
    y = (place >> 8 & 255) - view.eye[1] + boxes[face, 1]
    z = view.keys[slot, 1] * SIDE + (place >> 4 & 15) - view.eye[2] + boxes[face, 2]
    half = float(boxes[face, 3]), float(boxes[face, 4]), float(boxes[face, 5])
    side = view.bounds.sides[face]
    if side != NO_SIDE:
        along = (x, y, z)[side >> 1]
        if (along if side & 1 else -along) > half[side >> 1]:  # it faces away
            return _HIDDEN
    if is_box_hidden(view.tiles, (x, y, z), half):
        return _HIDDEN
    return min(int(abs(x) + abs(y) + abs(z)), _MOST_STEPS)


@helper
def _list_unhidden(
    view: QuadView, ranges: DrawRanges, batch: int, shell: tuple[int, int], found: I64x1
) -> int:
    """Lists `quad << 8 | steps` for a batch. Translucent ranges go from far to near."""
    count = 0
    length = ranges.lengths[batch]
    for turn in range(length):
        index = length - 1 - turn if batch == TRANSLUCENT else turn
        if shell[0] <= ranges.distances[batch, index] < shell[1]:
            start = ranges.starts[batch, index]
            for quad in range(start, start + ranges.counts[batch, index]):
                steps = _steps_to(view, quad)
                found[count] = quad << 8 | (0 if batch == TRANSLUCENT else steps)
                count += steps != _HIDDEN
    return count


@routine
def _index_nearest_first(found: I64x1, indices: U32x1) -> None:
    """A stable counting sort, so that fewer pixels are shaded and then drawn over."""
    firsts = np.zeros(_MOST_STEPS + 2, np.int64)
    for entry in found:
        firsts[(entry & _MOST_STEPS) + 1] += 6
    for steps in range(1, len(firsts)):
        firsts[steps] += firsts[steps - 1]
    for entry in found:
        for corner in (0, 1, 2, 2, 3, 0):
            indices[firsts[entry & _MOST_STEPS]] = 4 * (entry >> 8) + corner
            firsts[entry & _MOST_STEPS] += 1


@kernel
def unhidden_quads(
    view: QuadView, ranges: DrawRanges, batches: I64x1, shell: tuple[int, int]
) -> tuple[U32x1, I64x1]:
    """Returns the indices of the quads that may show, and where those of each batch end.

    It takes the sections whose `DrawRanges.distances` are in a half-open range, the `shell`.
    """
    total = 0
    for batch in batches:
        for index in range(ranges.lengths[batch]):
            total += ranges.counts[batch, index]
    found = np.empty(total + 1, np.int64)
    indices = np.empty(6 * total, np.uint32)
    ends = np.empty(len(batches), np.int64)
    end = 0
    for number, batch in enumerate(batches):
        count = _list_unhidden(view, ranges, batch, shell, found)
        _index_nearest_first(found[:count], indices[end:])
        end += 6 * count
        ends[number] = end
    return indices[:end], ends
