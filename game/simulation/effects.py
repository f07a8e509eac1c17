"""How each event looks: its particles, and the flash and shake of a blast."""

import math

import numpy as np

from game.simulation.bodies import TNT, BodyArray
from game.simulation.particles import Particles, Speck
from game.simulation.player import Player
from world.arrays import Bool1, F64x2, I64x2
from world.blocks import AIR, DRY, FALLING, LAVA, WATER
from world.cells import Cells, state_at
from world.chance import scramble
from world.edit import Edit
from world.grid import Grid
from world.jit import kernel
from world.matter import Matter
from world.sampling import liquid_at
from world.space import NO_SIDE, Cell, Point, cell_of

FLASH_KEEP, SHAKE_KEEP = 0.62, 0.8  # from one tick to the next
_LEAST_SPLASH = 0.15  # the speed of entry
_GLANCES, _GLANCE_REACH = 6000, 20  # cells looked at in a tick for spray and embers, and how far


class Effects:
    def __init__(self, grid: Grid, player: Player) -> None:
        self._grid, self._player = grid, player
        self.particles = Particles()
        self._emit = self.particles.emit
        self.flash_at: Point = (0.0, 0.0, 0.0)
        self.flash = 0.0  # how far it shines, in blocks
        self.shake = 0.0  # from 0 to 1

    def tick(self) -> None:
        self.particles.step(self._grid)
        self.flash, self.shake = self.flash * FLASH_KEEP, self.shake * SHAKE_KEEP
        eye, seed = cell_of(self._player.eye), int(self.particles.random.integers(1 << 31))
        lively = _lively_liquids(self._grid.cells, self._grid.matter, eye, seed)
        if len(feet := lively[lively[:, 3] == WATER, :3]):
            self._emit(
                Speck.DROP, feet + (0.5, 0.4, 0.5), 10, size=0.1, spread=0.6, speed=0.14, rise=0.25
            )
            self._emit(Speck.STEAM, feet + (0.5, 0.2, 0.5), 3, size=1.1, spread=0.7, speed=0.07)
        if len(pools := lively[lively[:, 3] == LAVA, :3]):
            self._emit(
                Speck.SPARK, pools + (0.5, 1, 0.5), 1, size=0.12, spread=0.4, speed=0.1, rise=0.3
            )

    def blast(self, centre: Point, power: float, edit: Edit) -> None:
        scale = math.sqrt(power / 4)
        if liquid_at(self._grid, centre) == WATER:
            self._emit(Speck.BUBBLE, centre, 160, size=0.4, spread=scale, speed=0.6 * scale)
            self._emit(Speck.FIRE, centre, 5, size=1.6 * scale, spread=0.4, speed=0.1)
        else:
            self._emit(
                Speck.FIRE, centre, 26, size=2.6 * scale, spread=scale, speed=0.7 * scale, rise=0.35
            )
            self._emit(
                Speck.SMOKE,
                centre,
                30,
                size=2.6 * scale,
                spread=1.4 * scale,
                speed=0.4 * scale,
                rise=0.2,
            )
            self._emit(Speck.SPARK, centre, 50, size=0.14, spread=0.5, speed=1.1 * scale, rise=0.4)
        self._chips(edit, self._grid.matter.leans != NO_SIDE, 5, speed=0.4)
        self.flash_at, self.flash = centre, 6 * power
        nearness = max(1 - math.dist(centre, self._player.eye) / (10 * power + 1), 0)
        self.shake = min(self.shake + nearness * nearness * scale, 1)

    def broken(self, edit: Edit) -> None:
        self._chips(edit, self._grid.blocks.tables.box_count > 0, 28, speed=0.14)

    def flowed(self, edit: Edit) -> None:
        """What was washed away leaves chips, and lava that hardened leaves steam."""
        tables = self._grid.blocks.tables
        self._chips(edit, self._grid.matter.leans != NO_SIDE, 8, speed=0.1)
        hardened = (tables.fluid[edit.old_states] != DRY) & tables.opaque[edit.states]
        if hardened.any():
            tops = self._grid.cells_at(edit.addresses[hardened]) + (0.5, 1.2, 0.5)
            self._emit(Speck.STEAM, tops, 6, size=0.8, spread=0.5, speed=0.04, rise=0.1)

    def sparks(self, point: Point) -> None:
        self._emit(Speck.SPARK, point, 10, size=0.05, spread=0.05, speed=0.12, rise=0.1)

    def splash(self, points: Point | F64x2, fluid: int, speed: float) -> None:
        if speed < _LEAST_SPLASH:
            return
        speed, above = min(speed, 1), np.add(points, (0, min(speed, 1) / 2, 0))
        speck, each = Speck.DROP if fluid == WATER else Speck.SPARK, round(6 + 30 * speed)
        self._emit(speck, above, each, size=0.12, spread=0.5, speed=0.14, rise=0.2 + 0.3 * speed)
        if fluid == WATER:
            self._emit(
                Speck.BUBBLE,
                np.add(points, (0, -0.6, 0)),
                each // 3,
                size=0.16,
                spread=0.5,
                rise=-speed / 2,
            )

    def bodies_moved(self, before: BodyArray, after: BodyArray) -> None:
        entered = (before["fluid"] == DRY) & (before["velocity"][:, 1] < -_LEAST_SPLASH)
        for fluid in (WATER, LAVA):
            if len(splashed := before[entered & (after["fluid"] == fluid)]):
                self.splash(splashed["position"], fluid, -splashed["velocity"][:, 1].mean() / 2)
        if len(fuses := after["position"][after["kind"] == TNT]):
            self._emit(Speck.SPARK, fuses + (0, 0.6, 0), 1, size=0.06, speed=0.07, rise=0.12)
            self._emit(Speck.STEAM, fuses + (0, 0.7, 0), 1, size=0.28, speed=0.02, rise=0.05)

    def _chips(self, edit: Edit, wanted: Bool1, each: int, speed: float) -> None:
        cells, states = edit.removed(self._grid, wanted)
        if len(cells):
            self._emit(
                Speck.CHIP,
                cells + 0.5,
                each,
                size=0.17,
                spread=0.5,
                speed=speed,
                rise=0.14,
                states=states,
            )


@kernel
def _lively_liquids(cells: Cells, matter: Matter, eye: Cell, seed: int) -> I64x2:
    """Glances at random cells, for the foot of a waterfall or open lava. Lists x, y, z and fluid."""
    found, count, across = np.empty((_GLANCES, 4), np.int64), 0, 2 * _GLANCE_REACH + 1
    for glance in range(_GLANCES):
        bits = scramble(seed, glance, 0, 0)
        x, z = (
            eye[0] + bits % across - _GLANCE_REACH,
            eye[2] + (bits >> 10) % across - _GLANCE_REACH,
        )
        y = eye[1] + (bits >> 20) % across - _GLANCE_REACH
        state = state_at(cells, x, y, z)
        if matter.fluid[state] == WATER and matter.level[state] == FALLING:
            lively = state_at(cells, x, y - 1, z) != state and state_at(cells, x, y - 1, z) != AIR
        else:
            lively = (
                matter.fluid[state] == LAVA
                and glance % 48 == 0
                and state_at(cells, x, y + 1, z) == AIR
            )
        if lively:
            found[count, 0], found[count, 1], found[count, 2] = x, y, z
            found[count, 3] = matter.fluid[state]
            count += 1
    return found[:count]
