"""How the sounds of rain, gales and thunder are synthesised."""

import numpy as np

from voxelsea.game.client.sound.synth import (
    SWELL_SECONDS,
    Random,
    band,
    bubble,
    crackle,
    mixed,
    noise,
    strewn,
    struck,
    swelling,
    times,
)
from voxelsea.world.base.arrays import F64x1

_THUNDER_SECONDS = 7.0


def rain(random: Random) -> F64x1:
    """Returns a soft hiss of far drops, with near ones that patter and plink."""
    hiss = noise(random, SWELL_SECONDS, 600, 4500) + 0.4 * noise(random, SWELL_SECONDS, 120, 600)
    patter = crackle(random, SWELL_SECONDS, 260, 900, 5000)
    plinks = strewn(random, SWELL_SECONDS, [bubble(random, 1300, 3600) for _ in range(26)])
    return swelling(hiss + 1.3 * patter + 0.16 * plinks)


def rain_on_roof(random: Random) -> F64x1:
    drumming = crackle(random, SWELL_SECONDS, 150, 130, 520)
    return swelling(band(noise(random, SWELL_SECONDS, 110, 800) + 1.2 * drumming, 60, 1100))


def rain_on_water(random: Random) -> F64x1:
    """Returns rain as a diver hears it: the ringing of the bubbles that the drops leave."""
    bubbles = strewn(random, SWELL_SECONDS, [bubble(random, 350, 1300) for _ in range(200)])
    return swelling(noise(random, SWELL_SECONDS, 300, 1600) + 0.3 * bubbles)


def gale(random: Random) -> F64x1:
    pitch = random.uniform(280, 520)
    howl = band(band(noise(random, SWELL_SECONDS, pitch, pitch), pitch, pitch), pitch, pitch)
    return swelling(noise(random, SWELL_SECONDS, 45, 420) + 3.5 * howl)


def thunder(random: Random) -> F64x1:
    """Returns a far rumble, which rolls as the sound of each stretch of the bolt arrives."""
    roar = noise(random, _THUNDER_SECONDS, 30, 130) + 0.4 * noise(random, _THUNDER_SECONDS, 90, 320)
    return struck(band(roar * _rolling(random), 25, 500), attack=0.5)


def thunderclap(random: Random) -> F64x1:
    """Returns a near strike: a tearing crack, a boom, and then the rumble."""
    tearing = noise(random, 0.9, 300, 5000) + 2 * crackle(random, 0.9, 500, 400, 4000)
    boom = noise(random, 2.5, 45, 500)
    loud = mixed(struck(tearing, 0.004), 1.5 * struck(boom, 0.02), 1.6 * thunder(random))
    return np.tanh(1.3 * loud)  # soft clipping


def _rolling(random: Random) -> F64x1:
    """Returns an envelope with a few swells at random times."""
    seconds = times(_THUNDER_SECONDS)
    envelope = np.full(len(seconds), 0.35)
    for start in np.linspace(0.3, 5, 7) + random.uniform(-0.3, 0.3, 7):
        age = np.maximum(seconds - start, 0) / random.uniform(0.08, 0.25)
        envelope += random.uniform(0.5, 1.5) * (1 + start / 2) * age * np.exp(-age)
    return envelope
