"""The rhythm of walking and swimming: what sways the view, and when a foot or a stroke sounds."""

import itertools
import math

from voxelsea.game.core.player import WIDTH, Player
from voxelsea.game.simulation.cues import Cues
from voxelsea.world.base.space import Point, cell_of
from voxelsea.world.content.blocks import DRY, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.sampling import liquid_at

_STRIDE, _WALKING_SPEED = 1.7, 0.216  # in blocks, and blocks a tick
_EASING = 0.4
_THUD_SPEED = 0.25
_UNDERFOOT = [(0, 0), *((x * WIDTH / 2, z * WIDTH / 2) for x in (-1, 1) for z in (-1, 1))]


class Footsteps:
    def __init__(self, grid: Grid, player: Player, cues: Cues) -> None:
        self._grid, self._player, self._cues = grid, player, cues
        self._steps = self._vigour = self._fall = 0.0
        self._before = (0.0, 0.0)

    def between_ticks(self, blend: float) -> tuple[float, float]:
        """The steps taken so far, and how briskly, from 0 at rest to 1."""
        steps, vigour = self._before
        return steps + (self._steps - steps) * blend, vigour + (self._vigour - vigour) * blend

    def follow(self, before: Point) -> None:
        player, self._before = self._player, (self._steps, self._vigour)
        fluid = DRY if player.flying else liquid_at(self._grid, player.position)
        walking = not player.flying and player.on_ground(self._grid)
        moved = math.dist(before[::2], player.position[::2]) * (walking or fluid != DRY)
        self._steps += moved / _STRIDE
        self._vigour += (min(moved / _WALKING_SPEED, 1) * walking - self._vigour) * _EASING
        stepped = int(self._steps) != int(self._before[0])
        if stepped and fluid == WATER:
            self._cues.add("stroke", player.position, 0.5)
        elif walking and self._fall > _THUD_SPEED:
            self._tread(min(1 + self._fall, 2))
        elif walking and stepped:
            self._tread(0.3 if player.crouching else 1)
        self._fall = 0 if walking else before[1] - player.position[1]

    def _tread(self, loudness: float) -> None:
        (x, y, z), grid = self._player.position, self._grid
        # Smooth ground can stand most of a block above its cell.
        for depth, (east, south) in itertools.product((0.01, 0.9)[: 1 + grid.smooth], _UNDERFOOT):
            state = grid.state(cell_of((x + east, y - depth, z + south)))
            if grid.blocks.tables.collides[state]:
                self._cues.add_block("step", self._player.position, state, loudness)
                return
