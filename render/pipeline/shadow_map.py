"""The shadow map."""

import contextlib
from collections.abc import Iterator

import numpy as np
from pyglet import gl
from pyglm import glm

from voxelsea.render.frame.atmosphere import SKY_AXIS
from voxelsea.render.frame.camera import side_planes
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import DEPTH, DEPTH_COMPARISON, RenderTarget, Texture
from voxelsea.world.base.arrays import F64x2

_TEXELS = 8  # along a block, for each step of detail
_TELEPORT_BLOCKS = 16  # blocks in one frame, past which the map is centred anew


class ShadowMap:
    """The depth of the world around the eye, as the sun or the moon sees it."""

    def __init__(self) -> None:
        self._target = RenderTarget(Texture(Unit.shadows, DEPTH, DEPTH_COMPARISON))
        self._centre = np.zeros(3)
        self.matrix: F64x2 = np.eye(4)  # from positions relative to the eye

    def aim(self, frame: FrameContext) -> None:
        """Moves the map with the eye, by whole texels so that a shadow's edge holds still."""
        view = glm.lookAt(glm.dvec3(), glm.dvec3(*-frame.sky.light_direction), glm.dvec3(SKY_AXIS))
        axes = np.array(view)[:3, :3]
        moved = np.subtract(frame.camera.eye, self._centre)
        texels = _TEXELS * frame.graphics.detail
        if np.abs(moved).max() > _TELEPORT_BLOCKS:
            self._centre = np.array(frame.camera.eye)
            moved = np.zeros(3)
        self._centre = self._centre + np.round(axes @ moved * texels) / texels @ axes
        distance = frame.graphics.shadow_distance
        projection = np.array(
            glm.ortho(-distance, distance, -distance, distance, -1.5 * distance, 1.5 * distance)
        )
        shift = glm.translate(glm.dvec3(*np.subtract(frame.camera.eye, self._centre)))
        self.matrix = projection @ np.array(view * shift)

    @property
    def planes(self) -> F64x2:
        """The planes around all that can cast a shadow into the map, open toward the sun."""
        return np.vstack((side_planes(self.matrix), self.matrix[3] - self.matrix[2]))

    @contextlib.contextmanager
    def casting(self, frame: FrameContext) -> Iterator[None]:
        """Clears the map, and draws into it within a `with` block."""
        side = 2 * _TEXELS * frame.graphics.detail * frame.graphics.shadow_distance
        self._target.draw_into((side, side))
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        with enabled(gl.GL_DEPTH_CLAMP):
            yield
