"""Hands out ranges of one long buffer."""

import bisect


class Allocator:
    """A best-fit allocator. It merges freed neighbours, so that long play does not fragment it."""

    def __init__(self) -> None:
        self.end = 0  # nothing at or beyond this is in use
        self._by_size: list[tuple[int, int]] = []  # the gaps, as (size, start)
        self._gap_sizes: dict[int, int] = {}  # by start
        self._gap_starts: dict[int, int] = {}  # by end

    def allocate(self, size: int) -> int:
        """Returns the start of a free range."""
        index = bisect.bisect_left(self._by_size, (size, 0))
        if index == len(self._by_size):
            self.end += size
            return self.end - size
        start = self._by_size[index][1]
        if spare := self._close_gap(start) - size:
            self._open_gap(start + size, spare)
        return start

    def free(self, start: int, size: int) -> None:
        if start + size in self._gap_sizes:
            size += self._close_gap(start + size)
        if start in self._gap_starts:
            start = self._gap_starts[start]
            size += self._close_gap(start)
        if start + size == self.end:
            self.end = start
        else:
            self._open_gap(start, size)

    def _open_gap(self, start: int, size: int) -> None:
        bisect.insort(self._by_size, (size, start))
        self._gap_sizes[start] = size
        self._gap_starts[start + size] = start

    def _close_gap(self, start: int) -> int:
        size = self._gap_sizes.pop(start)
        del self._gap_starts[start + size]
        del self._by_size[bisect.bisect_left(self._by_size, (size, start))]
        return size
