"""Tracks the columns near the eye whose waves or plants must be computed again."""

import itertools
from collections.abc import Iterable

from voxelsea.world.base.space import ColumnKey
from voxelsea.world.grid.grid import Grid
from voxelsea.world.ticking.load_area import LoadArea

_PER_FRAME = 6


class StaleColumns:
    """A queue of the nearby columns that are new or edited, handed out a few in each frame."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._load_area: LoadArea | None = None
        self._near: set[ColumnKey] = set()
        self._stale: dict[ColumnKey, None] = {}  # the longest waiting first, so that none starves

    @property
    def pending(self) -> bool:
        return any(map(self._grid.surrounded, self._stale))

    def follow(self, centre: ColumnKey, distance: int) -> set[ColumnKey]:
        """Moves the area, and returns the columns that have left it. A distance of 0 is none."""
        load_area = LoadArea(centre, distance)
        before = self._near
        if load_area == self._load_area:
            return set()
        self._load_area = load_area
        self._near = load_area.in_view() if distance else set()
        up_to_date = before - self._stale.keys()
        stale = self._near - up_to_date
        self._stale = dict.fromkeys(sorted(stale, key=load_area.priority))
        return before - self._near

    def take(self, changed: Iterable[ColumnKey]) -> list[ColumnKey]:
        """Queues the changed columns, and returns those to be computed in this frame."""
        self._stale |= dict.fromkeys(self._near.intersection(changed))
        loaded = filter(self._grid.rows.__contains__, self._stale)
        due = list(itertools.islice(filter(self._grid.surrounded, loaded), _PER_FRAME))
        for key in due:
            del self._stale[key]
        return due
