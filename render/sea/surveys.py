"""Keeps track of which columns near the eye must be looked at again."""

import itertools
from collections.abc import Iterable

from voxelsea.world.base.space import ColumnKey
from voxelsea.world.grid.grid import Grid
from voxelsea.world.ticking.load_area import LoadArea

_AT_ONCE = 6  # in one frame


class Surveys:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._load_area: LoadArea | None = None
        self._near: set[ColumnKey] = set()
        self._stale: dict[ColumnKey, None] = {}  # the longest waiting first, so that none starves

    @property
    def pending(self) -> bool:
        return any(map(self._grid.surrounded, self._stale))

    def follow(self, centre: ColumnKey, reach: int) -> set[ColumnKey]:
        """Returns the columns that have been left behind. A reach of 0 leaves them all."""
        load_area, before = LoadArea(centre, reach), self._near
        if load_area == self._load_area:
            return set()
        self._load_area, self._near = load_area, load_area.in_view() if reach else set()
        stale = self._near - (before - self._stale.keys())
        self._stale = dict.fromkeys(sorted(stale, key=load_area.priority))
        return before - self._near

    def take(self, changed: Iterable[ColumnKey]) -> list[ColumnKey]:
        """This frame's share."""
        self._stale |= dict.fromkeys(self._near.intersection(changed))
        loaded = filter(self._grid.rows.__contains__, self._stale)
        due = list(itertools.islice(filter(self._grid.surrounded, loaded), _AT_ONCE))
        for key in due:
            del self._stale[key]
        return due
