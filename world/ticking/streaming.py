"""Keeps the grid filled with the columns that the players, and their requests, need."""

import contextlib
import functools
import itertools
import logging
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.jobs import Job, JobPool
from voxelsea.world.base.space import BATCH_SIDE, SIDE, ColumnKey, column_name, square
from voxelsea.world.grid.column import Column
from voxelsea.world.grid.grid import Grid
from voxelsea.world.ticking.load_area import LoadArea

_MOST_LOADING = 40  # a short queue keeps its order fresh as the camera turns
_SLACK = 2 * SIDE  # so that pacing across a border loads nothing
_RECENT_COLUMNS = 256
_log = logging.getLogger(__name__)


class LoadState(IntEnum):  # a plain Enum hashes slowly
    """How far a column has come in being loaded."""

    ABSENT = auto()
    WANTED = auto()
    LOADING = auto()
    ACTIVE = auto()
    FAILED = auto()


_TRANSITIONS = {
    LoadState.ABSENT: {LoadState.WANTED},
    LoadState.WANTED: {LoadState.LOADING, LoadState.ABSENT},
    LoadState.LOADING: {LoadState.ACTIVE, LoadState.FAILED, LoadState.ABSENT},
    LoadState.ACTIVE: {LoadState.ABSENT},
    LoadState.FAILED: {LoadState.WANTED, LoadState.ABSENT},
}
_ON_THE_WAY = (LoadState.WANTED, LoadState.LOADING)


@dataclass(eq=False)
class Ticket:
    """A claim on some columns, wherever they are: they load, and stay until it is released."""

    keys: list[ColumnKey]
    missing: set[ColumnKey]
    failure: str = ""  # why one of them could not be loaded

    @property
    def settled(self) -> bool:
        return not self.missing or bool(self.failure)

    @property
    def share_loaded(self) -> float:
        return 1 - len(self.missing) / max(len(self.keys), 1)


class ColumnSource:
    """Where columns come from. Only a remote one, such as a server, needs more than `load`."""

    def load(self, key: ColumnKey) -> Column:
        """Runs on a worker."""
        raise NotImplementedError

    def request(self, keys: list[ColumnKey]) -> None:
        """Some columns are wanted, the most urgent first."""

    def is_ready(self, key: ColumnKey) -> bool:
        """Whether `load` could begin on a column that was requested."""
        return True

    def expect(self, keys: list[ColumnKey]) -> None:
        """A batch of neighbours is about to be loaded, and may share some of the work."""

    def wait(self) -> None:
        """Blocks for a moment, or until another column is ready."""

    def loaded(self, key: ColumnKey) -> None:
        """A column has joined the grid."""

    def release(self, keys: list[ColumnKey]) -> None:
        """Some columns are wanted no more."""


class Streamer:
    """Loads and unloads columns on the thread pool, to match the load areas and the tickets.

    `save` is called before a column with unsaved changes is unloaded.
    Columns join the grid as the pool's finished jobs are collected.
    """

    def __init__(
        self,
        grid: Grid,
        pool: JobPool,
        source: ColumnSource,
        save: Callable[[], object],
        report: Callable[[str], None],
    ) -> None:
        self._grid = grid
        self._pool = pool
        self.source = source
        self._save = save
        self._report = report
        self._areas: Sequence[LoadArea] = ()
        # How many of the areas have each column: as one to load, and as one that may stay.
        self._needed = Counter[ColumnKey]()
        self._lingering = Counter[ColumnKey]()
        self._tickets: list[Ticket] = []
        self._recent: dict[ColumnKey, None] = {}  # of released tickets, the latest last
        self._states: dict[ColumnKey, LoadState] = {}
        self._wanted: list[ColumnKey] = []  # the most urgent last
        self._priorities: dict[ColumnKey, float] = {}  # of those
        self._loading: dict[ColumnKey, Job[Column]] = {}

    def state(self, key: ColumnKey) -> LoadState:
        return self._states.get(key, LoadState.ABSENT)

    @property
    def pending(self) -> int:
        return len(self._wanted) + len(self._loading)

    def settled_around(self, key: ColumnKey) -> bool:
        """Whether a column has loaded, and each of its neighbours has loaded or failed to."""
        if self._grid.surrounded(key):
            return True
        settled = (LoadState.ACTIVE, LoadState.FAILED)
        neighbours = all(self.state(near) in settled for near in square(key, 1))
        return neighbours and self.state(key) is LoadState.ACTIVE

    def follow(self, areas: Sequence[LoadArea]) -> None:
        """Loads what is in some areas, the nearest first, and unloads what nobody needs."""
        before, self._areas = self._areas, areas
        if areas == before:
            return
        new = self._move_extents(before, areas)
        if self._wanted:  # of many players' columns, only those of one who has moved change order
            moved = {*areas} - {*before}
            self._reorder(key for key in self._wanted if any(own.needs(key) for own in moved))
        if new:
            self.source.request([key for key in reversed(self._wanted) if key in new])
        self.start_loading()

    def claim(self, keys: Iterable[ColumnKey]) -> Ticket:
        """Starts loading some columns ahead of all others. One that has failed is tried again."""
        keys = list(keys)
        missing = [key for key in keys if self.state(key) is not LoadState.ACTIVE]
        ticket = Ticket(keys, set(missing))
        self._tickets.append(ticket)
        if missing:
            new = [key for key in missing if self.state(key) not in _ON_THE_WAY]
            self._want(new)
            self.source.request(new)
            self._reorder(key for key in missing if self.state(key) is LoadState.WANTED)
            self.start_loading()
        return ticket

    def release(self, ticket: Ticket) -> None:
        """The last few hundred columns stay, since the next command is probably for the same."""
        self._tickets.remove(ticket)
        for key in ticket.keys:
            self._recent.pop(key, None)
            self._recent[key] = None
        if len(self._recent) > 2 * _RECENT_COLUMNS:
            recent = list(self._recent)
            self._recent = dict.fromkeys(recent[-_RECENT_COLUMNS:])
            self._unload_unneeded(recent)

    @contextlib.contextmanager
    def pinned(self, keys: Iterable[ColumnKey]) -> Iterator[None]:
        """Blocks until columns have loaded, and keeps them meanwhile. A tick must never use it."""
        ticket = self.claim(keys)
        try:
            while not ticket.settled:
                self.wait()
            if ticket.failure:
                raise GameError(ticket.failure)
            yield
        finally:
            self.release(ticket)

    def wait_for(self, area: LoadArea) -> None:
        """Blocks until an area's wanted columns have loaded or failed. A tick must never use it."""
        for key in area.working_set() if self.pending else ():
            while self.state(key) in _ON_THE_WAY:
                self.wait()

    def wait(self) -> None:
        """Blocks until a job has finished, or a column can start. A tick must never use it."""
        if self._wanted and not self._pool.unfinished:
            self.source.wait()
        self.start_loading()
        self._pool.wait()

    def start_loading(self) -> None:
        """Hands the most urgent columns to the workers, as far as the source has them ready."""
        while self._wanted and len(self._loading) < _MOST_LOADING:
            if not self.source.is_ready(self._wanted[-1]):
                return
            batch = self._batch_around(self._wanted[-1])
            self.source.expect(batch)
            for key in batch:
                self._start(key)
            self._wanted = [key for key in self._wanted if key not in self._loading]

    def _batch_around(self, key: ColumnKey) -> list[ColumnKey]:
        """The columns in the same square of BATCH_SIDE that are wanted, and can start."""
        west, north = (along - along % BATCH_SIDE for along in key)
        xs, zs = range(west, west + BATCH_SIDE), range(north, north + BATCH_SIDE)
        wanted = filter(self._priorities.__contains__, itertools.product(xs, zs))
        return sorted(filter(self.source.is_ready, wanted), key=self._priorities.__getitem__)

    def _start(self, key: ColumnKey) -> None:
        self._set_state(key, LoadState.LOADING)
        job = Job(functools.partial(self.source.load, key), functools.partial(self._arrive, key))
        self._loading[key] = self._pool.submit(job, self._priorities.pop(key))

    def _move_extents(
        self, before: Sequence[LoadArea], areas: Sequence[LoadArea]
    ) -> set[ColumnKey]:
        """Wants and unloads columns, for only the areas that have moved. Returns the new ones."""
        old_extents, new_extents = _extents(before), _extents(areas)
        if old_extents == new_extents:
            return set()
        new = set()
        left = set()
        # Any pairs would do, but a player's own two areas differ by only a row of columns.
        olds, news = (old_extents - new_extents).elements(), (new_extents - old_extents).elements()
        for old, area in itertools.zip_longest(olds, news):
            for counts, slack in ((self._needed, 0), (self._lingering, _SLACK)):
                if area:
                    counts.update(area.beyond(old, slack))
                if old:
                    left |= _count_down(counts, old.beyond(area, slack))
            if area:
                new |= {key for key in area.beyond(old) if key not in self._states}
        self._unload_unneeded(left)
        self._want(new)
        return new

    def _reorder(self, keys: Iterable[ColumnKey]) -> None:
        """Works out again how urgent some of the wanted columns are."""
        self._priorities.update({key: self._priority(key) for key in keys})
        self._wanted.sort(key=self._priorities.__getitem__, reverse=True)

    def _is_claimed(self, key: ColumnKey) -> bool:
        return any(key in ticket.missing for ticket in self._tickets)

    def _priority(self, key: ColumnKey) -> float:
        """The lowest goes first."""
        if self._tickets and self._is_claimed(key):
            return 0
        nearest = min(self._areas, key=lambda area: math.dist(area.centre, key), default=None)
        return nearest.priority(key) if nearest else 0

    def _set_state(self, key: ColumnKey, state: LoadState) -> None:
        assert state in _TRANSITIONS[self.state(key)], f"{key}: {self.state(key)!r} to {state!r}"
        if state is LoadState.ABSENT:
            del self._states[key]
        else:
            self._states[key] = state

    def _want(self, keys: Iterable[ColumnKey]) -> None:
        for key in keys:
            self._set_state(key, LoadState.WANTED)
            self._wanted.append(key)

    def _arrive(self, key: ColumnKey, job: Job[Column]) -> None:
        del self._loading[key]
        waiting = [ticket for ticket in self._tickets if key in ticket.missing]
        if job.error:
            self._set_state(key, LoadState.FAILED)
            message = f"{column_name(key)} could not be loaded: {job.error}"
            _log.error(message, exc_info=job.error)
            for ticket in waiting:
                ticket.failure = message
            if not waiting:
                self._report(message)
        else:
            self._grid.add(key, job.result)
            self._set_state(key, LoadState.ACTIVE)
            self.source.loaded(key)
            for ticket in waiting:
                ticket.missing.remove(key)
        self.start_loading()

    def _unload_unneeded(self, candidates: Iterable[ColumnKey]) -> None:
        claimed = set(self._recent).union(*(ticket.keys for ticket in self._tickets))
        unneeded = [
            key
            for key in candidates
            if key in self._states and key not in self._needed and key not in claimed
            if key not in self._lingering or self._states[key] is not LoadState.ACTIVE
        ]
        if self._grid.has_unsaved(unneeded):
            self._save()
        for key in unneeded:
            if self._states[key] is LoadState.ACTIVE:
                self._grid.remove(key)
            elif self._states[key] is LoadState.LOADING:
                self._loading.pop(key).cancel()
            self._priorities.pop(key, None)
            self._set_state(key, LoadState.ABSENT)
        self.source.release(unneeded)
        self._wanted = [key for key in self._wanted if key in self._states]
        self.start_loading()


def _extents(areas: Sequence[LoadArea]) -> Counter[LoadArea]:
    """Some areas, without the ways that they face."""
    return Counter(LoadArea(area.centre, area.distance) for area in areas)


def _count_down(counts: Counter[ColumnKey], keys: Iterable[ColumnKey]) -> set[ColumnKey]:
    """Takes one from the count of each key, and returns those that have none left."""
    gone = set()
    for key in keys:
        counts[key] -= 1
        if not counts[key]:
            counts.pop(key)
            gone.add(key)
    return gone
