"""The one interface to the ground, which is either blocky or smooth."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, F64x3, I64x1, U16x1
from voxelsea.world.base.space import Bounds, Cell, ColumnKey, Point
from voxelsea.world.grid.hermite import NO_HERMITE, HermiteData

if TYPE_CHECKING:
    from voxelsea.world.grid.brush import Brush
    from voxelsea.world.grid.grid import Grid


@dataclass(frozen=True)
class Hit:
    """Where a ray has met a block or the ground."""

    cell: Cell
    side: int
    point: Point


class DensityChange(NamedTuple):
    """The part of an edit that only smooth ground has: new densities, and new Hermite data."""

    addresses: I64x1
    nearness: U16x1
    hermite: HermiteData = NO_HERMITE  # to add
    whole: Mapping[ColumnKey, HermiteData] = {}  # or in place of all that some columns have
    rounds_edges: bool = False  # it drops the Hermite data around all its cells


NO_DENSITY_CHANGE = DensityChange(np.zeros(0, np.int64), np.zeros(0, np.uint16))


class EditPlan(NamedTuple):
    """The cells that a brush or a blast would change, and what they would become."""

    addresses: I64x1
    states: U16x1
    density: DensityChange | None = None


class NearbyGround(NamedTuple):
    """The smooth ground that each of some moving boxes could meet."""

    triangles: F64x3  # [triangle, corner, xyz]
    firsts: I64x1  # [box]: where its triangles start, and last of all their number
    buried: Bool1  # [box]: its feet are in the ground, which only matters to a fall


NO_NEARBY_GROUND = NearbyGround(np.zeros((0, 3, 3)), np.zeros(1, np.int64), np.zeros(0, np.bool_))


class Ground(ABC):
    """The style of a world's ground, blocky or smooth, behind the operations in which they differ.

    Blocks that are not ground, such as all that is built, are the same in both.
    """

    is_smooth: ClassVar[bool]  # then the grid has a third plane, of densities
    sample: ClassVar[Point]  # the place in a cell that decides whether it is ground
    brush_fade: ClassVar[float]  # the share of its radius in which smoothing or flattening fades
    foot_depths: ClassVar[tuple[float, ...]]  # how far below the feet to look for what they are on

    def __init__(self, grid: "Grid") -> None:
        self.grid = grid

    @abstractmethod
    def follow_edit(
        self, addresses: I64x1, old: U16x1, new: U16x1, change: DensityChange | None
    ) -> DensityChange:
        """Fits the surface to new block states. Returns the change that would put it back."""

    @abstractmethod
    def can_be_made_of(self, state: int) -> bool:
        """Whether a brush can add a block."""

    @abstractmethod
    def soil_of(self, state: int) -> int:
        """The state of ground that is made of a block."""

    @abstractmethod
    def densities(self, addresses: I64x1) -> F64x1:
        """How deep in the ground each of some cells is, and negative outside it."""

    @abstractmethod
    def density_change(self, addresses: I64x1, densities: F64x1) -> DensityChange | None:
        """What gives some cells new densities, whose signs their new states will have."""

    @abstractmethod
    def plan_stroke(self, brush: "Brush", state: int, spared: Bool1 | None = None) -> EditPlan:
        """What a brush of some block would add, or one of air remove. `spared` is by state."""

    @abstractmethod
    def plan_crater(self, centre: Point, power: float, blasted: I64x1) -> EditPlan:
        """What a blast removes, given the cells that its rays have broken."""

    @abstractmethod
    def cast_ray(self, origin: Point, direction: Point, reach: float) -> Hit | None:
        """Where a ray meets a surface that is not made of boxes."""

    @abstractmethod
    def along(self, box: Bounds, axis: int, distance: float) -> NearbyGround:
        """The surface that a box could meet as it moves along an axis."""

    @abstractmethod
    def near_entities(self, wanted: Bool1) -> NearbyGround:
        """The surface that each of the wanted entities could meet in one tick."""

    @abstractmethod
    def open_point(self, point: Point) -> Point:
        """The point whose cell has the light and the liquid of a point outside the ground."""

    @abstractmethod
    def buries(self, points: F64x2) -> Bool1:
        """Which points are under a surface that is not made of boxes."""

    @abstractmethod
    def reaches_into(self, box: Bounds) -> bool:
        """Whether a surface that is not made of boxes passes through a standing box."""

    @abstractmethod
    def rise_out(self, box: Bounds) -> float:
        """How far feet that have sunk into the surface come up in one tick."""

    @abstractmethod
    def slide(self, box: Bounds) -> tuple[float, float] | None:
        """The push east and south on a slope that is too steep to stand on."""

    @abstractmethod
    def is_sheer(self, box: Bounds) -> bool:
        """Whether the slope underfoot is too steep even to jump from."""

    @abstractmethod
    def walk(self, box: Bounds, motion: Point, *, standing: bool) -> Point:
        """How far a walker gets, climbing steps and following slopes."""
