"""Finds where a player can stand in a generated column, and where its caves open."""

import itertools

import numpy as np

from voxelsea.world.base.arrays import Bool2, Bool3, U16x3
from voxelsea.world.base.space import SIDE, Cell, Point
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn

_MOUTH_DEPTH = 6


def standing_room(states: U16x3, blocks: BlockRegistry) -> Bool3:
    """A mask of [y, z, x]: the dry cells that have a floor below and room for the head."""
    clear = ~blocks.tables.collides[states] & (blocks.tables.fluid[states] == 0)
    room = np.zeros(states.shape, np.bool_)
    room[1:-1] = blocks.tables.opaque[states[:-2]] & clear[1:-1] & clear[2:]
    return room


def level_ground(room: Bool3) -> Bool3:
    """Narrows standing room to the cells from which a step in any direction is safe.

    Cells on the column's border are left out, because their neighbours are not known.
    """
    near = room | np.roll(room, 1, axis=0) | np.roll(room, -1, axis=0)
    padded = np.pad(near, ((0, 0), (1, 1), (1, 1)))
    for z, x in itertools.product(range(3), repeat=2):
        room = room & padded[:, z : z + SIDE, x : x + SIDE]
    return room


def cave_mouths(proto: ProtoColumn) -> Bool2:
    """A mask of [z, x]: where a cave has carved away the ground, and goes on down."""
    mouths = proto.ground_carved[RIM:-RIM, RIM:-RIM].copy()
    for z, x in np.argwhere(mouths).tolist():
        top = proto.ground[z + RIM, x + RIM]
        mouths[z, x] = (proto.states[max(0, top - _MOUTH_DEPTH) : top, z, x] == AIR).all()
    return mouths


def feet_in(cell: Cell) -> Point:
    """The position of the feet of a player who stands in the middle of a cell."""
    return cell[0] + 0.5, float(cell[1]), cell[2] + 0.5
