"""Draws the cracks in a block that is being broken."""

from pyglet import gl

from render.atlas import sprite_layer
from render.gl.objects import blended, enabled
from render.instances import Instances
from render.meshing.faces import Faces
from render.passes.items import one_at
from render.scene import Cracks
from render.shot import Shot


def draw_cracks(shot: Shot, cracks: Cracks | None, instances: Instances, faces: Faces) -> None:
    program = shot.use("cracks.vert", "cracks.frag")
    if cracks:
        block, spans = one_at(cracks.cell, cracks.state, cracks.progress), faces.tables.span
        first, end = spans[cracks.state].tolist()
        gl.glUniform1f(program.location("layer"), sprite_layer("signs/cracks", faces))
        with blended(), enabled(gl.GL_CULL_FACE):
            instances.draw(instances.pack(block, spans, shot.camera.eye), end - first)
