"""How each event looks and sounds: its particles, its cue, and a blast's flash and shake."""

import math

import numpy as np

from voxelsea.game.client.view.particles import Burst, ParticleKind, Particles
from voxelsea.game.core.player import Player
from voxelsea.game.simulation.bodies import TNT, BodyArray
from voxelsea.game.simulation.cues import Cues
from voxelsea.world.base.arrays import Bool1, F64x2, I64x2
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import NO_SIDE, Cell, Point, cell_of
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.blocks import AIR, DRY, FALLING, LAVA, SOURCE, WATER
from voxelsea.world.editing.edit import Edit
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import kernel
from voxelsea.world.physics.sampling import liquid_at

FLASH_KEEP, SHAKE_KEEP = 0.76, 0.8  # from one tick to the next
_FLINCH = 0.6
_LEAST_SPLASH = 0.15  # the speed of entry
_GLANCES, _GLANCE_REACH = 6000, 20  # cells looked at in a tick for spray and embers, and how far
_GLANCES_PER_EMBER = 32
_SEEPING, _CELLS_PER_SEEP = 3, 90  # beside the fluids: a spot on the sea bed that lets off bubbles
_BREATH_TICKS, _FUSE_TICKS = 70, 5

_BLAST = (
    Burst(ParticleKind.FIRE, 30, size=3.0, spread=1.2, speed=0.9, rise=0.6, lift=0.4),
    Burst(ParticleKind.SMOKE, 26, size=2.8, spread=1.4, speed=0.4, rise=0.25),
    Burst(ParticleKind.SPARK, 60, size=0.14, spread=0.5, speed=1.1, rise=0.4),
)
_DROWNED_BLAST = (
    Burst(ParticleKind.FIRE, 5, size=1.4, spread=0.4, speed=0.1),
    Burst(ParticleKind.BUBBLE, 200, size=0.4, spread=1, speed=0.6),
)
_FUSE = (
    Burst(ParticleKind.SPARK, 1, size=0.07, speed=0.07, rise=0.12, lift=0.6),
    Burst(ParticleKind.STEAM, 1, size=0.28, speed=0.02, rise=0.05, lift=0.7),
)
_DROWNED_FUSE = (Burst(ParticleKind.BUBBLE, 1, size=0.14, speed=0.05, lift=0.6),)
_SPLASH = {
    WATER: (
        Burst(ParticleKind.DROP, 36, size=0.13, spread=0.5, speed=0.17, rise=0.45, lift=0.8),
        Burst(ParticleKind.STEAM, 3, size=1.0, spread=0.4, speed=0.1, lift=0.7),
        Burst(ParticleKind.BUBBLE, 12, size=0.16, spread=0.5, rise=-0.4, lift=-0.5),
    ),
    LAVA: (Burst(ParticleKind.SPARK, 14, size=0.14, spread=0.4, speed=0.14, rise=0.35, lift=0.8),),
}
_LIVELY = {
    WATER: (
        Burst(ParticleKind.DROP, 16, size=0.11, spread=0.7, speed=0.14, rise=0.28, lift=0.4),
        Burst(ParticleKind.STEAM, 5, size=1.2, spread=0.9, speed=0.08, lift=0.3),
    ),
    LAVA: (Burst(ParticleKind.SPARK, 1, size=0.12, spread=0.4, speed=0.1, rise=0.3, lift=0.5),),
    _SEEPING: (Burst(ParticleKind.BUBBLE, 6, size=0.15, spread=0.3, speed=0.02, rise=0.2),),
}
_BREATH = (Burst(ParticleKind.BUBBLE, 6, size=0.04, spread=0.2, speed=0.04),)
_THRASHING = (Burst(ParticleKind.BUBBLE, 18, size=0.12, spread=0.25, speed=0.12),)
_HISS = (Burst(ParticleKind.STEAM, 6, size=0.8, spread=0.5, speed=0.04, rise=0.1, lift=0.7),)
_STRIKE = (Burst(ParticleKind.SPARK, 10, size=0.05, spread=0.05, speed=0.12, rise=0.1),)
_SHATTER = Burst(ParticleKind.CHIP, 32, size=0.17, spread=0.5, speed=0.14, rise=0.14)
_CHIPS = Burst(ParticleKind.CHIP, 4, size=0.09, spread=0.1, speed=0.09, rise=0.1)


class Effects:
    def __init__(self, grid: Grid, player: Player) -> None:
        self._grid, self._player = grid, player
        self._plants = grid.physics.attached_side != NO_SIDE  # by state; torches too
        self.particles, self.cues = Particles(), Cues(grid.blocks)
        self.flash_at: Point = (0.0, 0.0, 0.0)
        self.flash = 0.0  # how far it shines, in blocks
        self.shake = 0.0  # from 0 to 1

    def tick(self) -> None:
        self.particles.step(self._grid)
        self.flash, self.shake = self.flash * FLASH_KEEP, self.shake * SHAKE_KEEP
        eye, seed = cell_of(self._player.eye), int(self.particles.random.integers(1 << 31))
        lively = _lively_liquids(self._grid.cells, self._grid.physics, eye, seed)
        for fluid, bursts in _LIVELY.items():
            self._emit(bursts, _middles(lively[lively[:, 3] == fluid, :3]))
        player = self._player
        if (
            self._grid.scheduled_ticks.now % _BREATH_TICKS == 0
            and liquid_at(self._grid, player.eye) == WATER
        ):
            self._emit(_BREATH, np.add(player.eye, np.multiply(player.look, 0.7)) - (0, 0.3, 0))
            self.cues.add("bubbles", player.eye)

    def blast(self, centre: Point, power: float, edit: Edit) -> None:
        scale = math.sqrt(power / 4)
        drowned = liquid_at(self._grid, centre) == WATER
        self._emit(_DROWNED_BLAST if drowned else _BLAST, centre, scale)
        self.cues.add("drowned_blast" if drowned else "blast", centre, scale)
        self._chips(_SHATTER._replace(each=5, speed=0.4), edit, self._plants)
        self.flash_at, self.flash = centre, 7 * power
        nearness = max(1 - math.dist(centre, self._player.eye) / (10 * power + 1), 0)
        self.shake = min(self.shake + nearness * nearness * scale, 1)

    def broken(self, edit: Edit) -> None:
        shatter = _SHATTER._replace(each=max(_SHATTER.each // (1 + len(edit) // 4), 1))
        self._chips(shatter, edit, self._grid.blocks.tables.box_count > 0)
        self.cues.add_block("break", self._first_place(edit), edit.old_states[0])

    def hurt(self) -> None:
        self.shake = max(self.shake, _FLINCH)
        self.cues.add("hurt", self._player.eye)

    def caught(self, point: Point) -> None:
        self._emit(_THRASHING, point)
        self.cues.add("pop", point)

    def withered(self, edit: Edit) -> None:
        self._chips(_SHATTER._replace(each=8, speed=0.04), edit, ~self._plants)

    def struck(self, point: Point, state: int) -> None:
        self.particles.emit(_CHIPS, np.array([point]), states=np.array([state], np.uint16))
        self.cues.add_block("step", point, state, 2)

    def placed(self, edit: Edit) -> None:
        self.cues.add_block("place", self._first_place(edit), edit.states[0])

    def poured(self, point: Point, fluid: int) -> None:
        self.cues.add("stroke" if fluid == WATER else "gloop", point)

    def flowed(self, edit: Edit) -> None:
        """What was washed away leaves chips, and liquid that hardened leaves steam."""
        tables = self._grid.blocks.tables
        self._chips(_SHATTER._replace(each=8), edit, self._plants)
        hardened = (tables.fluid[edit.old_states] != DRY) & tables.opaque[edit.states]
        places = _middles(self._grid.cells_at(edit.addresses[hardened]))
        self._emit(_HISS, places)
        self.cues.add_nearest("hiss", places, self._player.eye)

    def strike(self, point: Point) -> None:
        self._emit(_STRIKE, point)
        self.cues.add("strike", point)

    def splash(self, points: Point | F64x2, fluid: int, speed: float) -> None:
        if speed > _LEAST_SPLASH:
            self._emit(_SPLASH[fluid], points, math.sqrt(min(speed, 1.5)))
            sound = "splash" if fluid == WATER else "gloop"
            self.cues.add_nearest(
                sound, np.reshape(points, (-1, 3)), self._player.eye, min(speed, 1)
            )

    def bodies_moved(self, bodies: BodyArray, were_dry: Bool1) -> None:
        falls = bodies["position_before"][:, 1] - bodies["position"][:, 1]
        for fluid in (WATER, LAVA):
            entered = were_dry & (bodies["fluid"] == fluid) & (falls > _LEAST_SPLASH)
            if entered.any():
                self.splash(bodies["position_before"][entered], fluid, falls[entered].mean())
        lit, wet = bodies["kind"] == TNT, bodies["fluid"] == WATER
        self._emit(_FUSE, bodies["position"][lit & ~wet])
        self._emit(_DROWNED_FUSE, bodies["position"][lit & wet])
        if self._grid.scheduled_ticks.now % _FUSE_TICKS == 0:
            self.cues.add_nearest("fuse", bodies["position"][lit], self._player.eye)

    def _first_place(self, edit: Edit) -> Point:
        x, y, z = _middles(self._grid.cells_at(edit.addresses[:1]))[0].tolist()
        return x, y, z

    def _emit(self, bursts: tuple[Burst, ...], origins: Point | F64x2, scale: float = 1) -> None:
        for burst in bursts if len(origins) else ():
            self.particles.emit(burst, np.reshape(origins, (-1, 3)), scale)

    def _chips(self, burst: Burst, edit: Edit, wanted: Bool1) -> None:
        cells, states = edit.removed(self._grid, wanted)
        self.particles.emit(burst, _middles(cells), states=states)


def _middles(cells: I64x2) -> F64x2:
    return np.add(cells, 0.5, dtype=np.float64)


@kernel
def _lively_liquids(cells: Cells, physics: BlockPhysics, eye: Cell, seed: int) -> I64x2:
    """Glances at random cells for the foot of a waterfall, open lava or a seep: x, y, z, which."""
    found, count, across = np.empty((_GLANCES, 4), np.int64), 0, 2 * _GLANCE_REACH + 1
    for glance in range(_GLANCES):
        bits = scramble(seed, glance, 0, 0)
        x = eye[0] + bits % across - _GLANCE_REACH
        y = eye[1] + (bits >> 10) % across - _GLANCE_REACH
        z = eye[2] + (bits >> 20) % across - _GLANCE_REACH
        state = state_at(cells, x, y, z)
        which = int(physics.fluid[state])
        if state == physics.liquids[WATER, SOURCE]:
            lively, which = scramble(0, x, y, z) % _CELLS_PER_SEEP == 0, _SEEPING
            lively = lively and physics.falls[state_at(cells, x, y - 1, z)]
            lively = lively and state_at(cells, x, y + 3, z) == state
        elif state == physics.liquids[WATER, FALLING]:
            lively = state_at(cells, x, y - 1, z) not in (state, AIR)
            lively = lively and state_at(cells, x, y + 1, z) == state
        else:
            lively = physics.fluid[state] == LAVA and glance % _GLANCES_PER_EMBER == 0
            lively = lively and state_at(cells, x, y + 1, z) == AIR
        if lively:
            found[count, 0], found[count, 1], found[count, 2] = x, y, z
            found[count, 3] = which
            count += 1
    return found[:count]
