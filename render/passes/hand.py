"""Draws the block or tool in the player's hand, lit as anything else there would be."""

import math

import numpy as np
from pyglet import gl
from pyglm import glm

from render.atlas import item_textures
from render.camera import Camera
from render.gl.objects import enabled
from render.icons import is_flat
from render.instances import Instances
from render.meshing.faces import Faces
from render.scene import Hand, Things
from render.shot import Shot
from world.arrays import F32x2
from world.blocks import AIR, Blocks

_SPRITE_QUADS = 2 + 4 * 16  # see shaders/hand.vert
_NEARNESS = 0.4  # all of it shrinks toward the eye, so that it shares the eye's light and water
_USUAL_SLOPE = math.tan(math.radians(35))
_X, _Y, _Z = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0), glm.vec3(0, 0, 1)


class HandPass:
    def __init__(self, instances: Instances, blocks: Blocks, faces: Faces) -> None:
        self._instances, self._blocks, self._faces = instances, blocks, faces
        self._tools = item_textures()
        self._record: F32x2 | None = None

    def prepare(self, shot: Shot, hand: Hand | None) -> None:
        state = self._blocks.shown(hand.item) if hand else AIR
        if not hand or (state == AIR and hand.item not in self._tools):
            self._record = None
            return
        layer = len(self._faces.textures) + self._tools.index(hand.item) if state == AIR else -1
        flat = state == AIR or is_flat(self._blocks[state])
        self._quads = _SPRITE_QUADS if flat else int(np.ptp(self._faces.tables.span[state]))
        eye, own = shot.camera.eye, np.array([(flat, layer)])
        item = Things(np.array([eye]), np.ones(1), np.array([state], np.uint16), np.eye(4)[3:], own)
        self._record = self._instances.pack(item, self._faces.tables.span, eye)
        self._pose = _pose(shot.camera, hand, flat)

    def draw(self, shot: Shot) -> None:
        program = shot.use("hand.vert", "body.frag")
        if self._record is not None:
            gl.glUniformMatrix4fv(program.location("pose"), 1, False, glm.value_ptr(self._pose))
            gl.glDepthRange(0, 0.01)  # in front of any wall that it reaches into
            with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
                self._instances.draw(self._record, self._quads)
            gl.glDepthRange(0, 1)


def _pose(camera: Camera, hand: Hand, flat: bool) -> glm.mat4x4:
    """From a cell about the origin to places relative to the eye, alike at any field of view."""
    widening = math.tan(math.radians(camera.field_of_view) / 2) / _USUAL_SLOPE
    thrust, arc = math.sin(math.pi * hand.swing**0.6), math.sin(2 * math.pi * hand.swing**0.6)
    right = 0.36 * min(camera.size[0] / camera.size[1], 2.2) - 0.3 * thrust + hand.sway[0]
    up = (-0.3 if flat else -0.42) + 0.1 * arc - 0.5 * hand.lowered + hand.sway[1]
    matrix = glm.rotate(math.radians(-camera.yaw - 180), _Y)
    matrix = glm.rotate(matrix, math.radians(-camera.pitch), _X)
    matrix = glm.scale(matrix, glm.vec3(widening, widening, 1) * _NEARNESS)
    matrix = glm.translate(matrix, glm.vec3(right, up, -0.8 - 0.2 * thrust))
    matrix = glm.rotate(glm.rotate(matrix, -0.9 * thrust, _X), 0.35 * thrust, _Z)
    if flat:
        matrix = glm.rotate(glm.rotate(matrix, math.radians(-68), _Y), math.radians(14), _Z)
        return glm.scale(matrix, glm.vec3(0.44))
    return glm.scale(glm.rotate(matrix, math.radians(6), _Y), glm.vec3(0.3))
