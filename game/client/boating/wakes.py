"""The wake of a boat: where it has been, and the mesh of foam that spreads from there."""

import math
from collections.abc import Callable

import numpy as np

from voxelsea.render.entities.boat_models import STEM
from voxelsea.render.frame.scene import Wake
from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.physics.boating import DRAFT, Hull

WaveLifts = Callable[[F64x2], F64x1]  # how far the drawn water is above its rest, at some points

_LIFE_TICKS = 80
_LEAST_SPEED = 0.08  # of the full speed
_HALF_BEAM, _BOW_TICKS = 0.95, 3  # what the hull itself pushes aside, and how soon
_SPREADING = 0.075  # in blocks a tick, at the full speed
_ACROSS = np.linspace(-1, 1, 7)
_FRESH_MARKS = 8  # after these, every other one is enough
_STRENGTH, _AGE = 4, 5  # in a mark, after x, y, z and the yaw


class Trail:
    """A mark for each of the last ticks of a boat's way: where its bow was, and how fast."""

    def __init__(self) -> None:
        self._marks: F64x2 = np.zeros((0, 6))  # the latest first
        self._made = 0  # how many there have been

    @property
    def has_foam(self) -> bool:
        return bool(self._marks[:, _STRENGTH].any())

    def extend(self, hull: Hull, speed: float) -> None:
        """One tick. `speed` is a share of the full speed."""
        strength = min(speed, 1) if speed > _LEAST_SPEED else 0
        if strength or self.has_foam:
            self._made += 1
            self._marks[:, _AGE] += 1
            self._marks = np.vstack((_mark(hull, strength), self._marks[: _LIFE_TICKS - 1]))

    def wake(self, hull: Hull, blend: float, lifts: WaveLifts) -> Wake | None:
        """At a moment between two ticks, when the boat is at `hull`."""
        if len(self._marks) < 2 or not self.has_foam:
            return None
        older = self._marks[_FRESH_MARKS + self._made % 2 :: 2]  # the same ones in each tick
        marks = np.vstack((self._marks[:_FRESH_MARKS], older))
        marks[:, _AGE] += blend - 1
        marks[0] = _mark(hull, marks[0, _STRENGTH])
        x, y, z, yaw, strength, age = marks.T[:, :, None]
        half = 0.12 + _HALF_BEAM * (1 - np.exp(-age / _BOW_TICKS)) + _SPREADING * strength * age
        aside = half * _ACROSS
        axes = np.broadcast_arrays(x + aside * np.cos(yaw), y, z + aside * np.sin(yaw))
        points = np.stack(axes, axis=2)
        points[..., 1] += lifts(points.reshape(-1, 3)).reshape(aside.shape)
        foam = np.stack(np.broadcast_arrays(aside, half, age / _LIFE_TICKS, strength**0.5), axis=2)
        return Wake(hull.point_at(0, 0, 1), points, foam)


def _mark(hull: Hull, strength: float) -> F64x1:
    return np.array((*hull.point_at(STEM, 0, DRAFT), hull.yaw % math.tau, strength, 0))
