"""The screen that switches a world's mods on and off."""

from collections.abc import Callable
from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.style import (
    ACCENT,
    EDGE,
    FACE,
    FAINT,
    GAP,
    LIT,
    MUTED,
    ROW,
    WARNING,
    across,
    draw_block,
)
from voxelsea.game.client.ui.widgets import Button, Label, PaintedButton, Widget
from voxelsea.game.core.modding import ModStatus
from voxelsea.game.mods.installed import mods_folder
from voxelsea.game.phrases import printable
from voxelsea.render.ui.canvas import WHITE, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width, wrapped

_CARD_HEIGHT = 3 * LINE_HEIGHT + 6
_TRUST = "A mod can do all that you can, so use only those that you trust"
_REOPENS = "Done opens the world again, which forgets what can be undone"
_NONE = 'There are none yet. Put one in the folder, or start your own with "voxelsea mods new NAME"'


class ModsMenu(Menu):
    """A card for each mod. A click switches it."""

    covers_messages = True
    delays_reopening = True

    def __init__(
        self,
        app: App,
        statuses: Callable[[], list[ModStatus]],
        switch: Callable[[ModStatus], None],
        reload: Callable[[], None] = lambda: None,
        will_reopen: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(app)
        self._read_statuses = statuses
        self._switch = switch
        self._reload = reload
        self._will_reopen = will_reopen
        self._statuses = statuses()

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(400, 310)
        x, y, width, height = sheet
        area = (x, y + 28, width, height - 28 - ROW - LINE_HEIGHT - 2 * GAP)
        card = (*area[:3], _CARD_HEIGHT)
        rows = [
            [
                PaintedButton(
                    card,
                    partial(self._draw_card, status),
                    partial(self._then_refresh, partial(self._switch, status)),
                    enabled=status.is_wanted or not status.problem,
                )
            ]
            for status in self._statuses
        ]
        footer = self.footer(sheet)
        note = (_REOPENS, WARNING) if self._will_reopen() else (_TRUST, MUTED)
        left, middle, right = across(footer, 3)
        return [
            self.heading("Mods", sheet),
            Label((x + 60, y + height // 3, width - 120, 2 * ROW), "" if rows else _NONE, MUTED),
            *self.scroller.arrange(area, _CARD_HEIGHT + 2, rows),
            Label((x, footer[1] - LINE_HEIGHT - GAP, width, LINE_HEIGHT), *note),
            Button(left, "Open the folder", partial(self.app.open_folder, mods_folder(), "Mods")),
            Button(middle, "Reload", partial(self._then_refresh, self._reload)),
            Button(right, "Done", self.app.back),
        ]

    def _then_refresh(self, action: Callable[[], None]) -> None:
        action()
        self._statuses = self._read_statuses()

    def _draw_card(self, status: ModStatus, rect: Rect, lit: bool) -> None:
        canvas = self.canvas
        x, y, width, _ = rect
        state, colour = ("On", ACCENT) if status.is_running else ("Off", FAINT)
        if status.problem:
            state, colour = "Stopped" if status.is_wanted else "Off", WARNING
        outline = WHITE if lit else ACCENT if status.is_running else EDGE
        draw_block(canvas, rect, LIT if lit else FACE, outline)
        left = x + GAP + 1
        room = width - 2 * (GAP + 1)
        canvas.text(shortened(printable(status.name), room - text_width(state) - GAP), left, y + 2)
        canvas.text(state, left + room - text_width(state), y + 2, colour)
        about = status.problem or status.summary
        for row, line in enumerate(wrapped(printable(about), room)[:2], 1):
            canvas.text(line, left, y + 2 + row * LINE_HEIGHT, WARNING if status.problem else MUTED)


def open_mods(scene: GameScene) -> None:
    """Shows those of the world that is being played. Each change is a console command."""

    def switch(status: ModStatus) -> None:
        scene.run(f"mods {'off' if status.is_wanted else 'on'} {status.name}")

    mods = scene.session.simulation.mods
    reload = partial(scene.run, "reload")
    scene.app.open(ModsMenu(scene.app, mods.statuses, switch, reload, lambda: mods.wants_reopening))
