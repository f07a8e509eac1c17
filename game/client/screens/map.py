"""The map, and the list of places to go back to."""

from dataclasses import dataclass
from functools import partial

from pyglet.window import key

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.maps.world_map import GRAVE, WorldMap
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import Dialog
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import (
    DANGER,
    EDGE,
    GAP,
    MUTED,
    PANEL,
    ROW,
    SHEET,
    CanvasPoint,
    across,
    inside,
)
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, Widget
from voxelsea.game.protocol.requests import AddWaypoint, RemoveWaypoint, Travel
from voxelsea.game.protocol.roles import Role
from voxelsea.render.ui.canvas import Canvas, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, text_width
from voxelsea.world.base.space import Point
from voxelsea.world.storage.names import LONGEST_NAME

_PANEL_WIDTH, _PAN = 132, 24
_ARROWS = {
    key.MOTION_LEFT: (_PAN, 0),
    key.MOTION_RIGHT: (-_PAN, 0),
    key.MOTION_UP: (0, _PAN),
    key.MOTION_DOWN: (0, -_PAN),
}


class MapScreen(Menu):
    """The map screen, with the list of waypoints and other places beside it."""

    opened_by = "map"

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._session = scene.session
        self._player = scene.session.player
        edited = scene.view.renderer.horizon.edited_columns
        self._map = WorldMap(scene.session, edited, scene.app.settings.view_distance)

    def draw_behind(self, seconds: float) -> None:
        self._scene.update(seconds)

    def arrange(self) -> list[Widget]:
        split = int(self.canvas.width) - _PANEL_WIDTH
        height = int(self.canvas.height)
        x = split + 2 * GAP
        width = _PANEL_WIDTH - 5 * GAP
        area = (x, 48, width, height - 48 - 2 * (ROW + GAP))
        others = [own for own in self._session.sim.bodily_players if own is not self._player]
        places = [(other.shown_name, other.position) for other in others]
        places += [(GRAVE, grave) for grave in self._session.graves]
        if self._player.bed:
            places.append(("Bed", self._player.bed[1]))
        rows: list[list[Widget]] = [
            [Button((x, area[1], width, ROW), name, partial(self._go, point))]
            for name, point in (*places, ("Spawn", self._session.sim.state.spawn))
        ]
        for name, point in self._player.waypoints.items():
            go = Button((x, area[1], width - ROW, ROW), name, partial(self._go, point))
            cross = (x + width - ROW + 2, area[1], ROW - 2, ROW)
            remove = partial(self._remove, name)
            rows.append([go, Button(cross, "x", remove, lit_face=DANGER)])
        further, centre, closer = across((x, height - 2 * (ROW + GAP), width, ROW), 3)
        return [
            _MapWidget((0, 0, split, self.canvas.height), self._map),
            Drawing((split, 0, _PANEL_WIDTH + 1, self.canvas.height), self._draw_panel),
            Button((x, 2 * GAP, width, ROW), "Mark where I am", self._mark),
            Label(
                (x, 34, width, LINE_HEIGHT),
                "Go to" if self._may_travel else "Show",
                MUTED,
                centred=False,
            ),
            *self.scroller.arrange(area, ROW + 2, rows),
            Button(further, "-", partial(self._map.zoom, -1)),
            Button(centre, "Me", self._map.recentre),
            Button(closer, "+", partial(self._map.zoom, 1)),
            Button((x, height - ROW - GAP, width, ROW), "Close", self.app.back),
        ]

    def typed(self, text: str) -> None:
        self._map.zoom({"+": 1, "=": 1, "-": -1}.get(text, 0))

    def edited(self, motion: int, *, selecting: bool) -> None:
        if self.focus == 0:
            self._map.pan(*_ARROWS.get(motion, (0, 0)))
        else:
            super().edited(motion, selecting=selecting)

    def scrolled(self, up: float) -> None:
        if inside(self.app.pointer, self.arrange()[0].rect):
            self._map.zoom(up, self.app.pointer)
        else:
            super().scrolled(up)

    def _draw_panel(self, rect: Rect) -> None:
        canvas = self.canvas
        pointer = self.app.pointer
        canvas.rect(rect, (*SHEET[:3], 1))
        canvas.rect((*rect[:2], 1, rect[3]), EDGE)
        text = "You are at x {:,.0f}, z {:,.0f}".format(*self._player.position[::2])
        if pointer[0] < rect[0]:
            text = "Pointing at x {:,.0f}, z {:,.0f}".format(*self._map.spot_at(pointer))
        canvas.rect((2, 2, text_width(text) + 6, LINE_HEIGHT), PANEL)
        canvas.text(text, 5, 2)

    def _mark(self) -> None:
        line = LineBuffer(LONGEST_NAME)

        def add() -> None:
            self._session.ask(AddWaypoint(line.text))

        hint = "The home command leads to the one named Home."
        self.app.open(Dialog(self.app, "Name this place", hint, "Mark", add, line))

    def _remove(self, name: str) -> None:
        remove = partial(self._session.send, RemoveWaypoint(name))
        self.app.open(Dialog(self.app, "Remove the waypoint?", f'"{name}"', "Remove", remove))

    @property
    def _may_travel(self) -> bool:
        return self._player.creative and self._session.sender.role >= Role.BUILDER

    def _go(self, point: Point) -> None:
        if not self._may_travel:  # one walks there
            self._map.recentre(point)
            return
        self.app.back()
        self._session.send(Travel(point))


@dataclass
class _MapWidget(Widget):
    """The area of the screen that shows the map, and that is dragged to pan it."""

    map: WorldMap

    def draw(self, canvas: Canvas, lit: bool) -> None:
        self.map.draw(canvas, self.rect)

    def press(self, place: CanvasPoint) -> None:
        self.map.grip = self.map.spot_at(place)

    def drag(self, place: CanvasPoint) -> None:
        self.map.hold_at(self.map.grip, place)
