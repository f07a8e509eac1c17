"""Keeps the grid filled with the columns that the viewer, and any command, needs."""

import contextlib
import functools
import logging
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum, auto

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.jobs import Job, JobPool
from voxelsea.world.base.space import SIDE, ColumnKey, column_name, square
from voxelsea.world.grid.grid import Column, Grid
from voxelsea.world.ticking.load_area import LoadArea

_MOST_LOADING = 48  # a short queue keeps its order fresh as the camera turns
_SLACK = 2 * SIDE  # so that pacing across a border loads nothing
_RECENT_PINS = 256
_log = logging.getLogger(__name__)

Progress = Callable[[str, float], None]  # is told what is being done, and the share that is


class LoadState(IntEnum):  # a plain Enum hashes slowly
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


class Streamer:
    """`load` runs on a worker. `save` is called before a column with unsaved edits is dropped."""

    def __init__(
        self,
        grid: Grid,
        pool: JobPool,
        load: Callable[[ColumnKey], Column],
        save: Callable[[], object],
        report: Callable[[str], None],
    ) -> None:
        self._grid, self._pool = grid, pool
        self._load, self._save, self._report = load, save, report
        self._load_area: LoadArea | None = None
        self._lives: dict[ColumnKey, LoadState] = {}
        self._wanted: list[ColumnKey] = []  # the most urgent last
        self._loading: dict[ColumnKey, Job[Column]] = {}
        self._failures: dict[ColumnKey, str] = {}
        self._pinned: dict[ColumnKey, None] = {}  # the most recent last
        self._held: set[ColumnKey] = set()
        self._awaited: set[ColumnKey] = set()

    def life(self, key: ColumnKey) -> LoadState:
        return self._lives.get(key, LoadState.ABSENT)

    @property
    def pending(self) -> int:
        return len(self._wanted) + len(self._loading)

    def settled_around(self, key: ColumnKey) -> bool:
        """Whether a column and its neighbours have each loaded, or failed to."""
        return all(
            self.life(near) in (LoadState.ACTIVE, LoadState.FAILED) for near in square(key, 1)
        )

    def follow(self, load_area: LoadArea) -> None:
        """Loads toward a focus. Results arrive as the pool's jobs are collected."""
        before, self._load_area = self._load_area, load_area
        if load_area == before:
            return
        if not before or (before.centre, before.distance) != (load_area.centre, load_area.distance):
            self._drop_unneeded()
            self._want(key for key in load_area.working_set() if key not in self._lives)
        self._wanted.sort(key=load_area.priority, reverse=True)
        self._start_loading()

    def hold(self, keys: set[ColumnKey]) -> None:
        """Waits for columns, and keeps them until others are held. One that fails is reported."""
        if keys != self._held:
            self._held = keys
            self._drop_unneeded()
            self._want(sorted(keys - self._lives.keys()))
            self._start_loading()
        for key in keys:
            while self.life(key) in (LoadState.WANTED, LoadState.LOADING):
                self._pool.wait()

    @contextlib.contextmanager
    def pinned(self, keys: Iterable[ColumnKey], progress: Progress | None = None) -> Iterator[None]:
        """Waits for columns, wherever they are, and keeps them loaded meanwhile."""
        keys = list(keys)
        for key in keys:
            self._pinned[key] = self._pinned.pop(key, None)
        try:
            self._wait_for(
                [key for key in keys if self.life(key) is not LoadState.ACTIVE], progress
            )
            yield
        finally:
            self._awaited = set()
            # The latest pins stay, since the next command probably works on the same place.
            if len(self._pinned) > 2 * _RECENT_PINS:
                self._pinned = dict.fromkeys(list(self._pinned)[-_RECENT_PINS:])
                self._drop_unneeded()

    def _wait_for(self, keys: list[ColumnKey], progress: Progress | None) -> None:
        if not keys:
            return
        self._want(key for key in keys if self.life(key) in (LoadState.ABSENT, LoadState.FAILED))
        self._awaited = set(keys)
        self._wanted.sort(key=self._awaited.__contains__)
        self._start_loading()
        for key in keys:
            while self.life(key) in (LoadState.WANTED, LoadState.LOADING):
                if progress:
                    progress("Loading the land", max(1 - self.pending / len(keys), 0))
                self._pool.wait()
            if self.life(key) is LoadState.FAILED:
                raise GameError(self._failures[key])

    def _become(self, key: ColumnKey, life: LoadState) -> None:
        assert life in _TRANSITIONS[self.life(key)], f"{key}: {self.life(key)!r} to {life!r}"
        self._failures.pop(key, None)
        if life is LoadState.ABSENT:
            del self._lives[key]
        else:
            self._lives[key] = life

    def _want(self, keys: Iterable[ColumnKey]) -> None:
        for key in keys:
            self._become(key, LoadState.WANTED)
            self._wanted.append(key)

    def _start_loading(self) -> None:
        while self._wanted and len(self._loading) < _MOST_LOADING:
            key = self._wanted.pop()
            self._become(key, LoadState.LOADING)
            job = Job(functools.partial(self._load, key), functools.partial(self._arrive, key))
            priority = (
                self._load_area.priority(key) if self._load_area and key not in self._awaited else 0
            )
            self._loading[key] = self._pool.submit(job, priority)

    def _arrive(self, key: ColumnKey, job: Job[Column]) -> None:
        del self._loading[key]
        if error := job.error:
            self._become(key, LoadState.FAILED)
            self._failures[key] = message = f"{column_name(key)} could not be loaded: {error}"
            _log.error(message, exc_info=error)
            if key not in self._awaited:
                self._report(message)
        else:
            self._grid.add(key, job.result)
            self._become(key, LoadState.ACTIVE)
        self._start_loading()

    def _drop_unneeded(self) -> None:
        needed = self._pinned.keys() | self._held
        needed |= self._load_area.working_set() if self._load_area else set()
        lingering = self._load_area.working_set(_SLACK) if self._load_area else set()
        dropped = [
            key
            for key in self._lives.keys() - needed
            if key not in lingering or self._lives[key] is not LoadState.ACTIVE
        ]
        if not self._grid.unsaved.isdisjoint(dropped):
            self._save()
        for key in dropped:
            if self._lives[key] is LoadState.ACTIVE:
                self._grid.remove(key)
            elif self._lives[key] is LoadState.LOADING:
                self._loading.pop(key).cancel()
            self._become(key, LoadState.ABSENT)
        self._wanted = [key for key in self._wanted if key in needed]
        self._start_loading()
