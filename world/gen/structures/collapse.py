"""Takes the top off a piece, to make a ruin of it."""

import numpy as np

from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.masks import dilated
from voxelsea.world.gen.recipe_structures import Piece
from voxelsea.world.gen.structures.choices import Choices
from voxelsea.world.gen.structures.legend import OPEN_INDEX
from voxelsea.world.gen.structures.pieces import Template


def collapsed(template: Template, piece: Piece, choices: Choices) -> U16x3:
    """A piece's cells without its top, which has fallen along a ragged slope. Chests are spared."""
    if not piece.collapse:
        return template.cells
    height, length, width = template.cells.shape
    along_x, along_z = choices.fraction() - 0.5, choices.fraction() - 0.5
    slope = np.arange(width) * along_x + np.arange(length)[:, None] * along_z
    slope = (slope - slope.min()) / max(slope.max() - slope.min(), 1e-9)
    ragged = np.array([choices.below(3) for _ in range(length * width)]).reshape(length, width)
    fallen = piece.collapse * (height - piece.sink) * (0.5 + choices.fraction() / 2)
    spared = max((cell[1] + 2 for cell, _ in template.markers), default=piece.sink)
    tops = np.maximum(height - fallen * slope - ragged, spared)
    levels = np.arange(height)[:, None, None]
    cells: U16x3 = template.cells * (levels < tops)
    is_block = cells > OPEN_INDEX
    cells[is_block & ~_joined_to(is_block & (levels < max(spared, 1)), is_block)] = 0
    return cells


def _joined_to(base: Bool3, is_block: Bool3) -> Bool3:
    """The blocks that are joined to a base, face to face."""
    reached = base.copy()
    while (new := dilated(reached) & is_block & ~reached).any():
        reached |= new
    return reached
