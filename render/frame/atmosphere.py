"""The colours of the sky and of its light through the day, in linear units."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from voxelsea.render.frame.colours import parse_colour
from voxelsea.world.base.arrays import F64x1
from voxelsea.world.base.space import DAY_TICKS

_TILT = 0.3  # of the sun's path, so that north and south walls differ
SKY_AXIS = (0.0, -math.sin(_TILT), math.cos(_TILT))  # the axis about which the sky turns
# The full moon is this far south of the point opposite the sun, in radians. Overhead it would cast
# no shadows, and light no wall.
_MOON_DECLINATION = 0.5
_REFRACTIVE_INDEX = 1.33

# By the sine of the sun's height: night, twilight, sunset, morning, day.
_HEIGHTS = (-0.3, -0.1, 0.03, 0.2, 0.45)
_ZENITH = ("#050c24", "#161f4a", "#28488c", "#3476cc", "#2a7ee4")
_HORIZON = ("#10224a", "#464068", "#b8909c", "#c0ccdc", "#acdaf8")
_GLOW = ("#000000", "#a84a24", "#ffa428", "#c08c48", "#504830")
_AMBIENT = ("#0f254c", "#444668", "#847c98", "#9ca4be", "#a8b2ca")
_DIRECT = ("#32507e", "#000000", "#e07c38", "#f0c488", "#e0d2b4")
_MIST = (0.0015, 0.004, 0.004, 0.005, 0.002)
_OVERCAST = ((0.6, 1), (0, 0.85))  # the share of sunlight that clouds block, by their thickness


@dataclass(frozen=True)
class Atmosphere:
    """The sun's and the moon's positions and the sky's colours, at one time of day."""

    sun: F64x1  # the direction toward it
    moon: F64x1  # and toward the moon
    zenith: F64x1
    horizon: F64x1
    glow: F64x1  # added to the sky around the sun
    ambient: F64x1  # the light of the open sky on any face
    direct: F64x1  # more light on a face that is turned toward `light_direction`
    light_direction: F64x1  # toward the sun by day, and the moon by night
    stars: float  # their brightness, from 0 to 1
    mist: float  # the share of sunlight that a block of air scatters

    @classmethod
    def at(cls, time: float, cloud_thickness: float = 0) -> Self:
        """Returns it for a time in ticks. The sun rises in the east at 0, and noon is 6,000."""
        angle = math.tau * time / DAY_TICKS
        height = math.sin(angle)
        sun = np.array([math.cos(angle), height * math.cos(_TILT), height * math.sin(_TILT)])
        moon = math.sin(_MOON_DECLINATION) * np.array(SKY_AXIS) - math.cos(_MOON_DECLINATION) * sun
        row, share = divmod(float(np.interp(height, _HEIGHTS, range(len(_HEIGHTS)))), 1)
        low = _RAMPS[int(row)]
        high = _RAMPS[min(int(row) + 1, len(_RAMPS) - 1)]
        zenith, horizon, glow, ambient, direct = np.square(low + (high - low) * share)
        overcast = np.interp(cloud_thickness, *_OVERCAST)
        zenith += overcast * (ambient.mean() - zenith)
        horizon += overcast * (ambient.mean() - horizon)
        glow = (1 - overcast) * glow
        direct = (1 - overcast) * direct
        light_direction = sun if height > _HEIGHTS[1] else moon
        stars = float(np.interp(height, (-0.25, 0), (1, 0)))
        mist = float(np.interp(height, _HEIGHTS, _MIST))
        return cls(sun, moon, zenith, horizon, glow, ambient, direct, light_direction, stars, mist)

    @property
    def refracted_light_direction(self) -> tuple[float, float, float]:
        """The direction of the light, as it is seen from under water."""
        east, _, south = self.light_direction / _REFRACTIVE_INDEX
        return east, math.sqrt(1 - east * east - south * south), south


# [height, ramp, channel]
_RAMPS = np.array(
    [
        [parse_colour(colour) for colour in colours]
        for colours in zip(_ZENITH, _HORIZON, _GLOW, _AMBIENT, _DIRECT, strict=True)
    ]
)
