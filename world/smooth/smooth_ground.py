"""Ground that is a smooth surface."""

import math

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, U16x1
from voxelsea.world.base.space import NORMALS, Bounds, Point, cell_of
from voxelsea.world.content.block_types import AIR
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.density import DEEPEST, SAMPLE
from voxelsea.world.grid.ground import DensityChange, EditPlan, Ground, Hit
from voxelsea.world.physics.collision import shifted, slide, sweep
from voxelsea.world.physics.explosion import blast_reach
from voxelsea.world.physics.raycast import along_ray
from voxelsea.world.physics.step_up import STEP_HEIGHT, stride
from voxelsea.world.smooth.csg import plan_smooth_stroke
from voxelsea.world.smooth.probing import densities_at, distance_to_ground, nearest_cell, normal_at
from voxelsea.world.smooth.reshaping import reshape

_STEEPEST, _SHEER = 52, 68  # in degrees: that one can walk on, and that one can jump from
_SLIDE = 0.05  # blocks a tick, gained in each
_TOUCHING = 0.25  # of density
_SUNK = 0.01
_SOLES = 0.1  # so much of a box may be in the ground
_RISES = np.linspace(0, 1, 33)
_ENCLOSED = 90  # the per cent of a blast's broken cells that its crater takes in
_BLAST_PROOF = 100  # resistance


class SmoothGround(Ground):
    """Ground that is the surface of a density field: round, sloping, and shaped by brushes."""

    is_smooth = True
    foot_depths = (0.01, 0.9)  # it can stand most of a block above its cell

    def follow_edit(
        self, addresses: I64x1, old: U16x1, new: U16x1, change: DensityChange | None
    ) -> DensityChange:
        return reshape(self.grid, addresses, old, new, change)

    def can_be_made_of(self, state: int) -> bool:
        return bool(self.grid.blocks.smoothed[state] != state)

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
        distance = distance_to_ground(self.grid, origin, direction, reach)
        if distance > reach:
            return None
        point = along_ray(origin, direction, distance)
        cell = nearest_cell(self.grid, point, smooth=True)
        side = int((NORMALS @ normal_at(self.grid, point)).argmax())
        return Hit(cell, side, point) if cell else None

    def open_point(self, point: Point) -> Point:
        """A point can be outside the surface and yet in a cell of ground, which is dark and dry."""
        grid = self.grid
        if not grid.blocks.tables.smooth[grid.state(cell_of(point))] or self._density(point) > 0:
            return point
        cell = nearest_cell(grid, point, smooth=False)
        if cell is None:
            return point
        x, y, z = np.clip(point, np.add(cell, 0.01), np.add(cell, 0.99)).tolist()
        return x, y, z

    def reaches_into(self, box: Bounds) -> bool:
        x, _, z = _feet(box)
        spine = np.array([(x, y, z) for y in np.linspace(box[1] + _SOLES, box[4], 4)])
        return bool(densities_at(self.grid, spine).max() > 0)

    def rise_out(self, box: Bounds) -> float:
        densities = densities_at(self.grid, _feet(box) + _RISES[:, None] * (0, 1, 0))
        if densities[0] < _SUNK:
            return 0.0
        return sweep(self.grid, box, 1, _RISES[densities <= 0].min(initial=1))

    def slide(self, box: Bounds) -> tuple[float, float] | None:
        """In a cleft there is no push, so that one can jump out of it."""
        if not (self._touches(box) and self._is_steep(box)):
            return None
        east, _, south = normal_at(self.grid, _feet(box))
        push = _SLIDE / max(math.hypot(east, south), 1e-9)
        east, _, south = slide(self.grid, box, (east * push, 0.0, south * push))
        return (east, south) if math.hypot(east, south) > 0.9 * _SLIDE else None

    def is_sheer(self, box: Bounds) -> bool:
        return self._is_steep(box, _SHEER)

    def walk(self, box: Bounds, motion: Point, *, standing: bool) -> Point:
        """One who swims or jumps along the ground follows it upward too."""
        grid = self.grid
        x, y, z = slide(grid, box, motion)
        if (x, z) != motion[::2] and (standing or self._touches(shifted(box, x, y, z))):
            lifted = shifted(box, 0, y, 0)
            step = stride(grid, lifted, (motion[0], 0.0, motion[2]), may_step=True)
            arrived = shifted(lifted, *step)
            if not (self._touches(arrived) and self._is_steep(arrived)):
                x, y, z = step[0], y + step[1], step[2]
        if standing and motion[1] <= 0:
            drop = sweep(grid, shifted(box, x, y, z), 1, -STEP_HEIGHT)
            if drop > -STEP_HEIGHT and self._touches(shifted(box, x, y + drop, z), _SUNK):
                y += drop
        return x, y, z

    def _density(self, point: Point) -> float:
        return float(densities_at(self.grid, np.array([point], np.float64))[0])

    def _touches(self, box: Bounds, within: float = _TOUCHING) -> bool:
        return self._density(_feet(box)) > -within

    def _is_steep(self, box: Bounds, degrees: float = _STEEPEST) -> bool:
        return normal_at(self.grid, _feet(box))[1] < math.cos(math.radians(degrees))


def _feet(box: Bounds) -> Point:
    return (box[0] + box[3]) / 2, box[1], (box[2] + box[5]) / 2
