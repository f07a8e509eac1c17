"""What a place sounds like: wind, a cave or the deep, and any stream or lava nearby."""

from collections.abc import Iterator

import numpy as np

from voxelsea.game.client.sound.hearing import Ear
from voxelsea.game.client.sound.synth import Random
from voxelsea.game.simulation.cues import SoundEvent
from voxelsea.world.base.space import HEIGHT, Point, cell_of, column_of
from voxelsea.world.content.blocks import LAVA, SOURCE, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import channels
from voxelsea.world.grid.region import Region

_REACH = 12  # less than a column, so that the ear's own neighbours hold it all
_FULL_FLOOD = 60  # cells of liquid that sound as loud as any number
_WIND_BY_HEIGHT = ((90, 190), (0.3, 1.0))
_DRIP_CHANCE = 0.3


def ambience(grid: Grid, ear: Ear, random: Random) -> Iterator[SoundEvent]:
    """The next piece of each endless sound."""
    if not grid.surrounded(column_of(ear.position)):
        return
    x, y, z = cell = cell_of(ear.position)
    openness = channels(grid.light(cell))[0] / 15
    if ear.underwater:
        yield SoundEvent("depths", None)
    elif openness > 0:
        gust = random.uniform(0.6, 1) * float(np.interp(y, *_WIND_BY_HEIGHT))
        yield SoundEvent("wind", None, openness**2 * gust)
    else:
        yield SoundEvent("cave", None)
        if random.random() < _DRIP_CHANCE:
            yield SoundEvent("drip", _point(ear.position + random.uniform(-8, 8, 3)))
    if 0 <= y < HEIGHT:
        low, high = max(y - _REACH, 0), min(y + _REACH, HEIGHT - 1)
        box = Region((x - _REACH, low, z - _REACH), (x + _REACH, high, z + _REACH))
        yield from _liquids(grid, box, ear.position)


def _liquids(grid: Grid, box: Region, ear: Point) -> Iterator[SoundEvent]:
    tables, addresses = grid.blocks.tables, box.addresses(grid)
    states = grid.states_at(addresses)
    flowing = (tables.fluid == WATER) & (tables.level != SOURCE)
    for sound, audible in (("stream", flowing), ("lava", tables.fluid == LAVA)):
        if len(found := addresses[audible[states]]):
            places = grid.cells_at(found) + 0.5
            nearest = places[np.square(places - ear).sum(axis=1).argmin()]
            yield SoundEvent(sound, _point(nearest), min(0.4 + len(found) / _FULL_FLOOD, 1))


def _point(array: np.ndarray) -> Point:
    x, y, z = array.tolist()
    return x, y, z
