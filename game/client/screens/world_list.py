"""Every world: to play, rename, back up or delete."""

from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import Dialog, notice
from voxelsea.game.client.screens.new_world import Enter, NewWorldMenu
from voxelsea.game.client.ui.line import Line
from voxelsea.game.client.ui.style import (
    DANGER,
    EDGE,
    FACE,
    FAINT,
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
from voxelsea.game.client.ui.widgets import Button, Label, Tile, Widget
from voxelsea.game.client.view.thumbnails import thumbnail_picture
from voxelsea.game.phrases import played_of, sentence, size_of, summary_of
from voxelsea.game.worlds import WorldOptions
from voxelsea.render.ui.canvas import WHITE, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width
from voxelsea.world.base.errors import GameError
from voxelsea.world.storage.directory import SaveDirectory, SavedWorld
from voxelsea.world.storage.names import LONGEST_NAME

_HEIGHT, _PICTURE = 42, (64, 36)
_TOOLS_WIDTH = 100


class WorldList(Menu):
    def __init__(self, app: App, directory: SaveDirectory, enter: Enter) -> None:
        super().__init__(app)
        self._directory, self._enter = directory, enter
        self._entries: list[SavedWorld] = []

    def entered(self) -> None:
        self._entries = self._directory.entries()

    def arrange(self) -> list[Widget]:
        app, (x, y, width, height) = self.app, (sheet := self.sheet(440, 330))
        area = (x, y + 28, width, height - 28 - ROW - GAP)
        rows = [self._row(entry, (x, area[1], width, _HEIGHT)) for entry in self._entries]
        left, right = across(self.footer(sheet), 2)
        return [
            self.heading("Worlds", sheet),
            Label((x, y + height // 2 - ROW, width, 0), "" if rows else "There are none", MUTED),
            *self.scroller.arrange(area, _HEIGHT + 2, rows),
            Button(
                left, "New world", lambda: app.open(NewWorldMenu(app, self._directory, self._enter))
            ),
            Button(right, "Back", app.back),
        ]

    def _row(self, entry: SavedWorld, rect: Rect) -> list[Widget]:
        x, y, width, height = rect
        tools, readable = x + width - _TOOLS_WIDTH, bool(entry.info)
        half, lower = _TOOLS_WIDTH // 2, y + height - ROW
        play = partial(self._enter, entry.name, WorldOptions(), entry.path)
        refuse = partial(self._notice, entry.name, f"It {summary_of(entry)}")
        rename, back_up, delete = (
            partial(do, entry) for do in (self._rename, self._back_up, self._delete)
        )
        return [
            Tile(
                (x, y, tools - x - 2, height),
                partial(self._paint, entry),
                play if readable else refuse,
            ),
            Button((tools, y, _TOOLS_WIDTH, ROW), "Back up", back_up, enabled=readable),
            Button((tools, lower, half - 1, ROW), "Rename", rename, enabled=readable),
            Button((tools + half + 1, lower, half - 1, ROW), "Delete", delete, lit_face=DANGER),
        ]

    def _paint(self, entry: SavedWorld, rect: Rect, lit: bool) -> None:
        canvas, (x, y, width, _) = self.canvas, rect
        draw_block(canvas, rect, LIT if lit else FACE, WHITE if lit else EDGE)
        frame, left = (x + 3, y + 3, *_PICTURE), x + _PICTURE[0] + 8
        if picture := thumbnail_picture(entry.thumbnail):
            canvas.picture(frame, picture)
        else:
            canvas.rect(frame, SHEET)
            canvas.text("No picture" if entry.info else "", x + 10, y + 15, FAINT)
        lines = [(entry.name, WHITE), (sentence(entry.problem), WARNING)]
        if entry.info:
            twins = sum(other.name == entry.name for other in self._entries) > 1
            kind = f"{sentence(entry.info.preset or 'own recipe')}, {entry.info.mode}"
            kind += ", smooth" * entry.info.smooth
            facts = (
                f"{size_of(entry.size)}, {entry.path.name}"
                if twins
                else f"{kind}, {size_of(entry.size)}"
            )
            lines[1:] = (sentence(played_of(entry)), MUTED), (facts, MUTED)
        for row, (text, colour) in enumerate(lines):
            canvas.text(
                shortened(text, x + width - left - 3), left, y + 2 + row * LINE_HEIGHT, colour
            )
        if lit and entry.info:
            canvas.text("Play", x + width - 4 - text_width("Play"), y + 2 + 2 * LINE_HEIGHT, GOLD)

    def _rename(self, entry: SavedWorld) -> None:
        line = Line(LONGEST_NAME, entry.name)

        def rename() -> None:
            self._directory.rename(entry, line.text)

        self.app.open(Dialog(self.app, "Rename the world", "", "Rename", rename, line))

    def _back_up(self, entry: SavedWorld) -> None:
        try:
            copy = self._directory.back_up(entry)
        except (GameError, OSError) as error:
            self._notice("No backup was made", error)
        else:
            self._notice("Backed up", f'The copy is in the list as "{copy.name}".')

    def _delete(self, entry: SavedWorld) -> None:
        text = f'"{entry.name}" ({summary_of(entry)}) will be gone for good.'
        delete = partial(self._directory.delete, entry)
        self.app.open(Dialog(self.app, "Delete the world?", text, "Delete", delete))

    def _notice(self, title: str, text: object) -> None:
        self.app.open(notice(self.app, title, text))
