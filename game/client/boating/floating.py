"""Poses boats on the waves that are drawn, with their oars and their riders' seats."""

import math

import numpy as np
from pyglm import glm

from voxelsea.game.client.boating.drawn_boats import (
    AFLOAT,
    EFFORTS,
    MANNED,
    SPEED,
    STROKE,
    TURN,
    DrawnBoat,
    hull_of,
)
from voxelsea.game.client.boating.wakes import WaveLifts
from voxelsea.game.core.riding import SEATS
from voxelsea.render.entities.boat_models import OARLOCK
from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import point_of

_X = glm.vec3(1, 0, 0)
_Y = glm.vec3(0, 1, 0)
_Z = glm.vec3(0, 0, 1)
_LENGTH, _BEAM = 1.8, 1.0  # between the places at which it feels the waves
_FEELERS = ((_LENGTH / 2, 0), (-_LENGTH / 2, 0), (0, -_BEAM / 2), (0, _BEAM / 2))
_PLANING, _SURGE, _LEANING = 0.04, 0.012, 0.7  # what speed, a stroke and a turn add to its tilt
# An oar's angles, in radians: how far its blade swings forward, and how far it hangs down.
_SWEEP, _STOWED_SWEEP = 0.55, -1.5
_RESTING_DROOP, _STOWED_DROOP, _DIP = 0.26, 0.03, 0.19


class FloatingBoat:
    """One boat in one picture. It lies on the plane through the waves at its ends and its sides."""

    def __init__(self, boat: DrawnBoat, blend: float, lifts: WaveLifts) -> None:
        self._moment = moment = boat.between_ticks(blend)
        self.hull = hull_of(moment)
        feelers = np.array([self.hull.point_at(ahead, right, 0.1) for ahead, right in _FEELERS])
        bow, stern, left, right = (lifts(feelers) * moment[AFLOAT]).tolist()
        self.heave = boat.heave = (bow + stern + left + right) / 4
        surge = _SURGE * moment[EFFORTS].mean() * math.sin(moment[STROKE])
        rise = moment[AFLOAT] * (_PLANING * min(moment[SPEED], 1) + surge)
        lean = moment[AFLOAT] * _LEANING * moment[TURN] * min(moment[SPEED], 1)
        self.pitch = math.atan2(stern - bow, _LENGTH) - rise  # in radians, with the bow down
        self.roll = math.atan2(left - right, _BEAM) + lean  # to the right

        heading = glm.rotate(-self.hull.yaw, _Y)
        turned = heading * glm.rotate(self.pitch, _X) * glm.rotate(self.roll, _Z)
        # From its model to blocks from `hull.position`.
        self.matrix: F64x2 = np.array(glm.translate(glm.vec3(0, self.heave, 0)) * turned, float)
        self.tilt: F64x2 = np.array(turned * glm.inverse(heading), float)

    @property
    def reaches(self) -> F64x1:
        """How far the handles of the left oar and the right are pushed forward, from -1 to 1."""
        reaches: F64x1 = -self._moment[EFFORTS] * math.cos(self._moment[STROKE])
        return reaches

    @property
    def is_rowed(self) -> bool:
        return bool(np.abs(self._moment[EFFORTS]).max() > 0.2)

    def above_seat(self, seat: int, height: float) -> Point:
        """`height` is from the boat's bottom."""
        return point_of(self.hull.position + (self.matrix @ (0, height, SEATS[seat], 1))[:3])

    def oar_matrices(self) -> list[F64x2]:
        """Like `matrix`, for the left oar and the right."""
        manned = self._moment[MANNED]
        dip = _DIP * math.sin(self._moment[STROKE])
        matrices = []
        for side, effort, reach in zip((1, -1), self._moment[EFFORTS], self.reaches, strict=True):
            sweep = _STOWED_SWEEP + manned * (-_SWEEP * reach - _STOWED_SWEEP)
            droop = _STOWED_DROOP + manned * (_RESTING_DROOP + dip * abs(effort) - _STOWED_DROOP)
            oar = glm.scale(glm.vec3(side, 1, 1)) * glm.translate(glm.vec3(OARLOCK))
            oar = oar * glm.rotate(-sweep, _Y) * glm.rotate(-droop, _Z)
            matrices.append(self.matrix @ np.array(oar))
        return matrices

    def tilt_seen(self, yaw: float) -> tuple[float, float]:
        """Its pitch and roll in degrees, for a rider who looks toward a yaw."""
        aside = math.radians(yaw) - self.hull.yaw
        pitch = self.pitch * math.cos(aside) + self.roll * math.sin(aside)
        roll = self.roll * math.cos(aside) - self.pitch * math.sin(aside)
        return math.degrees(pitch), math.degrees(roll)
