"""The screen that lists a world's backups."""

from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import Dialog
from voxelsea.game.client.screens.world_card import CARD_HEIGHT, draw_card
from voxelsea.game.client.ui.style import DANGER, GAP, GOLD, MUTED, ROW, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Label, PaintedButton, Widget
from voxelsea.game.phrases import as_played, kept_as, reason_of, sentence, size_of, summary_of
from voxelsea.render.ui.canvas import WHITE, Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.storage.backups import Backup
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.summary import SavedWorld, read_summary

_BUTTON_WIDTH = 49
_NONE = "There are none yet. The game makes one on each day that you change the world."


class RestoreMenu(Menu):
    """A scrolling list of one world's backups, to go back to or delete."""

    def __init__(self, app: App, directory: SaveDirectory, world: SavedWorld) -> None:
        super().__init__(app)
        self._directory = directory
        self._world = world
        self._backups: dict[Backup, dict[str, str]] = {}  # with the `meta` of each
        # Why the world needs a backup, or what the last restore did.
        self._status = f"The world {summary_of(world)}" if world.problem else ""

    def entered(self) -> None:
        self._backups = {backup: backup.meta() for backup in self._world.backups().all()}

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(440, 330)
        x, y, width, height = sheet
        status_height = 3 * LINE_HEIGHT if self._status else 0
        top = y + 28 + LINE_HEIGHT
        bottom = y + height - ROW - GAP - status_height
        rows = [self._row(backup, (x, top, width, CARD_HEIGHT)) for backup in self._backups]
        _, middle, _ = across(self.footer(sheet), 3)
        return [
            self.heading("Backups", sheet),
            Label((x, y + 24, width, LINE_HEIGHT), self._world.name, MUTED),
            Label((x, y + height // 2 - ROW, width, 2 * ROW), "" if rows else _NONE, MUTED),
            *self.scroller.arrange((x, top, width, bottom - top), CARD_HEIGHT + 2, rows),
            Label((x, bottom, width, status_height), self._status, GOLD),
            Button(middle, "Back", self.app.back),
        ]

    def _row(self, backup: Backup, rect: Rect) -> list[Widget]:
        x, y, width, height = rect
        card = (x, y, width - _BUTTON_WIDTH - 2, height)
        delete = (x + width - _BUTTON_WIDTH, y + (height - ROW) // 2, _BUTTON_WIDTH, ROW)
        return [
            PaintedButton(card, partial(self._draw_card, backup), partial(self._offer, backup)),
            Button(delete, "Delete", partial(self._offer_to_delete, backup), lit_face=DANGER),
        ]

    def _draw_card(self, backup: Backup, rect: Rect, lit: bool) -> None:
        meta = self._backups[backup]
        state = (sentence(as_played(meta)), MUTED) if meta else ("It cannot be read", WARNING)
        facts = f"{sentence(reason_of(backup))}, {size_of(backup.size)}"
        lines = [(backup.date, WHITE), state, (facts, MUTED)]
        draw_card(self.canvas, rect, meta.get("thumbnail", ""), lines, "Restore", lit=lit)

    def _offer(self, backup: Backup) -> None:
        text = f'"{self._world.name}" will be {as_played(self._backups[backup])}. '
        if self._world.problem:
            text += "What was done after that is not in the backup."
        else:
            text += "Its present state is kept, so nothing is lost."
        restore = partial(self._restore, backup)
        self.app.open(Dialog(self.app, "Restore this backup?", text, "Restore", restore))

    def _restore(self, backup: Backup) -> None:
        kept = self._directory.restore(self._world, backup)
        self._world = read_summary(self._world.path)
        self._status = f"Restored the backup of {backup.date}. {kept_as(kept)}"

    def _offer_to_delete(self, backup: Backup) -> None:
        text = f"The backup of {backup.date} will be gone for good."
        delete = partial(self._directory.delete_backup, self._world, backup)
        self.app.open(Dialog(self.app, "Delete the backup?", text, "Delete", delete))
