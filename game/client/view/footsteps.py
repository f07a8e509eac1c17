"""The rhythm of walking and swimming: what sways the view, and when a foot or a stroke sounds."""

import itertools
import math

from voxelsea.game.client.view.sound_queue import SoundQueue
from voxelsea.game.core.player import WIDTH, Player
from voxelsea.world.base.space import Point, cell_of
from voxelsea.world.content.block_types import DRY, WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.immersion import liquid_at

_STRIDE, _WALKING_SPEED = 1.7, 0.216  # in blocks, and blocks a tick
_EASING = 0.4
THUD_SPEED = 0.25
_UNDERFOOT = [(0, 0), *((x * WIDTH / 2, z * WIDTH / 2) for x in (-1, 1) for z in (-1, 1))]


class Footsteps:
    """Counts a player's steps and swimming strokes, for their sounds and for view bobbing."""

    def __init__(self, grid: Grid, player: Player, sounds: SoundQueue) -> None:
        self._grid = grid
        self._player = player
        self._sounds = sounds
        self._steps = 0.0
        self._pace = 0.0  # from 0 at rest to 1
        self._fall_speed = 0.0
        self._previous = (0.0, 0.0)  # the steps and the pace, a tick ago

    def between_ticks(self, blend: float) -> tuple[float, float]:
        """The steps taken so far, and the pace."""
        steps, pace = self._previous
        return steps + (self._steps - steps) * blend, pace + (self._pace - pace) * blend

    def follow(self, before: Point) -> None:
        """One tick, in which the player has moved from `before`."""
        player = self._player
        self._previous = self._steps, self._pace
        is_borne = player.flying or player.ride is not None
        fluid = DRY if is_borne else liquid_at(self._grid, player.position)
        walking = not is_borne and player.on_ground(self._grid)
        moved = math.dist(before[::2], player.position[::2]) if walking or fluid != DRY else 0
        self._steps += moved / _STRIDE
        pace = min(moved / _WALKING_SPEED, 1) if walking else 0
        self._pace += (pace - self._pace) * _EASING
        stepped = int(self._steps) != int(self._previous[0])
        if stepped and fluid == WATER:
            self._sounds.add("stroke", player.position, 0.5)
        elif walking and self._fall_speed > THUD_SPEED:
            sound_step(self._grid, self._sounds, player, thud_loudness(self._fall_speed))
        elif walking and stepped:
            sound_step(self._grid, self._sounds, player)
        self._fall_speed = 0 if walking else before[1] - player.position[1]


def thud_loudness(fall_speed: float) -> float:
    return min(1 + fall_speed, 2)


def sound_step(grid: Grid, sounds: SoundQueue, player: Player, loudness: float = 0) -> None:
    """Sounds the block underfoot, if there is one. With no `loudness`, it is an ordinary step."""
    loudness = loudness or (0.3 if player.crouching else 1)
    x, y, z = player.position
    for depth, (east, south) in itertools.product(grid.ground.foot_depths, _UNDERFOOT):
        state = grid.state(cell_of((x + east, y - depth, z + south)))
        if grid.blocks.tables.collides[state]:
            sounds.add_block("step", player.position, state, loudness)
            return
