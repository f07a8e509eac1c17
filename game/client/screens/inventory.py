"""The player's slots and gear, beside the book of what can be made."""

import functools

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.hud.hud import SLOT_SIDE
from voxelsea.game.client.screens.slots import SlotMenu
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import GAP, GOLD, MUTED, ROW, WARNING
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, PaintedButton, TextField, Widget
from voxelsea.game.items.inventory import HOTBAR, SLOTS
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.wording import describe_ingredient, describe_powers
from voxelsea.game.phrases import display_name
from voxelsea.game.player.crafting import stations_near
from voxelsea.game.protocol.requests import Craft
from voxelsea.render.ui.canvas import WHITE, Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.content.crafting import FURNACE, CraftingRecipe

_ACROSS, _ROWS, _PADDING = 6, 8, 7
_BOOK, _OWN = _ACROSS * SLOT_SIDE + 16, (HOTBAR + 1) * SLOT_SIDE + GAP
_READY, _NOT_READY = (0.3, 0.8, 0.45, 0.4), (0.03, 0.08, 0.15, 0.4)
_ENOUGH = (0.55, 0.95, 0.6, 1)
_BUTTON = 66
_MOST = 64  # times that one click makes a recipe


class InventoryMenu(SlotMenu):
    """The survival inventory: the player's slots and gear, beside the recipe book."""

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene)
        self._content = self.session.content
        self._search = LineBuffer(32)
        self._searched = ""  # the text for which the recipe was chosen
        self._stations = stations_near(self.session.sim, self.session.player)
        # The book's order is set as it opens, so that no icon moves while one crafts.
        self._ordered = self._content.recipes.in_order(self.inventory.counts(), self._stations)
        self._recipe = self._ordered[0]
        self.focus = 1  # not the search, so that the key that opened it can close it

    @property
    def panel(self) -> Rect:
        return self.sheet(_BOOK + _OWN + 2 * _PADDING, _ROWS * SLOT_SIDE + ROW + GAP + 2 * _PADDING)

    def frame(self, seconds: float) -> None:
        self._stations = stations_near(self.session.sim, self.session.player)
        super().frame(seconds)
        if self.session.death:
            self.app.back()

    def arrange(self) -> list[Widget]:
        left, top, _, height = self.panel
        x, y = left + _PADDING, top + _PADDING
        right = x + _BOOK
        below = top + height - _PADDING - 4 * SLOT_SIDE - GAP
        found = self._found()
        if self._search.text != self._searched:
            self._searched = self._search.text
            self._recipe = self._best_of(found)
        return [
            TextField(
                (x, y, _ACROSS * SLOT_SIDE, ROW), self._search, "Search recipes", self._make_found
            ),
            *self.slot_widgets(range(HOTBAR), right, below + 3 * SLOT_SIDE + GAP),
            *self.slot_widgets(range(HOTBAR, SLOTS), right, below),
            *self.gear_widgets(right + _OWN - SLOT_SIDE, below),
            *(self._page(right, y, below - ROW - 2 * GAP) if found else []),
            *self._book(found, x, y + ROW + GAP),
        ]

    def typed(self, text: str) -> None:
        self.type_in_search(text)

    def _found(self) -> list[CraftingRecipe]:
        """The recipes whose names have the words of the search. An exact name comes first."""
        words = self._search.text.lower().split()
        found = [own for own in self._ordered if all(word in own.item for word in words)]
        return sorted(found, key=lambda recipe: recipe.item != "_".join(words))

    def _book(self, recipes: list[CraftingRecipe], x: float, y: float) -> list[Widget]:
        tiles = [
            PaintedButton(
                (x + number % _ACROSS * SLOT_SIDE, y, SLOT_SIDE, SLOT_SIDE),
                functools.partial(self._paint, recipe),
                functools.partial(self._choose, recipe),
                help=display_name(recipe.item),
            )
            for number, recipe in enumerate(recipes)
        ]
        if not tiles:
            return [Label((x, y, _ACROSS * SLOT_SIDE, ROW), "No such recipe", MUTED)]
        rows = [tiles[first : first + _ACROSS] for first in range(0, len(tiles), _ACROSS)]
        return self.scroller.arrange(
            (x, y, _ACROSS * SLOT_SIDE, _ROWS * SLOT_SIDE), SLOT_SIDE, rows
        )

    def _page(self, x: float, y: float, bottom: float) -> list[Widget]:
        """The chosen recipe: what it needs, and how much of that there is."""
        recipe = self._recipe
        product = Stack(recipe.item, recipe.amount)
        powers = describe_powers(self._content.items[recipe.item])
        counts = self.inventory.counts()
        held = [(need, need.among(counts)) for need in recipe.needs]
        lines = [
            (describe_ingredient(self._content, need, have), have >= need.number)
            for need, have in held
        ]
        if recipe.station:
            near = recipe.station in self._stations
            lines.append((f"{'A' if near else 'No'} {display_name(recipe.station)} nearby", near))
        verb = "Smelt" if recipe.station == FURNACE else "Make"
        ready = all(met for _, met in lines)
        return [
            Drawing((x, y, SLOT_SIDE, SLOT_SIDE), lambda at: self.scene.hud.draw_slot(at, product)),
            Label(
                (x + 28, y - 1, _OWN - 28, LINE_HEIGHT),
                display_name(recipe.item),
                WHITE,
                False,
            ),
            Label((x + 28, y + 11, _OWN - 28, LINE_HEIGHT), powers, MUTED, False),
            *(
                Label(
                    (x, y + 27 + row * LINE_HEIGHT, _OWN, LINE_HEIGHT),
                    text,
                    _ENOUGH if met else WARNING,
                    False,
                )
                for row, (text, met) in enumerate(lines)
            ),
            Button((x, bottom, _BUTTON, ROW), verb, lambda: self._make(1), enabled=ready),
            Button(
                (x + _BUTTON + GAP, bottom, _BUTTON, ROW),
                f"{verb} all",
                lambda: self._make(_MOST),
                enabled=ready,
            ),
        ]

    def _paint(self, recipe: CraftingRecipe, rect: Rect, lit: bool) -> None:
        ready = not recipe.missing(self.inventory.counts(), self._stations)
        if ready:
            self.canvas.rect(rect, _READY)
        self.scene.hud.draw_icon(recipe.item, rect[0] + 3, rect[1] + 3)
        if not ready:
            self.canvas.rect(rect, _NOT_READY)
        if lit or recipe == self._recipe:
            self.canvas.frame(rect, WHITE if lit else GOLD)

    def _choose(self, recipe: CraftingRecipe) -> None:
        """With Shift, it is made at once."""
        self._recipe = recipe
        if "shift" in self.app.held:
            self._make(1)

    def _best_of(self, found: list[CraftingRecipe]) -> CraftingRecipe:
        """The one with just the name that was typed, or else the first that can be made."""
        counts = self.inventory.counts()
        name = "_".join(self._search.text.lower().split())
        good = (own for own in found if own.item == name or not own.missing(counts, self._stations))
        return next(good, found[0] if found else self._recipe)

    def _make_found(self) -> None:
        """With Shift, as many as can be made. The next letter begins a new search."""
        if self._found() and not self._recipe.missing(self.inventory.counts(), self._stations):
            self._make(_MOST if "shift" in self.app.held else 1)
        self._search.select_all()

    def _make(self, most: int) -> None:
        self.session.send(Craft(self._recipe.item, most))
