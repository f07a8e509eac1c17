"""The text of a text field, and the keys that edit it."""

import re
import unicodedata

from pyglet.window import key

_UNPRINTABLE = ("Cc", "Cs")  # Unicode's categories for control characters and surrogates


class LineBuffer:
    """One line of editable text, with its cursor and its selection.

    The selection runs between `anchor` and `cursor`. At first it is the whole text, so that typing
    replaces it.
    """

    def __init__(self, longest: int, text: str = "") -> None:
        self._longest = longest
        self.text = text
        self.anchor = 0
        self.cursor = len(text)
        self.first_shown = 0  # how many letters have scrolled out of the field, to the left

    @property
    def span(self) -> slice:
        """The selection, as a slice of the text."""
        return slice(*sorted((self.anchor, self.cursor)))

    def replace(self, text: str) -> None:
        self.select_all()
        self.insert(text)

    def select_all(self) -> None:
        self.anchor = 0
        self.cursor = len(self.text)

    def insert(self, text: str) -> None:
        """Replaces the selection with as much of some text as fits."""
        before = self.text[: self.span.start]
        after = self.text[self.span.stop :]
        typed = _printable_line(text[: 2 * self._longest])  # the clipboard may be huge
        before = unicodedata.normalize("NFC", before + typed)
        before = before[: self._longest - len(after)]
        self.text = before + after
        self.move_to(len(before))

    def move_to(self, place: int, *, selecting: bool = False) -> None:
        self.cursor = max(0, min(place, len(self.text)))
        if not selecting:
            self.anchor = self.cursor

    def edit(self, motion: int, *, selecting: bool = False) -> bool:
        """Applies one of pyglet's `MOTION_*` keys. Returns False for one that a line ignores."""
        deselecting = self.anchor != self.cursor and not selecting
        word_starts = [word.start() for word in re.finditer(r"\S+|$|^", self.text)]
        previous_word = max((start for start in word_starts if start < self.cursor), default=0)
        next_word = min(
            (start for start in word_starts if start > self.cursor), default=self.cursor
        )
        targets = {
            key.MOTION_LEFT: self.span.start if deselecting else self.cursor - 1,
            key.MOTION_RIGHT: self.span.stop if deselecting else self.cursor + 1,
            key.MOTION_PREVIOUS_WORD: previous_word,
            key.MOTION_NEXT_WORD: next_word,
            key.MOTION_BEGINNING_OF_LINE: 0,
            key.MOTION_END_OF_LINE: len(self.text),
        }
        if motion in targets:
            self.move_to(targets[motion], selecting=selecting)
        elif motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            if self.anchor == self.cursor:
                step = 1 if motion == key.MOTION_DELETE else -1
                self.move_to(self.cursor + step, selecting=True)
            self.insert("")
        else:
            return False
        return True


def _printable_line(text: str) -> str:
    """Turns line breaks and tabs into spaces, and drops any other control characters."""
    lines = text.strip("\r\n").splitlines()
    joined = " ".join(lines).replace("\t", " ")
    return "".join(letter for letter in joined if unicodedata.category(letter) not in _UNPRINTABLE)
