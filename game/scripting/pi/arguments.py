"""Reads a request's arguments, in which places are relative to the spawn."""

import math
from collections import deque

from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import Cell, Point


class Arguments:
    """What is between the brackets of one request, taken in turn."""

    def __init__(self, text: str, origin: Cell) -> None:
        self.text = text
        self._words = deque(text.split(",") if text else ())
        self.origin = origin

    def __bool__(self) -> bool:
        return bool(self._words)

    @property
    def has_a_name_next(self) -> bool:
        return bool(self._words) and self._words[0].lstrip()[:1].isalpha()

    def word(self) -> str:
        if not self._words:
            raise GameError("it has too few arguments")
        return self._words.popleft().strip()

    def rest(self) -> list[str]:
        words, self._words = list(self._words), deque()
        return words

    def number(self) -> float:
        return _number(self.word())

    def whole(self, default: int | None = None) -> int:
        """One with a fraction is rounded down."""
        if default is not None and not self._words:
            return default
        word = self.word()
        try:
            return int(word)
        except ValueError:
            return math.floor(_number(word))

    def point(self) -> Point:
        x, y, z = self.origin
        return x + self.number(), y + self.number(), z + self.number()

    def cell(self) -> Cell:
        x, y, z = self.origin
        return x + self.whole(), y + self.whole(), z + self.whole()

    def spelled(self, place: Cell | Point) -> str:
        """A place of the world, as an answer gives it."""
        return ",".join(str(along - start) for along, start in zip(place, self.origin, strict=True))


def _number(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise GameError(f"{quoted(word)} is not a number")
    return number
