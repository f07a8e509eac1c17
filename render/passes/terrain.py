"""Draws the blocks, a batch at a time."""

from pyglet import gl

from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, enabled
from voxelsea.render.sea.waves import FADE
from voxelsea.render.terrain.meshing.sight import look
from voxelsea.render.terrain.meshing.visibility import (
    BED,
    CROWNS,
    FOLIAGE,
    GROUND,
    LAND,
    PLANTS,
    TRANSLUCENT,
    WEED,
    WET_FOLIAGE,
    WET_GROUND,
    Reach,
    Runs,
    runs_in_sight,
    runs_in_sun,
    slots_around,
)
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.world.base.arrays import F64x2, I32x2
from voxelsea.world.base.space import SIDE, Point, column_of

_CLOSE_WATER = 16  # nearer than this, light that is worked out at a sheet's corners would show
_MACROS = {
    CROWNS: ("DRY", "CROWNS"),
    LAND: ("DRY",),
    FOLIAGE: ("DRY", "CUTOUT"),
    BED: (),
    WET_FOLIAGE: ("CUTOUT",),
    PLANTS: ("DRY", "CUTOUT"),
    WEED: ("CUTOUT",),
}


class TerrainPass:
    def __init__(self, store: QuadStore, *, smooth: bool) -> None:
        self._store, self._smooth = store, smooth

    def slots(self, camera: Camera) -> I32x2:
        """Those of the columns that are drawn, in a square around the eye's."""
        return slots_around(
            self._store.keys, column_of(camera.eye), _local(camera.rounded), camera.distance
        )

    def in_sight(self, frame: FrameContext, slots: I32x2) -> Runs:
        camera, store, graphics = frame.camera, self._store, frame.graphics
        eye, planes, swaying = _local(camera), camera.frustum(), graphics.wants("sway", "waves")
        sight = look(slots, store.doors, camera.matrix(), planes, eye)
        spilling = swaying or self._smooth  # smooth ground reaches a little out of its section too
        return runs_in_sight(store.offsets, sight, planes, eye, _reach(frame), spilling)

    def in_sun(self, frame: FrameContext, slots: I32x2, planes: F64x2) -> Runs:
        store, (x, y, z), eye = self._store, frame.sky.shining.tolist(), _local(frame.camera)
        # Only a fine map shows the gaps between leaves, or the shadow of a flower.
        reach = _reach(frame) if frame.graphics.detail > 1 else Reach(0, 0, 0)
        return runs_in_sun(store.offsets, store.sunlit, slots, planes, eye, (x, y, z), reach)

    def draw_opaque(self, frame: FrameContext, runs: Runs, *macros: str) -> None:
        self._store.bind()
        if self._smooth:
            self._draw_ground(frame, runs, *macros)
        for batch, own in _MACROS.items():
            frame.use(
                "terrain/terrain.vert",
                "terrain/terrain.frag",
                *own,
                *macros,
                *["SMOOTH"] * self._smooth,
            )
            with enabled(*[gl.GL_CULL_FACE] * (batch not in (PLANTS, WEED))):
                self._draw(runs, batch, 1)

    def _draw_ground(self, frame: FrameContext, runs: Runs, *macros: str) -> None:
        for batch, own in ((GROUND, ("DRY",)), (WET_GROUND, ())):
            frame.use("terrain/ground.vert", "terrain/ground.frag", *own, *macros)
            if length := runs.lengths[batch]:
                with enabled(gl.GL_CULL_FACE):
                    self._store.draw_ground(
                        runs.starts[batch, :length], runs.counts[batch, :length]
                    )

    def draw_translucent(self, frame: FrameContext, runs: Runs, name: str = "translucent") -> None:
        """With no depth written, a face that is out of order is still never missing."""
        # Water in a waterlogged block shares planes with it, and must lose.
        self._store.bind()
        gl.glPolygonOffset(0.05, 2)
        with blended(), enabled(gl.GL_POLYGON_OFFSET_FILL):
            frame.use(f"water/{name}.vert", f"water/{name}.frag", "TRANSLUCENT", "BLENDED")
            self._draw(runs, TRANSLUCENT, -1)

    def _draw(self, runs: Runs, batch: int, way: int) -> None:
        if length := runs.lengths[batch]:
            self._store.draw(runs.starts[batch, :length][::way], runs.counts[batch, :length][::way])


def quads_in(runs: Runs) -> int:
    """Two triangles of smooth ground count as one. A record holds eight of their corners."""
    return int(runs.counts[:GROUND].sum() + runs.counts[GROUND:].sum() * 8 // 6)


def _reach(frame: FrameContext) -> Reach:
    graphics = frame.graphics
    ripples = FADE[1] if graphics.wants("waves", "foam") else _CLOSE_WATER
    return Reach(graphics.leaf_reach, graphics.sprig_reach, int(ripples))


def _local(camera: Camera) -> Point:
    x, y, z = camera.eye
    return x - column_of(camera.eye)[0] * SIDE, y, z - column_of(camera.eye)[1] * SIDE
