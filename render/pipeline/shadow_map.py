"""The shadow map: the depth of the world as the sun sees it."""

import contextlib
from collections.abc import Iterator

import numpy as np
from pyglet import gl
from pyglm import glm

from voxelsea.render.frame.atmosphere import POLE
from voxelsea.render.frame.camera import side_planes
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import COMPARED, DEPTH, Target, Texture
from voxelsea.world.base.arrays import F64x2

_TEXELS = 8  # along a block, for each step of detail
_JUMP = 16  # blocks in one frame, past which the map starts afresh


class ShadowMap:
    def __init__(self) -> None:
        self._target = Target(Texture(Unit.shadows, DEPTH, COMPARED))
        self._centre = np.zeros(3)
        self.matrix: F64x2 = np.eye(4)  # from positions relative to the eye

    def aim(self, frame: FrameContext) -> None:
        """The map follows the eye by whole texels, so that the edge of a shadow holds still."""
        view = glm.lookAt(glm.dvec3(), glm.dvec3(*-frame.sky.shining), glm.dvec3(POLE))
        axes, moved = np.array(view)[:3, :3], np.subtract(frame.camera.eye, self._centre)
        texels = _TEXELS * frame.graphics.detail
        if np.abs(moved).max() > _JUMP:
            self._centre, moved = np.array(frame.camera.eye), np.zeros(3)
        self._centre = self._centre + np.round(axes @ moved * texels) / texels @ axes
        reach = frame.graphics.shadow_reach
        box = np.array(glm.ortho(-reach, reach, -reach, reach, -1.5 * reach, 1.5 * reach))
        shift = glm.translate(glm.dvec3(*np.subtract(frame.camera.eye, self._centre)))
        self.matrix = box @ np.array(view * shift)

    @property
    def planes(self) -> F64x2:
        """Around all that can cast a shadow into the map. The side toward the sun is open."""
        return np.vstack((side_planes(self.matrix), self.matrix[3] - self.matrix[2]))

    @contextlib.contextmanager
    def casting(self, frame: FrameContext) -> Iterator[None]:
        side = 2 * _TEXELS * frame.graphics.detail * frame.graphics.shadow_reach
        self._target.draw_into((side, side))
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        with enabled(gl.GL_DEPTH_CLAMP):
            yield
