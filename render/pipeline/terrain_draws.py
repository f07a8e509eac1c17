"""Two ways to draw the ranges of quads that culling has chosen: whole, or culled quad by quad."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import VertexArray
from voxelsea.render.pipeline.render_pass import RenderResources
from voxelsea.render.terrain.meshing.depth_culling import QuadView, face_bounds, unhidden_quads
from voxelsea.render.terrain.meshing.visibility import TRANSLUCENT, DrawRanges
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.world.base.arrays import I32x1

Draws = dict[int, Callable[[], None]]  # by batch, for those that have anything to draw

_EVERYTHING = 1 << 30
_SHELLS = (0, 40, 80, 160, _EVERYTHING)  # see `DrawRanges.distances`


def starts_and_counts(ranges: DrawRanges, batch: int) -> tuple[I32x1, I32x1]:
    length = ranges.lengths[batch]
    return ranges.starts[batch, :length], ranges.counts[batch, :length]


def whole_draws(store: QuadStore, ranges: DrawRanges, batches: Sequence[int]) -> Draws:
    """A multi-draw for each batch. Translucent ranges go from far to near."""
    draws: Draws = {}
    for batch in batches:
        if ranges.lengths[batch]:
            starts, counts = starts_and_counts(ranges, batch)
            order = -1 if batch == TRANSLUCENT else 1
            draws[batch] = functools.partial(store.draw, starts[::order], counts[::order])
    return draws


class CulledDraws:
    """Draws the terrain in shells from the eye outward, and leaves out what nearer ones hide."""

    def __init__(self, resources: RenderResources) -> None:
        self._store = resources.quads
        self._culler = resources.depth_culler
        is_smooth = resources.world.grid.ground.is_smooth
        self._bounds = functools.cache(
            functools.partial(face_bounds, resources.faces, smooth=is_smooth)
        )
        self._indices = VertexArray(np.zeros(0, int))

    def shells(
        self, frame: FrameContext, ranges: DrawRanges, batches: Sequence[int]
    ) -> Iterator[Draws]:
        """The opaque draws. Each shell must be drawn before the next is asked for."""
        self._culler.begin(frame.camera)
        for shell in itertools.pairwise(_SHELLS):
            draws = self._draws(frame, ranges, batches, shell)
            yield draws
            if draws:
                self._culler.read()

    def translucent(self, frame: FrameContext, ranges: DrawRanges) -> Draws:
        return self._draws(frame, ranges, [TRANSLUCENT], (0, _EVERYTHING))

    def _draws(
        self,
        frame: FrameContext,
        ranges: DrawRanges,
        batches: Sequence[int],
        shell: tuple[int, int],
    ) -> Draws:
        wants = frame.graphics.wants
        bounds = self._bounds(swaying=wants("sway"), waving=wants("waves"))
        x, y, z = map(float, frame.camera.eye)
        with self._store.mapped() as quads:
            view = QuadView(quads, self._store.keys, bounds, (x, y, z), self._culler.tiles)
            indices, ends = unhidden_quads(view, ranges, np.array(batches), shell)
        self._indices.replace(indices)
        spans = itertools.pairwise((0, *ends.tolist()))
        return {
            batch: functools.partial(self._indices.draw, start, end)
            for batch, (start, end) in zip(batches, spans, strict=True)
            if end > start
        }
