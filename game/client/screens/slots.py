"""A menu with slots, among which the mouse or the keyboard moves stacks."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.gauges import draw_veil
from voxelsea.game.client.hud.hud import SLOT_SIDE, Hud
from voxelsea.game.client.menu import DOUBLE_CLICK_SECONDS, Menu
from voxelsea.game.client.ui.style import EDGE, MUTED, SHEET, CanvasPoint, inside
from voxelsea.game.client.ui.widgets import TextField, Widget
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.items.stacks import Slot, click, gather, spread, swap
from voxelsea.game.items.wording import description_of
from voxelsea.render.ui.canvas import WHITE, Canvas, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, text_width

_BUTTONS = ("mouse_left", "mouse_right")
_GLOW = (1, 1, 1, 0.18)


@dataclass
class SlotWidget(Widget):
    slot: Slot
    hud: Hud
    ghost: str = ""  # an item that shows faintly while it is empty
    swept: bool = False

    def draw(self, canvas: Canvas, lit: bool) -> None:
        self.hud.draw_slot(self.rect, self.slot.stack, self.ghost)
        if lit or self.swept:
            canvas.rect(self.rect, _GLOW)
            canvas.frame(self.rect, WHITE)


class SlotMenu(Menu):
    opened_by = "palette"

    def __init__(self, scene: GameScene, others: Sequence[Slot] = ()) -> None:
        """A shift-click sends a stack to the others."""
        super().__init__(scene.app)
        self.scene, self.session, self.others = scene, scene.session, others
        self.inventory = scene.session.inventory
        self._swept: list[Slot] = []  # since a button went down with a stack on the pointer
        self._lifted: tuple[Slot | None, float] = None, -math.inf  # from where, and when
        self._by_keyboard = False

    @property
    def panel(self) -> Rect:
        raise NotImplementedError

    def sockets(self, slots: Sequence[Slot], x: float, y: float, ghost: str = "") -> list[Widget]:
        """In rows of nine."""
        return [
            SlotWidget(
                (x + n % HOTBAR * SLOT_SIDE, y + n // HOTBAR * SLOT_SIDE, SLOT_SIDE, SLOT_SIDE),
                *(slot, self.scene.hud, ghost, slot in self._swept),
                help=description_of(slot.stack),
            )
            for n, slot in enumerate(slots)
        ]

    def draw_behind(self, seconds: float) -> None:
        self.scene.advance(seconds)
        super().draw_behind(seconds)
        draw_veil(self.canvas, self.session)
        self.canvas.rect(self.panel, SHEET)
        self.canvas.frame(self.panel, EDGE)

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        chosen, (x, y) = self._chosen(), self.app.pointer
        if chosen and self._by_keyboard:
            x, y = chosen.rect[0] + SLOT_SIDE - 4, chosen.rect[1] + 4
        if carried := self.inventory.carried.stack:
            self.scene.hud.draw_stack(carried, x - 8, y - 8)
        elif chosen and chosen.help:
            _draw_tip(self.canvas, chosen.help.splitlines(), (x, y))

    def key_down(self, name: str) -> None:
        typing = isinstance(self.focused, TextField)
        self._by_keyboard |= typing or name == "tab"
        if typing and name not in _BUTTONS:
            super().key_down(name)
            return
        if name in _BUTTONS:
            self._by_keyboard = False
            self.focus_on(self.pointed_among(widgets := self.arrange()), widgets)
        slot, carried, actions = (
            self._slot(),
            self.inventory.carried,
            self.app.settings.actions_of(name),
        )
        hotbar = [int(action[-1]) - 1 for action in actions if action.startswith("slot_")]
        if name in _BUTTONS and not inside(self.app.pointer, self.panel):
            self._throw(carried, whole=name == "mouse_left")
        elif not slot:
            super().key_down(name)
        elif name in (*_BUTTONS, "enter", "num_enter", "space"):
            self._press(slot, name)
        elif hotbar:
            swap(slot, self.inventory.slots[hotbar[0]])
        elif "drop" in actions:
            self._throw(slot, whole=self.app.commanding)
        else:
            super().key_down(name)

    def key_up(self, name: str) -> None:
        super().key_up(name)
        if name not in _BUTTONS:
            return
        carried, splitting, slot = self.inventory.carried, name == "mouse_right", self._slot()
        if len(self._swept) > 1:
            spread(carried, self._swept, splitting=splitting)
        elif self._swept:
            click(carried, self._swept[0], splitting=splitting)
        elif slot and carried.stack and self._lifted[0] not in (slot, None):
            click(carried, slot)  # dragged here and let go
        if self._swept or slot != self._lifted[0]:
            self._swept, self._lifted = [], (None, -math.inf)

    def turned(self, right: float, up: float) -> None:
        super().turned(right, up)
        self._by_keyboard = False
        slot, carried = self._slot(), self.inventory.carried.stack
        if self._swept and slot and slot not in self._swept and slot.room_for(carried):
            self._swept.append(slot)

    def edited(self, motion: int, *, selecting: bool) -> None:
        super().edited(motion, selecting=selecting)
        self._by_keyboard = True

    def release_all(self) -> None:
        super().release_all()
        self._swept, session = [], self.session
        session.nature.drops.hand_over(
            self.inventory.carried.take(), self.inventory, session.player
        )

    def _press(self, slot: Slot, name: str) -> None:
        carried, (source, then) = self.inventory.carried, self._lifted
        self._lifted = None, -math.inf
        if "shift" in self.app.held:
            self.inventory.shift(slot, self.others)
        elif name not in _BUTTONS:
            click(carried, slot, splitting=name == "space")
        elif not carried.stack:
            click(carried, slot, splitting=name == "mouse_right")
            self._lifted = slot, time.monotonic()
        elif (
            name == "mouse_left"
            and source == slot
            and time.monotonic() - then < DOUBLE_CLICK_SECONDS
        ):
            gather(carried, [*self.others, *self.inventory.slots])
        else:
            self._swept = [slot]

    def _throw(self, slot: Slot, *, whole: bool) -> None:
        self.session.nature.drops.throw(slot.take(None if whole else 1), self.session.player)

    def _chosen(self) -> Widget | None:
        return (self.focused_among if self._by_keyboard else self.pointed_among)(self.arrange())

    def _slot(self) -> Slot | None:
        return chosen.slot if isinstance(chosen := self._chosen(), SlotWidget) else None


def _draw_tip(canvas: Canvas, lines: list[str], near: CanvasPoint) -> None:
    width, height = max(map(text_width, lines)) + 8, len(lines) * LINE_HEIGHT + 4
    x, y = int(min(near[0] + 8, canvas.width - width)), int(max(near[1] - height - 2, 0))
    canvas.rect((x, y, width, height), (*SHEET[:3], 0.97))
    canvas.frame((x, y, width, height), EDGE)
    for row, line in enumerate(lines):
        canvas.text(line, x + 4, y + 2 + row * LINE_HEIGHT, MUTED if row else WHITE)
