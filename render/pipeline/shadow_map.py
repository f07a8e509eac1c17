"""The shadow map."""

from collections.abc import Callable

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
_STRAY_BLOCKS = 2  # that the eye may go from the middle of the map, before it follows
_TELEPORT_BLOCKS = 16  # past which the map is centred anew
_SUN_STEPS = 500  # to a radian, for each step of detail; each moves a tree's shadow by 1/50 block


class ShadowMap:
    """The depth of the world around the eye, as the sun or the moon sees it.

    It moves in steps, so that the shadows of what is still are drawn only now and then. In each
    frame they are copied, and those of what moves are added.
    """

    def __init__(self) -> None:
        self._still = RenderTarget(Texture(Unit.shadows, DEPTH))
        self._whole = RenderTarget(Texture(Unit.shadows, DEPTH, DEPTH_COMPARISON))
        self._centre = np.zeros(3)
        self._direction = np.zeros(3)
        self._drawn_for: object = None
        self.matrix: F64x2 = np.eye(4)  # from positions relative to the eye

    def aim(self, frame: FrameContext) -> None:
        """Moves the map with the eye, by whole texels so that a shadow's edge holds still."""
        steps = _SUN_STEPS * frame.graphics.detail
        self._direction = np.round(frame.sky.light_direction * steps) / steps
        view = glm.lookAt(glm.dvec3(), glm.dvec3(*-self._direction), glm.dvec3(SKY_AXIS))
        moved = np.subtract(frame.camera.eye, self._centre)
        strayed = np.abs(moved).max()
        if strayed > _TELEPORT_BLOCKS:
            self._centre = np.array(frame.camera.eye)
        elif strayed > _STRAY_BLOCKS:
            axes = np.array(view)[:3, :3]
            texels = _TEXELS * frame.graphics.detail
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

    def draw(
        self,
        frame: FrameContext,
        terrain_version: object,
        draw_still: Callable[[FrameContext], None],
        draw_moving: Callable[[FrameContext], None],
    ) -> None:
        side = 2 * _TEXELS * frame.graphics.detail * frame.graphics.shadow_distance
        inputs = (*self._centre, *self._direction, frame.graphics, terrain_version)
        with enabled(gl.GL_DEPTH_TEST, gl.GL_DEPTH_CLAMP):
            if inputs != self._drawn_for or frame.is_precompiling:
                self._still.draw_into((side, side))
                gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
                draw_still(frame)
                self._drawn_for = inputs
            self._whole.draw_into((side, side))
            self._whole.copy_from(self._still, gl.GL_DEPTH_BUFFER_BIT)
            draw_moving(frame)
