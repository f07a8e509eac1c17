"""The spray and the mist of waterfalls."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.frame.scene import InstanceBatch
from voxelsea.render.gl.objects import blended
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources, UpdateContext
from voxelsea.render.sea.falls import DROP, FACING, FIELDS, LANDS, find_fall_faces
from voxelsea.render.sea.stale_columns import StaleColumns
from voxelsea.world.base.arrays import I64x2
from voxelsea.world.base.space import NORMALS, ColumnKey

_DISTANCE, _DISTANCE_WITH_FOAM = 32, 96
_PUFFS, _PUFFS_WITH_FOAM = 3, 10  # of mist, for each face that lands
_STREAKS = 5  # of spray, for each face
_RADIUS = 6.0  # within which a face's sprites stay


class SprayPass(RenderPass):
    """Draws mist at the foot of each waterfall and, with `foam`, a veil of spray around it.

    The vertex shader moves the sprites by the time alone, so nothing keeps track of them.
    """

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self.stale_columns = StaleColumns(resources.world.grid)
        self._faces: dict[ColumnKey, I64x2] = {}  # of the columns that have any

    def update(self, context: UpdateContext) -> None:
        distance = _distance(context.graphics, context.camera)
        for key in self.stale_columns.follow(context.centre, distance):
            self._faces.pop(key, None)
        grid = self.resources.world.grid
        for key in self.stale_columns.take(context.changes):
            self._faces.pop(key, None)
            faces = find_fall_faces(grid.cells, grid.blocks.tables, key)
            if len(faces):
                self._faces[key] = faces

    def is_idle(self, frame: FrameContext) -> bool:
        return not self._faces

    def draw_translucent(self, frame: FrameContext) -> None:
        faces = self._visible_faces(frame)
        feet = faces[faces[:, LANDS] == 1]
        foam = frame.graphics.wants("foam")
        if foam:
            self._draw(frame, faces, _STREAKS)
        self._draw(frame, feet, _PUFFS_WITH_FOAM if foam else _PUFFS, "MIST")

    def _visible_faces(self, frame: FrameContext) -> I64x2:
        # A diver would see the sprites in front of the surface, since that writes no depth.
        if not self._faces or frame.waterline > 0:
            return np.zeros((0, FIELDS), np.int64)
        faces = np.concatenate(list(self._faces.values()))
        return faces[frame.camera.sees(faces[:, :3] + 0.5, np.full(len(faces), _RADIUS))]

    def _draw(self, frame: FrameContext, faces: I64x2, sprites: int, *macros: str) -> None:
        program = frame.use_program("water/spray.vert", "water/spray.frag", "DRY", *macros)
        if not len(faces):
            return
        gl.glUniform1f(program.location("max_distance"), _distance(frame.graphics, frame.camera))
        instances = self.resources.instances
        spans = self.resources.faces.tables.span
        records = instances.pack(_batch_of(faces), spans, frame.camera.eye)
        with blended():
            instances.draw(records, sprites)


def _distance(graphics: Graphics, camera: Camera) -> int:
    return min(_DISTANCE_WITH_FOAM if graphics.wants("foam") else _DISTANCE, camera.distance)


def _batch_of(faces: I64x2) -> InstanceBatch:
    """Returns an instance in the cell before each face. See shaders/water/spray.vert."""
    outward = NORMALS[faces[:, FACING]]
    cells = faces[:, :3] + outward
    seeds = ((2 * cells - outward) % 128) @ (1, 128, 128**2)  # small enough for a float to hold
    extras = np.column_stack((outward[:, 0], outward[:, 2], faces[:, DROP], seeds))
    count = len(faces)
    return InstanceBatch(
        cells + 0.5, np.ones(count), np.zeros(count, np.uint16), np.ones((count, 4)), extras
    )
