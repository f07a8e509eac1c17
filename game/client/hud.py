"""The crosshair and the hotbar."""

import functools
import time

from game.client.ui.style import EDGE, PANEL
from game.phrases import display_name
from game.simulation.hotbar import SLOTS, TOOLS, Hotbar
from render.canvas import WHITE, Canvas, Rect
from render.icons import block_icon, tool_icon
from render.meshing.faces import Faces
from world.arrays import F32x2
from world.blocks import AIR, Blocks

SLOT_SIDE = 22
_NAME_SECONDS = 2
_SHADOW = (0, 0, 0, 0.3)


class Hud:
    def __init__(self, canvas: Canvas, hotbar: Hotbar, blocks: Blocks, faces: Faces) -> None:
        self._canvas, self._hotbar, self._blocks, self._faces = canvas, hotbar, blocks, faces
        self._icon = functools.cache(self._make_icon)
        self._held, self._held_since = display_name(hotbar.held), -float(_NAME_SECONDS)

    def draw_crosshair(self) -> None:
        x, y = self._canvas.width / 2, self._canvas.height / 2
        for reach, half, colour in ((5, 1, _SHADOW), (4.5, 0.5, WHITE)):
            self._canvas.rect((x - reach, y - half, 2 * reach, 2 * half), colour)
            self._canvas.rect((x - half, y - reach, 2 * half, 2 * reach), colour)

    def slot_rect(self, slot: int) -> Rect:
        left = int(self._canvas.width - SLOTS * SLOT_SIDE) // 2
        return (
            left + slot * SLOT_SIDE,
            int(self._canvas.height) - SLOT_SIDE - 3,
            SLOT_SIDE,
            SLOT_SIDE,
        )

    def draw_hotbar(self, detail: str = "") -> None:
        """The name of what is held shows for a moment, with a detail, when either changes."""
        canvas, hotbar = self._canvas, self._hotbar
        for slot in range(SLOTS):
            self.draw_slot(self.slot_rect(slot), hotbar.names[slot])
        x, y, _, _ = chosen = self.slot_rect(hotbar.selected)
        canvas.frame(chosen, WHITE)
        canvas.frame((x - 1, y - 1, SLOT_SIDE + 2, SLOT_SIDE + 2), WHITE)
        if (held := display_name(hotbar.held) + detail) != self._held:
            self._held, self._held_since = held, time.monotonic()
        if time.monotonic() - self._held_since < _NAME_SECONDS:
            canvas.centred(held, y - 15)

    def draw_slot(self, rect: Rect, item: str) -> None:
        self._canvas.rect(rect, PANEL)
        self._canvas.frame(rect, EDGE)
        self.draw_icon(item, rect[0] + 3, rect[1] + 3)

    def draw_icon(self, item: str, x: float, y: float) -> None:
        if (icon := self._icon(item)) is not None:
            self._canvas.place(icon, x, y)

    def _make_icon(self, item: str) -> F32x2 | None:
        if item in TOOLS:
            return tool_icon(item, self._faces)
        state = self._blocks.shown(item)
        return None if state == AIR else block_icon(state, self._blocks, self._faces)
