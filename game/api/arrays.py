"""The layers of a world that are indexed as numpy arrays are: blocks, light, heights, biomes."""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelsea.game.api.coordinates import as_cell, select
from voxelsea.game.api.errors import Error
from voxelsea.game.api.link import Link
from voxelsea.game.api.saved_data import encode_data
from voxelsea.game.protocol.calls import Array, Layer, Read, ReadData, Values, Write, WriteData

_MOST_NAMES, _SAMPLED = 1 << 15, 1024
_NOT_NAMES = (
    'write a block as its name, such as "stone". '
    "To turn an array of numbers into names, use np.array(names)[numbers]"
)


class WorldArray:
    """One value for each cell, or for each x and z. It is read by indexing.

    Numbers alone give one value. Slices or arrays of coordinates give a copy, as a numpy array.
    """

    def __init__(self, link: Link, layer: Layer) -> None:
        self._link = link
        self._layer = layer
        self._axes = "xz" if layer in ("heights", "biomes") else "xyz"

    def __repr__(self) -> str:
        return f"<world.{self._layer}: index it by {', '.join(self._axes)}>"

    def __getitem__(self, index: Any) -> Any:
        where, shape = select(index, self._axes)
        if where is None:
            has_numbers = self._layer in ("sky_light", "block_light", "heights")
            return np.empty(shape, int if has_numbers else object)
        array = array_of(self._link.call(Read(self._layer, where))).reshape(shape)
        return array if shape else array.item()

    def __setitem__(self, index: Any, value: ArrayLike) -> None:
        raise Error(f"world.{self._layer} can only be read; assign to world.blocks")


class BlockArray(WorldArray):
    """The blocks of a world, by name. It is also assigned to, and "" leaves a cell as it is."""

    def __init__(self, link: Link) -> None:
        super().__init__(link, "blocks")

    def __setitem__(self, index: Any, value: ArrayLike) -> None:
        where, shape = select(index, self._axes)
        names, indices = palette_of(value)
        if indices.ndim:
            indices = _fitted(indices, shape)
        if where is not None:
            self._link.call(Write(where, names, Array.of(indices, "<u2")))


class BlockData:
    """A dict for each block, which is saved, copied and undone with it.

    What is read is read-only: to change it, assign a new one.
    """

    def __init__(self, link: Link) -> None:
        self._link = link

    def __getitem__(self, cell: ArrayLike) -> Mapping[str, Any]:
        return _ReadOnlyDict(self._link.call(ReadData(as_cell(cell))))

    def __setitem__(self, cell: ArrayLike, data: Mapping[str, Any]) -> None:
        if not isinstance(data, Mapping):
            raise Error("the data of a block is a dict, as in {'count': 1}")
        self._link.call(WriteData(as_cell(cell), encode_data(dict(data))))


class _ReadOnlyDict(dict[str, Any]):
    """A block's data as it was read. A change to it would never reach the world."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Error("assign a whole dict: block_data[cell] = {**block_data[cell], 'key': value}")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of it is a plain dict."""
        return dict, (dict(self),)


def array_of(values: Values) -> NDArray[Any]:
    """Names are Python's own strings, so that assigning a longer one never cuts it short."""
    numbers = values.numbers.values
    if values.names is None:
        return numbers.astype(int)
    names = np.empty(max(values.names) + 1, object)
    names[list(values.names)] = list(values.names.values())
    array: NDArray[Any] = names[numbers]
    return array


def palette_of(value: ArrayLike) -> tuple[list[str], NDArray[np.uint16]]:
    """The distinct names in an array, and the index among them of each of its elements."""
    try:
        array = np.asarray(np.ma.filled(value, "") if np.ma.isMaskedArray(value) else value)
    except ValueError:
        raise Error("those rows of blocks are not all as long") from None
    if array.size and array.dtype.kind not in "UOT":
        raise Error(_NOT_NAMES)
    # Most arrays have long runs of one name, and only the first of each is looked up.
    flat = array.ravel()
    starts = np.flatnonzero(np.append(flat.size > 0, flat[1:] != flat[:-1]))
    try:
        names, runs = _numbered(flat[starts])
    except TypeError:
        raise Error(_NOT_NAMES) from None
    if not all(isinstance(name, str) for name in names) or len(names) > _MOST_NAMES:
        raise Error(_NOT_NAMES)
    indices = np.repeat(runs.astype(np.uint16), np.diff(starts, append=flat.size))
    return list(map(str, names)), indices.reshape(array.shape)


def _numbered(values: NDArray[Any]) -> tuple[list[Any], NDArray[np.intp]]:
    """The distinct values, and the index among them of each."""
    if values.dtype.kind == "U" and len(values) > _SAMPLED:
        # Searching a sample is quicker than making a Python string of each, and seldom misses.
        sample = np.unique(values[:: len(values) // _SAMPLED])
        indices = np.searchsorted(sample[:-1], values)
        missed = np.flatnonzero(sample[indices] != values)
        others, places = np.unique(values[missed], return_inverse=True)
        indices[missed] = len(sample) + places
        return [*sample.tolist(), *others.tolist()], indices
    numbers = defaultdict[Any, int](itertools.count().__next__)
    indices = np.fromiter(map(numbers.__getitem__, values.tolist()), np.intp)
    return list(numbers), indices


def _fitted(indices: NDArray[np.uint16], shape: tuple[int, ...]) -> NDArray[np.uint16]:
    try:
        return np.broadcast_to(indices, shape)
    except ValueError:
        problem = f"an array of shape {indices.shape} does not fit cells of shape {shape}"
        raise Error(f"{problem}; the order of the axes is x, y, z") from None
