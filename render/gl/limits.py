"""The driver's limits, where the game needs more than OpenGL 3.3 promises."""

import functools
from typing import NamedTuple

from pyglet import gl

from voxelsea.world.base.errors import GameError


class Limit(NamedTuple):
    """The largest that a driver lets something be."""

    parameter: str  # its name in OpenGL
    unit: str
    remedy: str  # for when it is too low

    @property
    def value(self) -> int:
        return _query(self.parameter)

    def check(self, needed: int) -> None:
        """Raises an error if the game needs more. OpenGL itself would silently draw nothing."""
        if needed > self.value:
            raise GameError(
                f"the game needs {needed:,} {self.unit}, and the graphics driver allows "
                f"{self.value:,}; {self.remedy}, or update the driver"
            )


ARRAY_LAYERS = Limit(
    "GL_MAX_ARRAY_TEXTURE_LAYERS", "layers in a texture array", "remove any added textures"
)
BUFFER_TEXELS = Limit(
    "GL_MAX_TEXTURE_BUFFER_SIZE", "texels in a buffer texture", "lower view_distance"
)
TEXTURE_SIDE = Limit(
    "GL_MAX_TEXTURE_SIZE", "pixels along a texture", "lower the quality or the picture's size"
)
LIMITS = (ARRAY_LAYERS, BUFFER_TEXELS, TEXTURE_SIDE)


@functools.cache
def _query(parameter: str) -> int:
    value = gl.GLint()
    gl.glGetIntegerv(getattr(gl, parameter), value)
    return int(value.value)
