"""What the game hands over for one frame, beside the camera and the grid."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Self

import numpy as np

from voxelsea.render.frame.weather import SceneWeather
from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, F64x3, I64x1, U16x1
from voxelsea.world.base.space import Bounds, Cell, Point
from voxelsea.world.grid.brush import Brush


class Outline(IntEnum):
    """The shape of a particle."""

    CHIP = 0
    SQUARE = 1
    PUFF = 2
    RING = 3
    HEART = 4
    HALO = 5


@dataclass(frozen=True)
class InstanceBatch:
    """Many things of one kind to draw, as arrays with a row for each.

    The shaders in shaders/entities/ say what `colours` and `extras` mean for each kind.
    """

    positions: F64x2
    sizes: F64x1
    states: U16x1  # for fish, their species; for box models, their numbers
    colours: F64x2
    extras: F64x2  # up to four more numbers, such as a rotation

    @property
    def is_empty(self) -> bool:
        return not len(self.sizes)

    def only(self, which: Bool1) -> Self:
        """Returns the rows that a mask selects."""
        return type(self)(*(column[which] for column in vars(self).values()))

    def joined(self, others: Self) -> Self:
        if self.is_empty or others.is_empty:
            return others if self.is_empty else self
        pairs = zip(vars(self).values(), vars(others).values(), strict=True)
        return type(self)(*map(np.concatenate, pairs))


@dataclass(frozen=True)
class Items:
    """Dropped items. Their `states` are indices into `names`, and `extras` is their rotation."""

    names: Sequence[str]
    instances: InstanceBatch


@dataclass(frozen=True)
class BoxModels:
    """Posed box models. See render/models/registry.py for their numbers.

    An instance's `extras` are the index of its first bone, so that several can share a pose; a
    number that the renderer fills in; its flags; and the colour of its coat, as 0xRRGGBB.
    """

    instances: InstanceBatch
    bones: F64x3  # 4x4 matrices, from a model at rest to blocks from its instance's position


@dataclass(frozen=True)
class HeldItems:
    """The items in the hands of box models."""

    names: Sequence[str]
    items: I64x1  # an index into `names` for each holder
    positions: F64x2  # of their holders
    hands: F64x3  # like `BoxModels.bones`, with the origin in the fist

    def joined(self, others: Self) -> Self:
        return type(self)(
            [*self.names, *others.names],
            np.concatenate((self.items, others.items + len(self.names))),
            np.concatenate((self.positions, others.positions)),
            np.concatenate((self.hands, others.hands)),
        )


@dataclass(frozen=True)
class Wake:
    """The foam behind one boat, as a mesh that lies on the waves: [along, across, ...]."""

    origin: Point  # where its light is taken from
    points: F64x3
    foam: F64x3  # at each point, what shaders/water/wake.frag calls `wake`


@dataclass(frozen=True)
class NameTags:
    """Names that float in the world. Those with no opacity are kept ready to show."""

    names: Sequence[str]
    positions: F64x2  # of the middle of the lower edge
    opacities: F64x1


@dataclass(frozen=True)
class SignLines:
    """Lines of text that lie on upright boards."""

    texts: Sequence[str]
    positions: F64x2  # of their middles
    angles: F64x1  # that they face: in radians, clockwise from north
    colours: F64x2


@dataclass(frozen=True)
class Cracks:
    """The block that is being broken, and how far that has got."""

    cell: Cell
    state: int
    progress: float  # from 0 to 1


@dataclass(frozen=True)
class Hand:
    """The held item, and the pose in which it is drawn."""

    item: str  # with none, the arm shows
    swing: float  # from 0 to 1, and at rest at either end
    lowered: float  # 1 is out of sight
    sway: tuple[float, float]  # right and up, in blocks
    raised: float = 0  # 1 is at the mouth
    gripped: bool = False  # by a handle, which runs up the texture from its lower left
    skin: str = "diver"  # of the arm


@dataclass(frozen=True)
class Marks:
    """What is drawn to show the player's aim: outlines, previews and cracks."""

    target: Sequence[Bounds] = ()
    frames: Sequence[Bounds] = ()  # around a selection or a paste
    ghosts: InstanceBatch | None = None  # the blocks of that paste
    brush: Brush | None = None
    blocked: bool = False  # the brush could only remove
    cracks: Cracks | None = None


@dataclass(frozen=True)
class Scene:
    """Everything that a frame shows, other than the blocks of the grid."""

    time: float  # of the day, in ticks
    seconds: float  # drives animation
    marks: Marks
    moving_blocks: InstanceBatch
    drops: Items
    fish: InstanceBatch
    particles: InstanceBatch
    flash: tuple[Point, float]  # where it is, and how far it shines
    lamp: int  # the state of the block in the hand, which may give light
    lamp_position: Point
    hand: Hand | None
    weather: SceneWeather = field(default_factory=SceneWeather)
    models: BoxModels | None = None
    held_items: HeldItems | None = None
    name_tags: NameTags | None = None
    signs: SignLines | None = None
    boats: BoxModels | None = None  # numbered by `Part`, in render/entities/boat_models.py
    wakes: Sequence[Wake] = ()
    is_spectating: bool = False  # the eye then sees out of rock and lava, and in dark caves
