"""Ambient sound: wind, rain, a cave or the sea, and any stream, waterfall, lava or fire nearby."""

import itertools
from collections.abc import Iterator

import numpy as np

from voxelsea.game.client.sound.hearing import Listener
from voxelsea.game.client.sound.synth import Random
from voxelsea.game.core.weather import Weather
from voxelsea.game.protocol.events import SoundEvent
from voxelsea.world.base.space import HEIGHT, Point, cell_of, column_of
from voxelsea.world.content.block_types import FALLING, LAVA, SOURCE, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import channels
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.shelter import roof_at

_REACH = 12  # of liquids; less than a column, so only the neighbouring columns need be loaded
_LOUDEST_CELLS = 60  # any more cells of liquid are no louder
_WIND_HEIGHTS = (90, 190)
_WIND_LOUDNESS = (0.3, 1.0)  # at those heights
_DRIP_CHANCE = 0.3
_RAIN_SPOTS = list(itertools.product((-5, -2, 0, 2, 5), repeat=2))  # around the ear
_RAIN_DEPTHS = (4, 18)  # under a roof or water, between which rain fades to silence
_STEP_UP = 256  # from a cell's address to that of the one above


def ambience(grid: Grid, ear: Listener, random: Random) -> Iterator[SoundEvent]:
    """Yields the next piece of each continuous sound that can be heard here."""
    if not grid.surrounded(column_of(ear.position)):
        return
    cell = cell_of(ear.position)
    x, y, z = cell
    skylight = channels(grid.light(cell))[0] / 15
    if ear.underwater:
        yield SoundEvent("depths", None)
    elif skylight > 0:
        gust = random.uniform(0.6, 1) * float(np.interp(y, _WIND_HEIGHTS, _WIND_LOUDNESS))
        yield SoundEvent("wind", None, skylight**2 * gust)
    else:
        yield SoundEvent("cave", None)
        if random.random() < _DRIP_CHANCE:
            yield SoundEvent("drip", _point(ear.position + random.uniform(-8, 8, 3)))
    if 0 <= y < HEIGHT:
        low = max(y - _REACH, 0)
        high = min(y + _REACH, HEIGHT - 1)
        box = Region((x - _REACH, low, z - _REACH), (x + _REACH, high, z + _REACH))
        yield from _liquids(grid, box, ear.position)


def weather_ambience(
    grid: Grid, weather: Weather, ear: Listener, random: Random
) -> Iterator[SoundEvent]:
    """Yields the next piece of the rain and of a storm's wind. Snow falls silently."""
    state = weather.state
    if not (state.rain and grid.surrounded(column_of(ear.position))):
        return
    x, y, z = cell = cell_of(ear.position)
    skylight = channels(grid.light(cell))[0] / 15
    in_the_open = overhead = 0.0
    for east, south in _RAIN_SPOTS:
        top = roof_at(grid, x + east, z + south) + 1
        if weather.falls_as((x + east, max(top, y), z + south)) == "rain":
            in_the_open += top <= y + 1
            overhead += (top > y + 1) * float(np.interp(top - y, _RAIN_DEPTHS, (1, 0)))
    strength = state.rain * (0.75 + 0.25 * state.thunder) / len(_RAIN_SPOTS)
    if ear.underwater:
        yield SoundEvent("rain_on_water", None, strength * (in_the_open + overhead))
        return
    exposure = skylight**2 * (0.3 if roof_at(grid, x, z) > y else 1)
    yield SoundEvent("rain", None, strength * in_the_open * exposure)
    yield SoundEvent("rain_on_roof", None, strength * (overhead + in_the_open * (1 - exposure) / 2))
    gust = random.uniform(0.5, 1) * (0.25 * state.rain + 0.75 * state.thunder)
    yield SoundEvent("gale", None, gust * exposure)


def _liquids(grid: Grid, box: Region, ear: Point) -> Iterator[SoundEvent]:
    """Yields one sound each for flowing water, falling water, lava and fire, from the nearest."""
    tables = grid.blocks.tables
    addresses = box.addresses(grid)
    states = grid.states_at(addresses)
    flowing = (tables.fluid == WATER) & (tables.level != SOURCE)
    falling = addresses[(flowing & (tables.level == FALLING))[states]]
    burning = grid.blocks.burning
    sources = {
        "stream": addresses[flowing[states]],
        "waterfall": np.intersect1d(falling, falling + _STEP_UP),  # a fall of one block is a stream
        "lava": addresses[(tables.fluid == LAVA)[states]],
        "fire": addresses[burning[states]],
    }
    for sound, found in sources.items():
        if len(found):
            centres = grid.cells_at(found) + 0.5
            nearest = centres[np.square(centres - ear).sum(axis=1).argmin()]
            loudness = min(0.4 + len(found) / _LOUDEST_CELLS, 1)
            yield SoundEvent(sound, _point(nearest), loudness)


def _point(array: np.ndarray) -> Point:
    x, y, z = array.tolist()
    return x, y, z
