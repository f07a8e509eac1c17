"""A menu with slots, among which the mouse or the keyboard moves stacks."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.gauges import draw_overlay
from voxelsea.game.client.hud.hud import SLOT_SIDE, Hud
from voxelsea.game.client.menu import DOUBLE_CLICK_SECONDS, Menu
from voxelsea.game.client.ui.style import EDGE, MUTED, SHEET, CanvasPoint, inside
from voxelsea.game.client.ui.widgets import TextField, Widget
from voxelsea.game.items.inventory import CARRIED, FIRST_GEAR, HOTBAR
from voxelsea.game.items.stacks import Slot, Stack
from voxelsea.game.items.wording import describe_stack
from voxelsea.game.protocol import requests
from voxelsea.game.protocol.requests import SlotRef
from voxelsea.render.ui.canvas import WHITE, Canvas, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, text_width
from voxelsea.world.base.space import Cell
from voxelsea.world.content.items import GEAR_SLOTS

_BUTTONS = ("mouse_left", "mouse_right")
_GLOW = (1, 1, 1, 0.18)
_CARRIED = SlotRef(CARRIED)


@dataclass
class SlotWidget(Widget):
    """One slot of an inventory or a container on the screen, with its stack."""

    ref: SlotRef
    stack: Stack
    hud: Hud
    ghost: str = ""  # an item that shows faintly while it is empty
    swept: bool = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        self.hud.draw_slot(self.rect, self.stack, self.ghost)
        if lit or self.swept:
            canvas.rect(self.rect, _GLOW)
            canvas.frame(self.rect, WHITE)


class SlotMenu(Menu):
    """The base of the menus with slots. It turns clicks, drags and keys into slot requests."""

    opened_by = "palette"

    def __init__(
        self, scene: GameScene, cell: Cell | None = None, slots: Sequence[Slot] = ()
    ) -> None:
        """The cell and the slots are those of the container that it shows, if any."""
        super().__init__(scene.app)
        self.scene = scene
        self.session = scene.session
        self.inventory = scene.session.inventory
        self._cell = cell
        self._container_slots = slots
        self._swept: list[SlotRef] = []  # since a button went down with a stack on the pointer
        self._lifted_from: SlotRef | None = None
        self._lifted_at = -math.inf
        self._by_keyboard = False

    @property
    def panel(self) -> Rect:
        raise NotImplementedError

    def slot_widgets(
        self, indices: Iterable[int], x: float, y: float, ghost: str = "", cell: Cell | None = None
    ) -> list[Widget]:
        """Some slots of the inventory, or of the container at a cell, in rows of nine."""
        widgets: list[Widget] = []
        for number, index in enumerate(indices):
            row, column = divmod(number, HOTBAR)
            rect = x + column * SLOT_SIDE, y + row * SLOT_SIDE, SLOT_SIDE, SLOT_SIDE
            ref = SlotRef(index, cell)
            stack = self._slot_at(ref).stack
            tip = describe_stack(self.inventory.items, stack)
            widgets.append(
                SlotWidget(rect, ref, stack, self.scene.hud, ghost, ref in self._swept, help=tip)
            )
        return widgets

    def gear_widgets(self, x: float, y: float) -> list[Widget]:
        """The slots of what is worn, in a column."""
        declared = self.session.content.items.declared
        ghosts = {item.worn: name for name, item in reversed(declared.items())}
        widgets = []
        for row, place in enumerate(GEAR_SLOTS):
            ghost = ghosts.get(place, "")
            widgets += self.slot_widgets([FIRST_GEAR + row], x, y + row * SLOT_SIDE, ghost)
        return widgets

    def hotbar_index_of(self, key: str) -> int | None:
        actions = self.app.settings.actions_of(key)
        return next((int(own[-1]) - 1 for own in actions if own.startswith("slot_")), None)

    def type_in_search(self, text: str) -> None:
        """Types in the first widget. A letter moves the focus there, unless it drops a stack."""
        drops = self._chosen_slot() and "drop" in self.app.settings.actions_of(text.lower())
        if self.focus == 0 or (text.isalpha() and not drops):
            self.focus = 0
            self._by_keyboard = True
            super().typed(text)

    def draw_behind(self, seconds: float) -> None:
        self.scene.advance(seconds)
        super().draw_behind(seconds)
        draw_overlay(self.canvas, self.session)
        self.canvas.rect(self.panel, SHEET)
        self.canvas.frame(self.panel, EDGE)

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        chosen = self.chosen()
        x, y = self.app.pointer
        if chosen and self._by_keyboard:
            x, y = chosen.rect[0] + SLOT_SIDE - 4, chosen.rect[1] + 4
        if carried := self.inventory.carried.stack:
            self.scene.hud.draw_stack(carried, x - 8, y - 8)
        elif chosen and chosen.help:
            _draw_tooltip(self.canvas, chosen.help.splitlines(), (x, y))

    def key_down(self, name: str) -> None:
        typing = isinstance(self.focused, TextField)
        self._by_keyboard |= typing or name == "tab"
        if typing and name not in _BUTTONS:
            super().key_down(name)
            return
        if name in _BUTTONS:
            self._by_keyboard = False
            widgets = self.arrange()
            self.focus_on(self.pointed_among(widgets), widgets)
        slot = self._chosen_slot()
        actions = self.app.settings.actions_of(name)
        hotbar = self.hotbar_index_of(name)
        if name in _BUTTONS and not inside(self.app.pointer, self.panel):
            self.session.send(requests.ThrowStack(_CARRIED, whole=name == "mouse_left"))
        elif not slot:
            super().key_down(name)
        elif name in (*_BUTTONS, "enter", "num_enter", "space"):
            self._press(slot, name)
        elif hotbar is not None:
            self.session.send(requests.SwapWithHotbar(slot, hotbar))
        elif "drop" in actions:
            self.session.send(requests.ThrowStack(slot, whole=self.app.with_ctrl))
        else:
            super().key_down(name)

    def key_up(self, name: str) -> None:
        super().key_up(name)
        if name not in _BUTTONS:
            return
        slot = self._chosen_slot()
        splitting = name == "mouse_right"
        if len(self._swept) > 1:
            self.session.send(requests.SpreadStack(self._swept, splitting))
        elif self._swept:
            self.session.send(requests.ClickSlot(self._swept[0], splitting))
        elif slot and self.inventory.carried.stack and self._lifted_from not in (slot, None):
            self.session.send(requests.ClickSlot(slot))  # dragged here and let go
        if self._swept or slot != self._lifted_from:
            self._swept = []
            self._lifted_from = None

    def turned(self, right: float, up: float) -> None:
        super().turned(right, up)
        self._by_keyboard = False
        slot = self._chosen_slot()
        is_new = self._swept and slot not in self._swept
        if slot and is_new and self._slot_at(slot).room_for(self.inventory.carried.stack):
            self._swept.append(slot)

    def edited(self, motion: int, *, selecting: bool) -> None:
        super().edited(motion, selecting=selecting)
        self._by_keyboard = True

    def release_all(self) -> None:
        super().release_all()
        self._swept = []
        self.session.send(requests.PutAwayCarried())

    def _press(self, slot: SlotRef, name: str) -> None:
        is_recent = time.monotonic() - self._lifted_at < DOUBLE_CLICK_SECONDS
        is_double_click = name == "mouse_left" and self._lifted_from == slot and is_recent
        self._lifted_from = None
        if "shift" in self.app.held:
            self.session.send(requests.ShiftClickSlot(slot, self._cell))
        elif name not in _BUTTONS:
            self.session.send(requests.ClickSlot(slot, splitting=name == "space"))
        elif not self.inventory.carried.stack:
            self.session.send(requests.ClickSlot(slot, splitting=name == "mouse_right"))
            self._lifted_from = slot
            self._lifted_at = time.monotonic()
        elif is_double_click:
            self.session.send(requests.GatherStack(self._cell))
        else:
            self._swept = [slot]

    def _slot_at(self, ref: SlotRef) -> Slot:
        return self._container_slots[ref.index] if ref.container else self.inventory.slot(ref.index)

    def chosen(self) -> Widget | None:
        """The widget that the pointer is on, or the focused one if the keyboard is in use."""
        widgets = self.arrange()
        return self.focused_among(widgets) if self._by_keyboard else self.pointed_among(widgets)

    def _chosen_slot(self) -> SlotRef | None:
        chosen = self.chosen()
        return chosen.ref if isinstance(chosen, SlotWidget) else None


def _draw_tooltip(canvas: Canvas, lines: list[str], near: CanvasPoint) -> None:
    width = max(map(text_width, lines)) + 8
    height = len(lines) * LINE_HEIGHT + 4
    x = int(min(near[0] + 8, canvas.width - width))
    y = int(max(near[1] - height - 2, 0))
    canvas.rect((x, y, width, height), (*SHEET[:3], 0.97))
    canvas.frame((x, y, width, height), EDGE)
    for row, line in enumerate(lines):
        canvas.text(line, x + 4, y + 2 + row * LINE_HEIGHT, MUTED if row else WHITE)
