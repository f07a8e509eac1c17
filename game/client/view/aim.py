"""What shows of the player's aim: an outline, cracks, a brush, the selection and a paste."""

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.simulation.session import Session
from voxelsea.render.frame.scene import Cracks, InstanceBatch, Marks
from voxelsea.world.base.arrays import I64x2, U16x3
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.content.blocks import AIR
from voxelsea.world.editing.solids import interior
from voxelsea.world.grid.brush import Brush
from voxelsea.world.physics.collision import Bounds
from voxelsea.world.physics.sampling import boxes_at

_POINTER = 0.08  # the radius of the mark on smooth ground that is within reach
_DIGGING = 0.6  # what that grows by, while the ground is dug
_MOST_GHOSTS = 6000
_GHOSTLY = (0.12, 0.2, 0.3, 0.8)  # how white, and how opaque


class Aim:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._outer: tuple[U16x3, I64x2] | None = None  # a copy, and its cells that are shown

    def marks(self, eye: Point) -> Marks:
        session, hands, look = self._session, self._session.hands, self._session.player.look
        corners = [corner for corner in session.workshop.corners if corner]
        boxes = [_box(np.min(corners, axis=0), np.max(corners, axis=0) + 1)] if corners else []
        if session.workshop.pasting:
            build, corner = session.workshop.copied, hands.paste_corner(eye, look)
            size = np.take(build.shape, (2, 0, 1))
            return Marks(frames=[_box(corner, corner + size)], ghosts=self._ghosts(build, corner))
        if not (hit := hands.aim(eye, look)):
            return Marks(frames=boxes)
        if hands.sculptor.in_hand:
            brush = hands.sculptor.brush_at(hit)
            return Marks(frames=boxes, brush=brush, blocked=hands.sculptor.reaches_player(brush))
        progress = hands.miner.progress_at(hit.cell)
        if session.grid.blocks[state := session.grid.state(hit.cell)].smooth:
            return Marks(
                frames=boxes, brush=Brush("sphere", hit.point, _POINTER + _DIGGING * progress)
            )
        parts = np.array(boxes_at(session.grid, hit.cell, state))
        whole = [_box(parts[:, :3].min(axis=0), parts[:, 3:].max(axis=0))]
        return Marks(whole, boxes, cracks=Cracks(hit.cell, state, progress) if progress else None)

    def _ghosts(self, build: U16x3, corner: Cell) -> InstanceBatch:
        """Its outside, or of a large one an even share of that."""
        if not self._outer or self._outer[0] is not build:
            hidden = interior(self._session.grid.blocks.tables.opaque[build])
            cells = np.argwhere((build != AIR) & ~hidden)
            self._outer = build, np.random.default_rng(0).permutation(cells)[:_MOST_GHOSTS]
        cells = self._outer[1]
        positions, count = cells[:, (2, 0, 1)].astype(float) + np.add(corner, 0.5), len(cells)
        colours = np.tile(_GHOSTLY, (count, 1))
        return InstanceBatch(
            positions, np.full(count, 1.002), build[tuple(cells.T)], colours, np.zeros((count, 2))
        )


def _box(low: ArrayLike, high: ArrayLike) -> Bounds:
    x0, y0, z0, x1, y1, z1 = np.append(low, high).astype(float).tolist()
    return x0, y0, z0, x1, y1, z1
