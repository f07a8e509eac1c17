"""How each event looks and sounds: its particles, its sound, and a blast's flash and shake."""

import math

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.client.view.lightning import Lightning
from voxelsea.game.client.view.particles import Burst, ParticleKind, Particles
from voxelsea.game.client.view.plumes import Plumes
from voxelsea.game.client.view.sound_queue import SoundQueue
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.protocol import events
from voxelsea.game.protocol.events import Event
from voxelsea.world.base.arrays import Bool1, F64x2, I64x2
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import Cell, Point, cell_of, centre_of
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_types import AIR, DRY, FALLING, LAVA, SOURCE, WATER
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.jit.kernels import kernel
from voxelsea.world.physics.immersion import liquid_at

FLASH_KEEP, SHAKE_KEEP = 0.76, 0.8  # from one tick to the next
_FLINCH = 0.6
_SAMPLES, _SAMPLE_REACH = 6000, 20  # cells looked at in a tick for drops and embers, and how far
_RUN = 7  # of those samples lie in a row, which is much faster to read than scattered cells
_SAMPLES_PER_EMBER = 32
_SEEPING, _CELLS_PER_SEEP = 3, 90  # beside the fluids: a spot on the sea bed that lets off bubbles
_BURNING = 4  # and a fire
_BREATH_TICKS, _FUSE_TICKS = 70, 5

_BLAST = (
    Burst(ParticleKind.FIRE, 30, size=3.0, spread=1.2, speed=0.9, rise=0.6, lift=0.4),
    Burst(ParticleKind.SMOKE, 26, size=2.8, spread=1.4, speed=0.4, rise=0.25),
    Burst(ParticleKind.SPARK, 60, size=0.14, spread=0.5, speed=1.1, rise=0.4),
)
_UNDERWATER_BLAST = (
    Burst(ParticleKind.FIRE, 5, size=1.4, spread=0.4, speed=0.1),
    Burst(ParticleKind.BUBBLE, 200, size=0.4, spread=1, speed=0.6),
)
_FUSE = (
    Burst(ParticleKind.SPARK, 1, size=0.07, speed=0.07, rise=0.12, lift=0.6),
    Burst(ParticleKind.STEAM, 1, size=0.28, speed=0.02, rise=0.05, lift=0.7),
)
_UNDERWATER_FUSE = (Burst(ParticleKind.BUBBLE, 1, size=0.14, speed=0.05, lift=0.6),)
_SPLASH = {
    WATER: (
        Burst(ParticleKind.DROP, 36, size=0.13, spread=0.5, speed=0.17, rise=0.45, lift=0.8),
        Burst(ParticleKind.STEAM, 3, size=1.0, spread=0.4, speed=0.1, lift=0.7),
        Burst(ParticleKind.BUBBLE, 12, size=0.16, spread=0.5, rise=-0.4, lift=-0.5),
    ),
    LAVA: (Burst(ParticleKind.SPARK, 14, size=0.14, spread=0.4, speed=0.14, rise=0.35, lift=0.8),),
}
_AMBIENT = {
    WATER: (Burst(ParticleKind.DROP, 16, size=0.08, spread=0.7, speed=0.14, rise=0.28, lift=0.4),),
    LAVA: (Burst(ParticleKind.SPARK, 1, size=0.12, spread=0.4, speed=0.1, rise=0.3, lift=0.5),),
    _SEEPING: (Burst(ParticleKind.BUBBLE, 6, size=0.15, spread=0.3, speed=0.02, rise=0.2),),
    _BURNING: (
        Burst(ParticleKind.SMOKE, 1, size=0.6, spread=0.3, speed=0.02, rise=0.05, lift=0.7),
        Burst(ParticleKind.SPARK, 1, size=0.05, spread=0.4, speed=0.06, rise=0.3, lift=0.4),
    ),
}
_BREATH = (Burst(ParticleKind.BUBBLE, 6, size=0.04, spread=0.2, speed=0.04),)
_THRASHING = (Burst(ParticleKind.BUBBLE, 18, size=0.12, spread=0.25, speed=0.12),)
_HISS = (Burst(ParticleKind.STEAM, 6, size=0.8, spread=0.5, speed=0.04, rise=0.1, lift=0.7),)
_STRIKE = (Burst(ParticleKind.SPARK, 10, size=0.05, spread=0.05, speed=0.12, rise=0.1),)
_SPROUTING = (Burst(ParticleKind.GLINT, 18, size=0.09, spread=0.55, speed=0.02, rise=0.03),)
_LIGHTNING = (Burst(ParticleKind.SPARK, 40, size=0.12, spread=0.3, speed=0.5, rise=0.4), *_HISS)
_BROKEN = Burst(ParticleKind.CHIP, 32, size=0.17, spread=0.5, speed=0.14, rise=0.14)
_SHATTER = {
    "broken": _BROKEN,
    "blasted": _BROKEN._replace(each=5, speed=0.4),
    "washed_away": _BROKEN._replace(each=8),
    "decayed": _BROKEN._replace(each=8, speed=0.04),
}
_CHIPS = Burst(ParticleKind.CHIP, 4, size=0.09, spread=0.1, speed=0.09, rise=0.1)


class Effects:
    """Turns the simulation's events into particles, sounds, and a blast's flash and shake."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player
        self._is_fire = sim.grid.blocks.tagged("fire")
        self.particles = Particles()
        self.sounds = SoundQueue(sim.grid.blocks)
        self.lightning = Lightning(sim, player, self.sounds)
        self._plumes = Plumes(sim.grid, self.particles, self.sounds)
        self.flash_at: Point = (0.0, 0.0, 0.0)
        self.flash = 0.0  # how far it shines, in blocks
        self.shake = 0.0  # from 0 to 1

    def tick(self) -> None:
        """Moves the particles, and adds those that no event announces."""
        self.particles.step(self._grid)
        self.flash *= FLASH_KEEP
        self.shake *= SHAKE_KEEP
        self.lightning.tick()
        self._emit_ambient()
        self._plumes.tick(self._sim.clock.tick, self._player.eye)
        self._breathe()
        self._burn_fuses()

    def show(self, event: Event) -> bool:
        """False for an event that has no look or sound."""
        match event:
            case events.SoundEvent(sound, position, loudness):
                self.sounds.add(sound, position, loudness)
            case events.BlockPlaced(cell, state):
                self.sounds.add_block("place", centre_of(cell), state)
            case events.BlockBroken(cell, state):
                self.sounds.add_block("break", centre_of(cell), state)
            case events.BlockStruck(point, state):
                self.particles.emit(_CHIPS, np.array([point]), states=state)
                self.sounds.add_block("step", point, state, 2)
            case events.BlocksRemoved():
                self._shatter(event)
            case events.LiquidHardened(cells):
                self._emit(_HISS, _middles(cells))
                self.sounds.add_nearest("hiss", _middles(cells), self._player.eye)
            case events.Splashed(points, fluid, speed):
                self._emit(_SPLASH[fluid], np.array(points), math.sqrt(min(speed, 1.5)))
                sound = "splash" if fluid == WATER else "gloop"
                self.sounds.add_nearest(sound, np.array(points), self._player.eye, min(speed, 1))
            case events.Exploded(centre, power):
                self._blast(centre, power)
            case events.LightningStruck(point):
                self.lightning.add(point)
                self._emit(_LIGHTNING, point)
            case events.FlintStruck(point):
                self._emit(_STRIKE, point)
                self.sounds.add("strike", point)
            case events.Fertilised(cell):
                self._emit(_SPROUTING, centre_of(cell))
                self.sounds.add("place_sand", centre_of(cell))
            case events.FishCaught(point):
                self._emit(_THRASHING, point)
                self.sounds.add("pop", point)
            case events.Hurt():
                self.shake = max(self.shake, _FLINCH)
                self.sounds.add("hurt", self._player.eye)
            case _:
                return False
        return True

    def _shatter(self, event: events.BlocksRemoved) -> None:
        places = _middles(event.cells)
        burst = _SHATTER[event.reason]
        if event.reason == "broken":
            burst = burst._replace(each=max(burst.each // (1 + len(places) // 4), 1))
        self.particles.emit(burst, places, states=event.states)

    def _blast(self, centre: Point, power: float) -> None:
        scale = math.sqrt(power / 4)
        underwater = liquid_at(self._grid, centre) == WATER
        self._emit(_UNDERWATER_BLAST if underwater else _BLAST, centre, scale)
        self.sounds.add("drowned_blast" if underwater else "blast", centre, scale)
        self.flash_at = centre
        self.flash = 7 * power
        nearness = max(1 - math.dist(centre, self._player.eye) / (10 * power + 1), 0)
        self.shake = min(self.shake + nearness * nearness * scale, 1)

    def _emit_ambient(self) -> None:
        seed = int(self.particles.rng.integers(1 << 31))
        eye = cell_of(self._player.eye)
        emitters = _find_emitters(self._grid.cells, self._grid.physics, self._is_fire, eye, seed)
        for kind in sorted(set(emitters[:, 3].tolist())):
            self._emit(_AMBIENT[kind], _middles(emitters[emitters[:, 3] == kind, :3]))

    def _breathe(self) -> None:
        player = self._player
        if self._sim.clock.tick % _BREATH_TICKS == 0 and liquid_at(self._grid, player.eye) == WATER:
            self._emit(_BREATH, np.add(player.eye, np.multiply(player.look, 0.7)) - (0, 0.3, 0))
            self.sounds.add("bubbles", player.eye)

    def _burn_fuses(self) -> None:
        entities = self._grid.entities.all
        lit = np.flatnonzero(self._sim.content.entity_kinds.tables.fuse.take(entities.kind))
        if not len(lit):
            return
        places = entities.position[lit]
        wet = entities.fluid[lit] == WATER
        self._emit(_FUSE, places[~wet])
        self._emit(_UNDERWATER_FUSE, places[wet])
        if self._sim.clock.tick % _FUSE_TICKS == 0:
            self.sounds.add_nearest("fuse", places, self._player.eye)

    def _emit(self, bursts: tuple[Burst, ...], origins: Point | F64x2, scale: float = 1) -> None:
        if len(origins):
            for burst in bursts:
                self.particles.emit(burst, np.reshape(origins, (-1, 3)), scale)


def _middles(cells: ArrayLike) -> F64x2:
    return np.add(cells, 0.5, dtype=np.float64)


@kernel
def _find_emitters(
    cells: Cells, physics: BlockPhysics, is_fire: Bool1, eye: Cell, seed: int
) -> I64x2:
    """Samples random cells for the foot of a waterfall, lava, a seep or fire: x, y, z, which."""
    found = np.empty((_SAMPLES, 4), np.int64)
    count = 0
    across = 2 * _SAMPLE_REACH + 1
    x = y = z = 0
    for sample in range(_SAMPLES):
        x += 1
        if sample % _RUN == 0:
            bits = scramble(seed, sample, 0, 0)
            x = eye[0] + bits % across - _SAMPLE_REACH - _RUN // 2
            y = eye[1] + (bits >> 10) % across - _SAMPLE_REACH
            z = eye[2] + (bits >> 20) % across - _SAMPLE_REACH
        state = state_at(cells, x, y, z)
        if physics.fluid[state] == DRY and not is_fire[state]:
            continue
        which = int(physics.fluid[state])
        if state == physics.liquids[WATER, SOURCE]:
            which = _SEEPING
            emits = scramble(0, x, y, z) % _CELLS_PER_SEEP == 0
            emits = emits and physics.falls[state_at(cells, x, y - 1, z)]
            emits = emits and state_at(cells, x, y + 3, z) == state
        elif is_fire[state]:
            which = _BURNING
            emits = True
        elif state == physics.liquids[WATER, FALLING]:
            emits = state_at(cells, x, y - 1, z) not in (state, AIR)
            emits = emits and state_at(cells, x, y + 1, z) == state
        else:
            emits = physics.fluid[state] == LAVA and sample % _SAMPLES_PER_EMBER == 0
            emits = emits and state_at(cells, x, y + 1, z) == AIR
        if emits:
            found[count, 0], found[count, 1], found[count, 2] = x, y, z
            found[count, 3] = which
            count += 1
    return found[:count]
