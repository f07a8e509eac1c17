"""Debris, lit TNT, falling blocks and drops: upright cubes in an array, the oldest first."""

from typing import Annotated, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelsea.world.base.arrays import F64x2, I64x2
from voxelsea.world.base.records import joined, without

Kind = Literal["debris", "tnt", "falling"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DEBRIS, TNT, FALLING_BLOCK, DROP = range(4)  # drops have an array to themselves
MOST_DEBRIS = 2500
BLOCK_SIZE = 0.98  # so that it fits down a shaft

_BODY = np.dtype(
    [
        ("position", np.float64, 3),  # of its middle
        ("velocity", np.float64, 3),
        ("turn", np.float64, 2),  # about the vertical, and then about its own x, in radians
        ("spin", np.float64, 2),
        ("position_before", np.float64, 3),  # a tick ago, for drawing between ticks
        ("turn_before", np.float64, 2),
        ("size", np.float64),
        ("cause", np.int64),  # see world/grid/journal.py
        ("timer", np.int32),  # the ticks until TNT goes off, or until debris is gone; a drop's age
        ("keeping", np.int32),  # this and the next three are for drops
        ("item", np.uint16),
        ("count", np.uint16),
        ("wear", np.uint16),
        ("state", np.uint16),
        ("kind", np.uint8),
        ("fluid", np.uint8),  # that it is in
    ],
    align=True,
)
Body = Annotated[np.void, _BODY]
BodyArray = Annotated[NDArray[np.void], _BODY, 1]


def new_bodies(count: int, /, **fields: ArrayLike) -> BodyArray:
    bodies = np.zeros(count, _BODY)
    for name, values in fields.items():
        bodies[name] = values
    bodies["position_before"], bodies["turn_before"] = bodies["position"], bodies["turn"]
    return bodies


def loose_blocks(cells: I64x2, **fields: ArrayLike) -> BodyArray:
    """Whole blocks, standing in some cells."""
    middles = np.add(cells, (0.5, BLOCK_SIZE / 2, 0.5))
    return new_bodies(len(cells), position=middles, size=BLOCK_SIZE, **fields)


class Bodies:
    def __init__(self, array: BodyArray) -> None:
        self.array = array

    def add(self, bodies: BodyArray) -> None:
        if len(bodies):
            self.array = joined(self.array, bodies)
            self.cap_debris()

    def cap_debris(self) -> None:
        """The oldest goes. No other kind ever does."""
        self.remove(np.flatnonzero(self.array["kind"] == DEBRIS)[:-MOST_DEBRIS])

    def remove(self, indices: NDArray[np.intp]) -> None:
        if len(indices):
            self.array = without(self.array, indices)

    def boxes(self) -> F64x2:
        middle, half = self.array["position"], self.array["size"][:, None] / 2
        return np.hstack((middle - half, middle + half))

    def census(self) -> dict[str, int]:
        counts = np.bincount(self.array["kind"], minlength=len(KINDS))
        return dict(zip(KINDS, counts.tolist(), strict=True))
