"""The crosshair, the hotbar, and how an item is drawn."""

import functools
import math
import time

from voxelsea.game.client.ui.style import EDGE, PANEL
from voxelsea.game.items.inventory import HOTBAR, Inventory
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.wording import name_of_stack
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour, Rect, tinted
from voxelsea.render.ui.font import text_width
from voxelsea.render.ui.icons import block_icon, sprite_icon
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.content.block_types import UNKNOWN
from voxelsea.world.content.registry import Content

SLOT_SIDE = 22
_NAME_SECONDS = 2
_OUTLINE = (0.1, 0.11, 0.14, 1)
_VEIL = (*PANEL[:3], 0.8)
_WEAR_BAR = 14


class Hud:
    """Draws the crosshair and the hotbar, and the slots and item icons that menus use too."""

    def __init__(
        self, canvas: Canvas, inventory: Inventory, content: Content, faces: Faces
    ) -> None:
        self._canvas = canvas
        self._inventory = inventory
        self._content = content
        self._faces = faces
        self._icon = functools.cache(self._make_icon)
        self._sprite = functools.cache(sprite_icon)
        self._held = name_of_stack(inventory.hand.stack)
        self._held_since = -math.inf

    def draw_crosshair(self) -> None:
        """It is white in a dark outline, so that one or the other shows on any background."""
        canvas = self._canvas
        x, y = canvas.width / 2, canvas.height / 2
        outline = math.ceil(canvas.scale / 2) / canvas.scale  # in whole pixels of the screen
        for margin, colour in ((outline, _OUTLINE), (0, WHITE)):
            reach = 4.5 + margin
            half = 0.5 + margin
            canvas.rect((x - reach, y - half, 2 * reach, 2 * half), colour)
            canvas.rect((x - half, y - reach, 2 * half, 2 * reach), colour)

    def slot_rect(self, slot: int) -> Rect:
        left = int(self._canvas.width - HOTBAR * SLOT_SIDE) // 2
        return (
            left + slot * SLOT_SIDE,
            int(self._canvas.height) - SLOT_SIDE - 3,
            SLOT_SIDE,
            SLOT_SIDE,
        )

    def draw_hotbar(self, detail: str = "", *, above_gauges: bool = False) -> None:
        """The name of what is held shows for a moment, with a detail, when either changes."""
        canvas = self._canvas
        inventory = self._inventory
        for slot in range(HOTBAR):
            self.draw_slot(self.slot_rect(slot), inventory.stacks[slot])
        x, y, _, _ = chosen = self.slot_rect(inventory.selected)
        canvas.frame(chosen, WHITE)
        canvas.frame((x - 1, y - 1, SLOT_SIDE + 2, SLOT_SIDE + 2), WHITE)
        held = name_of_stack(inventory.hand.stack) + detail
        if held != self._held:
            self._held = held
            self._held_since = time.monotonic()
        if time.monotonic() - self._held_since < _NAME_SECONDS:
            canvas.centred(held, y - (36 if above_gauges else 15))

    def draw_slot(self, rect: Rect, stack: Stack, ghost: str = "") -> None:
        """`ghost` is an item that shows faintly while the slot is empty."""
        if ghost and not stack:
            self.draw_icon(ghost, rect[0] + 3, rect[1] + 3)
        self._canvas.rect(rect, _VEIL if ghost else PANEL)
        self._canvas.frame(rect, EDGE)
        self.draw_stack(stack, rect[0] + 3, rect[1] + 3)

    def draw_stack(self, stack: Stack, x: float, y: float) -> None:
        self.draw_icon(stack.item, x, y)
        if stack.count > 1:
            count = str(stack.count)
            self._canvas.text(count, x + 18 - text_width(count), y + 8)
        if stack.wear and (uses := self._content.items[stack.item].uses):
            left = round(1 - stack.wear / uses, 2)
            colour = (min(2 - 2 * left, 1), min(2 * left, 0.9), 0.15, 1)
            self._canvas.rect((x + 1, y + 15, _WEAR_BAR, 2), (0, 0, 0, 1))
            self._canvas.rect((x + 1, y + 15, max(round(_WEAR_BAR * left), 1), 1), colour)

    def draw_icon(
        self, item: str, x: float, y: float, size: float = 1, colour: Colour = WHITE
    ) -> None:
        if item:
            icon = self._icon(item)
            self._canvas.place(icon if colour == WHITE else tinted(icon, colour), x, y, size)

    def draw_sign(self, name: str, x: float, y: float) -> None:
        self._canvas.place(self._sprite(f"signs/{name}", self._faces), x, y)

    def _make_icon(self, item: str) -> F32x2:
        if f"items/{item}" in self._content.textures.sprites:
            return sprite_icon(f"items/{item}", self._faces)
        blocks = self._content.blocks
        return block_icon(blocks.shown(item) or UNKNOWN, blocks, self._faces)
