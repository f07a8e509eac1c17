"""Schedules the meshing of columns."""

import functools
import logging
import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.groups import GROUPS, TRANSLUCENT_FACES
from voxelsea.render.terrain.meshing.mesher import MeshedColumn, build
from voxelsea.render.terrain.meshing.snapshot import ALL_SECTIONS, take_snapshot
from voxelsea.render.terrain.meshing.visibility import far_to_near
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.render.terrain.smooth.column import prepare_smooth
from voxelsea.render.terrain.smooth.extracting import EXTRACTORS, SmoothResolution
from voxelsea.world.base.arrays import U32x2
from voxelsea.world.base.jobs import Job
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey, Point, cell_of, column_name, square
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_MAX_IN_FLIGHT = 24
_MAX_IMMEDIATE = 9  # an edit that shows in no more columns is redrawn in the same frame
_SORTED_RADIUS = 2  # in columns
_COARSER_BEYOND = (2, 4, 8)  # columns, for each step of detail: there `mesh_error` doubles
_log = logging.getLogger(__name__)


@dataclass
class _ColumnMesh:
    """The state of one column's mesh."""

    slot: int  # in the `QuadStore`
    resolution: SmoothResolution
    stale: int = ALL_SECTIONS  # a bit for each section that has changed since its last snapshot
    job: Job[MeshedColumn] | None = None  # until its result is on the GPU
    # The translucent quads of sections that hold more than water, whose order therefore shows.
    to_sort: dict[int, U32x2] = field(default_factory=dict)


class ColumnMeshes:
    """Keeps the meshes on the GPU in step with the grid, by meshing new and edited columns."""

    def __init__(self, world: World, faces: Faces) -> None:
        self.store = QuadStore(faces)
        self.failures: dict[ColumnKey, str] = {}  # tried again after they have left the view
        self._world = world
        self._faces = faces
        self._load_area: LoadArea | None = None
        self._eye: Point = (0, 0, 0)
        self._resolution = SmoothResolution()
        self._detail = 1
        self._columns: dict[ColumnKey, _ColumnMesh] = {}
        self._waiting: dict[ColumnKey, None] = {}  # the most urgent first
        self._in_flight: set[ColumnKey] = set()
        self._idle_for: object = None  # how things stood when no more jobs could start
        self._finished: deque[tuple[ColumnKey, _ColumnMesh, int, MeshedColumn]] = deque()

    @property
    def pending(self) -> int:
        return len(self._waiting) + len(self._in_flight)

    @property
    def busy(self) -> bool:
        return bool(self._in_flight)

    def update(
        self, load_area: LoadArea, eye: Point, changes: dict[ColumnKey, int], deadline: float | None
    ) -> None:
        """Uploads finished meshes and starts jobs. Past the deadline, it does one more of each.

        With no deadline it only shows the edits.
        """
        moved = cell_of(eye) != cell_of(self._eye)
        self._eye = eye
        if deadline and load_area != self._load_area:
            self._set_load_area(load_area)
        self._note_edits(load_area, changes)
        if deadline:
            self._upload_finished(deadline)
            self._start_jobs(load_area, deadline)
        if moved:
            for key in square(load_area.centre, _SORTED_RADIUS):
                if key in self._columns:
                    self._sort_translucent(key, self._columns[key])

    def refine(self, graphics: Graphics) -> None:
        """Applies the settings for smooth ground."""
        extractor = EXTRACTORS.index(graphics.extractor)
        resolution = SmoothResolution(extractor, graphics.voxel_scale, graphics.mesh_error)
        changed = resolution != self._resolution or graphics.detail != self._detail
        if changed and self._world.grid.ground.is_smooth:
            self._resolution = resolution
            self._detail = graphics.detail
            self._load_area = None

    def _resolution_at(
        self, key: ColumnKey, load_area: LoadArea, slack: int = 0
    ) -> SmoothResolution:
        distance = math.dist(key, load_area.centre) + slack
        doublings = sum(distance > limit * self._detail for limit in _COARSER_BEYOND)
        return self._resolution.grown(1 << doublings)

    def _update_resolutions(self, load_area: LoadArea) -> set[ColumnKey]:
        """Returns the smooth columns whose distance now calls for another resolution.

        One column of slack keeps a player who paces over a border from remeshing them each time.
        """
        changed = set()
        for key, column in self._columns.items():
            resolution = self._resolution_at(key, load_area)
            if column.resolution not in (resolution, self._resolution_at(key, load_area, -1)):
                column.resolution = resolution
                column.stale = ALL_SECTIONS
                changed.add(key)
        return changed

    def _set_load_area(self, load_area: LoadArea) -> None:
        self._load_area = load_area
        in_view = load_area.in_view()
        for key in self._columns.keys() - in_view:
            column = self._columns.pop(key)
            self.store.close_slot(column.slot)
            self._in_flight.discard(key)
            self.failures.pop(key, None)
            if column.job:
                column.job.cancel()
        waiting = (in_view - self._columns.keys()) | (in_view & self._waiting.keys())
        if self._world.grid.ground.is_smooth:
            waiting |= self._update_resolutions(load_area)
        self._waiting = dict.fromkeys(sorted(waiting, key=load_area.priority))

    def _note_edits(self, load_area: LoadArea, changes: dict[ColumnKey, int]) -> None:
        """Remeshes a few edited columns at once, or queues many."""
        edited = sorted(changes.keys() & self._columns.keys(), key=load_area.priority)
        later = []
        for key in edited:
            column = self._columns[key]
            column.stale |= changes[key]
            if (
                len(edited) <= _MAX_IMMEDIATE
                and not column.job
                and self._world.grid.surrounded(key)
            ):
                sections, work = self._prepare(key, column)
                self._upload(key, column, sections, work())
            else:
                later.append(key)
        if later:
            self._waiting = dict.fromkeys(later) | self._waiting

    def _start_jobs(self, load_area: LoadArea, deadline: float) -> None:
        grid = self._world.grid
        if self._idle_for == (grid.columns_added, self._in_flight, self._waiting.keys()):
            return
        for key in [key for key in self._waiting if key in grid.rows]:
            if len(self._in_flight) >= _MAX_IN_FLIGHT:
                return
            if key not in self._in_flight and grid.surrounded(key):
                del self._waiting[key]
                if key not in self._columns:
                    slot = self.store.open_slot(key, grid.climates[key].tints)
                    self._columns[key] = _ColumnMesh(slot, self._resolution_at(key, load_area))
                column = self._columns[key]
                sections, work = self._prepare(key, column)
                job = Job(work, functools.partial(self._on_meshed, key, column, sections))
                # Ahead of loading columns that are as far away, since this one is ready to show.
                column.job = self._world.pool.submit(job, load_area.priority(key) / 2)
                self._in_flight.add(key)
                if time.perf_counter() > deadline:
                    return
        self._idle_for = grid.columns_added, frozenset(self._in_flight), frozenset(self._waiting)

    def _prepare(
        self, key: ColumnKey, column: _ColumnMesh
    ) -> tuple[int, Callable[[], MeshedColumn]]:
        """Snapshots a column's stale sections. Returns their bits, and the work to mesh them."""
        sections = column.stale
        column.stale = 0
        grid = self._world.grid
        if grid.ground.is_smooth:
            return sections, prepare_smooth(
                grid, self._faces, key, sections, column.slot, column.resolution
            )
        snapshot = take_snapshot(grid, key, sections)
        tables = (self._world.blocks.tables, self._faces.tables)
        return sections, functools.partial(build, snapshot, *tables, column.slot)

    def _on_meshed(
        self, key: ColumnKey, column: _ColumnMesh, sections: int, job: Job[MeshedColumn]
    ) -> None:
        if error := job.error:
            column.job = None
            self._in_flight.remove(key)
            place = column_name(key)
            _log.error("%s could not be drawn", place, exc_info=error)
            self.failures[key] = f"{place} could not be drawn: {error}"
            self._world.warnings.append(self.failures[key])
        else:
            self._finished.append((key, column, sections, job.result))

    def _upload_finished(self, deadline: float) -> None:
        while self._finished:
            key, column, sections, mesh = self._finished.popleft()
            if self._columns.get(key) is column:
                column.job = None
                self._in_flight.remove(key)
                # A section that was edited meanwhile is waiting again. This mesh still goes up, or
                # one that changes in every tick would never be redrawn.
                self._upload(key, column, sections, mesh)
                if time.perf_counter() > deadline:
                    return

    def _upload(
        self, key: ColumnKey, column: _ColumnMesh, sections: int, built: MeshedColumn
    ) -> None:
        mesh, portals = built
        wanted = [section for section in range(SECTIONS) if sections >> section & 1]
        self.store.put(column.slot, wanted, mesh, portals)
        self.store.show(column.slot, key)
        ends = mesh.counts.cumsum()[TRANSLUCENT_FACES::GROUPS].tolist()
        translucent_counts = mesh.counts[:, TRANSLUCENT_FACES].tolist()
        for section in wanted:
            column.to_sort.pop(section, None)
            if translucent_counts[section]:
                translucent = mesh.quads[
                    ends[section] - translucent_counts[section] : ends[section]
                ]
                if not self._faces.tables.liquid[translucent[:, 3] & 0xFFFF].all():
                    column.to_sort[section] = translucent.copy()
        self._sort_translucent(key, column)

    def _sort_translucent(self, key: ColumnKey, column: _ColumnMesh) -> None:
        x, y, z = self._eye
        for section, quads in column.to_sort.items():
            eye = (x - key[0] * SIDE, y, z - key[1] * SIDE)
            ordered = far_to_near(quads, self._faces.centres, eye)
            self.store.reorder_translucent(column.slot, section, ordered)
