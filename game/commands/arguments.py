"""Splits a command line, and reads its words as numbers, places and choices."""

import itertools
import math
import re
from collections import deque
from collections.abc import Collection, Iterable

from voxelsea.game.player.surroundings import outside_world
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import HEIGHT, Cell, Point, cell_of, in_world
from voxelsea.world.grid.region import Region

LONGEST_LINE = 4096
# Quotes keep spaces, and so do the brackets of a block. A backslash is plain, as in Windows paths.
_WORD = re.compile(r'"([^"]*)"|\'([^\']*)\'|(#.*)|(["\'].*)|((?:\[[^\[\]]*\]|\S)+)')
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?", re.IGNORECASE)
_SAYING = re.compile(r"(say)\s+(.*)", re.IGNORECASE | re.DOTALL)
_BEGINS_A_NUMBER = re.compile(r"[~+\-.0-9\N{MINUS SIGN}]")


def split(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise GameError(f"the line is longer than {LONGEST_LINE:,} characters")
    line = line.strip().removeprefix("/")
    if saying := _SAYING.fullmatch(line):  # in chat, quotes and # are only text
        return list(saying.groups())
    words = []
    for double, single, comment, unclosed, bare in _WORD.findall(line):
        if unclosed:
            raise GameError(f"the quote is never closed in {quoted(unclosed)}")
        if not comment:
            words.append(double or single or bare)
    return words


class ArgumentReader:
    """Reads the arguments of one command in turn. `~` is relative to `here`."""

    def __init__(self, words: Iterable[str], usage: str, here: Point) -> None:
        self._words = deque(words)
        self._usage = usage
        self._here = here

    def __bool__(self) -> bool:
        return bool(self._words)

    @property
    def count(self) -> int:
        return len(self._words)

    def name(self, words_after: int = 0) -> str:
        """A name that may have spaces, with no need of quotes: all but the last few words."""
        return " ".join(self.text() for _ in range(max(self.count - words_after, 1)))

    def text(self) -> str:
        if not self._words:
            raise GameError(f"too few arguments; write: {self._usage}")
        return self._words.popleft()

    def peek(self) -> str:
        """The next word, if there is one, without taking it."""
        return self._words[0] if self._words else ""

    def flag(self, word: str) -> bool:
        """Whether an optional word comes next. Any other in its place is a mistake."""
        return bool(self._words) and self.choice("word", [word]) == word

    def numbers_ahead(self) -> int:
        """How many of the next words begin as a number does."""
        ahead = itertools.takewhile(_BEGINS_A_NUMBER.match, self._words)
        return sum(not word.lower().endswith(".schem") for word in ahead)

    def end(self) -> None:
        """Refuses any words that are left. Every command calls this before it changes anything."""
        if self._words:
            raise GameError(f"unexpected {quoted(self._words[0])}; write: {self._usage}")

    def rest(self) -> list[str]:
        words, self._words = list(self._words), deque()
        return words

    def choice(self, kind: str, choices: Collection[str]) -> str:
        if (word := self.text().lower()) not in choices:
            raise unknown(kind, word, choices)
        return word

    def number(self, relative_to: float) -> float:
        word = self.text()
        if word.startswith("~"):
            return relative_to + _parse_number(word[1:] or "0", word)
        return _parse_number(word, word)

    def within(self, what: str, low: float, high: float) -> float:
        word = self.text()
        if not low <= (number := _parse_number(word, word)) <= high:
            raise GameError(f"{what} must be a number from {low} to {high}, not {quoted(word)}")
        return number

    def whole(self, what: str, low: int, high: int) -> int:
        return parse_whole(self.text(), what, low, high)

    def point(self) -> Point:
        x, y, z = (self.number(along) for along in self._here)
        return x, y, z

    def cell(self) -> Cell:
        point = self.point()
        if not in_world(cell_of(point)):
            raise outside_world(point, HEIGHT - 1)
        return cell_of(point)

    def region(self) -> Region:
        return Region.between(self.cell(), self.cell())


def parse_whole(word: str, what: str, low: int, high: int) -> int:
    number = _parse_number(word, word)
    if not (number.is_integer() and low <= number <= high):
        limits = f"a whole number from {low:,} to {high:,}"
        raise GameError(f"{what} must be {limits}, not {quoted(word)}")
    return int(number)


def _parse_number(digits: str, word: str) -> float:
    if _NUMBER.fullmatch(digits) and math.isfinite(float(digits)):
        return float(digits)
    # The slips that people make: a decimal comma, and letters that look like digits.
    nearest = word.lower().strip(",").translate(str.maketrans(",oli\N{MINUS SIGN}", ".011-"))
    slipped = nearest != word.lower() and _NUMBER.fullmatch(nearest.removeprefix("~"))
    hint = f"; did you mean {nearest}?" if slipped else ""
    raise GameError(f"{quoted(word)} is not a number{hint}")
