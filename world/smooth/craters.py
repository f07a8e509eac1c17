"""A blast leaves a round crater in smooth ground, as wide as its rays have broken it."""

import numpy as np

from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import Point
from voxelsea.world.content.blocks import AIR
from voxelsea.world.editing.edit import Edit, remove_blocks, replace_blocks
from voxelsea.world.editing.sculpting import plan_stroke
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.density import DEEPEST, SAMPLE
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.explosion import reach

_ENCLOSED = 90  # per cent of the broken cells
_BLAST_PROOF = 100  # resistance


def blast_crater(grid: Grid, centre: Point, power: float, blasted: I64x1, cause: int) -> Edit:
    """Cubes break as they do anywhere."""
    of_ground = grid.blocks.tables.smooth[grid.states_at(blasted)]
    if not of_ground.any():
        return remove_blocks(grid, blasted, cause)
    offsets = grid.cells_at(blasted[of_ground]) + np.subtract(SAMPLE, centre)
    radius = np.percentile(np.sqrt((offsets * offsets).sum(axis=1)), _ENCLOSED) + 0.25
    brush = Brush("sphere", centre, min(float(radius), reach(power) - DEEPEST - 1))
    dug, states, shaping = plan_stroke(grid, brush, AIR, grid.physics.resistance >= _BLAST_PROOF)
    cubes = blasted[~of_ground]
    states = np.concatenate((states, grid.physics.emptied[grid.states_at(cubes)]))
    return replace_blocks(grid, np.concatenate((dug, cubes)), states, cause, shaping)
