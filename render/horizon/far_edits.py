"""Keeps the summaries of the edited columns that the horizon stands for up to date."""

import functools
import logging
import math
from collections import defaultdict
from collections.abc import Callable, Collection

from voxelsea.render.horizon.edit_summary import EditSummary, look_alike
from voxelsea.render.horizon.edited_columns import EditedColumns
from voxelsea.world.base.jobs import Job, JobPool
from voxelsea.world.base.space import SIDE, ColumnKey, square

Summaries = dict[ColumnKey, EditSummary]
_Results = dict[ColumnKey, EditSummary | None]

_REGION = 32  # columns along its side
_MARGIN = 2 * SIDE  # a column is summarised so far before it leaves the view distance
_COLUMNS_PER_JOB = 16
_COLUMNS_PER_ROUND = 256
_LOW_PRIORITY = 10_001  # after the horizon's tiles
_log = logging.getLogger(__name__)


class FarEdits:
    """The summaries of the edits beyond the view distance, which are made on the job pool.

    They are made in rounds, the nearest first, so that a tile is rebuilt once for many columns.
    After each, `publish` is given all the summaries, and the keys of those that are new or gone.
    """

    def __init__(
        self,
        columns: EditedColumns,
        pool: JobPool,
        publish: Callable[[Summaries, Collection[ColumnKey]], None],
    ) -> None:
        self._columns = columns
        self._pool = pool
        self._publish = publish
        self._summaries: Summaries = {}  # it is replaced and never changed, as workers read it
        self._view: tuple[ColumnKey, int, int] | None = None
        # A column whose summary is out of date is in one of these five.
        self._out_of_range: dict[ColumnKey, set[ColumnKey]] = defaultdict(set)  # by region
        self._near: set[ColumnKey] = set()
        self._next_round: set[ColumnKey] = set()
        self._backlog: list[ColumnKey] = []  # the nearest last
        self._round: list[ColumnKey] = []
        self._results: _Results = {}
        self._job: Job[_Results] | None = None
        for key in columns.keys:
            self._out_of_range[_region_of(key)].add(key)
        columns.listeners.append(self._next_round.add)

    @property
    def busy(self) -> bool:
        return self._job is not None or bool(self._backlog)

    def update(self, centre: ColumnKey, view_distance: int, horizon_distance: int) -> None:
        if not horizon_distance:
            self._next_round.update(self._backlog)
            self._backlog.clear()
            return
        if self._view != (centre, view_distance, horizon_distance):
            self._view = centre, view_distance, horizon_distance
            self._next_round |= self._near
            self._near.clear()
            for region in square(_region_of(centre), horizon_distance // (_REGION * SIDE) + 1):
                self._next_round.update(self._out_of_range.pop(region, ()))
        if self._job:
            return
        if self._next_round:
            self._sort_backlog(centre, view_distance)
        self._round = self._backlog[-_COLUMNS_PER_ROUND:]
        del self._backlog[-_COLUMNS_PER_ROUND:]
        if self._round:
            self._start_job()

    def _sort_backlog(self, centre: ColumnKey, view_distance: int) -> None:
        """Takes in the newly outdated columns, but sets aside those that are still in view."""
        keys = self._next_round
        near = {key for key in keys if math.dist(key, centre) * SIDE < view_distance - _MARGIN}
        self._near |= near
        if far := keys - near:
            far.update(self._backlog)
            self._backlog = sorted(far, key=functools.partial(math.dist, centre), reverse=True)
        keys.clear()

    def _start_job(self) -> None:
        columns = {key: self._columns.latest(key) for key in self._round[-_COLUMNS_PER_JOB:]}
        del self._round[-_COLUMNS_PER_JOB:]

        def summarise() -> _Results:
            return {key: column.summary() for key, column in columns.items()}

        self._job = self._pool.submit(Job(summarise, self._on_summarised), _LOW_PRIORITY)

    def _on_summarised(self, job: Job[_Results]) -> None:
        self._job = None
        if job.error:
            _log.error("the horizon could not read some edits", exc_info=job.error)
        else:
            self._results |= job.result
        if self._round:
            self._start_job()
        else:
            self._finish_round()

    def _finish_round(self) -> None:
        results = self._results
        self._results = {}
        changed = [key for key in results if not look_alike(results[key], self._summaries.get(key))]
        if changed:
            merged = self._summaries | results
            self._summaries = {key: summary for key, summary in merged.items() if summary}
            self._publish(self._summaries, changed)


def _region_of(key: ColumnKey) -> ColumnKey:
    return key[0] // _REGION, key[1] // _REGION
