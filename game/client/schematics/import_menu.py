"""The menu of the files that can be imported."""

import time
from functools import partial

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.schematics.previews import FilePreviews, ListedFile, Preview, files_in
from voxelsea.game.client.screens.dialogs import notice
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import (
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
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, PaintedButton, TextField, Widget
from voxelsea.game.commands.schematics import FOLDER
from voxelsea.game.phrases import count_of, printable, sentence
from voxelsea.render.ui.canvas import WHITE, Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, wrapped
from voxelsea.world.base.paths import data_folder
from voxelsea.world.formats.reading import SUFFIXES

_PICTURE = (84, 58)
_BORDER = 3
_TILE = (_PICTURE[0] + 2 * _BORDER, _PICTURE[1] + 3 * LINE_HEIGHT + 2 * _BORDER)
_PITCH = (_TILE[0] + GAP, _TILE[1] + GAP)
_MOST_ACROSS, _MOST_DOWN = 6, 4
_ABOVE = ROW + 2 * GAP  # the heading and the search
_BENEATH = 2 * LINE_HEIGHT + GAP + ROW  # the line about a file, and the buttons
_LISTING_SECONDS = 1.0  # between looks at the folder, into which files may be put meanwhile


class ImportMenu(Menu):
    """A tile with a preview for each file in `schematics/`. Choosing one starts a paste."""

    opened_by = "build"

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._folder = data_folder() / FOLDER
        self._files = files_in(self._folder)
        self._listed_at = time.monotonic()
        self._search = LineBuffer(32)
        size = _PICTURE[0] * self.canvas.scale, _PICTURE[1] * self.canvas.scale
        self._previews = FilePreviews(scene.session.grid.blocks, scene.view.renderer.faces, size)
        self._ready: dict[ListedFile, Preview] = {}
        self._in_sight: list[ListedFile] = []
        self.focus = 1 if self._files else 0  # the first file, and not the search

    def frame(self, seconds: float) -> None:
        if time.monotonic() > self._listed_at + _LISTING_SECONDS:
            self._files = files_in(self._folder)
            self._listed_at = time.monotonic()
        self._ready = self._previews.get(self._in_sight)
        super().frame(seconds)

    def arrange(self) -> list[Widget]:
        sheet = self._fitted_sheet()
        x, y, width, height = sheet
        area = (x, y + _ABOVE, width, height - _ABOVE - _BENEATH)
        found = self._found()
        columns = int(width + GAP) // _PITCH[0]
        tiles = [
            self._tile(file, (x + number % columns * _PITCH[0], area[1], *_TILE))
            for number, file in enumerate(found)
        ]
        rows = [tiles[start : start + columns] for start in range(0, len(tiles), columns)]
        title, search = across((x, y, width, ROW), 2)
        folder, back = across(self.footer(sheet), 2)
        widgets: list[Widget] = [
            Label(title, "Import", centred=False, size=2),
            TextField(
                search,
                self._search,
                "Type to search",
                self._choose_first,
                shown=bool(self._files),
                enabled=bool(self._files),
            ),
            *self.scroller.arrange(area, _PITCH[1], rows),
            Button(
                folder,
                "Open the folder",
                lambda: self.app.open_folder(self._folder, "Schematics"),
                help=str(self._folder),
            ),
            Button(back, "Back", self.app.back),
        ]
        self._in_sight = [file for file, tile in zip(found, tiles, strict=True) if tile.shown]
        if not found:
            return [*widgets, *self._advice(area)]
        described = self.pointed_among(widgets) or self.focused_among(widgets)
        text = described.help if described else ""
        return [*widgets, Label((x, area[1] + area[3], width, 2 * LINE_HEIGHT), text, MUTED)]

    def typed(self, text: str) -> None:
        if self._files and text.strip():
            self.focus = 0
        super().typed(text)

    def dropped(self, path: str) -> None:
        self.app.back()
        self.app.screen.dropped(path)

    def _fitted_sheet(self) -> Rect:
        """As many whole tiles as there is room for."""
        _, _, width, height = self.sheet(_MOST_ACROSS * _PITCH[0], int(self.canvas.height))
        columns = int(width + GAP) // _PITCH[0]
        rows = min(int(height - _ABOVE - _BENEATH) // _PITCH[1], _MOST_DOWN)
        return self.sheet(columns * _PITCH[0] - GAP, _ABOVE + rows * _PITCH[1] + _BENEATH)

    def _found(self) -> list[ListedFile]:
        words = self._search.text.casefold().split()
        return [file for file in self._files if all(w in file.path.name.casefold() for w in words)]

    def _advice(self, area: Rect) -> list[Widget]:
        x, y, width, height = area
        top = y + height // 2 - 3 * LINE_HEIGHT
        if self._files:
            return [Label((x, top, width, LINE_HEIGHT), "No file has that name", MUTED)]
        folder_rect = (x + GAP, top + 2 * ROW + LINE_HEIGHT, width - 2 * GAP, 3 * LINE_HEIGHT)
        kinds = f"{', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}"
        where = f"Drop a {kinds} file here,\nor put it in this folder:"
        return [
            Drawing((x, y, width, height - GAP), partial(self.canvas.rect, colour=SHEET)),
            Label((x, top, width, LINE_HEIGHT), "There are no builds here yet"),
            Label((x, top + ROW, width, 2 * LINE_HEIGHT), where, MUTED),
            Label(folder_rect, str(self._folder), GOLD),
        ]

    def _tile(self, file: ListedFile, rect: Rect) -> Widget:
        name = printable(file.path.name)
        if preview := self._ready.get(file):
            name += f": {preview.problem or count_of(preview.block_count, 'block')}"
        return PaintedButton(
            rect, partial(self._draw_tile, file), partial(self._choose, file), help=name
        )

    def _draw_tile(self, file: ListedFile, rect: Rect, lit: bool) -> None:
        canvas = self.canvas
        draw_block(canvas, rect, LIT if lit else FACE, WHITE if lit else EDGE)
        left, top = rect[0] + _BORDER, rect[1] + _BORDER
        frame = (left, top, *_PICTURE)
        canvas.rect(frame, SHEET)
        preview = self._ready.get(file)
        lines: list[tuple[str, Colour]] = [(printable(file.path.stem), WHITE)]
        if preview is None:
            lines.append(("Reading...", FAINT))
        elif preview.problem:
            self._draw_problem(frame, preview.problem)
            lines.append(("Cannot be read", WARNING))
        elif preview.picture:
            canvas.picture(frame, preview.picture)
            height, length, width = preview.shape
            lines += [(f"{width} x {height} x {length}", MUTED), (preview.format, MUTED)]
        for row, (text, colour) in enumerate(lines):
            line = (left, top + _PICTURE[1] + row * LINE_HEIGHT, _PICTURE[0], LINE_HEIGHT)
            Label(line, text, colour).draw(canvas, lit)

    def _draw_problem(self, rect: Rect, problem: str) -> None:
        """As much of its first sentence as fits. A click shows the whole."""
        x, y, width, height = rect
        lines = wrapped(sentence(problem.partition(". ")[0]), width - 2 * _BORDER)
        last = int(height // LINE_HEIGHT) - 1
        if len(lines) > last:
            lines[last:] = [" ".join(lines[last:])]  # which its label shortens
        top = y + (height - len(lines) * LINE_HEIGHT) // 2
        for row, text in enumerate(lines):
            Label((x, top + row * LINE_HEIGHT, width, LINE_HEIGHT), text, MUTED).draw(
                self.canvas, False
            )

    def _choose_first(self) -> None:
        if found := self._found():
            self._choose(found[0])

    def _choose(self, file: ListedFile) -> None:
        preview = self._ready.get(file)
        if preview and preview.problem:
            self.app.open(notice(self.app, printable(file.path.name), sentence(preview.problem)))
        else:
            self.dropped(str(file.path))
