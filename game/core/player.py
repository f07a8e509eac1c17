"""The player's body."""

import msgspec

from voxelsea.world.base.space import BORDER, HEIGHT, Point, look_direction
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.collision import GRAIN, Bounds, snap, standing_box, sweep

WIDTH = 0.6
STANDING_HEIGHT, CROUCHING_HEIGHT = 1.8, 1.5
STANDING_EYE, CROUCHING_EYE = 1.62, 1.27
CEILING = 2 * HEIGHT  # one can fly above the highest block, but only so far
FULL_HEALTH, FULL_BREATH = 20, 300
REELING_TICKS = 10


class Player(msgspec.Struct):
    position: Point  # of the feet
    velocity: Point = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    flying: bool = False
    crouching: bool = False
    sprinting: bool = False
    health: int = FULL_HEALTH
    creative: bool = True
    breath: int = FULL_BREATH  # in ticks
    fallen: float = 0.0  # since the feet last had a hold
    reeling: int = 0  # the ticks for which the last harm is still felt
    harm: str = ""  # what that was

    def hurt(self, amount: int, harm: str) -> None:
        if amount > 0 and not self.creative:
            self.health, self.reeling, self.harm = max(self.health - amount, 0), REELING_TICKS, harm

    @property
    def reach(self) -> float:
        return 5.0 if self.creative else 4.5

    @property
    def box(self) -> Bounds:
        height = CROUCHING_HEIGHT if self.crouching else STANDING_HEIGHT
        return standing_box(self.position, WIDTH, height)

    @property
    def eye(self) -> Point:
        x, y, z = self.position
        return x, y + (CROUCHING_EYE if self.crouching else STANDING_EYE), z

    @property
    def look(self) -> Point:
        return look_direction(self.yaw, self.pitch)

    def on_ground(self, grid: Grid) -> bool:
        return self.velocity[1] <= 0 and sweep(grid, self.box, 1, -GRAIN) == 0

    def face(self, yaw: float, pitch: float) -> None:
        self.yaw, self.pitch = (yaw + 180) % 360 - 180, max(-90.0, min(pitch, 90.0))

    def place(self, position: Point) -> None:
        """Puts the feet there, or as near as the world's limits allow."""
        x, z = (max(-BORDER, min(along, BORDER + 1 - GRAIN)) for along in position[::2])
        self.position = snap(x), snap(min(position[1], CEILING)), snap(z)
