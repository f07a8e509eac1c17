"""The lines of text that the signs near a player show."""

import functools
import math

import numpy as np

from voxelsea.game.client.session import Session
from voxelsea.game.items.sign_text import LINES, SIGN, SIGN_COLUMNS
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.scene import SignLines
from voxelsea.render.packs.pack import ResourcePack
from voxelsea.render.passes.signs import LINE_PITCH, MOST_LINES, READ_WITHIN
from voxelsea.render.terrain.meshing.fitting_models import BOARDS, clockwise_from_north
from voxelsea.render.ui.canvas import Colour
from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.space import Cell, column_of, square
from voxelsea.world.content.registry import Content

_DARK_INK, _PALE_INK = (0.07, 0.04, 0.02, 1), (1, 0.96, 0.86, 1)
_DARK_WOOD = 0.36  # in brightness
_ROWS = np.arange(LINES) - 1.44  # below the middle. A line has more room under its ink than over
_OFF_THE_BOARD = 0.1  # in sixteenths of a block


def board_colour(content: Content, state: int, pack: ResourcePack) -> Colour:
    block = content.blocks[state]
    image = pack.image(f"blocks/{block.block.texture or block.name}", content.textures)
    red, green, blue = (image.mean_colour / 255).tolist()
    return red, green, blue, 1


def ink_on(board: Colour) -> Colour:
    red, green, blue, _ = board
    return _PALE_INK if 0.3 * red + 0.6 * green + 0.1 * blue < _DARK_WOOD else _DARK_INK


class SignViews:
    """Places the lines of the nearest signs on their boards."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._layout = functools.cache(self._lay_out)
        self._pack = session.pack

    def lines(self, camera: Camera) -> SignLines | None:
        if self._pack is not self._session.pack:  # its wood may need the other ink
            self._pack = self._session.pack
            self._layout.cache_clear()
        texts = []
        cells = []
        layouts = []
        for cell, lines in self._nearest(camera):
            layout = self._layout(self._session.grid.state(cell))
            for text, own in zip(lines, layout, strict=False):
                if text:
                    texts.append(text)
                    cells.append(cell)
                    layouts.append(own)
        if not texts:
            return None
        offsets, angles, inks = np.hsplit(np.array(layouts), (3, 4))
        return SignLines(texts, offsets + cells, angles[:, 0], inks)

    def _nearest(self, camera: Camera) -> list[tuple[Cell, list[str]]]:
        columns = self._session.signs.of_kind(SIGN)
        if not columns:
            return []
        near = columns.keys() & square(column_of(camera.eye), SIGN_COLUMNS)
        signs = [sign for key in near for sign in columns[key].items()]
        if not signs:
            return []
        middles = np.add([cell for cell, _ in signs], 0.5)
        distances = np.linalg.norm(middles - camera.eye, axis=1)
        shown = np.flatnonzero(
            (distances < READ_WITHIN) & camera.sees(middles, np.ones(len(signs)))
        )
        nearest = shown[distances[shown].argsort()][: MOST_LINES // LINES]
        return [(signs[index][0], signs[index][1].data.lines) for index in nearest.tolist()]

    def _lay_out(self, number: int) -> F64x2:
        """For each line: its middle in the cell, the angle of its board, and its colour."""
        state = self._session.grid.blocks[number]
        if state.shape.model not in BOARDS:
            return np.zeros((0, 8))  # a guest may hear of a sign before its block comes
        _, bottom, front, _, top, _ = BOARDS[state.shape.model]
        angle = math.radians(clockwise_from_north(state))
        out = (8 - front + _OFF_THE_BOARD) / 16
        x, z = 0.5 + out * math.sin(angle), 0.5 - out * math.cos(angle)
        heights = (top + bottom) / 32 - _ROWS * LINE_PITCH
        ink = ink_on(board_colour(self._session.content, number, self._pack))
        return np.array([(x, y, z, angle, *ink) for y in heights])
