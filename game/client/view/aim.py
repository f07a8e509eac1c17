"""What shows of the player's aim: an outline, cracks, a brush, the selection and a paste."""

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.client.session import Session
from voxelsea.render.frame.scene import Cracks, InstanceBatch, Marks
from voxelsea.world.base.arrays import I64x2
from voxelsea.world.base.space import Bounds, Cell, Point
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.solids import interior
from voxelsea.world.grid.brush import Brush
from voxelsea.world.physics.sampling import boxes_at

_POINTER = 0.08  # the radius of the mark on smooth ground that is within reach
_DIGGING = 0.6  # what that grows by, while the ground is dug
_MOST_GHOSTS = 6000
_GHOSTLY = (0.12, 0.2, 0.3, 0.8)  # how white, and how opaque


class AimMarks:
    """Works out what shows a player's aim: a block's outline, its cracks, a brush or a paste."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._shell: tuple[Build, I64x2] | None = None  # the clipboard, and its cells that show

    def marks(self, eye: Point) -> Marks:
        editor = self._session.editor
        interaction = self._session.interaction
        grid = self._session.grid
        look = self._session.player.look
        if editor.pasting:
            corner = interaction.paste_corner(eye, look)
            size = np.take(editor.copied.shape, (2, 0, 1))
            ghosts = self._ghosts(editor.copied, corner)
            return Marks(frames=[_box(corner, corner + size)], ghosts=ghosts)
        corners = [corner for corner in editor.corners if corner]
        frames = [_box(np.min(corners, axis=0), np.max(corners, axis=0) + 1)] if corners else []
        hit = interaction.aim(eye, look)
        if not hit:
            return Marks(frames=frames)
        if interaction.brush.in_hand:
            brush = interaction.brush.brush_at(hit)
            blocked = interaction.brush.adds_and_removes and interaction.brush.reaches_a_player(
                brush
            )
            return Marks(frames=frames, brush=brush, blocked=blocked)
        has_boat = interaction.boat_use.in_sight(eye, look) is not None
        if has_boat or interaction.combat.body_in_sight(eye, look):
            return Marks(frames=frames)
        progress = interaction.mining.progress_at(hit.cell)
        state = grid.state(hit.cell)
        if grid.blocks[state].smooth:
            pointer = Brush("sphere", hit.point, _POINTER + _DIGGING * progress)
            return Marks(frames=frames, brush=pointer)
        parts = np.array(boxes_at(grid, hit.cell, state))
        outline = _box(parts[:, :3].min(axis=0), parts[:, 3:].max(axis=0))
        cracks = Cracks(hit.cell, state, progress) if progress else None
        return Marks([outline], frames, cracks=cracks)

    def _ghosts(self, build: Build, corner: Cell) -> InstanceBatch:
        """The blocks on a build's outside, or an even share of them if it is large."""
        states = build.states
        if not self._shell or self._shell[0] is not build:
            hidden = interior(self._session.grid.blocks.tables.opaque[states])
            cells = np.argwhere((states != AIR) & ~hidden)
            self._shell = build, np.random.default_rng(0).permutation(cells)[:_MOST_GHOSTS]
        cells = self._shell[1]
        return InstanceBatch(
            positions=cells[:, (2, 0, 1)].astype(float) + np.add(corner, 0.5),
            sizes=np.full(len(cells), 1.002),
            states=states[tuple(cells.T)],
            colours=np.tile(_GHOSTLY, (len(cells), 1)),
            extras=np.zeros((len(cells), 2)),
        )


def _box(low: ArrayLike, high: ArrayLike) -> Bounds:
    x0, y0, z0, x1, y1, z1 = np.append(low, high).astype(float).tolist()
    return x0, y0, z0, x1, y1, z1
