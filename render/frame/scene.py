"""What the game hands over for one frame, beside the camera and the grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, U16x1
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.grid.brush import Brush
from voxelsea.world.physics.collision import Bounds


class Outline(IntEnum):
    """Of a particle."""

    CHIP = 0
    SQUARE = 1
    PUFF = 2
    RING = 3


@dataclass(frozen=True)
class InstanceBatch:
    """A row for each. The shaders in shaders/entities/ say what the last two mean."""

    positions: F64x2
    sizes: F64x1
    states: U16x1  # for fish, their species
    colours: F64x2
    own: F64x2

    def only(self, which: Bool1) -> Self:
        return type(self)(*(column[which] for column in vars(self).values()))


@dataclass(frozen=True)
class Items:
    """Lying in the world. Their `states` are indices into the names, and `own` is their turn."""

    names: Sequence[str]
    things: InstanceBatch


@dataclass(frozen=True)
class Cracks:
    cell: Cell
    state: int
    progress: float  # from 0 to 1


@dataclass(frozen=True)
class Hand:
    item: str  # with none, the arm shows
    swing: float  # from 0 to 1, and at rest at either end
    lowered: float  # 1 is out of sight
    sway: tuple[float, float]  # right and up, in blocks
    raised: float = 0  # 1 is at the mouth
    gripped: bool = False  # by a handle, which runs up the texture from its lower left


@dataclass(frozen=True)
class Marks:
    """Of the player's aim."""

    target: Sequence[Bounds] = ()
    frames: Sequence[Bounds] = ()  # around a selection or a paste
    ghosts: InstanceBatch | None = None  # the blocks of that paste
    brush: Brush | None = None
    blocked: bool = False  # the brush could only remove
    cracks: Cracks | None = None


@dataclass(frozen=True)
class Scene:
    time: float  # of the day, in ticks
    seconds: float  # drives animation
    marks: Marks
    bodies: InstanceBatch
    drops: Items
    fish: InstanceBatch
    particles: InstanceBatch
    flash: tuple[Point, float]  # where it is, and how far it shines
    lamp: int  # the state of the block in the hand, which may give light
    hand: Hand | None
