"""Reads the depth buffer back in mid-frame, for render/terrain/meshing/depth_culling.py."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.camera import Camera
from voxelsea.render.gl import context
from voxelsea.render.terrain.meshing.depth_culling import DepthTiles, empty_tiles, fill_tiles


class DepthCuller:
    """The depths of what has been drawn so far in a frame.

    A graphics card would have to stop for each reading, and is not short of time for triangles. So
    it is on only where the driver draws in this process's own memory.
    """

    tiles: DepthTiles

    def __init__(self) -> None:
        self._depths = np.zeros((0, 0), np.uint32)

    @property
    def is_on(self) -> bool:
        return context.shares_memory()

    def begin(self, camera: Camera) -> None:
        self.tiles = empty_tiles(camera.matrix(), camera.size)
        if self._depths.shape != camera.size[::-1]:
            self._depths = np.empty(camera.size[::-1], np.uint32)

    def read(self) -> None:
        """Brings `tiles` up to date with the framebuffer that is bound."""
        height, width = self._depths.shape
        layout = gl.GL_DEPTH_COMPONENT, gl.GL_UNSIGNED_INT
        gl.glReadPixels(0, 0, width, height, *layout, self._depths.ctypes.data)
        fill_tiles(self.tiles, self._depths)
