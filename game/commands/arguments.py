"""Splits a command line, and reads its words as numbers, places and choices."""

import itertools
import math
import re
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

import numpy as np

from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.player.surroundings import outside_world
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import (
    DAY_TICKS,
    HEIGHT,
    Cell,
    Point,
    cell_of,
    in_world,
    look_direction,
)
from voxelsea.world.grid.region import Region

Value = TypeVar("Value")
LONGEST_LINE = 4096
# Quotes keep spaces, and so do the brackets of a block. A backslash is plain, as in Windows paths.
_WORD = re.compile(r'"([^"]*)"|\'([^\']*)\'|(["\'].*)|((?:\[[^\[\]]*\]|\S)+)')
_BEFORE_A_NAME = re.compile(r"/*(?:minecraft:|worldedit:)?", re.IGNORECASE)  # of a command
# The commands that end in text, where quotes and # are only text, or in another command.
_ENDS_IN_TEXT = re.compile(
    rf"({_BEFORE_A_NAME.pattern}"
    r"""(?:say|me|(?:msg|tell|w)\s+(?:"[^"]*"|(?:\[[^\[\]]*\]|[^\s\[])+)|execute\s(?:.*?\s)??run)"""
    r")\s+(.*)",
    re.IGNORECASE | re.DOTALL,
)
_TAG = re.compile(r"##?[a-z]", re.IGNORECASE)
_BOX_WORDS = 6
_BEFORE_A_TAG = ("replace", "filtered", "biome", "structure")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?", re.IGNORECASE)
# A pattern such as 50%stone or ^oak_stairs does not count.
BEGINS_A_NUMBER = re.compile(r"(?!.*%)([~+\-.0-9\N{MINUS SIGN}]|\^(?![a-z]))", re.IGNORECASE)
SWITCHES = re.compile(r"-[a-z]+", re.IGNORECASE)
_TICKS_IN = {"t": 1, "s": TICKS_PER_SECOND, "d": DAY_TICKS}
_NO_DATA = (
    "this game has no data tags in braces, as in {}; use /item to fill a slot, and /sign for text"
)


def split(line: str) -> list[str]:
    """The words of a line, less its first slash. A command of WorldEdit's keeps its second."""
    if len(line) > LONGEST_LINE:
        raise GameError(f"the line is longer than {LONGEST_LINE:,} characters")
    line = line.strip().removeprefix("/")
    if parts := _ENDS_IN_TEXT.fullmatch(line):
        return [*_words_of(parts[1]), parts[2]]
    return _words_of(line)


def _words_of(line: str) -> list[str]:
    words: list[str] = []
    for double, single, unclosed, bare in _WORD.findall(line):
        if bare.startswith("#") and not _is_tag(bare, words):
            break  # the rest is a comment
        if unclosed:
            raise GameError(f"the quote is never closed in {quoted(unclosed)}")
        words.append(double or single or bare)
    return words


def _is_tag(word: str, before: list[str]) -> bool:
    """Whether a word such as #logs stands where a group of blocks or biomes can."""
    if not (before and _TAG.match(word)):
        return False
    takes_tags = before[0].startswith("/") or bare_command(before[0]) == "execute"
    follows_a_box = bare_command(before[0]) == "replace" and len(before) == 1 + _BOX_WORDS
    return takes_tags or follows_a_box or before[-1].lower() in _BEFORE_A_TAG


def bare_command(word: str) -> str:
    """A command's name without its slashes or its namespace."""
    return _BEFORE_A_NAME.sub("", word.lower(), count=1)


def bare_id(word: str) -> str:
    """A name such as `minecraft:Stone`, as this game has it."""
    return word.lower().removeprefix("minecraft:")


class ArgumentReader:
    """Reads the arguments of one command in turn.

    `~` is relative to `here`. `^` goes along `facing`, a yaw and a pitch, from `lift` above that.
    """

    def __init__(
        self,
        words: Iterable[str],
        usage: str,
        here: Point,
        facing: tuple[float, float] = (0.0, 0.0),
        lift: float = 0.0,
    ) -> None:
        self._words = deque(words)
        self._usage = usage
        self._here = here
        self._facing = facing
        self._lift = lift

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

    def thing(self) -> str:
        """The word for a block or an item, which in Minecraft could have data tags."""
        if "{" in (word := self.text()):
            raise GameError(_NO_DATA.format(quoted(word)))
        return word

    def peek(self) -> str:
        """The next word, if there is one, without taking it."""
        return self._words[0] if self._words else ""

    def flag(self, word: str) -> bool:
        """Whether an optional word comes next. Any other in its place is a mistake."""
        return bool(self._words) and self.choice("word", [word]) == word

    def optional(self, *choices: str) -> str:
        """Takes the next word if it is one of these, and otherwise returns ""."""
        return self.text().lower() if self.peek().lower() in choices else ""

    def switches(self, letters: str, with_values: str = "") -> dict[str, str]:
        """Takes WorldEdit's switches, such as `-a` or `-m MASK`, from anywhere among the words."""
        found = {}
        others = []
        allowed = [f"-{letter}" for letter in letters + with_values]
        while self._words:
            if not SWITCHES.fullmatch(word := self.text()):
                others.append(word)
                continue
            for letter in word[1:].lower():
                if f"-{letter}" not in allowed:
                    raise GameError(f"there is no switch -{letter} here; write: {self._usage}")
                found[letter] = self.text() if letter in with_values else ""
        self._words.extend(others)
        return found

    def numbers_ahead(self) -> int:
        """How many of the next words begin as a number does."""
        ahead = itertools.takewhile(BEGINS_A_NUMBER.match, self._words)
        return sum(not word.lower().endswith(".schem") for word in ahead)

    def end(self) -> None:
        """Refuses any words that are left. Every command calls this before it changes anything."""
        if self.peek().startswith("{"):
            raise GameError(_NO_DATA.format(quoted(self.peek())))
        if self._words:
            raise GameError(f"unexpected {quoted(self._words[0])}; write: {self._usage}")

    def rest(self) -> list[str]:
        words, self._words = list(self._words), deque()
        return words

    def choice(self, kind: str, choices: Collection[str]) -> str:
        if (word := bare_id(self.text())) not in choices:
            raise unknown(kind, word, choices)
        return word

    def spelling(self, kind: str, meanings: Mapping[str, Value], usual: Iterable[str]) -> Value:
        """What a word means, where each meaning has several. An error offers the `usual` ones."""
        if (word := bare_id(self.text())) not in meanings:
            raise unknown(kind, word, usual)
        return meanings[word]

    def number(self, relative_to: float) -> float:
        word = self.text()
        if word.startswith("~"):
            return relative_to + parse_number(word[1:] or "0", word)
        return parse_number(word, word)

    def within(self, what: str, low: float, high: float) -> float:
        return parse_within(self.text(), what, low, high)

    def whole(self, what: str, low: int, high: int) -> int:
        return parse_whole(self.text(), what, low, high)

    def ticks(self, what: str, low: int, high: int) -> int:
        """A number of ticks, or of seconds or days as in `30s` and `0.5d`."""
        word = self.text()
        unit = _TICKS_IN.get(word[-1:].lower())
        if not (unit and _NUMBER.fullmatch(word[:-1])):
            return parse_whole(word, what, low, high)
        if not low <= (ticks := float(word[:-1]) * unit) <= high:
            raise GameError(f"{what} must be from {low:,} to {high:,} ticks, not {quoted(word)}")
        return round(ticks)

    def point(self) -> Point:
        local = [word.startswith("^") for word in itertools.islice(self._words, 3)]
        if any(local):
            if not all(local):
                raise GameError("^ must be on all three coordinates, or on none")
            return self._local_point()
        x, y, z = (self.number(along) for along in self._here)
        return x, y, z

    def cell(self) -> Cell:
        point = self.point()
        if not in_world(cell_of(point)):
            raise outside_world(point, HEIGHT - 1)
        return cell_of(point)

    def region(self) -> Region:
        return Region.between(self.cell(), self.cell())

    def _local_point(self) -> Point:
        """So far to the left, up and ahead."""
        words = [self.text() for _ in range(3)]
        steps = [parse_number(word[1:] or "0", word) for word in words]
        if max(map(abs, steps)) > 1e9:
            raise GameError(f"{quoted(' '.join(words))} is outside the world")
        yaw, pitch = self._facing
        axes = [look_direction(*way) for way in ((yaw - 90, 0), (yaw, pitch - 90), (yaw, pitch))]
        offset = np.dot(steps, axes).round(9)  # or a sine that is nearly 0 could cross a cell
        x, y, z = (offset + self._here + (0, self._lift, 0)).tolist()
        return x, y, z


def parse_whole(word: str, what: str, low: int, high: int) -> int:
    number = parse_number(word, word)
    if not (number.is_integer() and low <= number <= high):
        limits = f"a whole number from {low:,} to {high:,}"
        raise GameError(f"{what} must be {limits}, not {quoted(word)}")
    return int(number)


def parse_within(word: str, what: str, low: float, high: float) -> float:
    if not low <= (number := parse_number(word, word)) <= high:
        raise GameError(f"{what} must be a number from {low} to {high}, not {quoted(word)}")
    return number


def parse_number(digits: str, word: str) -> float:
    """`word` is all that was typed, of which the digits may be a part."""
    if _NUMBER.fullmatch(digits) and math.isfinite(float(digits)):
        return float(digits)
    # The slips that people make: a decimal comma, and letters that look like digits.
    nearest = word.lower().strip(",").translate(str.maketrans(",oli\N{MINUS SIGN}", ".011-"))
    slipped = nearest != word.lower() and _NUMBER.fullmatch(nearest.removeprefix("~"))
    hint = f"; did you mean {nearest}?" if slipped else ""
    raise GameError(f"{quoted(word)} is not a number{hint}")
