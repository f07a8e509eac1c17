"""The menu that saves the selection as a schematic."""

import itertools
import os
from functools import partial

import numpy as np

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.schematics.isometric import isometric_picture
from voxelsea.game.client.schematics.names import file_name
from voxelsea.game.client.screens.dialogs import Dialog
from voxelsea.game.client.ui.background_pictures import BackgroundPictures
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import EDGE, FAINT, GAP, GOLD, MUTED, ROW, SHEET, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, TextField, Widget
from voxelsea.game.commands.schematics import FOLDER
from voxelsea.game.phrases import sentence
from voxelsea.render.ui.canvas import Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.arrays import U8x3, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import data_folder
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region

_LONGEST_NAME = 48  # so that it is within 255 bytes in any script
_ABOVE = 28  # the heading
_BENEATH = 2 * LINE_HEIGHT + 2 * ROW + 5 * GAP


class ExportMenu(Menu):
    """A preview of a region, and a field for the name of its file in `schematics/`."""

    def __init__(self, scene: GameScene, region: Region) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._region = region
        self._folder = data_folder() / FOLDER
        self._name = LineBuffer(_LONGEST_NAME, self._unused_name())
        self._states, self._is_loaded = _loaded_states(scene.session.grid, region)
        self._pictures = BackgroundPictures(self._paint)
        self._is_done = False

    def entered(self) -> None:
        if self._is_done:
            self.app.back()
            self.app.back()  # out of the build menu too

    def arrange(self) -> list[Widget]:
        x, y, width, height = sheet = self.sheet(280, 290)
        picture = (x, y + _ABOVE, width, height - _ABOVE - _BENEATH)
        top = y + height - _BENEATH + GAP
        field = (x, top + LINE_HEIGHT + GAP, width, ROW)
        note, colour = self._note()
        export, back = across(self.footer(sheet), 2)
        return [
            self.heading("Export", sheet),
            Drawing(picture, self._draw_picture),
            Label((x, top, width, LINE_HEIGHT), self._summary(), MUTED),
            TextField(field, self._name, "Its name", self._export),
            Label((x, field[1] + ROW + GAP, width, LINE_HEIGHT), note, colour),
            Button(export, "Export", self._export, enabled=colour != WARNING),
            Button(back, "Back", self.app.back),
        ]

    def _unused_name(self) -> str:
        names = (f"Build {number}" for number in itertools.count(1))
        return next(name for name in names if not self._exists(file_name(name)))

    def _exists(self, name: str) -> bool:
        return os.path.exists(self._folder / name)  # noqa: PTH110 - Path's own can raise

    def _summary(self) -> str:
        height, length, width = self._region.shape
        rest = "" if self._is_loaded else ", with more that is too far away to show"
        return f"{width} x {height} x {length}{rest}"

    def _note(self) -> tuple[str, Colour]:
        try:
            name = file_name(self._name.text)
        except GameError as error:
            return sentence(error), WARNING
        if self._exists(name):
            return f"There is a {name} already", GOLD
        return f"It will be {FOLDER}/{name}", MUTED

    def _draw_picture(self, rect: Rect) -> None:
        x, y, width, height = rect
        self.canvas.rect(rect, SHEET)
        self.canvas.frame(rect, EDGE)
        inner = (x + GAP, y + GAP, width - 2 * GAP, height - 2 * GAP)
        size = int(inner[2] * self.canvas.scale), int(inner[3] * self.canvas.scale)
        (picture,) = self._pictures.get([size])
        if picture:
            self.canvas.picture(inner, picture)
        else:
            self.canvas.centred("Drawing...", y + (height - LINE_HEIGHT) // 2, FAINT)

    def _paint(self, size: tuple[int, int]) -> U8x3:
        blocks = self._scene.session.grid.blocks
        return isometric_picture(self._states, blocks, self._scene.view.renderer.faces, size)

    def _export(self) -> None:
        try:
            name = file_name(self._name.text)
        except GameError:
            return  # the note says why
        if self._exists(name):
            text = f'What is in "{name}" now will be lost.'
            replace = partial(self._run, name, "overwrite")
            self.app.open(Dialog(self.app, "Replace the file?", text, "Replace", replace))
        else:
            self._run(name)
            self.entered()

    def _run(self, name: str, *flags: str) -> None:
        corners = map(str, (*self._region.low, *self._region.high))
        self._scene.run(" ".join(("export", *corners, f'"{name}"', *flags)))
        self._is_done = True


def _loaded_states(grid: Grid, region: Region) -> tuple[U16x3, bool]:
    """A region's states, with air where it is not loaded, and whether all of it is."""
    states = np.zeros(region.shape, np.uint16)
    is_loaded = True
    for part in region.slices(cells=1):  # a column at a time
        if next(part.columns()) in grid.rows:
            states[region.indices_of(part)] = part.read(grid)
        else:
            is_loaded = False
    return states, is_loaded
