"""Ground that is made of cubes."""

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, I64x1, U16x1
from voxelsea.world.base.space import NO_SIDE, Bounds, Point
from voxelsea.world.content.block_types import AIR
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import (
    NO_DENSITY_CHANGE,
    NO_NEARBY_GROUND,
    DensityChange,
    EditPlan,
    Ground,
    Hit,
    NearbyGround,
)
from voxelsea.world.physics.step_up import stride


class BlockyGround(Ground):
    """Ground made of cubes. It has no surface of its own, so the blocks' boxes say all there is."""

    is_smooth = False
    sample = (0.5, 0.5, 0.5)
    brush_fade = 0.01
    foot_depths = (0.01,)

    def follow_edit(
        self, addresses: I64x1, old: U16x1, new: U16x1, change: DensityChange | None
    ) -> DensityChange:
        return NO_DENSITY_CHANGE

    def can_be_made_of(self, state: int) -> bool:
        return state != AIR

    def soil_of(self, state: int) -> int:
        return state

    def densities(self, addresses: I64x1) -> F64x1:
        """Only soil and rock are ground, so that a brush spares what is built."""
        return np.where(self.grid.blocks.natural[self.grid.states_at(addresses)], 0.5, -0.5)

    def density_change(self, addresses: I64x1, densities: F64x1) -> DensityChange | None:
        return None

    def plan_stroke(self, brush: Brush, state: int, spared: Bool1 | None = None) -> EditPlan:
        addresses = brush.region.addresses(self.grid)
        inside = brush.depths(self.grid.cells_at(addresses).astype(np.float64) + self.sample) > 0
        soft = is_soft(self.grid, addresses)
        changed = inside & may_sculpt(self.grid, addresses, spared)
        changed &= ~soft if state == AIR else soft
        return EditPlan(addresses[changed], np.full(changed.sum(), state, np.uint16))

    def plan_crater(self, centre: Point, power: float, blasted: I64x1) -> EditPlan:
        return EditPlan(blasted, self.grid.emptied_at(blasted))

    def cast_ray(self, origin: Point, direction: Point, reach: float) -> Hit | None:
        return None

    def along(self, box: Bounds, axis: int, distance: float) -> NearbyGround:
        return NO_NEARBY_GROUND

    def near_entities(self, wanted: Bool1) -> NearbyGround:
        return NO_NEARBY_GROUND

    def open_point(self, point: Point) -> Point:
        return point

    def buries(self, points: F64x2) -> Bool1:
        return np.zeros(len(points), np.bool_)

    def reaches_into(self, box: Bounds) -> bool:
        return False

    def rise_out(self, box: Bounds) -> float:
        return 0.0

    def slide(self, box: Bounds) -> tuple[float, float] | None:
        return None

    def is_sheer(self, box: Bounds) -> bool:
        return False

    def walk(self, box: Bounds, motion: Point, *, standing: bool) -> Point:
        return stride(self.grid, box, motion, may_step=standing)


def is_soft(grid: Grid, addresses: I64x1) -> Bool1:
    """Whether each cell gives way to what a brush adds: air, liquids and plants do."""
    states = grid.states_at(addresses)
    attached = grid.physics.attached_side[states] != NO_SIDE
    soft: Bool1 = grid.physics.floods[states] | (attached & ~grid.blocks.tables.collides[states])
    return soft


def may_sculpt(grid: Grid, addresses: I64x1, spared: Bool1 | None) -> Bool1:
    """Whether a brush may change each cell. It never changes the bottom of the world."""
    allowed: Bool1 = addresses >> 8 & 255 > 0
    if spared is not None:
        allowed &= ~spared[grid.states_at(addresses)]
    return allowed
