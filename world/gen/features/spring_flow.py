"""Lets a new column's springs flow as far as its borders, so waterfalls are already falling."""

import numpy as np

from voxelsea.world.base.arrays import I64x2, U8x2, U16x2
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.grid.cells import lone_column
from voxelsea.world.grid.column import NO_TICKS
from voxelsea.world.physics.reactions import disturbed_by, find_reactions, held_by


def run_springs(sections: U16x2, springs: U8x2, physics: BlockPhysics) -> I64x2:
    """Flows the springs in place. Returns the scheduled ticks that carry the flow over borders."""
    xz = np.flatnonzero(springs)
    if not len(xz):
        return NO_TICKS
    cells = lone_column(sections)
    states = sections.reshape(-1)
    wave = springs.ravel()[xz].astype(np.int64) << 8 | xz  # the addresses of the sources
    waves = [wave]
    while len(wave):
        reacting, results, _ = find_reactions(cells, physics, disturbed_by(cells, physics, wave))
        # Falling sand and lit TNT become entities, which only the simulation can make.
        is_liquid = ~(physics.falls | physics.explodes)[states[reacting]]
        wave, firsts = np.unique(reacting[is_liquid], return_index=True)
        results = results[is_liquid][firsts]
        unsupported = held_by(cells, physics, wave, results)
        states[unsupported] = physics.emptied[states[unsupported]]
        states[wave] = results
        waves.append(wave)
    changed = np.unique(np.concatenate(waves))
    return np.column_stack((changed, np.zeros_like(changed)))
