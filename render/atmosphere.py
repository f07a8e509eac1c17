"""The colours of the sky and of its light through the day."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from world.arrays import F64x1
from world.space import DAY_TICKS

_TILT = 0.3  # of the sun's path, so that north and south walls differ
POLE = (0.0, -math.sin(_TILT), math.cos(_TILT))  # the axis about which the heavens turn

# By the sine of the sun's height: night, twilight, sunset, morning, day.
_HEIGHTS = (-0.3, -0.1, 0.03, 0.2, 0.45)
_ZENITH = ("#03050e", "#121a3e", "#3c5596", "#4580d6", "#3f86ea")
_HORIZON = ("#0b1226", "#3d3d63", "#c9a59a", "#bcd2e6", "#b7dbfb")
_GLOW = ("#000000", "#7a2a0c", "#a84a00", "#4a3008", "#1c180c")
_AMBIENT = ("#262e4a", "#3f4262", "#93889a", "#b3b6c5", "#b7becd")
_DIRECT = ("#141a26", "#000000", "#7a4018", "#6b5734", "#4c442e")


@dataclass(frozen=True)
class Atmosphere:
    sun: F64x1  # the direction toward it
    zenith: F64x1
    horizon: F64x1
    glow: F64x1  # added to the sky around the sun
    ambient: F64x1  # the light of the open sky on any face
    direct: F64x1  # more light on a face turned to `shining`
    shining: F64x1  # the sun by day and the moon by night
    stars: float

    @classmethod
    def at(cls, time: float) -> Self:
        """The sun rises in the east at 0, and noon is at 6,000."""
        angle = math.tau * time / DAY_TICKS
        height = math.sin(angle)
        sun = np.array([math.cos(angle), height * math.cos(_TILT), height * math.sin(_TILT)])
        zenith, horizon, glow, ambient, direct = (
            np.array([np.interp(height, _HEIGHTS, channel) for channel in ramp]) for ramp in _RAMPS
        )
        shining = sun if height > _HEIGHTS[1] else -sun
        stars = float(np.interp(height, (-0.25, 0), (1, 0)))
        return cls(sun, zenith, horizon, glow, ambient, direct, shining, stars)


_RAMPS = [
    np.array([list(bytes.fromhex(colour[1:])) for colour in ramp]).T / 255
    for ramp in (_ZENITH, _HORIZON, _GLOW, _AMBIENT, _DIRECT)
]
