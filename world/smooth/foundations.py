"""Levels smooth ground under what is built on it, so that a block neither hovers nor sinks.

The surface only moves between the samples below and above the block's underside. So no cell becomes
ground or stops being it, and nothing is gained or lost.
"""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.world.base.arrays import Bool1, I64x1, I64x2, U16x1
from voxelsea.world.grid.cells import NOWHERE
from voxelsea.world.grid.density import SAMPLE, TOUCHING, nearness_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import DensityChange
from voxelsea.world.grid.hermite import HERMITE_EDGE, NO_HERMITE, HermiteData
from voxelsea.world.smooth.reshaping import nearness_at

_LEVEL = 256  # between the addresses of a cell and the one above it
_UNDERSIDE = 1 - SAMPLE[1]  # its height above the sample below
_BELOW, _ABOVE = nearness_of(np.array([_UNDERSIDE, 1 - _UNDERSIDE]))
_BANK_WIDTH = 0.45  # from a block's side to just short of the next sample
_X, _Y, _Z = range(3)
_UP = (0, 1, 0)
# The four vertices under a block depend on the nine cells around it, and the nine below those.
_AROUND = np.array([(x, 0, z) for x, z in itertools.product((-1, 0, 1), repeat=2)])
_NEIGHBOURS = np.concatenate((_AROUND, _AROUND + _UP))  # of an edge: their foundations reach it


def with_foundations(
    grid: Grid, change: DensityChange, addresses: I64x1, old: U16x1, new: U16x1
) -> DensityChange:
    """Adds level ground, under the solid blocks that an edit has just set on it, to a change."""
    tables = grid.blocks.tables
    places = _standing(grid, addresses[tables.collides[new] & ~tables.collides[old]])
    if not len(places):
        return change
    around = _addresses_at(grid, places, _AROUND)
    open_above = around[_is_ground(grid, around - _LEVEL) & ~_is_ground(grid, around)]
    levelled = np.concatenate((open_above - _LEVEL, open_above))
    nearness = np.repeat((_BELOW, _ABOVE), len(open_above))
    banks = np.concatenate([_banks(grid, places, axis) for axis in (_X, _Z)])
    old_nearness = nearness_at(grid, levelled)
    if not len(banks) and (nearness == old_nearness).all():
        return change

    floors = _edges(open_above - _LEVEL, _Y, _UNDERSIDE, _UP)
    # Ground that has closed in on a cube stays there.
    is_embedded = tables.opaque[grid.states_at(levelled)] & ~_is_ground(grid, levelled)
    nearness[is_embedded & (old_nearness == TOUCHING)] = TOUCHING
    added = ~np.isin(levelled, change.addresses)
    return DensityChange(
        np.concatenate((change.addresses, levelled[added])),
        np.concatenate((change.nearness, nearness[added])),
        np.concatenate((floors, banks)),
    )


def _is_ground(grid: Grid, addresses: I64x1) -> Bool1:
    is_ground: Bool1 = grid.blocks.tables.smooth[grid.states_at(addresses)]
    return is_ground


def _standing(grid: Grid, addresses: I64x1) -> I64x2:
    """The places of those of some cells that hold a solid block, with smooth ground beneath it."""
    addresses = addresses[(addresses != NOWHERE) & (addresses & 0xFF00 > 0)]
    states = grid.states_at(addresses)
    is_solid = grid.blocks.tables.collides[states] & ~grid.blocks.leaves[states]
    built = addresses[is_solid & ~_is_ground(grid, addresses)]
    return grid.cells_at(built[_is_ground(grid, built - _LEVEL)])


def _addresses_at(grid: Grid, places: I64x2, offsets: I64x2) -> I64x1:
    return np.unique(grid.addresses_of((places[:, None] + offsets).reshape(-1, 3)))


def _banks(grid: Grid, places: I64x2, axis: int) -> HermiteData:
    """The slopes along an axis from some foundations, up to higher ground and down to lower.

    Each is a plane that meets its level halfway between two cells, which is the block's side. One
    that lies between foundations at two levels is upright, and so meets both.
    """
    offsets = _AROUND[_AROUND[:, axis] < 1]
    starts = _addresses_at(grid, places, np.concatenate((offsets, offsets - _UP)))
    ends = grid.addresses_of(grid.cells_at(starts) + np.eye(3, dtype=np.int64)[axis])
    starts = starts[_is_ground(grid, starts) != _is_ground(grid, ends)]
    if not len(starts):
        return NO_HERMITE
    outward = np.where(_is_ground(grid, starts), 1, -1)
    others = _standing(grid, _addresses_at(grid, grid.cells_at(starts), _NEIGHBOURS))
    goes_up = np.isin(starts, _addresses_at(grid, others, offsets))
    goes_down = np.isin(starts, _addresses_at(grid, others, offsets - _UP))
    widths = np.where(goes_up & goes_down, 0.0, _BANK_WIDTH)
    normals = np.zeros((len(starts), 3))
    normals[:, axis] = outward * np.where(goes_up, 1 - _UNDERSIDE, _UNDERSIDE)
    normals[:, _Y] = widths
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return _edges(starts, axis, 0.5 + outward * np.where(goes_up, -widths, widths), normals)


def _edges(starts: I64x1, axis: int, shares: ArrayLike, normals: ArrayLike) -> HermiteData:
    edges = np.empty(len(starts), HERMITE_EDGE)
    edges["edge"] = starts << 2 | axis
    edges["share"] = shares
    edges["normal"] = normals
    return edges
