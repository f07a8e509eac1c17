"""A map that pans and zooms: the generated land, its edits, and the loaded blocks over them."""

import itertools
import math

import numpy as np

from voxelsea.game.client.maps.built import built_picture, is_underground
from voxelsea.game.client.maps.player_markers import (
    OUTLINE,
    PlayerMarker,
    draw_arrow,
    draw_player_markers,
)
from voxelsea.game.client.maps.tiles import TILE, MapTiles
from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import ACCENT, GOLD, PANEL, SHEET, WARNING, CanvasPoint, inside
from voxelsea.game.client.view.player_models import shown_skin
from voxelsea.render.horizon.edited_columns import EditedColumns
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour, Rect, picture_of
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width
from voxelsea.world.base.space import BORDER, SIDE, Point, column_of

GRAVE = "Your things"
_ZOOMS = (-4, 2)  # powers of two: pixels to a block
_MOST_BUILT = 16  # columns from the player
_DIM = (1, 1, 1, 0.12)  # the land overhead
_LONGEST_LABEL = 90
_EDGE_MARGIN = (14, 28)  # which leaves room for a name over a face


class WorldMap:
    """The in-game map, which pans and zooms: terrain, what is built on it, and markers."""

    def __init__(self, session: Session, edited: EditedColumns, view_distance: int) -> None:
        self._session = session
        self._player = player = session.player
        self._zoom = 0.0
        self._rect: Rect = (0, 0, 1, 1)
        self._edited = edited
        self._built_radius = min(view_distance // SIDE, _MOST_BUILT)
        self._paint()
        self.centre = self.grip = player.position[::2]

    def _paint(self) -> None:
        """Starts the pictures anew, in the colours of the present resource pack."""
        session = self._session
        eye = self._player.eye
        radius = self._built_radius
        self._tiles = MapTiles(session.world.generator, self._edited, session.pack)
        self._built = picture_of(built_picture(session.grid, eye, radius, session.pack), sharp=True)
        self._dimmed = is_underground(session.grid, eye)
        x, z = column_of(eye)
        self._built_corner = (x - radius) * SIDE, (z - radius) * SIDE

    @property
    def _scale(self) -> float:
        return 2.0 ** round(self._zoom)

    def recentre(self, point: Point | None = None) -> None:
        self.centre = (point or self._session.player.position)[::2]

    def spot_at(self, place: CanvasPoint) -> CanvasPoint:
        x, z = (self.centre[n] + (place[n] - self._middle(n)) / self._scale for n in (0, 1))
        return x, z

    def pan(self, right: float, down: float) -> None:
        moved = self.centre[0] - right / self._scale, self.centre[1] - down / self._scale
        x, z = (max(-BORDER, min(along, BORDER)) for along in moved)
        self.centre = x, z

    def hold_at(self, spot: CanvasPoint, place: CanvasPoint) -> None:
        now = self._place_of(spot)
        self.pan(place[0] - now[0], place[1] - now[1])

    def zoom(self, steps: float, about: CanvasPoint | None = None) -> None:
        about = about or (self._middle(0), self._middle(1))
        spot = self.spot_at(about)
        self._zoom = max(_ZOOMS[0], min(self._zoom + steps, _ZOOMS[1]))
        self.hold_at(spot, about)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._rect = rect
        if self._tiles.pack is not self._session.pack:
            self._paint()
        canvas.rect(rect, (*SHEET[:3], 1))
        self._draw_tiles(canvas)
        side = self._built.size[0] * self._scale
        canvas.picture((*self._place_of(self._built_corner), side, side), self._built)
        marks = [("Spawn", self._session.sim.state.spawn, GOLD)]
        marks += [(name, point, ACCENT) for name, point in self._player.waypoints.items()]
        if self._player.bed:
            marks.append(("Bed", self._player.bed[1], GOLD))
        graves = self._session.graves
        marks += [(GRAVE, grave, WARNING) for grave in graves]
        named: list[CanvasPoint] = []
        for name, point, colour in reversed(marks):
            place = self._place_of(point[::2])
            if inside(place, rect):
                crowded = any(
                    abs(x - place[0]) < _LONGEST_LABEL / 2 and abs(y - place[1]) < LINE_HEIGHT
                    for x, y in named
                )
                draw_marker(canvas, place, "" if crowded else name, colour)
                if not crowded:
                    named.append(place)
        self._draw_others(canvas)
        draw_arrow(canvas, self._place_of(self._player.position[::2]), self._player.yaw)

    def _draw_tiles(self, canvas: Canvas) -> None:
        x, y, width, height = self._rect
        spacing = max(round(1 / self._scale), 1)
        blocks = TILE * spacing
        corners = zip(self.spot_at((x, y)), self.spot_at((x + width, y + height)), strict=True)
        spans = [
            range(int(low // blocks) * blocks, math.ceil(high), blocks) for low, high in corners
        ]
        keys = [(west, north, spacing) for west, north in itertools.product(*spans)]
        keys.sort(key=lambda key: math.dist(np.add(key[:2], blocks / 2), self.centre))
        for key, tile in zip(keys, self._tiles.get(keys), strict=True):
            if tile:
                side = blocks * self._scale
                canvas.picture(
                    (*self._place_of(key[:2]), side, side), tile, _DIM if self._dimmed else WHITE
                )

    def _draw_others(self, canvas: Canvas) -> None:
        """One who is off the map is marked at its edge, to show the way to them."""
        _, _, width, height = self._rect
        middle = np.array((self._middle(0), self._middle(1)))
        reach = np.maximum((width / 2 - _EDGE_MARGIN[0], height / 2 - _EDGE_MARGIN[1]), 1)
        markers = []
        for player in self._session.sim.bodily_players:
            if player is not self._player:
                offset = self._place_of(player.position[::2]) - middle
                overshoot = max((np.abs(offset) / reach).max(), 1)
                x, y = (middle + offset / overshoot).tolist()
                distance = round(math.dist(player.position, self._player.position))
                skin = shown_skin(self._session, player)
                markers.append(PlayerMarker((x, y), player, skin, distance if overshoot > 1 else 0))
        draw_player_markers(canvas, markers, self._rect)

    def _middle(self, axis: int) -> float:
        return self._rect[axis] + self._rect[axis + 2] // 2

    def _place_of(self, spot: CanvasPoint) -> CanvasPoint:
        x, y = (self._middle(n) + (spot[n] - self.centre[n]) * self._scale for n in (0, 1))
        return x, y


def draw_marker(canvas: Canvas, place: CanvasPoint, name: str, colour: Colour) -> None:
    x, y = map(int, place)
    name = shortened(name, _LONGEST_LABEL)
    canvas.rect((x - 3, y - 3, 7, 7), OUTLINE)
    canvas.rect((x - 2, y - 2, 5, 5), colour)
    left = x - text_width(name) // 2
    if name:
        canvas.rect((left - 2, y - 20, text_width(name) + 4, LINE_HEIGHT), PANEL)
        canvas.text(name, left, y - 20, colour)
