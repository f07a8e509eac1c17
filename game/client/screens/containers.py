"""A chest or a furnace, above the player's own slots."""

import math

from voxelsea.game.blocks.furnace import SMELTING_TICKS, FurnaceData
from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.hud import SLOT_SIDE
from voxelsea.game.client.screens.slots import SlotMenu
from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import ACCENT, FACE, GAP, MUTED
from voxelsea.game.client.ui.widgets import Drawing, Label, Widget
from voxelsea.game.items.containers import Container
from voxelsea.game.items.inventory import HOTBAR, SLOTS
from voxelsea.game.phrases import display_name
from voxelsea.render.ui.canvas import Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.space import Cell

_WIDTH, _PADDING = HOTBAR * SLOT_SIDE, 8
_ROOM_FOR_TITLE = 20 + _PADDING
_EMBER = (1, 0.6, 0.15, 1)


def containers_at(session: Session, cell: Cell) -> list[Container]:
    """The container in a cell, or both halves of a double chest. Empty if any is missing."""
    cells = session.sim.block_hooks.container_cells(cell)
    entities = filter(None, map(session.grid.block_entities.get, cells))
    parts = [entity.data for entity in entities if isinstance(entity.data, Container)]
    return parts if len(parts) == len(cells) else []


class ContainerMenu(SlotMenu):
    """The menu of an open chest or furnace, with the player's own slots beneath it."""

    def __init__(self, scene: GameScene, cell: Cell) -> None:
        session = scene.session
        self._parts = containers_at(session, cell)
        slots = [slot for part in self._parts for slot in part.slots(session.content)]
        super().__init__(scene, cell, slots)
        self._container_cell = cell
        self._furnace_data = next(
            (own for own in self._parts if isinstance(own, FurnaceData)), None
        )
        self._slot_count = len(slots)
        self._rows = 3 if self._furnace_data else math.ceil(len(slots) / HOTBAR)
        name = display_name(session.grid.blocks[session.grid.state(cell)].name)
        self._title = f"Double {name}" if len(self._parts) > 1 else name

    @property
    def panel(self) -> Rect:
        width = _WIDTH + 2 * _PADDING
        height = min(self._slots_height + _ROOM_FOR_TITLE, int(self.canvas.height))
        return (self.canvas.width - width) // 2, (self.canvas.height - height) // 2, width, height

    @property
    def _slots_height(self) -> int:
        return (self._rows + 4) * SLOT_SIDE + 3 * GAP

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        session = self.session
        parts = containers_at(session, self._container_cell)
        is_there = list(map(id, parts)) == list(map(id, self._parts))
        if session.death or not (is_there and session.player.can_reach(self._container_cell)):
            self.app.back()

    def arrange(self) -> list[Widget]:
        left, top, _, height = self.panel
        spare = height - self._slots_height
        has_title = spare >= _ROOM_FOR_TITLE  # a double chest fills a low screen
        x, y = left + _PADDING, top + (20 if has_title else spare // 2)
        below = y + self._rows * SLOT_SIDE + 2 * GAP
        if self._furnace_data:
            contents = self._furnace(self._furnace_data, x, y)
        else:
            indent = max(HOTBAR - self._slot_count, 0) * SLOT_SIDE // 2
            indices = range(self._slot_count)
            contents = self.slot_widgets(indices, x + indent, y, cell=self._container_cell)
        return [
            Label((x, y - 15, _WIDTH, LINE_HEIGHT), self._title, centred=False, shown=has_title),
            *contents,
            *self.slot_widgets(range(HOTBAR, SLOTS), x, below),
            *self.slot_widgets(range(HOTBAR), x, below + 3 * SLOT_SIDE + GAP),
        ]

    def _furnace(self, furnace: FurnaceData, x: float, y: float) -> list[Widget]:
        left = x + 2 * SLOT_SIDE
        cell = self._container_cell

        def paint(_: Rect) -> None:
            fuel_left = furnace.burn_ticks / max(furnace.fuel_ticks, 1)
            self._draw_bar((left + 2, y + 39, 18, 2), fuel_left, _EMBER)
            self._draw_bar((left + 32, y + 31, 46, 4), furnace.smelt_ticks / SMELTING_TICKS, ACCENT)
            if furnace.burn_ticks:
                self.scene.hud.draw_sign("flame", left + 3, y + 23)

        return [
            Drawing((x, y, 0, 0), paint),
            Label((x, y + 5, 40, LINE_HEIGHT), "Smelt", MUTED),
            Label((x, y + 49, 40, LINE_HEIGHT), "Fuel", MUTED),
            *self.slot_widgets([0], left, y, "raw_iron", cell),
            *self.slot_widgets([1], left, y + 2 * SLOT_SIDE, "coal", cell),
            *self.slot_widgets([2], left + 4 * SLOT_SIDE, y + SLOT_SIDE, cell=cell),
        ]

    def _draw_bar(self, rect: Rect, share: float, colour: Colour) -> None:
        self.canvas.rect(rect, FACE)
        self.canvas.rect((*rect[:2], round(share * rect[2]), rect[3]), colour)
