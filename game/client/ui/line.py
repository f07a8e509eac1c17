"""A line of text that is being typed, with its cursor and its selection."""

import re
import unicodedata

from pyglet.window import key


class Line:
    def __init__(self, longest: int, text: str = "") -> None:
        """It starts out selected, so that typing replaces it."""
        self.text, self._longest = text, longest
        self.anchor, self.cursor = 0, len(text)
        self.first_shown = 0

    @property
    def span(self) -> slice:
        return slice(*sorted((self.anchor, self.cursor)))

    def replace(self, text: str) -> None:
        self.select_all()
        self.insert(text)

    def select_all(self) -> None:
        self.anchor, self.cursor = 0, len(self.text)

    def insert(self, text: str) -> None:
        """Line breaks become spaces, and whatever does not fit is left out."""
        before, after = self.text[: self.span.start], self.text[self.span.stop :]
        letters = " ".join(text[: 2 * self._longest].strip("\r\n").splitlines()).replace("\t", " ")
        typed = "".join(c for c in letters if unicodedata.category(c) not in ("Cc", "Cs"))
        before = unicodedata.normalize("NFC", before + typed)[: self._longest - len(after)]
        self.text = before + after
        self.move_to(len(before))

    def move_to(self, place: int, *, selecting: bool = False) -> None:
        self.cursor = max(0, min(place, len(self.text)))
        self.anchor = self.anchor if selecting else self.cursor

    def edit(self, motion: int, *, selecting: bool = False) -> bool:
        """Whether the key meant anything to it."""
        collapsing = self.anchor != self.cursor and not selecting
        starts = [word.start() for word in re.finditer(r"\S+|$|^", self.text)]
        places = {
            key.MOTION_LEFT: self.span.start if collapsing else self.cursor - 1,
            key.MOTION_RIGHT: self.span.stop if collapsing else self.cursor + 1,
            key.MOTION_PREVIOUS_WORD: max((n for n in starts if n < self.cursor), default=0),
            key.MOTION_NEXT_WORD: min((n for n in starts if n > self.cursor), default=self.cursor),
            key.MOTION_BEGINNING_OF_LINE: 0,
            key.MOTION_END_OF_LINE: len(self.text),
        }
        if motion in places:
            self.move_to(places[motion], selecting=selecting)
        elif motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            if self.anchor == self.cursor:
                step = 1 if motion == key.MOTION_DELETE else -1
                self.move_to(self.cursor + step, selecting=True)
            self.insert("")
        else:
            return False
        return True
