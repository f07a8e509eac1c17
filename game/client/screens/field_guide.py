"""The field guide: the species and the places that a player has seen, and hints at the rest."""

from functools import partial

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.style import (
    ACCENT,
    EDGE,
    FACE,
    GAP,
    GOLD,
    LIT,
    MUTED,
    ROW,
    SHEET,
    across,
)
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, PaintedButton, Widget
from voxelsea.game.core.field_guide import GuideEntry
from voxelsea.render.ui.canvas import WHITE, Rect
from voxelsea.render.ui.font import LINE_HEIGHT

_CHAPTERS = {
    "Creatures": ("creature",),
    "Fish": ("fish",),
    "Places": ("structure", "place"),
    "Biomes": ("biome",),
}
_TILE_WIDTH, _TILE_HEIGHT = 42, 38
_PAGE_WIDTH = 140
_PLATE_HEIGHT = 68
_PLATE = (0.16, 0.36, 0.5, 0.96)  # behind a picture: light enough to show a silhouette


class FieldGuideScreen(Menu):
    """A grid of one chapter's entries, and beside it the page of the one that is pointed at."""

    opened_by = "guide"
    covers_messages = True

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene.app)
        self._pictures = scene.guide_pictures
        self._player = scene.session.player
        self._chapter = next(iter(_CHAPTERS))
        self._shown: GuideEntry | None = None
        self._open(self._chapter)
        seen = self._player.seen
        if latest := self._pictures.entries.get(seen[-1] if seen else ""):
            self._open(_chapter_of(latest))
            self.focus = len(_CHAPTERS) + self._entries_of(self._chapter).index(latest)

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(410, 236)
        x, y, width, height = sheet
        tabs: list[Widget] = []
        for rect, chapter in zip(
            across((x, y, width, ROW), len(_CHAPTERS)), _CHAPTERS, strict=True
        ):
            entries = self._entries_of(chapter)
            count = f"{sum(map(self._is_seen, entries))}/{len(entries)}"
            face = LIT if chapter == self._chapter else FACE
            tabs.append(Button(rect, chapter, partial(self._open, chapter), count, face=face))
        top = y + ROW + GAP
        body = height - 2 * (ROW + GAP)
        tiles = self._tiles((x, top, width - _PAGE_WIDTH - 2 * GAP, body))
        page = x + width - _PAGE_WIDTH, top, _PAGE_WIDTH, body
        close = Button(across(self.footer(sheet), 3)[1], "Close", self.app.back)
        index = self.focus - len(tabs)
        entries = self._entries_of(self._chapter)
        self._shown = entries[index] if 0 <= index < len(entries) else self._shown
        return [*tabs, *tiles, close, *self._page(page)]

    def _tiles(self, area: Rect) -> list[Widget]:
        x, y, width, _ = area
        count = int(width // _TILE_WIDTH)
        entries = self._entries_of(self._chapter)
        rows: list[list[Widget]] = [[] for _ in range(0, len(entries), count)]
        for index, entry in enumerate(entries):
            rect = x + index % count * _TILE_WIDTH, y, _TILE_WIDTH - 2, _TILE_HEIGHT - 2
            rows[index // count].append(
                PaintedButton(rect, partial(self._draw_plate, entry), lambda: None)
            )
        return self.scroller.arrange(area, _TILE_HEIGHT, rows)

    def _page(self, rect: Rect) -> list[Widget]:
        x, y, width, height = rect
        entry = self._shown
        widgets: list[Widget] = [Drawing(rect, partial(self.canvas.rect, colour=SHEET))]
        if entry is None:
            return [*widgets, Label((x, y + GAP, width, height), "This world has none.", MUTED)]
        is_seen = self._is_seen(entry)
        title = entry.title if is_seen else "Not seen yet"
        plate = x + GAP, y + GAP, width - 2 * GAP, _PLATE_HEIGHT
        top = y + _PLATE_HEIGHT + 2 * GAP
        words = x + GAP, top + LINE_HEIGHT + GAP, width - 2 * GAP, y + height - top - ROW
        return [
            *widgets,
            Drawing(plate, partial(self._draw_plate, entry, lit=False)),
            Label((x, top, width, LINE_HEIGHT), title, GOLD if is_seen else MUTED),
            Label(words, entry.note if is_seen else entry.hint, WHITE if is_seen else ACCENT),
        ]

    def _draw_plate(self, entry: GuideEntry, rect: Rect, lit: bool) -> None:
        x, y, width, height = rect
        self.canvas.rect(rect, _PLATE)
        self.canvas.frame(rect, WHITE if lit else EDGE)
        inside = x + 2, y + 2, width - 4, height - 4
        self._pictures.draw(self.canvas, entry, inside, is_seen=self._is_seen(entry))

    def _open(self, chapter: str) -> None:
        self._chapter = chapter
        self._shown = next(iter(self._entries_of(chapter)), None)
        self.scroller.first_row = 0

    def _entries_of(self, chapter: str) -> list[GuideEntry]:
        entries = self._pictures.entries.values()
        return [entry for entry in entries if entry.subject in _CHAPTERS[chapter]]

    def _is_seen(self, entry: GuideEntry) -> bool:
        return entry.key in self._player.seen


def _chapter_of(entry: GuideEntry) -> str:
    return next(chapter for chapter, subjects in _CHAPTERS.items() if entry.subject in subjects)
