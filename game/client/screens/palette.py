"""Every block and tool, in tabs and to search, above the player's own slots."""

from dataclasses import dataclass
from functools import partial

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.hud import SLOT_SIDE
from voxelsea.game.client.screens.slots import SlotMenu, SlotWidget
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import (
    ACCENT,
    DANGER,
    EDGE,
    FACE,
    GAP,
    GOLD,
    LIT,
    MUTED,
    ROW,
    draw_block,
)
from voxelsea.game.client.ui.widgets import Drawing, Label, PaintedButton, TextField, Widget
from voxelsea.game.items.inventory import HOTBAR, SLOTS
from voxelsea.game.items.palette_tabs import PaletteTab
from voxelsea.game.items.stacks import Stack
from voxelsea.game.phrases import display_name
from voxelsea.game.protocol.requests import (
    DiscardCarried,
    PutAwayCarried,
    SelectSlot,
    TakeFromPalette,
)
from voxelsea.render.ui.canvas import WHITE, Rect

_ACROSS, _MOST_ROWS, _PADDING, _SCROLL_BAR = 16, 9, 6, 6
_WIDTH = _ACROSS * SLOT_SIDE
_OWN_HEIGHT = 4 * SLOT_SIDE + GAP
_FIXED_HEIGHT = SLOT_SIDE + GAP + 2 * GAP + _OWN_HEIGHT + 2 * _PADDING  # all but the tiles
_BIN = "Bin\nDeletes the stack on the pointer"
_ADVICE = "Click an item and then a slot, or point at it and press 1 to 9"


@dataclass
class _Tile(PaintedButton):
    """One item of the palette."""

    item: str = ""


class Palette(SlotMenu):
    """The creative inventory. An item that is clicked follows the pointer, to any slot."""

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene)
        self._search = LineBuffer(32)
        self._tabs = scene.palette_tabs
        self._picked = ""  # the item that is on the pointer
        self.focus = 1  # not the search, so that the key that opened it can close it

    @property
    def panel(self) -> Rect:
        return self.sheet(_WIDTH + _SCROLL_BAR + 2 * _PADDING, _FIXED_HEIGHT + self._tiles_height)

    @property
    def _tiles_height(self) -> int:
        return (
            min(int(self.canvas.height - _FIXED_HEIGHT - 10) // SLOT_SIDE, _MOST_ROWS) * SLOT_SIDE
        )

    def arrange(self) -> list[Widget]:
        left, top, _, _ = self.panel
        x, y = left + _PADDING, top + _PADDING
        area = x, y + SLOT_SIDE + GAP, _WIDTH, self._tiles_height
        tabs_width = len(self._tabs) * SLOT_SIDE + GAP
        field = x + tabs_width, y + 1, _WIDTH - tabs_width, ROW
        return [
            TextField(field, self._search, "Type to search", self._take_first),
            *self._tiles(area),
            *(self._tab_button(tab, x + n * SLOT_SIDE, y) for n, tab in enumerate(self._tabs)),
            *self._own_slots(x, area[1] + area[3] + 2 * GAP),
        ]

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        x, y = self.app.pointer
        self.scene.hud.draw_icon(self._picked, x - 8, y - 8)

    def key_down(self, name: str) -> None:
        pointed = self.pointed_among(self.arrange())
        hotbar = self.hotbar_index_of(name) if name.isdigit() else None
        if name == "mouse_left" and isinstance(pointed, _Tile):
            self._click_tile(pointed.item)
        elif name == "mouse_left" and self._picked and not isinstance(pointed, PaintedButton):
            self._put_down(pointed)
        elif name == "mouse_right" and self._picked:
            self._picked = ""
        elif hotbar is not None and not isinstance(self.chosen(), SlotWidget):
            tile = pointed if self.focus == 0 else self.chosen()
            if isinstance(tile, _Tile):
                self._take(tile.item, hotbar)
            else:
                self.session.send(SelectSlot(hotbar))
        else:
            super().key_down(name)

    def key_up(self, name: str) -> None:
        super().key_up(name)
        pointed = self.pointed_among(self.arrange())
        if name == "mouse_left" and self._picked and isinstance(pointed, SlotWidget):
            self._put_down(pointed)  # it was dragged here

    def typed(self, text: str) -> None:
        if not text.isdigit():
            self.type_in_search(text)

    def release_all(self) -> None:
        super().release_all()
        if self._picked:
            self._put_down(None)

    def _found(self) -> list[str]:
        """A search looks in every tab."""
        words = self._search.text.lower().removeprefix("minecraft:").split()
        if not words:
            return self._tabs[self.scene.palette_tab].items
        found = [item for item in self._tabs[0].items if all(word in item for word in words)]
        return sorted(
            found, key=lambda item: (item != "_".join(words), not item.endswith(words[-1]))
        )

    def _tiles(self, area: Rect) -> list[Widget]:
        x, y, width, _ = area
        tiles = [
            _Tile(
                (x + number % _ACROSS * SLOT_SIDE, y, SLOT_SIDE, SLOT_SIDE),
                partial(self._paint_tile, item),
                partial(self._take, item),
                item,
                help=display_name(item),
            )
            for number, item in enumerate(self._found())
        ]
        if not tiles:
            return [Label((x, y + ROW, width, ROW), "Nothing has that name", MUTED)]
        rows = [tiles[first : first + _ACROSS] for first in range(0, len(tiles), _ACROSS)]
        return self.scroller.arrange(area, SLOT_SIDE, rows)

    def _tab_button(self, tab: PaletteTab, x: float, y: float) -> Widget:
        rect = x, y, SLOT_SIDE, SLOT_SIDE
        return PaintedButton(
            rect, partial(self._paint_tab, tab), partial(self._show, tab), help=tab.name
        )

    def _own_slots(self, x: float, y: float) -> list[Widget]:
        hotbar_top = y + 3 * SLOT_SIDE + GAP
        held = x + self.inventory.selected * SLOT_SIDE, hotbar_top, SLOT_SIDE, SLOT_SIDE
        gear_left = x + HOTBAR * SLOT_SIDE + GAP
        advice_left = gear_left + SLOT_SIDE + 2 * GAP
        advice = advice_left, y + GAP, x + _WIDTH - advice_left, 3 * ROW
        bin_rect = x + _WIDTH - SLOT_SIDE, hotbar_top, SLOT_SIDE, SLOT_SIDE
        return [
            *self.slot_widgets(range(HOTBAR, SLOTS), x, y),
            *self.slot_widgets(range(HOTBAR), x, hotbar_top),
            Drawing(held, lambda rect: self.canvas.frame(rect, GOLD)),
            *self.gear_widgets(gear_left, y),
            Label(advice, _ADVICE, MUTED),
            PaintedButton(bin_rect, self._paint_bin, self._discard, help=_BIN),
        ]

    def _paint_tile(self, item: str, rect: Rect, lit: bool) -> None:
        self.scene.hud.draw_slot(rect, Stack(item, 1))
        if lit:
            self.canvas.frame(rect, WHITE)

    def _paint_tab(self, tab: PaletteTab, rect: Rect, lit: bool) -> None:
        is_shown = tab is self._tabs[self.scene.palette_tab] and not self._search.text
        draw_block(
            self.canvas,
            rect,
            LIT if is_shown else FACE,
            WHITE if lit else ACCENT if is_shown else EDGE,
        )
        self.scene.hud.draw_icon(tab.icon, rect[0] + 3, rect[1] + 3)

    def _paint_bin(self, rect: Rect, lit: bool) -> None:
        draw_block(self.canvas, rect, DANGER if lit else FACE, WHITE if lit else EDGE)
        self.scene.hud.draw_icon("lava_bucket", rect[0] + 3, rect[1] + 3)

    def _discard(self) -> None:
        self._picked = ""
        self.session.send(DiscardCarried())

    def _show(self, tab: PaletteTab) -> None:
        self.scene.palette_tab = self._tabs.index(tab)
        self._search.replace("")
        self.scroller.first_row = 0
        widgets = self.arrange()
        buttons = (own for own in widgets if not isinstance(own, _Tile) and own.help == tab.name)
        self.focus_on(next(buttons), widgets)  # the tiles before it have changed in number

    def _click_tile(self, item: str) -> None:
        """A second click, or one with Shift, takes it to the hand."""
        self.session.send(PutAwayCarried())
        if item == self._picked or "shift" in self.app.held:
            self._picked = ""
            self._take(item)
        else:
            self._picked = item

    def _put_down(self, pointed: Widget | None) -> None:
        """Puts the item on the pointer in a slot, or else in the hand."""
        item, self._picked = self._picked, ""
        self._take(item, pointed.ref.index if isinstance(pointed, SlotWidget) else None)

    def _take(self, item: str, slot: int | None = None) -> None:
        self.session.send(TakeFromPalette(item, slot))

    def _take_first(self) -> None:
        if found := self._found():
            self._take(found[0])
            self.app.back()
