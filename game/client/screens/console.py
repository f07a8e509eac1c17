"""The console. The world goes on behind it, but the keys do not move the player."""

from pyglet.window import key

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import ACCENT, GOLD, MUTED, SHEET, inside
from voxelsea.game.client.ui.widgets import TextField, Widget
from voxelsea.game.commands.completion import completions
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.table import COMMANDS
from voxelsea.render.ui.font import LINE_HEIGHT, text_width

_LONGEST_LINE = 512
_MOST_OFFERS, _PAGE = 8, 4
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
        if self._is_chat and is_command:
            self._line.insert("/")
        self._history = history
        self._recalled = len(history)
        self._scrolled = 0.0
        self._stem = ""  # what was typed, before Tab completed it
        self._offer = -1
        self._completed: str | None = None

    def arrange(self) -> list[Widget]:
        rect = (2, int(self.canvas.height) - _FROM_BOTTOM, self.canvas.width - 4, LINE_HEIGHT + 4)
        hint = _CHAT_HINT if self._is_chat else "Tab completes a word; help lists the commands"
        return [TextField(rect, self._line, hint, self._run)]

    def draw_behind(self, seconds: float) -> None:
        self._scene.advance(seconds)
        self._scene.draw(seconds)
        self._scene.draw_hud()

    def draw_messages(self) -> None:
        self.app.messages.draw(self.canvas, everything=True, skipped=round(self._scrolled))
        pointed = self._pointed_command()
        for (x, y, width, height), linked in self.app.messages.links:
            if linked == pointed:
                self.canvas.rect((x + 3, y + height - 1, width - 6, 1), ACCENT)
        offers = self._offers()
        head = self._head()
        first = max(self._offer + 1 - _MOST_OFFERS, 0)
        shown = offers[first : first + _MOST_OFFERS]
        left = min(4 + text_width(head), 250)
        command = COMMANDS.get(head.strip("/ ").partition(" ")[0].lower())
        if command and not shown and not self._is_speech(self._stem):
            shown, left = [command.usage], 4
        for row, text in enumerate(shown if self._line.text else ()):
            y = int(self.canvas.height) - _FROM_BOTTOM - (len(shown) - row) * LINE_HEIGHT
            self.canvas.rect(
                (left, y, max(map(text_width, shown)) + 6, LINE_HEIGHT), (*SHEET[:3], 1)
            )
            self.canvas.text(text, left + 3, y, GOLD if first + row == self._offer else MUTED)

    def key_down(self, name: str) -> None:
        if name == "mouse_left" and (command := self._pointed_command()):
            self.app.back()
            self._scene.run(command)
        elif name != "tab":
            super().key_down(name)
        elif offers := self._offers():
            backward = "shift" in self.app.held
            self._offer = (max(self._offer, 0) - 1 if backward else self._offer + 1) % len(offers)
            self._line.replace(self._head() + offers[self._offer])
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

    def _offers(self) -> list[str]:
        """The completions of what was typed, which stay the same while Tab goes through them."""
        if self._line.text != self._completed:
            self._stem = self._line.text
            self._completed = None
            self._offer = -1
        return [] if self._is_speech(self._stem) else completions(self._context, self._stem)

    def _is_speech(self, line: str) -> bool:
        return self._is_chat and not line.startswith("/")

    def _head(self) -> str:
        """All before the word that is being completed."""
        slash = "/" if self._stem.startswith("/") else ""
        return "".join(self._stem.rpartition(" ")[:2]) or slash

    def _run(self) -> None:
        line = self._line.text
        self.app.back()
        if line.strip() and [line] != self._history[-1:]:
            self._history.append(line)
        self._scene.run(f"say {line}" if line.strip() and self._is_speech(line) else line)
