"""The text of a sign."""

import itertools
from collections.abc import Iterable
from typing import Annotated, Self

import msgspec
from msgspec import Meta

SIGN = "sign"  # the kind of its block entity
SIGN_COLUMNS = 2  # around a player, within which signs can be read
LINES = 4
LONGEST_LINE = 64
Lines = Annotated[
    list[Annotated[str, Meta(max_length=LONGEST_LINE)]], Meta(min_length=LINES, max_length=LINES)
]


class SignText(msgspec.Struct):
    """The data of a sign. It is replaced, and never changed, so a change shows in its identity."""

    lines: Lines = msgspec.field(default_factory=lambda: [""] * LINES)

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        """As much of any lines as a sign holds, without what cannot be printed."""
        padded = itertools.islice(itertools.chain(lines, itertools.repeat("")), LINES)
        return cls(
            ["".join(filter(str.isprintable, line[:LONGEST_LINE])).rstrip() for line in padded]
        )
