"""The screen that lists the resource packs."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import notice
from voxelsea.game.client.screens.world_card import CARD_HEIGHT
from voxelsea.game.client.ui.style import (
    EDGE,
    FACE,
    GAP,
    GOLD,
    LIT,
    MUTED,
    ROW,
    SHEET,
    WARNING,
    across,
    draw_block,
)
from voxelsea.game.client.ui.widgets import Button, Label, PaintedButton, Widget
from voxelsea.game.phrases import printable, sentence
from voxelsea.game.settings.packs import NONE, find_pack, installed_packs, packs_folder
from voxelsea.render.gl.targets import Texture
from voxelsea.render.packs.description import describe_pack
from voxelsea.render.ui.canvas import WHITE, Colour, Rect, picture_of
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width, wrapped
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.texture_images import decode_texture
from voxelsea.world.content.textures import TEXTURES
from voxelsea.world.formats.text_components import without_formatting

_ICON_SIDE = 32
_IN_USE = "In use"
_HINT = "To add one of Minecraft's packs, drop its zip or folder on this window"


def title_of(name: str) -> str:
    """What a player calls the pack that a value of the setting names."""
    if name == NONE:
        return "Default"
    return printable(without_formatting(Path(name).name.removesuffix(".zip")))


class _Card(NamedTuple):
    """What the list shows of one pack."""

    text: str
    colour: Colour
    icon: Texture | None


class PackMenu(Menu):
    """The game's own look, the packs in `packs/`, and the one in use if that is elsewhere."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._cards: dict[str, _Card] = {}  # by name, each read when it first shows
        self._elsewhere: set[str] = set()  # these stay listed, so that one can go back to them

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(400, 310)
        x, y, width, height = sheet
        area = (x, y + 28, width, height - 28 - ROW - LINE_HEIGHT - 2 * GAP)
        card = (*area[:3], CARD_HEIGHT)
        rows = [
            [PaintedButton(card, partial(self._draw_card, name), partial(self._choose, name))]
            for name in self._names()
        ]
        footer = self.footer(sheet)
        left, right = across(footer, 2)
        return [
            self.heading("Resource packs", sheet),
            *self.scroller.arrange(area, CARD_HEIGHT + 2, rows),
            Label((x, footer[1] - LINE_HEIGHT - GAP, width, LINE_HEIGHT), _HINT, MUTED),
            Button(left, "Open the folder", partial(self.app.open_folder, packs_folder(), "Packs")),
            Button(right, "Done", self.app.back),
        ]

    def _names(self) -> list[str]:
        """The folder is listed anew each time, so a pack that is put there shows at once."""
        listed = [NONE, *installed_packs()]
        if self._name_in_use(listed) not in listed:
            self._elsewhere.add(self.app.settings.resource_pack)
        return listed + sorted(self._elsewhere - set(listed))

    def _name_in_use(self, listed: list[str]) -> str:
        """As it is listed. In settings.toml it may lack its .zip, or be in another case."""
        name = self.app.settings.resource_pack
        spellings = (name.casefold(), f"{name}.zip".casefold())
        alike = (each for each in listed if each.casefold() in spellings)
        return name if name in listed else next(alike, name)

    def _choose(self, name: str) -> None:
        self._cards.pop(name, None)
        try:
            self.app.use_pack(name)
        except GameError as error:
            self.app.open(notice(self.app, "The look has not changed", error))

    def _draw_card(self, name: str, rect: Rect, lit: bool) -> None:
        if name not in self._cards:
            self._cards[name] = _read_card(name)
        text, colour, icon = self._cards[name]
        canvas = self.canvas
        x, y, width, height = rect
        is_in_use = name == self._name_in_use(list(self._cards))
        draw_block(
            canvas, rect, LIT if lit else FACE, WHITE if lit else GOLD if is_in_use else EDGE
        )
        margin = (height - _ICON_SIDE) // 2
        frame = (x + margin, y + margin, _ICON_SIDE, _ICON_SIDE)
        canvas.rect(frame, SHEET)
        if icon:
            canvas.picture(frame, icon)
        left = x + _ICON_SIDE + 2 * margin
        right = x + width - margin
        mark_left = right - text_width(_IN_USE)
        canvas.text(shortened(title_of(name), mark_left - GAP - left), left, y + 2)
        if is_in_use:
            canvas.text(_IN_USE, mark_left, y + 2, GOLD)
        for row, line in enumerate(wrapped(text, right - left)[:2], 1):
            canvas.text(line, left, y + 2 + row * LINE_HEIGHT, colour)


def _read_card(name: str) -> _Card:
    if name == NONE:
        lantern = decode_texture(name, (TEXTURES / "blocks" / "sea_lantern.png").read_bytes())
        return _Card("The game's own textures", MUTED, picture_of(lantern.frames[0], sharp=True))
    try:
        text, pixels = describe_pack(find_pack(name))
    except GameError as error:
        return _Card(sentence(error), WARNING, None)
    icon = None if pixels is None else picture_of(pixels, sharp=True)
    return _Card("\n".join(map(printable, text.splitlines())), MUTED, icon)
