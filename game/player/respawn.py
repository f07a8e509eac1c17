"""Where the dead come back, so that a pit or lava at the spawn does not kill them for ever."""

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.player.movement import liquid_around
from voxelsea.game.player.vitals import SAFE_FALL
from voxelsea.world.base.space import SIDE, Point, column_of, square
from voxelsea.world.content.blocks import DRY, LAVA
from voxelsea.world.gen.search.standing_room import feet_in, standing_room
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.sampling import is_blocked, liquid_at


def is_safe(grid: Grid, player: Player) -> bool:
    x0, y0, z0, x1, y1, z1 = player.box
    drop = (x0, y0 - SAFE_FALL, z0, x1, y1, z1)
    breathes = liquid_at(grid, player.eye) == DRY
    return breathes and is_blocked(grid, drop) and liquid_around(grid, drop) != LAVA


def nearest_footing(grid: Grid, position: Point) -> Point:
    """In the nine columns around, which must be loaded. With none there, the position itself."""
    cells = np.concatenate(
        [
            np.argwhere(standing_room(grid.column_states(key), grid.blocks))[:, (2, 0, 1)]
            + (key[0] * SIDE, 0, key[1] * SIDE)
            for key in square(column_of(position), 1)
        ]
    )
    if not len(cells):
        return position
    x, y, z = cells[
        np.square(np.add(cells, (0.5, 0, 0.5)) - position).sum(axis=1).argmin()
    ].tolist()
    return feet_in((x, y, z))
