"""Seeded random choices that come out the same in every version of Python."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from voxelsea.world.base.rng import seed_for

Option = TypeVar("Option")


class Choices:
    """A stream of random choices. Of Python's generator, only `random()` is promised to last."""

    def __init__(self, *names: object) -> None:
        self.fraction = random.Random(seed_for(*names)).random

    def below(self, count: int) -> int:
        return int(self.fraction() * count)

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, with both."""
        return low + self.below(high - low + 1)

    def one_of(self, options: Sequence[Option]) -> Option:
        return options[self.below(len(options))]

    def shuffled(self, options: Iterable[Option]) -> list[Option]:
        return sorted(options, key=lambda _: self.fraction())
