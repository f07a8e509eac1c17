"""How every sound is synthesised. A recipe gives a slightly different wave for each seed."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.sound import weather_sounds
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
    tone,
)
from voxelsea.game.client.sound.wildlife import birdsong, crickets, squeak
from voxelsea.world.base.arrays import F64x1


class SoundRecipe(NamedTuple):
    """A function that synthesises a sound, and how loud and far the sound is played."""

    make: Callable[[Random], F64x1]
    peak: float  # the wave is scaled to this amplitude
    reach: float = 16  # how far it is heard, in blocks
    ambient: bool = False  # which volume setting applies


class _Timbre(NamedTuple):
    """What a family of materials, such as stone or wood, sounds like when it is hit."""

    seconds: float
    noise_band: tuple[float, float]  # in hertz
    grit: float  # the share of that noise that is separate clicks
    resonances: tuple[float, ...]  # in hertz
    resonance_gain: float


_TIMBRES = {
    "stone": _Timbre(0.09, (700, 3200), 0.5, (190, 520, 1130), 0.5),
    "metal": _Timbre(0.16, (1200, 4500), 0.2, (640, 1490, 2710), 1.1),
    "wood": _Timbre(0.13, (300, 1500), 0.15, (165, 345, 610), 1.6),
    "soil": _Timbre(0.16, (180, 1300), 0.45, (85,), 0.6),
    "sand": _Timbre(0.22, (900, 4200), 0.4, (95,), 0.15),
    "snow": _Timbre(0.2, (450, 1700), 0.9, (75,), 0.2),
    "glass": _Timbre(0.1, (1800, 6000), 0.4, (420, 2300, 3550), 0.6),
    "plant": _Timbre(0.2, (1600, 6500), 0.65, (110,), 0.05),
}


def _impact(timbre: _Timbre, weight: float, random: Random) -> F64x1:
    """Returns one knock on a material. A heavier one is lower and longer."""
    pitch = random.uniform(0.9, 1.1) / weight**0.3
    seconds = timbre.seconds * weight
    low, high = (pitch * edge for edge in timbre.noise_band)
    rustle = (1 - timbre.grit) * noise(random, seconds, low, high)
    rustle += timbre.grit * crackle(random, seconds, 900, low, high)
    overtones = [
        timbre.resonance_gain / order * tone(seconds / order, pitch * resonance)
        for order, resonance in enumerate(timbre.resonances, 1)
    ]
    attack = 0.02 * seconds / (timbre.resonance_gain + 0.1)
    return mixed(struck(rustle, attack), *overtones)


def _break(family: str, random: Random) -> F64x1:
    """Returns a heavy knock, and the pieces falling after it."""
    timbre = _TIMBRES[family]
    if family == "glass":
        pieces = [tone(random.uniform(0.08, 0.2), random.uniform(2200, 7500)) for _ in range(26)]
    else:
        pieces = [_impact(timbre, 0.6, random) for _ in range(9)]
    return mixed(_impact(timbre, 1.5, random), struck(strewn(random, 0.55, pieces), 0.03))


def _bubbling(random: Random, seconds: float, count: int, low: float, high: float) -> F64x1:
    return strewn(random, seconds, [bubble(random, low, high) for _ in range(count)])


def _splash(seconds: float, random: Random) -> F64x1:
    spray = noise(random, seconds, 500, 4500) + 0.4 * _bubbling(random, seconds, 40, 400, 2200)
    return mixed(struck(spray, 0.06), 0.5 * seconds * tone(0.2, 110, 230))


def _blast(random: Random) -> F64x1:
    rumble = noise(random, 3, 30, 170) + 0.25 * crackle(random, 3, 140, 500, 2500)
    crack = noise(random, 0.25, 200, 6000)
    roar = noise(random, 1.2, 60, 800)
    boom = tone(0.8, 85, 28)
    return np.tanh(1.6 * mixed(struck(crack), struck(roar), struck(rumble), boom))  # soft clipping


def _underwater_blast(random: Random) -> F64x1:
    muffled = struck(band(_blast(random), 20, 220), 0.02)
    bubbles = struck(_bubbling(random, 2.5, 90, 150, 700))
    return mixed(muffled, 0.2 * bubbles)


def _thump(random: Random) -> F64x1:
    return mixed(tone(0.22, random.uniform(170, 200), 70), struck(noise(random, 0.12, 150, 900)))


def _blow(random: Random) -> F64x1:
    return mixed(_thump(random), _impact(_TIMBRES["soil"], 1, random))


def _thud(random: Random) -> F64x1:
    """An arrow in a block, and its shaft quivering."""
    return mixed(_impact(_TIMBRES["wood"], 1, random), 0.3 * tone(0.25, 150, 130))


def _twang(random: Random) -> F64x1:
    string = tone(0.18, random.uniform(190, 220), 150)
    return mixed(string, 0.6 * struck(noise(random, 0.3, 900, 4500), 0.03))


def _oar(random: Random) -> F64x1:
    """The knock of an oar in its lock, and then its blade drawn through the water."""
    pull = noise(random, 0.8, 250, 1900) + 0.5 * _bubbling(random, 0.8, 22, 300, 1300)
    return mixed(0.35 * _impact(_TIMBRES["wood"], 0.8, random), struck(pull, 0.14))


def _lapping(random: Random) -> F64x1:
    """Small waves against a hull."""
    slaps = [struck(noise(random, 0.3, 180, 900), 0.04) for _ in range(5)]
    gurgle = 0.4 * _bubbling(random, 3, 16, 220, 700)
    return swelling(strewn(random, 3, slaps) + gurgle + 0.25 * noise(random, 3, 300, 2200))


def _hollow_knock(weight: float, random: Random) -> F64x1:
    """On a hull, with the water that it rocks."""
    slosh = 0.2 * struck(noise(random, 0.6, 250, 1500), 0.12)
    return mixed(_impact(_TIMBRES["wood"], weight, random), tone(0.3, 105, 80), slosh)


def _reel(random: Random) -> F64x1:
    click = struck(noise(random, 0.028, 1800, 5200))
    return np.concatenate([click * (1 - turn / 14) for turn in range(11)])


def _switch(pitch: float, random: Random) -> F64x1:
    snap = struck(noise(random, 0.025, 1500, 6000))
    return mixed(snap, tone(0.05, pitch, 0.8 * pitch), 0.5 * tone(0.09, pitch / 4))


def _chime(first: float, second: float) -> F64x1:
    return mixed(tone(0.3, first), np.pad(tone(0.45, second), (len(times(0.11)), 0)))


def _arpeggio(pitches: tuple[float, ...], gap: float, ringing: float) -> F64x1:
    starts = (len(times(gap * number)) for number in range(len(pitches)))
    notes = zip(pitches, starts, strict=True)
    return mixed(*(np.pad(tone(ringing, pitch), (start, 0)) for pitch, start in notes))


def _vent(random: Random) -> F64x1:
    boiling = 0.5 * _bubbling(random, SWELL_SECONDS, 30, 90, 420)
    return swelling(noise(random, SWELL_SECONDS, 30, 130) + boiling)


def _fuse(random: Random) -> F64x1:
    return swelling(0.5 * noise(random, 0.5, 3000, 9000) + crackle(random, 0.5, 120, 1500, 7000))


def _wind(random: Random) -> F64x1:
    gust = random.uniform(350, 650)
    whistle = band(noise(random, SWELL_SECONDS, gust, gust), gust, gust)
    return swelling(noise(random, SWELL_SECONDS, 70, 320) + 1.2 * whistle)


def _stream(random: Random) -> F64x1:
    babble = _bubbling(random, SWELL_SECONDS, 260, 380, 2400)
    return swelling(0.6 * noise(random, SWELL_SECONDS, 400, 3800) + 0.3 * babble)


def _waterfall(random: Random) -> F64x1:
    roar = noise(random, SWELL_SECONDS, 70, 600)
    hiss = 0.5 * noise(random, SWELL_SECONDS, 900, 6500)
    spatter = 0.3 * crackle(random, SWELL_SECONDS, 500, 700, 4000)
    return swelling(roar + hiss + spatter)


def _lava(random: Random) -> F64x1:
    glugs = 0.6 * _bubbling(random, SWELL_SECONDS, 7, 80, 220)
    spits = 0.4 * crackle(random, SWELL_SECONDS, 9, 900, 4000)
    return swelling(noise(random, SWELL_SECONDS, 35, 160) + glugs + spits)


def _fire(random: Random) -> F64x1:
    snaps = 1.5 * crackle(random, SWELL_SECONDS, 14, 700, 5000)
    sizzle = 0.25 * crackle(random, SWELL_SECONDS, 160, 2000, 8000)
    return swelling(0.5 * noise(random, SWELL_SECONDS, 60, 420) + snaps + sizzle)


def _cave(random: Random) -> F64x1:
    pitch = random.uniform(55, 62)
    seconds = times(SWELL_SECONDS)
    drone = sum(np.sin(2 * np.pi * pitch * n * seconds) / n for n in (1, 1.5, 2.02))
    return swelling(noise(random, SWELL_SECONDS, 50, 190) + 0.2 * drone)


def _drip(random: Random) -> F64x1:
    drop = bubble(random, 800, 1700)
    echoes = [np.pad(drop, (len(times(0.19 * n)), 0)) * 0.4**n for n in range(5)]
    return mixed(*echoes)


def _depths(random: Random) -> F64x1:
    murmur = 0.15 * _bubbling(random, SWELL_SECONDS, 6, 180, 520)
    return swelling(noise(random, SWELL_SECONDS, 45, 240) + murmur)


def _material_recipes() -> dict[str, SoundRecipe]:
    """Returns the sounds of stepping on, placing and breaking each family of materials."""
    recipes = {}
    for family, timbre in _TIMBRES.items():
        recipes[f"step_{family}"] = SoundRecipe(functools.partial(_impact, timbre, 1), 0.2)
        recipes[f"patter_{family}"] = SoundRecipe(functools.partial(_impact, timbre, 0.7), 0.16, 12)
        recipes[f"place_{family}"] = SoundRecipe(functools.partial(_impact, timbre, 1.4), 0.55)
        recipes[f"break_{family}"] = SoundRecipe(functools.partial(_break, family), 0.6)
    return recipes


RECIPES = {
    **_material_recipes(),
    "splash": SoundRecipe(functools.partial(_splash, 1.1), 0.8, 24),
    "stroke": SoundRecipe(functools.partial(_splash, 0.55), 0.3),
    "oar": SoundRecipe(_oar, 0.35, 24),
    "scrape": SoundRecipe(lambda random: struck(crackle(random, 0.6, 900, 200, 1500), 0.1), 0.3),
    "lapping": SoundRecipe(_lapping, 0.18, 12, ambient=True),
    "board": SoundRecipe(functools.partial(_hollow_knock, 1.3), 0.45),
    "bump": SoundRecipe(functools.partial(_hollow_knock, 2.4), 0.7, 24),
    "cast": SoundRecipe(lambda random: struck(noise(random, 0.4, 1200, 5000), 0.1), 0.3),
    "plop": SoundRecipe(lambda random: bubble(random, 300, 420), 0.45, 32),
    "reel": SoundRecipe(_reel, 0.3),
    "gloop": SoundRecipe(lambda random: _bubbling(random, 0.7, 6, 90, 260), 0.5),
    "bubbles": SoundRecipe(lambda random: _bubbling(random, 0.8, 14, 280, 900), 0.25),
    "hiss": SoundRecipe(lambda random: struck(noise(random, 0.8, 2800, 9000), 0.02), 0.4),
    "strike": SoundRecipe(lambda random: struck(crackle(random, 0.16, 1500, 2200, 8000)), 0.5),
    "kindle": SoundRecipe(lambda random: struck(noise(random, 0.6, 120, 900), 0.12), 0.45),
    "fuse": SoundRecipe(_fuse, 0.45, 24),
    "sizzle": SoundRecipe(lambda random: swelling(crackle(random, 1, 70, 500, 5000)), 0.35),
    "puff": SoundRecipe(lambda random: struck(noise(random, 0.4, 250, 1600), 0.03), 0.3),
    "blast": SoundRecipe(_blast, 1.0, 160),
    "drowned_blast": SoundRecipe(_underwater_blast, 0.9, 96),
    "pop": SoundRecipe(lambda random: bubble(random, 520, 900), 0.3),
    "brush": SoundRecipe(lambda random: struck(noise(random, 0.35, 300, 2200), 0.08), 0.3, 64),
    "hurt": SoundRecipe(_thump, 0.7),
    "blow": SoundRecipe(_blow, 0.55),
    "bow": SoundRecipe(_twang, 0.5, 24),
    "thud": SoundRecipe(_thud, 0.5),
    "snip": SoundRecipe(lambda random: strewn(random, 0.25, [tone(0.04, 3200, 2400)] * 3), 0.4),
    "bite": SoundRecipe(lambda random: struck(crackle(random, 0.18, 1100, 350, 2400), 0.015), 0.35),
    "snap": SoundRecipe(lambda random: mixed(_break("wood", random), tone(0.25, 1900, 1300)), 0.6),
    "click": SoundRecipe(lambda _: mixed(tone(0.05, 620, 540), 0.4 * tone(0.03, 1500)), 0.25),
    "switch_on": SoundRecipe(functools.partial(_switch, 1150), 0.4),
    "switch_off": SoundRecipe(functools.partial(_switch, 880), 0.4),
    "scribble": SoundRecipe(lambda random: swelling(crackle(random, 0.3, 700, 1500, 5000)), 0.25),
    "join": SoundRecipe(lambda _: _chime(523, 784), 0.3),
    "leave": SoundRecipe(lambda _: _chime(587, 392), 0.3),
    "discovery": SoundRecipe(lambda _: _arpeggio((659, 784, 988, 1319), 0.07, 0.5), 0.2),
    "conduit": SoundRecipe(lambda _: _arpeggio((131, 196, 262, 330, 392), 0.18, 1.8), 0.5),
    "chat": SoundRecipe(lambda _: tone(0.12, 880), 0.2),
    "wind": SoundRecipe(_wind, 0.3, ambient=True),
    "gale": SoundRecipe(weather_sounds.gale, 0.45, ambient=True),
    "rain": SoundRecipe(weather_sounds.rain, 0.4, ambient=True),
    "rain_on_roof": SoundRecipe(weather_sounds.rain_on_roof, 0.3, ambient=True),
    "rain_on_water": SoundRecipe(weather_sounds.rain_on_water, 0.6, ambient=True),
    "thunder": SoundRecipe(weather_sounds.thunder, 0.9, 1200, ambient=True),
    "thunderclap": SoundRecipe(weather_sounds.thunderclap, 0.95, 600, ambient=True),
    "stream": SoundRecipe(_stream, 0.5, 20, ambient=True),
    "waterfall": SoundRecipe(_waterfall, 0.7, 20, ambient=True),
    "lava": SoundRecipe(_lava, 0.6, 20, ambient=True),
    "fire": SoundRecipe(_fire, 0.6, 20, ambient=True),
    "cave": SoundRecipe(_cave, 0.2, ambient=True),
    "birdsong": SoundRecipe(birdsong, 0.3, 56, ambient=True),
    "crickets": SoundRecipe(crickets, 0.12, 36, ambient=True),
    "squeak": SoundRecipe(squeak, 0.15, 24, ambient=True),
    "drip": SoundRecipe(_drip, 0.3, 24, ambient=True),
    "vent": SoundRecipe(_vent, 0.6, 24, ambient=True),
    "depths": SoundRecipe(_depths, 0.3, ambient=True),
}
