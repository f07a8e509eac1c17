"""Where one can stand in a generated column, and where its caves open."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from world.arrays import Bool2, Bool3, U16x3
from world.blocks import AIR, Blocks
from world.gen.draft import RIM, Draft
from world.space import SIDE, Cell, ColumnKey, Point

_MOUTH_DEPTH = 6


def standing_room(states: U16x3, blocks: Blocks) -> Bool3:
    """[y, z, x]: dry cells for the feet, with a floor below and room for the head."""
    clear = ~blocks.tables.collides[states] & (blocks.tables.fluid[states] == 0)
    room = np.zeros(states.shape, np.bool_)
    room[1:-1] = blocks.tables.opaque[states[:-2]] & clear[1:-1] & clear[2:]
    return room


def level_ground(room: Bool3) -> Bool3:
    """The standing room from which a step in any direction is safe."""
    near = room | np.roll(room, 1, axis=0) | np.roll(room, -1, axis=0)
    level = np.zeros(room.shape, np.bool_)
    level[:, 1:-1, 1:-1] = sliding_window_view(near, (3, 3), axis=(1, 2)).all(axis=(3, 4))
    return level & room


def cave_mouths(draft: Draft) -> Bool2:
    """[z, x]: where a cave has taken the ground, and goes on down."""
    mouths = draft.undermined[RIM:-RIM, RIM:-RIM].copy()
    for z, x in np.argwhere(mouths).tolist():
        top = draft.ground[z + RIM, x + RIM]
        mouths[z, x] = (draft.states[max(0, top - _MOUTH_DEPTH) : top, z, x] == AIR).all()
    return mouths


def best_cell(key: ColumnKey, score: U16x3 | Bool3) -> Cell:
    """The highest of the cells with the best score."""
    y, z, x = np.unravel_index(score.size - 1 - score.ravel()[::-1].argmax(), score.shape)
    return key[0] * SIDE + int(x), int(y), key[1] * SIDE + int(z)


def feet_in(cell: Cell) -> Point:
    return cell[0] + 0.5, float(cell[1]), cell[2] + 0.5
