"""A chest or a furnace, above the player's own slots."""

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.hud import SLOT_SIDE
from voxelsea.game.client.screens.slots import SlotMenu
from voxelsea.game.client.ui.style import ACCENT, FACE, GAP, MUTED
from voxelsea.game.client.ui.widgets import Drawing, Label, Widget
from voxelsea.game.items.containers import SMELTING_TICKS, Container, Furnace
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.player.crafting import within_reach
from voxelsea.render.ui.canvas import Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT

_WIDTH, _PADDING = HOTBAR * SLOT_SIDE, 8
_EMBER = (1, 0.6, 0.15, 1)


class ContainerMenu(SlotMenu):
    def __init__(self, scene: GameScene, container: Container) -> None:
        super().__init__(scene, container.slots)
        self._container = container

    @property
    def panel(self) -> Rect:
        return self.sheet(_WIDTH + 2 * _PADDING, 7 * SLOT_SIDE + 46)

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        session, cell = self.session, self._container.cell
        there = session.nature.stores.by_cell.get(cell) is self._container
        if session.death or not (there and within_reach(session.player, cell)):
            self.app.back()

    def arrange(self) -> list[Widget]:
        x, y, own = self.panel[0] + _PADDING, self.panel[1] + 20, self.inventory.slots
        container, below = self._container, y + 3 * SLOT_SIDE + 14
        return [
            Label((x, y - 15, _WIDTH, LINE_HEIGHT), type(container).__name__, centred=False),
            *(
                self._furnace(container, x, y)
                if isinstance(container, Furnace)
                else self.sockets(self.others, x, y)
            ),
            *self.sockets(own[HOTBAR:], x, below),
            *self.sockets(own[:HOTBAR], x, below + 3 * SLOT_SIDE + GAP),
        ]

    def _furnace(self, furnace: Furnace, x: float, y: float) -> list[Widget]:
        (raw, fuel, done), left = furnace.slots, x + 2 * SLOT_SIDE

        def paint(_: Rect) -> None:
            self._draw_bar(
                (left + 2, y + 39, 18, 2), furnace.fire / max(furnace.full_fire, 1), _EMBER
            )
            self._draw_bar((left + 32, y + 31, 46, 4), furnace.heated / SMELTING_TICKS, ACCENT)
            if furnace.fire:
                self.scene.hud.draw_sign("flame", left + 3, y + 23)

        return [
            Drawing((x, y, 0, 0), paint),
            Label((x, y + 5, 40, LINE_HEIGHT), "Smelt", MUTED),
            Label((x, y + 49, 40, LINE_HEIGHT), "Fuel", MUTED),
            *self.sockets([raw], left, y, "raw_iron"),
            *self.sockets([fuel], left, y + 2 * SLOT_SIDE, "coal"),
            *self.sockets([done], left + 4 * SLOT_SIDE, y + SLOT_SIDE),
        ]

    def _draw_bar(self, rect: Rect, share: float, colour: Colour) -> None:
        self.canvas.rect(rect, FACE)
        self.canvas.rect((*rect[:2], round(share * rect[2]), rect[3]), colour)
