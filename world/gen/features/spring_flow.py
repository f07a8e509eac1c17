"""Lets a new column's springs run as far as its borders, so that falls are seen already flowing."""

import numpy as np

from voxelsea.world.base.arrays import I64x2, U8x2, U16x2
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.grid.cells import lone_column
from voxelsea.world.grid.column import NO_TICKS
from voxelsea.world.physics.reactions import disturbed_by, find_reactions, held_by


def run_springs(sections: U16x2, springs: U8x2, physics: BlockPhysics) -> I64x2:
    """Returns the updates that carry the flow on once the column has neighbours."""
    spots = np.flatnonzero(springs)
    if not len(spots):
        return NO_TICKS
    cells, states = lone_column(sections), sections.reshape(-1)
    waves = [wave := springs.ravel()[spots].astype(np.int64) << 8 | spots]
    while len(wave):
        restless, results, _ = find_reactions(cells, physics, disturbed_by(cells, physics, wave))
        liquid = ~(physics.falls | physics.explodes)[states[restless]]  # only a tick has bodies
        wave, firsts = np.unique(restless[liquid], return_index=True)
        results = results[liquid][firsts]
        held = held_by(cells, physics, wave, results)
        states[held] = physics.emptied[states[held]]
        states[wave] = results
        waves.append(wave)
    awake = np.unique(np.concatenate(waves))
    return np.column_stack((awake, np.zeros_like(awake)))
