"""Keeps the quads on the GPU in step with the grid."""

import functools
import logging
import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.groups import CLEAR, GROUPS
from voxelsea.render.terrain.meshing.mesher import Built, build
from voxelsea.render.terrain.meshing.snapshot import ALL_SECTIONS, take_snapshot
from voxelsea.render.terrain.meshing.visibility import far_to_near
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.render.terrain.smooth.column import Grain, prepare_smooth
from voxelsea.world.base.arrays import U32x2
from voxelsea.world.base.jobs import Job
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey, Point, cell_of, column_name, square
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_MOST_IN_FLIGHT = 24
_UPLOAD_QUADS = 40_000  # in one frame
_AT_ONCE = 9  # an edit that shows in no more columns than this is redrawn in the same frame
_SORTED_RADIUS = 2  # in columns
_COARSER_BEYOND = (3, 6)  # columns, for each step of detail: there smooth ground doubles its scale
_log = logging.getLogger(__name__)


@dataclass
class _Drawn:
    slot: int
    grain: Grain
    stale: int = ALL_SECTIONS  # a bit for each section that has changed since its last snapshot
    job: Job[Built] | None = None  # until its result is on the GPU
    # The translucent quads of sections that hold more than water, whose order therefore shows.
    mixed: dict[int, U32x2] = field(default_factory=dict)


class ColumnMeshes:
    def __init__(self, world: World, faces: Faces) -> None:
        self.store = QuadStore(faces)
        self.failures: dict[ColumnKey, str] = {}  # tried again after they have left the view
        self._world, self._faces = world, faces
        self._load_area: LoadArea | None = None
        self._eye: Point = (0, 0, 0)
        self._grain, self._detail = Grain(1, 1, False), 1
        self._drawn: dict[ColumnKey, _Drawn] = {}
        self._waiting: dict[ColumnKey, None] = {}  # the most urgent first
        self._in_flight: set[ColumnKey] = set()
        self._finished: deque[tuple[ColumnKey, _Drawn, int, Built]] = deque()

    @property
    def pending(self) -> int:
        return len(self._waiting) + len(self._in_flight)

    @property
    def busy(self) -> bool:
        return bool(self._in_flight)

    def update(
        self, load_area: LoadArea, eye: Point, changes: dict[ColumnKey, int], deadline: float
    ) -> None:
        """Past the deadline, it starts only one more job."""
        moved, self._eye = cell_of(eye) != cell_of(self._eye), eye
        if load_area != self._load_area:
            self._refocus(load_area)
        self._note_edits(load_area, changes)
        self._upload_finished()
        self._start_jobs(load_area, deadline)
        if moved:
            for key in square(load_area.centre, _SORTED_RADIUS):
                if key in self._drawn:
                    self._sort(key, self._drawn[key])

    def refine(self, graphics: Graphics) -> None:
        """Takes the settings of smooth ground."""
        grain = Grain(graphics.voxel_scale, graphics.voxel_scale, graphics.dual_contouring)
        if (grain, graphics.detail) != (self._grain, self._detail) and self._world.grid.smooth:
            self._grain, self._detail, self._load_area = grain, graphics.detail, None

    def _grain_of(self, key: ColumnKey, load_area: LoadArea, slack: int = 0) -> Grain:
        far = math.dist(key, load_area.centre) + slack
        merged = 1 << sum(far > beyond * self._detail for beyond in _COARSER_BEYOND)
        return self._grain._replace(merged=max(merged, self._grain.scale))

    def _regrain(self, load_area: LoadArea) -> set[ColumnKey]:
        """Returns those to be meshed again. Pacing over a border makes none coarser."""
        changed = set()
        for key, drawn in self._drawn.items():
            if drawn.grain not in (
                grain := self._grain_of(key, load_area),
                self._grain_of(key, load_area, -1),
            ):
                drawn.grain, drawn.stale = grain, ALL_SECTIONS
                changed.add(key)
        return changed

    def _refocus(self, load_area: LoadArea) -> None:
        self._load_area, in_view = load_area, load_area.in_view()
        for key in self._drawn.keys() - in_view:
            drawn = self._drawn.pop(key)
            self.store.close_slot(drawn.slot)
            self._in_flight.discard(key)
            self.failures.pop(key, None)
            if drawn.job:
                drawn.job.cancel()
        waiting = in_view - self._drawn.keys() | in_view & self._waiting.keys()
        if self._world.grid.smooth:
            waiting |= self._regrain(load_area)
        self._waiting = dict.fromkeys(sorted(waiting, key=load_area.priority))

    def _note_edits(self, load_area: LoadArea, changes: dict[ColumnKey, int]) -> None:
        edited = sorted(changes.keys() & self._drawn.keys(), key=load_area.priority)
        later = []
        for key in edited:
            drawn = self._drawn[key]
            drawn.stale |= changes[key]
            if len(edited) <= _AT_ONCE and not drawn.job and self._world.grid.surrounded(key):
                sections, work = self._prepare(key, drawn)
                self._upload(key, drawn, sections, work())
            else:
                later.append(key)
        if later:
            self._waiting = dict.fromkeys(later) | self._waiting

    def _start_jobs(self, load_area: LoadArea, deadline: float) -> None:
        grid = self._world.grid
        for key in [key for key in self._waiting if key in grid.rows]:
            if len(self._in_flight) >= _MOST_IN_FLIGHT:
                return
            if key not in self._in_flight and grid.surrounded(key):
                del self._waiting[key]
                if key not in self._drawn:
                    slot = self.store.open_slot(key, grid.climates[key].tints)
                    self._drawn[key] = _Drawn(slot, self._grain_of(key, load_area))
                drawn = self._drawn[key]
                sections, work = self._prepare(key, drawn)
                job = Job(work, functools.partial(self._finish, key, drawn, sections))
                # Ahead of loading columns that are as far away, since this one is ready to show.
                drawn.job = self._world.pool.submit(job, load_area.priority(key) / 2)
                self._in_flight.add(key)
                if time.perf_counter() > deadline:
                    return

    def _prepare(self, key: ColumnKey, drawn: _Drawn) -> tuple[int, Callable[[], Built]]:
        sections, drawn.stale = drawn.stale, 0
        if (grid := self._world.grid).smooth:
            return sections, prepare_smooth(
                grid, self._faces, key, sections, drawn.slot, drawn.grain
            )
        snapshot = take_snapshot(grid, key, sections)
        tables = (self._world.blocks.tables, self._faces.tables)
        return sections, functools.partial(build, snapshot, *tables, drawn.slot)

    def _finish(self, key: ColumnKey, drawn: _Drawn, sections: int, job: Job[Built]) -> None:
        if error := job.error:
            drawn.job = None
            self._in_flight.remove(key)
            place = column_name(key)
            _log.error("%s could not be drawn", place, exc_info=error)
            self.failures[key] = f"{place} could not be drawn: {error}"
            self._world.warnings.append(self.failures[key])
        else:
            self._finished.append((key, drawn, sections, job.result))

    def _upload_finished(self) -> None:
        budget = _UPLOAD_QUADS
        while self._finished and budget > 0:
            key, drawn, sections, mesh = self._finished.popleft()
            if self._drawn.get(key) is drawn:
                drawn.job = None
                self._in_flight.remove(key)
                # A section that was edited meanwhile is waiting again. This mesh still goes up, or
                # one that changes in every tick would never be redrawn.
                self._upload(key, drawn, sections, mesh)
                budget -= len(mesh[0].quads)

    def _upload(self, key: ColumnKey, drawn: _Drawn, sections: int, built: Built) -> None:
        mesh, doors = built
        wanted = [section for section in range(SECTIONS) if sections >> section & 1]
        self.store.put(drawn.slot, wanted, mesh, doors)
        self.store.show(drawn.slot, key)
        ends, clears = mesh.counts.cumsum()[CLEAR::GROUPS].tolist(), mesh.counts[:, CLEAR].tolist()
        for section in wanted:
            drawn.mixed.pop(section, None)
            if clears[section]:
                clear = mesh.quads[ends[section] - clears[section] : ends[section]]
                if not self._faces.tables.liquid[clear[:, 3] & 0xFFFF].all():
                    drawn.mixed[section] = clear.copy()
        self._sort(key, drawn)

    def _sort(self, key: ColumnKey, drawn: _Drawn) -> None:
        x, y, z = self._eye
        for section, quads in drawn.mixed.items():
            eye = (x - key[0] * SIDE, y, z - key[1] * SIDE)
            ordered = far_to_near(quads, self._faces.centres, eye)
            self.store.reorder_translucent(drawn.slot, section, ordered)
