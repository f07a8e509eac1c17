"""The screen that lists the saved worlds."""

from functools import partial
from pathlib import Path

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import Dialog, notice
from voxelsea.game.client.screens.new_world import Enter, NewWorldMenu
from voxelsea.game.client.screens.restore import RestoreMenu
from voxelsea.game.client.screens.world_card import CARD_HEIGHT, draw_card
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import DANGER, GAP, MUTED, ROW, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Label, PaintedButton, Widget
from voxelsea.game.phrases import played_of, sentence, size_of, summary_of
from voxelsea.game.worlds import WorldOptions
from voxelsea.render.ui.canvas import WHITE, Colour, Rect
from voxelsea.world.base.errors import GameError
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.names import LONGEST_NAME
from voxelsea.world.storage.summary import SavedWorld

_BUTTONS_WIDTH = 100


class WorldList(Menu):
    """A scrolling list of the saved worlds, to play, rename, back up, restore or delete."""

    def __init__(self, app: App, directory: SaveDirectory, enter: Enter) -> None:
        super().__init__(app)
        self._directory = directory
        self._enter = enter
        self._entries: list[SavedWorld] = []
        self._restorable: set[Path] = set()  # the worlds that have backups

    def entered(self) -> None:
        self._entries = self._directory.entries() + self._directory.missing()
        self._restorable = {entry.path for entry in self._entries if entry.backups().all()}

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(440, 330)
        x, y, width, height = sheet
        top = y + 28
        area = (x, top, width, height - 28 - ROW - GAP)
        rows = [self._row(entry, (x, top, width, CARD_HEIGHT)) for entry in self._entries]
        left, right = across(self.footer(sheet), 2)
        return [
            self.heading("Worlds", sheet),
            Label((x, y + height // 2 - ROW, width, 0), "" if rows else "There are none", MUTED),
            *self.scroller.arrange(area, CARD_HEIGHT + 2, rows),
            Button(left, "New world", self._new_world),
            Button(right, "Back", self.app.back),
        ]

    def _row(self, entry: SavedWorld, rect: Rect) -> list[Widget]:
        """Returns a world's card, and the four buttons to the right of it."""
        x, y, width, height = rect
        left = x + width - _BUTTONS_WIDTH
        lower = y + height - ROW
        half = _BUTTONS_WIDTH // 2
        card = (x, y, left - x - 2, height)
        back_up = (left, y, half - 1, ROW)
        restore = (left + half + 1, y, half - 1, ROW)
        rename = (left, lower, half - 1, ROW)
        delete = (left + half + 1, lower, half - 1, ROW)
        readable = bool(entry.info)
        return [
            PaintedButton(card, partial(self._draw_card, entry), partial(self._play, entry)),
            Button(back_up, "Back up", partial(self._back_up, entry), enabled=readable),
            Button(restore, "Restore", partial(self._restore, entry)),
            Button(rename, "Rename", partial(self._rename, entry), enabled=readable),
            Button(delete, "Delete", partial(self._delete, entry), lit_face=DANGER),
        ]

    def _draw_card(self, entry: SavedWorld, rect: Rect, lit: bool) -> None:
        verb = "Play" if entry.info else "Restore" if entry.path in self._restorable else ""
        draw_card(self.canvas, rect, entry.thumbnail, self._card_lines(entry), verb, lit=lit)

    def _card_lines(self, entry: SavedWorld) -> list[tuple[str, Colour]]:
        if not entry.info:
            return [(entry.name, WHITE), (sentence(entry.problem), WARNING)]
        names = [other.name for other in self._entries]
        if names.count(entry.name) > 1:  # only their files tell them apart
            facts = [size_of(entry.size), entry.path.name]
        else:
            facts = [sentence(entry.info.preset or "own recipe"), str(entry.mode)]
            if entry.info.smooth:
                facts.append("smooth")
            facts.append(size_of(entry.size))
        return [(entry.name, WHITE), (sentence(played_of(entry)), MUTED), (", ".join(facts), MUTED)]

    def _new_world(self) -> None:
        self.app.open(NewWorldMenu(self.app, self._directory, self._enter))

    def _play(self, entry: SavedWorld) -> None:
        if entry.info:
            self._enter(entry.name, WorldOptions(), entry.path)
        elif entry.path in self._restorable:
            self._restore(entry)
        else:
            self._notice(entry.name, f"It {summary_of(entry)}")

    def _restore(self, entry: SavedWorld) -> None:
        self.app.open(RestoreMenu(self.app, self._directory, entry))

    def _rename(self, entry: SavedWorld) -> None:
        line = LineBuffer(LONGEST_NAME, entry.name)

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
        facts = f" ({summary_of(entry)})" if entry.info else ""
        text = f'"{entry.name}"{facts} and its backups will be gone for good.'
        delete = partial(self._directory.delete, entry)
        self.app.open(Dialog(self.app, "Delete the world?", text, "Delete", delete))

    def _notice(self, title: str, text: object) -> None:
        self.app.open(notice(self.app, title, text))
