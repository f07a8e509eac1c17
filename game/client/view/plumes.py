"""The steady streams of particles from single blocks, such as the smoke of a vent."""

import numpy as np

from voxelsea.game.client.view.particles import Burst, ParticleKind, Particles
from voxelsea.game.client.view.sound_queue import SoundQueue
from voxelsea.world.base.arrays import I64x2
from voxelsea.world.base.space import SIDE, ColumnKey, Point, column_of, square
from voxelsea.world.grid.grid import Grid

_REACH = 2  # in columns. One of them is searched in each tick
_HEIGHT_REACH = 28
_RUMBLE_TICKS = 20
# By tag: the ticks from one burst to the next, and the bursts.
_PLUMES = {
    "smokes": (
        3,
        (
            Burst(ParticleKind.SMOKE, 1, size=1.1, spread=0.15, speed=0.03, rise=0.42, lift=0.8),
            Burst(ParticleKind.BUBBLE, 1, size=0.14, spread=0.3, speed=0.04, rise=0.3, lift=0.7),
        ),
    ),
    "smoky": (
        5,
        (Burst(ParticleKind.SMOKE, 1, size=0.55, spread=0.15, speed=0.01, rise=0.1, lift=0.7),),
    ),
    "smoulders": (4, (Burst(ParticleKind.FLAME, 1, size=0.2, spread=0.4, speed=0.01),)),
    "glints": (3, (Burst(ParticleKind.GLINT, 1, size=0.1, spread=1.2, speed=0.03),)),
}


class Plumes:
    """Finds the blocks near the player that have one of those tags, and emits their particles."""

    def __init__(self, grid: Grid, particles: Particles, sounds: SoundQueue) -> None:
        self._grid = grid
        self._particles = particles
        self._sounds = sounds
        self._tagged = {tag: grid.blocks.tagged(tag) for tag in _PLUMES}
        self._has_plume = np.any(list(self._tagged.values()), axis=0)
        self._found: dict[ColumnKey, I64x2] = {}

    def tick(self, tick: int, eye: Point) -> None:
        near = square(column_of(eye), _REACH)
        self._search(near[tick % len(near)], int(eye[1]))
        self._found = {key: cells for key, cells in self._found.items() if key in near}
        loaded = [cells for key, cells in self._found.items() if key in self._grid.rows]
        if not loaded:
            return
        cells = np.concatenate(loaded)
        states = self._grid.states_at(self._grid.addresses_of(cells))
        for tag, (period, bursts) in _PLUMES.items():
            middles = np.add(cells[self._tagged[tag][states]], 0.5, dtype=np.float64)
            for burst in bursts if len(middles) and tick % period == 0 else ():
                self._particles.emit(burst, middles)
            if tag == "smokes" and len(middles) and tick % _RUMBLE_TICKS == 0:
                self._sounds.add_nearest("vent", middles, eye)

    def _search(self, key: ColumnKey, y: int) -> None:
        self._found.pop(key, None)
        if key not in self._grid.rows:
            return
        bottom = max(y - _HEIGHT_REACH, 0)
        states = self._grid.column_states(key)[bottom : max(y + _HEIGHT_REACH, 0)]
        has_plume = self._has_plume.take(states)
        if has_plume.any():
            corner = key[0] * SIDE, bottom, key[1] * SIDE
            self._found[key] = np.argwhere(has_plume)[:, [2, 0, 1]] + corner
