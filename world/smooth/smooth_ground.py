"""Ground that is a smooth surface."""

import math

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, I64x1, U16x1
from voxelsea.world.base.space import NORMALS, Bounds, Cell, Point, cell_of
from voxelsea.world.base.vectors import plus
from voxelsea.world.content.block_types import AIR, DRY, FALLING, SOURCE
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.density import DEEPEST, SAMPLE, nearness_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import (
    NO_DENSITY_CHANGE,
    DensityChange,
    EditPlan,
    Ground,
    Hit,
    NearbyGround,
)
from voxelsea.world.physics.collision import shifted, slide, sweep
from voxelsea.world.physics.explosion import blast_reach
from voxelsea.world.physics.step_up import STEP_HEIGHT, stride
from voxelsea.world.physics.triangles import KNEE_HEIGHT, SUNK
from voxelsea.world.smooth.csg import plan_smooth_stroke
from voxelsea.world.smooth.foundations import with_foundations
from voxelsea.world.smooth.near_entities import GroundNearEntities
from voxelsea.world.smooth.probing import (
    are_in_ground,
    cast_at_ground,
    footing_under,
    ground_along,
    is_in_ground,
    nearest_cell,
)
from voxelsea.world.smooth.reshaping import densities_of, likely_change, nearness_at, reshape

_STEEPEST, _SHEER = 52, 68  # in degrees: that one can walk on, and that one can jump from
_SLIDE = 0.05  # blocks a tick, gained in each
_NEAR = 0.4  # a box that is no further above the ground follows its slope
_TOUCHING = 0.05  # and one that is this near stands on it
_SCRAMBLE = 0.25  # the length of a step onto a ledge
_PUSHING = 0.015  # blocks a tick: a little less than a key gives in the air
_SOLES = 0.1  # so much of a box may be in the ground
_UP = (0.0, 1.0, 0.0)
_ENCLOSED = 90  # the per cent of a blast's broken cells that its crater takes in
_BLAST_PROOF = 100  # resistance


class SmoothGround(Ground):
    """Ground that is the surface of a density field: round, sloping, and shaped by brushes."""

    is_smooth = True
    sample = SAMPLE
    brush_fade = 0.5
    foot_depths = (0.01, 0.9)  # it can stand most of a block above its cell

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._near_entities = GroundNearEntities()

    def follow_edit(
        self, addresses: I64x1, old: U16x1, new: U16x1, change: DensityChange | None
    ) -> DensityChange:
        if change is None:
            likely = likely_change(self.grid, addresses, old, new)
            change = with_foundations(self.grid, likely, addresses, old, new)
        replaced = reshape(self.grid, addresses, old, new, change)
        if replaced is not NO_DENSITY_CHANGE:
            self._near_entities = GroundNearEntities()
        return replaced

    def can_be_made_of(self, state: int) -> bool:
        return bool(self.grid.blocks.smoothed[state] != state)

    def soil_of(self, state: int) -> int:
        return int(self.grid.blocks.smoothed[state])

    def densities(self, addresses: I64x1) -> F64x1:
        return densities_of(self.grid, addresses)

    def density_change(self, addresses: I64x1, densities: F64x1) -> DensityChange | None:
        nearness = nearness_of(densities)
        differs = nearness != nearness_at(self.grid, addresses)
        return DensityChange(addresses[differs], nearness[differs], rounds_edges=True)

    def plan_stroke(self, brush: Brush, state: int, spared: Bool1 | None = None) -> EditPlan:
        return plan_smooth_stroke(self.grid, brush, state, spared)

    def plan_crater(self, centre: Point, power: float, blasted: I64x1) -> EditPlan:
        """The crater is round, and as wide as the rays broke the ground. Cubes break as ever."""
        grid = self.grid
        of_ground = grid.blocks.tables.smooth[grid.states_at(blasted)]
        cubes = blasted[~of_ground]
        if not of_ground.any():
            return EditPlan(cubes, grid.emptied_at(cubes))
        offsets = grid.cells_at(blasted[of_ground]) + np.subtract(SAMPLE, centre)
        radius = np.percentile(np.sqrt((offsets * offsets).sum(axis=1)), _ENCLOSED) + 0.25
        brush = Brush("sphere", centre, min(float(radius), blast_reach(power) - DEEPEST - 1))
        dug = self.plan_stroke(brush, AIR, grid.physics.resistance >= _BLAST_PROOF)
        addresses = np.concatenate((dug.addresses, cubes))
        states = np.concatenate((dug.states, grid.emptied_at(cubes)))
        return EditPlan(addresses, states, dug.density)

    def cast_ray(self, origin: Point, direction: Point, reach: float) -> Hit | None:
        distance, normal = cast_at_ground(self.grid, origin, direction, reach)
        if is_in_ground(self.grid, origin):
            distance, normal = 0.0, _UP
        if distance == math.inf:
            return None
        point = plus(origin, direction, distance)
        cell = nearest_cell(self.grid, point, smooth=True)
        side = int((NORMALS @ normal).argmax())
        return Hit(cell, side, point) if cell else None

    def along(self, box: Bounds, axis: int, distance: float) -> NearbyGround:
        east, up, south = (distance if other == axis else 0.0 for other in range(3))
        return ground_along(self.grid, box, (east, up, south))

    def near_entities(self, wanted: Bool1) -> NearbyGround:
        return self._near_entities.find(self.grid, wanted)

    def open_point(self, point: Point) -> Point:
        """A point can be outside the surface and yet in a cell of ground, which is dark and dry.

        It can also be in the upper cell of a stream's step, which is drawn lying on the slope.
        """
        grid = self.grid
        if self._is_top_of_a_step(cell_of(point)):
            return point[0], point[1] + 1, point[2]
        if not grid.blocks.tables.smooth[grid.state(cell_of(point))] or is_in_ground(grid, point):
            return point
        cell = nearest_cell(grid, point, smooth=False)
        if cell is None:
            return point
        x, y, z = np.clip(point, np.add(cell, 0.01), np.add(cell, 0.99)).tolist()
        return x, y, z

    def buries(self, points: F64x2) -> Bool1:
        return are_in_ground(self.grid, points)

    def reaches_into(self, box: Bounds) -> bool:
        x, y, z = _feet(box)
        return self.cast_ray((x, y + _SOLES, z), _UP, box[4] - y - _SOLES) is not None

    def rise_out(self, box: Bounds) -> float:
        x, y, z = _feet(box)
        ankles = x, y + SUNK / 2, z
        if not is_in_ground(self.grid, ankles):
            return 0.0
        depth, _ = cast_at_ground(self.grid, ankles, _UP, 1.0)
        return sweep(self.grid, box, 1, min(depth + SUNK / 2, 1.0))

    def slide(self, box: Bounds) -> tuple[float, float] | None:
        """In a cleft there is no push, so that one can jump out of it."""
        normal = footing_under(self.grid, box, _TOUCHING)
        if not normal or not _is_steep(normal, _STEEPEST):
            return None
        east, _, south = normal
        push = _SLIDE / math.hypot(east, south)
        east, _, south = slide(self.grid, box, (east * push, 0.0, south * push))
        return (east, south) if math.hypot(east, south) > 0.9 * _SLIDE else None

    def is_sheer(self, box: Bounds) -> bool:
        """One who leans on a wall can still push off gentler ground that is just below."""
        return _is_steep(footing_under(self.grid, box, KNEE_HEIGHT), _SHEER)

    def walk(self, box: Bounds, motion: Point, *, standing: bool) -> Point:
        """One who swims or jumps along the ground follows it upward too."""
        grid = self.grid
        x, y, z = slide(grid, box, motion)
        was_stopped = (x, z) != motion[::2]
        if was_stopped and (standing or footing_under(grid, shifted(box, x, y, z), _NEAR)):
            lifted = shifted(box, 0, y, 0)
            step = self._step_up(lifted, motion[0], motion[2])
            if not (step or standing):
                step = self._scramble(lifted, motion[0], motion[2])
            if step:
                x, y, z = step[0], y + step[1], step[2]
        if standing and motion[1] <= 0:
            drop = sweep(grid, shifted(box, x, y, z), 1, -STEP_HEIGHT)
            if drop > -STEP_HEIGHT and footing_under(grid, shifted(box, x, y + drop, z), SUNK):
                y += drop
        return x, y, z

    def _step_up(self, box: Bounds, east: float, south: float) -> Point | None:
        """None if the step would end on a slope that is too steep."""
        step = stride(self.grid, box, (east, 0.0, south), may_step=True)
        footing = footing_under(self.grid, shifted(box, *step), _TOUCHING)
        return None if _is_steep(footing, _STEEPEST) else step

    def _scramble(self, box: Bounds, east: float, south: float) -> Point | None:
        """A longer step, from the top of a steep slope onto a ledge such as a crater's rim."""
        speed = math.hypot(east, south)
        if speed < _PUSHING:
            return None
        step = self._step_up(box, east * _SCRAMBLE / speed, south * _SCRAMBLE / speed)
        return step if step and step[1] > 0 else None

    def _is_top_of_a_step(self, cell: Cell) -> bool:
        grid = self.grid
        x, y, z = cell
        here = grid.blocks[grid.state(cell)]
        if here.fluid == DRY or here.level in (SOURCE, FALLING):
            return False
        below, bed = (grid.blocks[grid.state((x, y - depth, z))] for depth in (1, 2))
        return below.level == FALLING and bed.smooth


def _is_steep(normal: Point | None, degrees: float) -> bool:
    return normal is not None and normal[1] < math.cos(math.radians(degrees))


def _feet(box: Bounds) -> Point:
    return (box[0] + box[3]) / 2, box[1], (box[2] + box[5]) / 2
