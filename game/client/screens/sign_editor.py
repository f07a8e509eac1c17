"""The menu in which a sign is written."""

import functools
import time
from dataclasses import dataclass

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import GAP, LIT, MUTED, ROW, draw_block
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, TextField, Widget
from voxelsea.game.client.view.signs import board_colour, ink_on
from voxelsea.game.items.sign_text import LINES, LONGEST_LINE, SignText
from voxelsea.game.protocol.requests import WriteSign
from voxelsea.render.passes.signs import LINE_WIDTH
from voxelsea.render.ui.canvas import Canvas, Colour, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, text_width
from voxelsea.world.base.space import Cell

_ZOOM = 2
_PITCH = _ZOOM * LINE_HEIGHT
_BORDER = 8
_BOARD = _ZOOM * LINE_WIDTH + 2 * _BORDER, LINES * _PITCH + _BORDER
_POST = 16, 36
_EDGE = (0, 0, 0, 0.45)


@dataclass
class _SignLine(TextField):
    """A line of the sign, which is centred on the board."""

    ink: Colour = (0, 0, 0, 1)

    def draw(self, canvas: Canvas, lit: bool) -> None:
        line = self.line
        y = self.rect[1]
        if lit:
            start, stop = self._x_of(line.span.start), self._x_of(line.span.stop)
            canvas.rect(self.rect, (*self.ink[:3], 0.1))
            canvas.rect((start, y, stop - start, _PITCH), (*LIT[:3], 0.5))
        canvas.text(line.text, self._x_of(0), y, self.ink, self._zoom, shadow=False)
        if lit and time.monotonic() % 1 < 0.6:
            canvas.rect((self._x_of(line.cursor) - 1, y + 2, _ZOOM, _PITCH - 4), self.ink)

    @property
    def _zoom(self) -> int:
        """An imported line may be longer than one can type."""
        return _ZOOM if text_width(self.line.text) <= LINE_WIDTH else 1

    def _x_of(self, index: int) -> float:
        x, _, width, _ = self.rect
        left = x + (width - self._zoom * text_width(self.line.text)) // 2
        return left + self._zoom * text_width(self.line.text[:index])


class SignEditor(Menu):
    """Four lines to type on a board. However it is closed, they are written on the sign."""

    def __init__(self, scene: GameScene, cell: Cell) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._cell = cell
        session = scene.session
        entity = session.signs.get(cell)
        self._written = (entity.data if entity else SignText()).lines
        self._lines = [LineBuffer(LONGEST_LINE, text) for text in self._written]
        for line in self._lines:
            line.move_to(len(line.text))
        self._has_post = session.grid.blocks[session.grid.state(cell)].block.shape == "sign"
        self._wood = board_colour(session.content, session.grid.state(cell), session.pack)

    def draw_behind(self, seconds: float) -> None:
        self._scene.advance(seconds)
        super().draw_behind(seconds)

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        if self._scene.session.death:
            self.app.back()

    def arrange(self) -> list[Widget]:
        width, height = _BOARD
        sheet = self.sheet(width, ROW + height + _POST[1] + GAP + ROW)
        x, y, _, _ = sheet
        top = y + ROW + _BORDER // 2
        fields = [
            _SignLine(
                (x + _BORDER, top + row * _PITCH, width - 2 * _BORDER, _PITCH),
                line,
                submit=functools.partial(self._after_line, row),
                ink=ink_on(self._wood),
            )
            for row, line in enumerate(self._lines)
        ]
        return [
            Label((x, y, width, LINE_HEIGHT), "Enter goes to the next line", MUTED),
            Drawing((x, y + ROW, width, height), self._draw_board),
            *fields,
            Button(self.footer(sheet), "Done", self.app.back),
        ]

    def typed(self, text: str) -> None:
        """A line takes no more than fits on the board."""
        field = self.focused
        if isinstance(field, TextField):
            line = field.line
            kept = line.text[: line.span.start] + line.text[line.span.stop :]
            if text_width(kept + text) <= LINE_WIDTH:
                line.insert(text)

    def release_all(self) -> None:
        super().release_all()
        lines = [line.text for line in self._lines]
        if lines != self._written:
            self._written = lines
            self._scene.session.send(WriteSign(self._cell, lines))

    def _after_line(self, row: int) -> None:
        if row + 1 < LINES:
            self.focus = row + 1
        else:
            self.app.back()

    def _draw_board(self, rect: Rect) -> None:
        x, y, width, height = rect
        red, green, blue, _ = self._wood
        post = x + (width - _POST[0]) // 2, y + height, *_POST
        if self._has_post:
            draw_block(self.canvas, post, (0.7 * red, 0.7 * green, 0.7 * blue, 1), _EDGE)
        draw_block(self.canvas, rect, self._wood, _EDGE)
