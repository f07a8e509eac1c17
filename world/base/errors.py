"""Errors that are meant for the player to read."""

import difflib
from collections.abc import Iterable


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
    """Returns an error that names a mistyped word, with its nearest match or the few choices."""
    choices = list(known)
    message = f"unknown {kind} {quoted(text)}"
    if nearest := difflib.get_close_matches(text[:60].lower(), choices, n=1, cutoff=0.5):
        return GameError(f"{message}; did you mean '{nearest[0]}'?")
    if 0 < len(choices) <= 30:
        return GameError(f"{message}; choose from {', '.join(choices)}")
    return GameError(message)
