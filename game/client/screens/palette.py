"""Every block and tool, to put in the hotbar."""

import math

from pyglet.window import key

from game.client.hud import SLOT_SIDE, display_name
from game.client.screens.base import MUTED, Screen
from game.client.screens.overlay import Overlay
from game.client.stage import Stage
from game.simulation.hotbar import SLOTS, item_names
from render.canvas import WHITE, Rect

_MOST_ACROSS = 12


class Palette(Overlay):
    def __init__(self, stage: Stage, beneath: Screen) -> None:
        super().__init__(stage, beneath)
        self._hotbar, self._names = stage.session.hotbar, item_names(stage.session.grid.blocks)

    def frame(self, seconds: float) -> None:
        self.stage.advance(seconds)
        self.stage.draw(seconds)
        self.dim()
        self.stage.hud.draw_hotbar()
        cells, pointed = self._cells(), self._pointed()
        for name, rect in cells.items():
            self.stage.hud.draw_slot(rect, name)
        title_y = cells[self._names[0]][1] - 16
        if pointed:
            self.canvas.frame(cells[pointed], WHITE)
            self.canvas.centred(display_name(pointed), title_y)
        else:
            self.canvas.centred("Click an item, or point and press 1-9", title_y, MUTED)
        self.draw_news()

    def button_down(self, button: int) -> None:
        if pointed := self._pointed():
            self._hotbar.names[self._hotbar.selected] = pointed
        for slot in range(SLOTS):
            if self.under_pointer(self.stage.hud.slot_rect(slot)):
                self._hotbar.selected = slot

    def key_down(self, symbol: int) -> None:
        if symbol == key.E:
            self.close()
        elif key._1 <= symbol <= key._9:
            self._hotbar.selected = slot = symbol - key._1
            self._hotbar.names[slot] = self._pointed() or self._hotbar.names[slot]
        else:
            super().key_down(symbol)

    def _pointed(self) -> str:
        return next((name for name, rect in self._cells().items() if self.under_pointer(rect)), "")

    def _cells(self) -> dict[str, Rect]:
        across = max(1, min(_MOST_ACROSS, int(self.canvas.width) // SLOT_SIDE))
        left = (self.canvas.width - across * SLOT_SIDE) // 2
        top = (self.canvas.height - math.ceil(len(self._names) / across) * SLOT_SIDE) // 2 - 8
        return {
            name: (
                left + i % across * SLOT_SIDE,
                top + i // across * SLOT_SIDE,
                SLOT_SIDE,
                SLOT_SIDE,
            )
            for i, name in enumerate(self._names)
        }
