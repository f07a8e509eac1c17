"""The camera. On the GPU the eye is the origin, so no precision is lost far from spawn."""

import functools
import itertools
import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from pyglm import glm

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2
from voxelsea.world.base.space import Point
from voxelsea.world.ticking.load_area import LoadArea

_NEAR_CORNER = 0.15  # less than the gap between the eye and a wall or ceiling that one touches
_FAR = 6000.0
_ROUND_BLOCKS = 4
_ROUND_DEGREES = 2
_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))


@dataclass(frozen=True)
class Camera:
    """Where the world is seen from, and how far."""

    eye: Point
    yaw: float
    pitch: float
    field_of_view: float  # from bottom to top, in degrees
    size: tuple[int, int]
    distance: int  # how far blocks are drawn
    horizon: int = 0  # how far low-detail land is drawn, if that is any further
    roll: float = 0.0  # in degrees, to the right

    @property
    def _half_fov_tangents(self) -> tuple[float, float]:
        """The tangents of half the field of view, across and up."""
        upward = math.tan(math.radians(self.field_of_view) / 2)
        return upward * self.size[0] / self.size[1], upward

    @property
    def view_angle(self) -> float:
        """The field of view from side to side, in degrees."""
        return 2 * math.degrees(math.atan(self._half_fov_tangents[0]))

    @property
    def load_area(self) -> LoadArea:
        return LoadArea.of(self.eye, self.distance, self.yaw, self.view_angle)

    @functools.cached_property
    def rounded(self) -> Self:
        """A slightly wider camera that changes only now and then, so that culling can be reused."""
        x, y, z = ((along // _ROUND_BLOCKS + 0.5) * _ROUND_BLOCKS for along in self.eye)
        yaw = round(self.yaw / _ROUND_DEGREES) * _ROUND_DEGREES
        pitch = round(self.pitch / _ROUND_DEGREES) * _ROUND_DEGREES
        roll = round(self.roll / _ROUND_DEGREES) * _ROUND_DEGREES
        angle = (self.field_of_view // _ROUND_DEGREES + 4) * _ROUND_DEGREES
        return replace(self, eye=(x, y, z), yaw=yaw, pitch=pitch, field_of_view=angle, roll=roll)

    def matrix(self) -> F64x2:
        """Returns the matrix from positions relative to the eye to clip space."""
        return self._matrix

    def frustum(self) -> F64x2:
        """Returns the four side planes of the view, facing inward."""
        return self._planes

    @functools.cached_property
    def _planes(self) -> F64x2:
        return side_planes(self._matrix)

    @functools.cached_property
    def _matrix(self) -> F64x2:
        near = _NEAR_CORNER / math.hypot(1, *self._half_fov_tangents)
        aspect = self.size[0] / self.size[1]
        matrix = glm.perspective(math.radians(self.field_of_view), aspect, near, _FAR)
        matrix = glm.rotate(matrix, math.radians(self.roll), glm.vec3(0, 0, 1))
        matrix = glm.rotate(matrix, math.radians(self.pitch), glm.vec3(1, 0, 0))
        matrix = glm.rotate(matrix, math.radians(self.yaw + 180), glm.vec3(0, 1, 0))
        return np.array(matrix, np.float64, order="C")

    def sees(self, centres: F64x2, radii: F64x1) -> Bool1:
        """Returns whether any part of each sphere is in view."""
        seen: Bool1 = ((centres - self.eye) @ self.frustum()[:, :3].T).min(axis=1) > -radii
        return seen

    def box_around(self, direction: F64x1, radians: float) -> tuple[int, int, int, int]:
        """Returns the left, bottom, width and height of the pixels around a direction."""
        clip = (direction + radians * _CORNERS) @ self.matrix()[:, :3].T
        if (clip[:, 3] <= 0).any():
            return 0, 0, *self.size
        pixels = (clip[:, :2] / clip[:, 3:] + 1).clip(0, 2) / 2 * self.size
        (left, bottom), (right, top) = np.rint([pixels.min(0), pixels.max(0)]).astype(int).tolist()
        return left, bottom, right - left, top - bottom


def side_planes(matrix: F64x2) -> F64x2:
    """Returns the four side planes of a projection, with unit normals that face inward."""
    x, y, _, w = matrix
    planes = np.array([w + x, w - x, w + y, w - y])
    unit: F64x2 = planes / np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
    return unit
