"""How players show on the map: an arrow for oneself, and a face with a pointer for each other."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.ui.style import PANEL, CanvasPoint
from voxelsea.game.core.player import Player
from voxelsea.render.ui.canvas import WHITE, Canvas, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width
from voxelsea.render.ui.portraits import FACE_SIDE, draw_face
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.base.space import look_direction

OUTLINE = (0.03, 0.05, 0.1, 1)
_POINTER_DISTANCE = 7  # from the middle of a face
_LONGEST_NAME = 90


class PlayerMarker(NamedTuple):
    """Another player, and where on the canvas they are marked."""

    place: CanvasPoint
    player: Player
    skin: str
    distance: int = 0  # in blocks, if they are beyond the map


def draw_arrow(canvas: Canvas, place: CanvasPoint, yaw: float) -> None:
    x, y = np.floor(place)
    for margin, colour in ((1.3, OUTLINE), (0, WHITE)):
        canvas.rects(_arrowhead(round(yaw), margin) + np.array((x, y, x, y), np.float32), colour)


def draw_player_markers(canvas: Canvas, markers: Sequence[PlayerMarker], area: Rect) -> None:
    """Names go over all the faces, and one that would cover another name is left out."""
    for (x, y), player, skin, _ in markers:
        east, _, south = look_direction(player.yaw, 0)
        pointer = x + east * _POINTER_DISTANCE, y + south * _POINTER_DISTANCE
        draw_arrow(canvas, pointer, player.yaw)
        left, top = int(x) - FACE_SIDE // 2, int(y) - FACE_SIDE // 2
        canvas.rect((left - 1, top - 1, FACE_SIDE + 2, FACE_SIDE + 2), OUTLINE)
        draw_face(canvas, skin, left, top)
    labels: list[Rect] = []
    for (x, y), player, _, distance in markers:
        name = shortened(player.shown_name, _LONGEST_NAME)
        if distance:
            name += f", {distance:,} away"
        width = text_width(name) + 4
        start = max(area[0], min(int(x) - width // 2, area[0] + area[2] - width))
        label = (start, int(y) - 26, width, LINE_HEIGHT)
        if not any(_overlap(label, other) for other in labels):
            labels.append(label)
            canvas.rect(label, PANEL)
            canvas.text(name, start + 2, label[1])


@functools.cache
def _arrowhead(yaw: int, margin: float) -> F32x2:
    """Returns the box of each pixel. It is rasterised, so that it is as blocky as the rest."""
    east, _, south = look_direction(yaw, 0)
    x, y = np.mgrid[-8:9, -8:9].reshape(2, -1)
    ahead, aside = x * east + y * south, np.abs(x * south - y * east)
    inked = (2.2 * aside + ahead < 6 + 2 * margin) & (ahead + 0.6 * aside > -2.5 - margin)
    return np.column_stack((x, y, x + 1, y + 1))[inked].astype(np.float32)


def _overlap(a: Rect, b: Rect) -> bool:
    return all(a[n] < b[n] + b[n + 2] and b[n] < a[n] + a[n + 2] for n in (0, 1))
