"""The difference between two versions of a column's Hermite data."""

from typing import NamedTuple, Self

import numpy as np

from voxelsea.world.base.arrays import I64x1
from voxelsea.world.grid.hermite import HermiteData


class HermiteChange(NamedTuple):
    """The edges that have gone, and those that are new or have changed."""

    removed: I64x1
    added: HermiteData

    @classmethod
    def between(cls, old: HermiteData, new: HermiteData) -> Self:
        _, in_old, in_new = np.intersect1d(old["edge"], new["edge"], True, return_indices=True)
        unchanged = in_new[old[in_old] == new[in_new]]
        return cls(np.delete(old["edge"], in_old), np.delete(new, unchanged))

    def applied_to(self, old: HermiteData) -> HermiteData:
        joined = np.concatenate((self.added, old[~np.isin(old["edge"], self.removed)]))
        new: HermiteData = joined[np.unique(joined["edge"], return_index=True)[1]]
        return new
