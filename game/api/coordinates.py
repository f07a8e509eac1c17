"""Reads the points, cells and array indices that a program gives."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.api.errors import Error
from voxelsea.game.protocol.calls import MOST_LISTED_CELLS, Array, Box, CellList
from voxelsea.world.base.space import BORDER, HEIGHT, Cell, Point, cell_of

_LIMITS = {"x": (-BORDER, BORDER), "y": (0, HEIGHT - 1), "z": (-BORDER, BORDER)}


class Selection(NamedTuple):
    """The cells that an index means, and the shape of an array of them."""

    where: Box | CellList | None  # None if there are none
    shape: tuple[int, ...]


def as_point(value: ArrayLike) -> Point:
    try:
        x, y, z = np.asarray(value, float).reshape(3).tolist()
    except (TypeError, ValueError, OverflowError):
        raise Error(f"a position is three numbers, as in (10, 64, -5), not {value!r}") from None
    if not math.isfinite(x + y + z):
        raise Error(f"{value!r} is no position")
    return x, y, z


def as_cell(value: ArrayLike) -> Cell:
    cell = cell_of(as_point(value))
    for axis, along in zip("xyz", cell, strict=True):
        _check_range(axis, along, along)
    return cell


def select(index: Any, axes: str) -> Selection:
    """Reads an index that has a number, a slice or an array for each axis, "xyz" or "xz".

    Unlike numpy's, a negative number is a coordinate, and one with a fraction is rounded down.
    """
    parts = index if isinstance(index, tuple) else _columns_of(index)
    if len(parts) != len(axes):
        example = "[0:16, 64:70, 0:16]" if "y" in axes else "[0:16, 0:16]"
        raise Error(f"give {', '.join(axes)} in the brackets, as in {example}")
    by_axis = {"y": 0} | dict(zip(axes, parts, strict=True))
    if not any(isinstance(part, list | tuple | range) or np.ndim(part) for part in parts):
        return _from_ranges(by_axis)
    if any(isinstance(part, slice) for part in parts):
        raise Error("an index can have slices or arrays of coordinates, but not both")
    return _from_arrays(by_axis)


def _columns_of(rows: Any) -> tuple[Any, ...]:
    """One array, such as `np.argwhere` gives, has the coordinates along its last axis."""
    return tuple(np.moveaxis(_numbers(rows), -1, 0)) if np.iterable(rows) else ()


def _from_ranges(by_axis: dict[str, Any]) -> Selection:
    ranges = [_range_of(axis, by_axis[axis]) for axis in "xyz"]
    is_sliced = [isinstance(by_axis[axis], slice) for axis in "xyz"]
    shape = tuple(len(own) for own, sliced in zip(ranges, is_sliced, strict=True) if sliced)
    xs, ys, zs = ranges
    if not all(ranges):
        return Selection(None, shape)
    if xs.step == ys.step == zs.step == 1:
        return Selection(Box((xs[0], ys[0], zs[0]), (xs[-1], ys[-1], zs[-1])), shape)
    _check_count(shape)
    listed = _from_arrays(dict(zip("xyz", np.ix_(xs, ys, zs), strict=True)))
    return Selection(listed.where, shape)


def _range_of(axis: str, part: Any) -> range:
    if not isinstance(part, slice):
        part = slice(_whole(part), _whole(part) + 1)
    step = 1 if part.step is None else _whole(part.step)
    if step == 0:
        raise Error("the step of a slice cannot be 0")
    start, stop = part.start, part.stop
    if axis == "y":
        first, beyond = (0, HEIGHT) if step > 0 else (HEIGHT - 1, -1)
        start = first if start is None else start
        stop = beyond if stop is None else stop
    if start is None or stop is None:
        raise Error(f"the world has no edge, so a slice of {axis} needs both ends, as in 0:16")
    cells = range(_whole(start), _whole(stop), step)
    if not cells and cells.start != cells.stop:
        problem = f"the slice {cells.start}:{cells.stop} of {axis} runs backwards"
        raise Error(f"{problem}; write {cells.stop}:{cells.start}")
    if cells:
        _check_range(axis, *sorted((cells[0], cells[-1])))
    return cells


def _from_arrays(by_axis: dict[str, Any]) -> Selection:
    arrays = [_numbers(by_axis[axis]) for axis in "xyz"]
    try:
        shape = np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError:
        shapes = ", ".join(str(array.shape) for array in arrays if array.shape)
        raise Error(f"the arrays of coordinates do not fit together: {shapes}") from None
    if not math.prod(shape):
        return Selection(None, shape)
    _check_count(shape)
    cells = np.empty((*shape, 3), np.int32)
    for place, (axis, array) in enumerate(zip("xyz", arrays, strict=True)):
        _check_range(axis, _whole(array.min()), _whole(array.max()))
        cells[..., place] = np.floor(array)
    return Selection(CellList(Array.of(cells.reshape(-1, 3), "<i4")), shape)


def _numbers(values: Any) -> np.ndarray:
    try:
        array = np.asarray(values)
    except ValueError:
        raise Error("those rows of coordinates are not all as long") from None
    if array.dtype.kind == "b":
        raise Error('a mask cannot be an index; assign np.where(mask, "stone", "") to a box')
    if array.dtype.kind not in "iuf":
        raise Error("coordinates must be numbers")
    return array


def _whole(number: Any) -> int:
    try:
        whole: int = math.floor(number)
    except (TypeError, ValueError, OverflowError):
        raise Error(f"a coordinate must be a number, not {number!r}") from None
    return whole


def _check_range(axis: str, lowest: int, highest: int) -> None:
    low, high = _LIMITS[axis]
    if lowest < low or highest > high:
        wrong = lowest if lowest < low else highest
        raise Error(f"{axis} runs from {low:,} to {high:,}, so {wrong:,} is outside the world")


def _check_count(shape: tuple[int, ...]) -> None:
    if (count := math.prod(shape)) > MOST_LISTED_CELLS:
        limit = f"the limit is {MOST_LISTED_CELLS:,}, so do it in parts"
        raise Error(f"that lists {count:,} cells; {limit}")
