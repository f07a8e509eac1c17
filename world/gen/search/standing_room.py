"""Where one can stand in a generated column, and where its caves open."""

import itertools

import numpy as np

from voxelsea.world.base.arrays import Bool2, Bool3, U16x3
from voxelsea.world.base.space import SIDE, Cell, Point
from voxelsea.world.content.blocks import AIR, BlockRegistry
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn

_MOUTH_DEPTH = 6


def standing_room(states: U16x3, blocks: BlockRegistry) -> Bool3:
    """[y, z, x]: dry cells for the feet, with a floor below and room for the head."""
    clear = ~blocks.tables.collides[states] & (blocks.tables.fluid[states] == 0)
    room = np.zeros(states.shape, np.bool_)
    room[1:-1] = blocks.tables.opaque[states[:-2]] & clear[1:-1] & clear[2:]
    return room


def level_ground(room: Bool3) -> Bool3:
    """The standing room from which any step is safe. The rim is never known to be."""
    near = room | np.roll(room, 1, axis=0) | np.roll(room, -1, axis=0)
    padded = np.pad(near, ((0, 0), (1, 1), (1, 1)))
    for z, x in itertools.product(range(3), repeat=2):
        room = room & padded[:, z : z + SIDE, x : x + SIDE]
    return room


def cave_mouths(draft: ProtoColumn) -> Bool2:
    """[z, x]: where a cave has taken the ground, and goes on down."""
    mouths = draft.undermined[RIM:-RIM, RIM:-RIM].copy()
    for z, x in np.argwhere(mouths).tolist():
        top = draft.ground[z + RIM, x + RIM]
        mouths[z, x] = (draft.states[max(0, top - _MOUTH_DEPTH) : top, z, x] == AIR).all()
    return mouths


def feet_in(cell: Cell) -> Point:
    return cell[0] + 0.5, float(cell[1]), cell[2] + 0.5
