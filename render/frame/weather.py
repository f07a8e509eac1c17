"""The weather of a frame, and what it does to the sky, the clouds and the waves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from voxelsea.render.frame.atmosphere import Atmosphere
from voxelsea.render.frame.graphics import Graphics
from voxelsea.world.base.space import Point

_LUMINANCE = (0.3, 0.55, 0.15)
_CLOUD_GREY = np.array((0.86, 1.0, 1.2))
_NIGHT_GREY = np.array((0.62, 1.0, 1.9))
_DIM_SKY = 0.08  # the luminance below which an overcast sky has the night's hue, and is no darker
_FLASH_COLOUR = np.array((0.62, 0.68, 1.0))
_FLASH_HEIGHT = 70  # above the eye, from which a bolt's light seems to come
_CLOUD_THICKNESS = 1.15  # more than the setting allows, so that no gap is left
_RAIN_WAVES, _THUNDER_WAVES = 0.9, 1.3  # what each adds to the height of waves
_HIGHEST_WAVES = 3.2  # higher ones would rise out of the cell above the surface


class Bolt(NamedTuple):
    """A bolt of lightning: where it strikes, the seed of its shape, and its brightness now."""

    point: Point
    seed: int
    brightness: float


@dataclass(frozen=True)
class SceneWeather:
    """How far each sign of bad weather has faded in, from 0 to 1, and the bolts in the sky."""

    rain: float = 0.0
    thunder: float = 0.0
    wetness: float = 0.0  # of the ground
    flash: float = 0.0  # of lightning, on sky and ground
    bolts: Sequence[Bolt] = ()

    @property
    def is_wet(self) -> bool:
        return self.rain > 0 or self.wetness > 0

    def graphics(self, clear: Graphics) -> Graphics:
        """Returns the settings with this weather's thicker clouds and rougher water."""
        if not self.rain:
            return clear
        rougher = 1 + _RAIN_WAVES * self.rain + _THUNDER_WAVES * self.thunder
        strengths = clear.strengths._replace(
            wave_height=min(clear.strengths.wave_height * rougher, _HIGHEST_WAVES),
            current_strength=clear.strengths.current_strength * (1 + 0.6 * self.thunder),
        )
        thickness = clear.cloud_thickness + self.rain * (_CLOUD_THICKNESS - clear.cloud_thickness)
        return replace(clear, strengths=strengths, cloud_thickness=thickness)

    def sky(self, clear: Atmosphere, eye: Point) -> Atmosphere:
        """Returns the sky under this weather's clouds, lit by its lightning."""
        sky = self._overcast(clear) if self.rain else clear
        return self._flashed(sky, eye) if self.flash else sky

    def _overcast(self, clear: Atmosphere) -> Atmosphere:
        light = float((clear.ambient + 0.15 * clear.direct) @ _LUMINANCE)
        daylight = float(np.interp(light, (_DIM_SKY / 3, 2 * _DIM_SKY), (0, 1)))
        hue = _NIGHT_GREY + daylight * (_CLOUD_GREY - _NIGHT_GREY)
        grey = hue * light * (1 - daylight * (0.22 + 0.42 * self.thunder))
        return replace(
            clear,
            zenith=clear.zenith + self.rain * (0.5 * grey - clear.zenith),
            horizon=clear.horizon + self.rain * (0.8 * grey - clear.horizon),
            ambient=clear.ambient + self.rain * (grey - clear.ambient),
            glow=clear.glow * (1 - 0.92 * self.rain),
            direct=clear.direct * (1 - self.rain) ** 2,
        )

    def _flashed(self, sky: Atmosphere, eye: Point) -> Atmosphere:
        """Where clouds hide the sun, the brightest bolt takes its place, and casts the shadows."""
        flash = self.flash * _FLASH_COLOUR
        sky = replace(
            sky,
            zenith=sky.zenith + 0.15 * flash,
            horizon=sky.horizon + 0.08 * flash,
            ambient=sky.ambient + 0.3 * flash,
        )
        if self.rain < 1:
            return sky
        bolt = max(self.bolts, key=lambda bolt: bolt.brightness)
        toward = np.subtract(bolt.point, eye)
        toward[1] = _FLASH_HEIGHT
        return replace(sky, direct=0.8 * flash, light_direction=toward / np.linalg.norm(toward))
