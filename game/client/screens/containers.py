"""A chest or a furnace, above the player's own slots."""

from voxelsea.game.blocks.furnace import SMELTING_TICKS, FurnaceData
from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.hud import SLOT_SIDE
from voxelsea.game.client.screens.slots import SlotMenu
from voxelsea.game.client.ui.style import ACCENT, FACE, GAP, MUTED
from voxelsea.game.client.ui.widgets import Drawing, Label, Widget
from voxelsea.game.items.containers import Container
from voxelsea.game.items.inventory import HOTBAR, SLOTS
from voxelsea.game.phrases import display_name
from voxelsea.render.ui.canvas import Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.space import Cell

_WIDTH, _PADDING = HOTBAR * SLOT_SIDE, 8
_EMBER = (1, 0.6, 0.15, 1)


class ContainerMenu(SlotMenu):
    """The menu of an open chest or furnace, with the player's own slots beneath it."""

    def __init__(self, scene: GameScene, cell: Cell, container: Container) -> None:
        super().__init__(scene, cell, container.slots(scene.session.content))
        self._container = container
        self._container_cell = cell
        grid = scene.session.grid
        self._title = display_name(grid.blocks[grid.state(cell)].name)

    @property
    def panel(self) -> Rect:
        return self.sheet(_WIDTH + 2 * _PADDING, 7 * SLOT_SIDE + 46)

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        session = self.session
        entity = session.grid.block_entities.get(self._container_cell)
        is_there = entity and entity.data is self._container
        if session.death or not (is_there and session.player.can_reach(self._container_cell)):
            self.app.back()

    def arrange(self) -> list[Widget]:
        x, y = self.panel[0] + _PADDING, self.panel[1] + 20
        below = y + 3 * SLOT_SIDE + 14
        if isinstance(self._container, FurnaceData):
            contents = self._furnace(self._container, x, y)
        else:
            indices = range(len(self._container.stacks))
            contents = self.slot_widgets(indices, x, y, cell=self._container_cell)
        return [
            Label((x, y - 15, _WIDTH, LINE_HEIGHT), self._title, centred=False),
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
