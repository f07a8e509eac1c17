"""The treasure map in the player's hand, in a corner of the screen."""

import math

import numpy as np

from voxelsea.game.client.maps.parchment import parchment_picture
from voxelsea.game.client.maps.player_markers import draw_arrow
from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.background_pictures import BackgroundPictures
from voxelsea.game.client.ui.style import GOLD, PANEL
from voxelsea.game.items.treasure_maps import Destination, destination_of, directions
from voxelsea.game.phrases import label_of, printable
from voxelsea.render.ui.canvas import WHITE, Canvas
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width
from voxelsea.world.base.arrays import U8x3

_SIDE = 104
_USED = _SIDE // 2 - 8  # how far from the cross the player may be shown
_FINEST, _COARSEST = 0.25, 128  # blocks to a pixel
_RED = (0.75, 0.12, 0.08, 1)
_INK = (0.36, 0.25, 0.15, 1)
_CROSS = np.array([(x, y, x + 2, y + 2) for x in range(-4, 3) for y in (x, -2 - x)], np.float32)


class HeldMap:
    """Draws a held map, with its cross in the middle. It zooms in as the player comes nearer."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pictures = BackgroundPictures(self._paint, sharp=True)

    def draw(self, canvas: Canvas) -> None:
        player = self._session.player
        destination = destination_of(player.inventory.hand.stack)
        if destination is None:
            return
        east, south = (player.position[axis] - destination.cell[axis] - 0.5 for axis in (0, 2))
        furthest = max(abs(east), abs(south), _USED * _FINEST)
        spacing = min(2 ** math.ceil(math.log2(furthest / _USED)), _COARSEST)
        left = int(canvas.width) - _SIDE - 6
        top = int(canvas.height) - _SIDE - 2 * LINE_HEIGHT - 34
        (picture,) = self._pictures.get([(destination, spacing)])
        if picture:
            canvas.picture((left, top, _SIDE, _SIDE), picture)
        x, y = left + _SIDE // 2, top + _SIDE // 2
        canvas.text("N", x - 2, top + 2, _INK, shadow=False)
        canvas.rects(_CROSS + np.array((x, y, x, y), np.float32), _RED)
        scale = min(1 / spacing, _USED / furthest)
        draw_arrow(canvas, (x + east * scale, y + south * scale), player.yaw)
        title = label_of(printable(destination.name))
        way = directions(player.position, destination, self._session.world.generator.sea_level)
        canvas.rect((left, top + _SIDE + 1, _SIDE, 2 * LINE_HEIGHT + 1), PANEL)
        for row, (text, colour) in enumerate(((title, GOLD), (way, WHITE))):
            line = shortened(text, _SIDE)
            canvas.text(
                line, x - text_width(line) // 2, top + _SIDE + 1 + row * LINE_HEIGHT, colour
            )

    def _paint(self, key: tuple[Destination, float]) -> U8x3:
        destination, spacing = key
        generator = self._session.world.generator
        return parchment_picture(generator, destination.cell[::2], spacing, _SIDE)
