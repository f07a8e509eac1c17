"""Draws the cracks in a block that is being broken."""

from pyglet import gl

from voxelsea.render.entities.instances import Instances
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import Cracks
from voxelsea.render.gl.objects import blended, enabled
from voxelsea.render.passes.items import one_at
from voxelsea.render.terrain.atlas import sprite_layer
from voxelsea.render.terrain.meshing.faces import Faces


def draw_cracks(
    frame: FrameContext, cracks: Cracks | None, instances: Instances, faces: Faces
) -> None:
    program = frame.use("ui/cracks.vert", "ui/cracks.frag")
    if cracks:
        block, spans = one_at(cracks.cell, cracks.state, cracks.progress), faces.tables.span
        first, end = spans[cracks.state].tolist()
        gl.glUniform1f(program.location("layer"), sprite_layer("signs/cracks", faces))
        with blended(), enabled(gl.GL_CULL_FACE):
            instances.draw(instances.pack(block, spans, frame.camera.eye), end - first)
