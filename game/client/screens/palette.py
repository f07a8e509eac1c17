"""Every block and tool, to search and to put in the hotbar."""

from functools import partial

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.hud import SLOT_SIDE
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import MUTED, ROW
from voxelsea.game.client.ui.widgets import Label, PaintedButton, TextField, Widget
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.items.stacks import Stack
from voxelsea.game.phrases import display_name
from voxelsea.game.protocol.requests import SelectSlot, TakeFromPalette
from voxelsea.render.ui.canvas import WHITE, Rect
from voxelsea.render.ui.font import LINE_HEIGHT

_ACROSS, _MOST_ROWS = 16, 9
_BENEATH = 42  # for the hotbar, and the name of what is in the hand


class Palette(Menu):
    """The creative inventory: every block and item, to search and to put in the hotbar."""

    opened_by = "palette"

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._search = LineBuffer(32)
        self._items = scene.session.content.items.names
        self._carried = ""
        self.focus = 1  # not the search, so that the key that opened it can close it

    def draw_behind(self, seconds: float) -> None:
        self._scene.advance(seconds)
        super().draw_behind(seconds)
        self._scene.hud.draw_hotbar()

    def arrange(self) -> list[Widget]:
        width = _ACROSS * SLOT_SIDE
        room = self.canvas.height - _BENEATH
        height = min(int(room - 48) // SLOT_SIDE, _MOST_ROWS) * SLOT_SIDE
        x, y = (self.canvas.width - width) // 2, (room - height - 38) // 2
        found = self._found()
        area = (x, y + 38, width, height)
        rows = [
            [
                self._tile(item, x + n * SLOT_SIDE, area[1])
                for n, item in enumerate(found[i : i + _ACROSS])
            ]
            for i in range(0, len(found), _ACROSS)
        ]
        widgets = [
            TextField((x, y, width, ROW), self._search, "Click here to search", self._take_first),
            *self.scroller.arrange(area, SLOT_SIDE, rows),
            *(
                PaintedButton(
                    self._scene.hud.slot_rect(slot), self._outline, partial(self._select, slot)
                )
                for slot in range(HOTBAR)
            ),
        ]
        named = self.pointed_among(widgets) if self.focus <= 1 else self.focused_among(widgets)
        advice = "Click an item, or drag it to the hotbar" if found else "Nothing has that name"
        text, colour = (named.help, WHITE) if named and named.help else (advice, MUTED)
        return [*widgets, Label((x, y + 23, width, LINE_HEIGHT), text, colour)]

    def key_down(self, name: str) -> None:
        actions = self.app.settings.actions_of(name)
        widgets = self.arrange()
        slots = [int(action[-1]) - 1 for action in actions if action.startswith("slot_")]
        pointed = self.pointed_among(widgets)
        if name == "mouse_left" and pointed and pointed.scrolls:
            self._carried = next(item for item in self._items if display_name(item) == pointed.help)
        elif slots and name.isdigit():
            self._select(slots[0])
            chosen = self.pointed_among(widgets) if self.focus == 0 else self.focused_among(widgets)
            if chosen and chosen.scrolls:
                chosen.activate()
        else:
            super().key_down(name)

    def key_up(self, name: str) -> None:
        super().key_up(name)
        if name == "mouse_left" and self._carried:
            pointed = self.pointed_among(self.arrange())
            if isinstance(pointed, PaintedButton) and not pointed.scrolls:
                pointed.activate()  # a slot of the hotbar
            if isinstance(pointed, PaintedButton):
                self._take(self._carried)
            self._carried = ""

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        x, y = self.app.pointer
        self._scene.hud.draw_icon(self._carried, x - 8, y - 8)

    def typed(self, text: str) -> None:
        if text.isalpha() or (self.focus == 0 and not text.isdigit()):
            self.focus = 0
            super().typed(text)

    def _found(self) -> list[str]:
        words = self._search.text.lower().removeprefix("minecraft:").split()
        found = [item for item in self._items if all(word in item for word in words)]
        return sorted(found, key=lambda item: item != "_".join(words))

    def _tile(self, item: str, x: float, y: float) -> PaintedButton:
        rect = (x, y, SLOT_SIDE, SLOT_SIDE)
        take = partial(self._take, item)
        return PaintedButton(rect, partial(self._paint, item), take, help=display_name(item))

    def _paint(self, item: str, rect: Rect, lit: bool) -> None:
        self._scene.hud.draw_slot(rect, Stack(item, 1))
        self._outline(rect, lit)

    def _outline(self, rect: Rect, lit: bool) -> None:
        if lit:
            self.canvas.frame(rect, WHITE)

    def _take(self, item: str) -> None:
        self._scene.session.send(TakeFromPalette(item))

    def _take_first(self) -> None:
        if found := self._found():
            self._take(found[0])
            self.app.back()

    def _select(self, slot: int) -> None:
        self._scene.session.send(SelectSlot(slot))
