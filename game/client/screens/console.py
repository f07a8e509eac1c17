"""The console. The world goes on behind it, but the keys do not move the player."""

from pyglet.window import key

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import ACCENT, GOLD, MUTED, SHEET, inside
from voxelsea.game.client.ui.widgets import TextField, Widget
from voxelsea.game.commands.completion.lines import Completions, completions
from voxelsea.game.commands.context import CommandContext
from voxelsea.render.ui.font import LINE_HEIGHT, text_width, wrapped

_LONGEST_LINE = 512
_MOST_OFFERS, _MOST_FORMS, _PAGE = 8, 4, 4
_NO_COMPLETIONS = Completions("", [], [])
_FROM_BOTTOM = 43
_CHAT_HINT = "Say something, or start a command with /"


class Console(Menu):
    """The line on which commands are typed, with its history and Tab completion.

    In a shared world it is the chat too, and a command starts with a slash.
    """

    def __init__(self, scene: GameScene, history: list[str], *, is_command: bool) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._context = CommandContext(scene.session.sim, scene.session.sender)
        self._line = LineBuffer(_LONGEST_LINE)
        self._is_chat = scene.session.is_shared
        if is_command:
            self._line.insert("/")
        self._history = history
        self._recalled = len(history)
        self._scrolled = 0.0
        self._completions = _NO_COMPLETIONS  # of what was typed, before Tab completed it
        self._offer = -1
        self._completed: str | None = None  # the line for which they hold

    def arrange(self) -> list[Widget]:
        rect = (2, int(self.canvas.height) - _FROM_BOTTOM, self.canvas.width - 4, LINE_HEIGHT + 4)
        hint = _CHAT_HINT if self._is_chat else "Tab completes a word; help lists the commands"
        return [TextField(rect, self._line, hint, self._run)]

    def draw_behind(self, seconds: float) -> None:
        self._scene.advance(seconds)
        self._scene.draw(seconds)
        self._scene.draw_hud()

    def draw_messages(self) -> None:
        forms = self._current_completions().forms[:_MOST_FORMS]
        usage = [row for form in forms for row in wrapped(form, self.canvas.width - 14)]
        skipped = round(self._scrolled)
        self.app.messages.draw(self.canvas, everything=True, skipped=skipped, raised=len(usage))
        pointed = self._pointed_command()
        for (x, y, width, height), linked in self.app.messages.links:
            if linked == pointed:
                self.canvas.rect((x + 3, y + height - 1, width - 6, 1), ACCENT)
        if self._line.text.strip() not in ("", "/"):  # until then, the messages can be read
            self._draw_completions(usage)

    def _draw_completions(self, usage: list[str]) -> None:
        """Just above the line are the forms of its command, and above those is what Tab offers."""
        head, offers, _ = self._current_completions()
        bottom = int(self.canvas.height) - _FROM_BOTTOM
        self._draw_rows(usage, 2, bottom, self.canvas.width - 4)
        first = max(self._offer + 1 - _MOST_OFFERS, 0)
        if shown := offers[first : first + _MOST_OFFERS]:
            if len(offers) > first + len(shown):
                shown.append(f"{len(offers) - first - len(shown)} more")
            width = max(map(text_width, shown)) + 6
            left = min(4 + text_width(head), self.canvas.width - width - 2)
            self._draw_rows(
                shown, left, bottom - len(usage) * LINE_HEIGHT, width, self._offer - first
            )

    def _draw_rows(
        self, rows: list[str], left: float, bottom: int, width: float, chosen: int = -1
    ) -> None:
        for number, text in enumerate(rows):
            y = bottom - (len(rows) - number) * LINE_HEIGHT
            self.canvas.rect((left, y, width, LINE_HEIGHT), (*SHEET[:3], 1))
            self.canvas.text(text, left + 3, y, GOLD if number == chosen else MUTED)

    def key_down(self, name: str) -> None:
        if name == "mouse_left" and (command := self._pointed_command()):
            self.app.back()
            self._scene.run(command)
        elif name != "tab":
            super().key_down(name)
        elif offers := self._current_completions().offers:
            backward = "shift" in self.app.held
            self._offer = (max(self._offer, 0) - 1 if backward else self._offer + 1) % len(offers)
            self._line.replace(self._completions.head + offers[self._offer])
            if len(offers) > 1:  # otherwise the next Tab goes on from there
                self._completed = self._line.text

    def edited(self, motion: int, *, selecting: bool) -> None:
        if motion in (key.MOTION_UP, key.MOTION_DOWN):
            step = 1 if motion == key.MOTION_DOWN else -1
            self._recalled = max(0, min(self._recalled + step, len(self._history)))
            self._line.replace([*self._history, ""][self._recalled])
        elif motion in (key.MOTION_PREVIOUS_PAGE, key.MOTION_NEXT_PAGE):
            self.scrolled(_PAGE if motion == key.MOTION_PREVIOUS_PAGE else -_PAGE)
        else:
            super().edited(motion, selecting=selecting)

    def scrolled(self, up: float) -> None:
        self._scrolled = max(min(self._scrolled + 2 * up, len(self.app.messages) - 1), 0)

    def _pointed_command(self) -> str:
        links = self.app.messages.links
        return next((command for rect, command in links if inside(self.app.pointer, rect)), "")

    def _current_completions(self) -> Completions:
        """Those of what was typed, which stay the same while Tab goes through them."""
        line = self._line.text
        if line != self._completed:
            self._completed = line
            self._offer = -1
            is_speech = self._is_speech(line)
            self._completions = _NO_COMPLETIONS if is_speech else completions(self._context, line)
        return self._completions

    def _is_speech(self, line: str) -> bool:
        return self._is_chat and not line.startswith("/")

    def _run(self) -> None:
        line = self._line.text
        self.app.back()
        if line.strip("/ ") and [line] != self._history[-1:]:
            self._history.append(line)
        self._scene.run(f"say {line}" if line.strip() and self._is_speech(line) else line)
