"""Keeps track of which columns near the eye must be looked at again."""

from collections.abc import Iterable

from world.focus import Focus
from world.grid import Grid
from world.space import ColumnKey

_AT_ONCE = 6  # in one frame


class Surveys:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._focus: Focus | None = None
        self._near: set[ColumnKey] = set()
        self._stale: set[ColumnKey] = set()

    @property
    def pending(self) -> bool:
        return any(map(self._grid.surrounded, self._stale))

    def follow(self, centre: ColumnKey, reach: int) -> set[ColumnKey]:
        """Returns the columns that have been left behind. A reach of 0 leaves them all."""
        focus, before = Focus(centre, reach), self._near
        if focus == self._focus:
            return set()
        self._focus, self._near = focus, focus.in_view() if reach else set()
        self._stale = self._near - (before - self._stale)
        return before - self._near

    def take(self, changed: Iterable[ColumnKey]) -> list[ColumnKey]:
        """This frame's share, the nearest first."""
        self._stale |= self._near.intersection(changed)
        if not (self._stale and self._focus):
            return []
        ready = filter(self._grid.surrounded, self._stale & self._grid.rows.keys())
        due = sorted(ready, key=self._focus.priority)[:_AT_ONCE]
        self._stale.difference_update(due)
        return due
