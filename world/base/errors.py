"""Errors that are meant for the player to read."""

from collections.abc import Iterable

_LONG_WORD = 6  # letters, from which it may have two slips
_MOST_LISTED = 30


class GameError(Exception):
    """A failure with a plain message, shown without a traceback."""


class UsageError(GameError):
    """A mistake on the command line."""


class DamageError(GameError):
    """Saved data that is corrupt: it does not read back as it was written."""


def quoted(text: str) -> str:
    """Quotes the player's own text for a message, shortened and with control codes escaped."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def unknown(kind: str, text: str, known: Iterable[str]) -> GameError:
    """Returns an error that names a mistyped word, with a close match or the few choices."""
    choices = list(known)
    message = f"unknown {kind} {quoted(text)}"
    if nearest := close_match(text, choices):
        return GameError(f"{message}; did you mean '{nearest}'?")
    if 0 < len(choices) <= _MOST_LISTED:
        return GameError(f"{message}; choose from {', '.join(choices)}")
    return GameError(message)


def close_match(text: str, choices: list[str]) -> str | None:
    """The choice that a word is a slip of the fingers from, or else one that it is a part of."""
    typed = text[:60].lower()
    most_slips = 2 if len(typed) >= _LONG_WORD else 1
    slips = {
        choice: _slips_between(typed, choice.lower())
        for choice in choices
        if abs(len(choice) - len(typed)) <= most_slips
    }
    if slips and min(slips.values()) <= most_slips:
        return min(slips, key=lambda choice: (slips[choice], choice[:1] != typed[:1]))
    longer = [choice for choice in choices if f"_{typed}_" in f"_{choice.lower()}_"]
    return min(longer, key=lambda choice: choice != f"{typed}_block", default=None)


def _slips_between(a: str, b: str) -> int:
    """Their edit distance: the letters added, dropped, changed or swapped with a neighbour.

    A wrong first letter counts twice, since it is rarely a slip: `kill` is not `fill`.
    """
    table = [[i + j for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            changed = table[i - 1][j - 1] + (a[i - 1] != b[j - 1])
            table[i][j] = min(changed, table[i - 1][j] + 1, table[i][j - 1] + 1)
            if i > 1 and j > 1 and (a[i - 2], a[i - 1]) == (b[j - 1], b[j - 2]):
                table[i][j] = min(table[i][j], table[i - 2][j - 2] + 1)
    return table[-1][-1] + (a[:1] not in b[:2])
