"""A column of the world while it is generated, as a mod's layer sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelsea.game.api.arrays import palette_of


class ColumnBlocks:
    """The blocks of one column by name. They are indexed and assigned to as a numpy array is."""

    def __init__(
        self,
        states: NDArray[np.uint16],
        name_of: Callable[[int], str],
        state_named: Callable[[str], int],
    ) -> None:
        self._states = states
        self._name_of = name_of
        self._state_named = state_named

    def __getitem__(self, index: Any) -> Any:
        states, places = np.unique(self._states[index], return_inverse=True)
        return np.array(list(map(self._name_of, states.tolist())), object)[places]

    def __setitem__(self, index: Any, value: ArrayLike) -> None:
        names, places = palette_of(value)
        states = np.array([self._state_named(name) if name else -1 for name in names], int)[places]
        self._states[index] = np.where(states < 0, self._states[index], states)


@dataclass(frozen=True)
class Column:
    """16 by 256 by 16 cells that have been generated, and are not yet in the world."""

    x: int  # of its north-west corner, in the world
    z: int
    blocks: ColumnBlocks  # [x, y, z], with x and z from 0 to 15
    heights: NDArray[np.int64]  # [x, z]: as in `World.heights`, before this layer
    biomes: NDArray[np.object_]  # [x, z]
    random: np.random.Generator  # seeded by the world, the layer and the column
