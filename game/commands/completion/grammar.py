"""Reads a command's usage, and finds what can follow the words that have been typed.

In a usage, a word in capitals is a placeholder, and `a|b` is either word. What is in square
brackets is optional, and ` | ` divides its choices. A final `...` takes the rest of the line.
"""

import functools
import re
from collections.abc import Callable, Sequence

Term = tuple[str, ...]  # the words and placeholders of which one must stand in a place
Spelling = tuple[Term, ...]  # one way to write a command, with nothing optional
ETC: Term = ("...",)
_BOX = (("X",), ("Y",), ("Z",)) * 2
_TOKEN = re.compile(r"[\[\]]|[^\s\[\]]+")
_SWITCH = re.compile(r" \[(-[a-z])( [A-Z]+)?\]")


def switches_in(form: str) -> dict[str, str]:
    """Those that can stand anywhere, such as `-a`, each with the placeholder of its value."""
    return {switch: value.strip() for switch, value in _SWITCH.findall(form)}


@functools.cache
def spellings_of(form: str) -> list[Spelling]:
    """Every way to write what follows a command's name, switches apart."""
    return _sequences(_TOKEN.findall(_SWITCH.sub("", form))[1:])


def _sequences(tokens: list[str]) -> list[Spelling]:
    """Takes tokens from the front, up to a closing bracket."""
    choices: list[Spelling] = []
    current: list[Spelling] = [()]
    while tokens and (token := tokens.pop(0)) != "]":
        if token == "|":
            choices += current
            current = [()]
            continue
        endings = [(), *_sequences(tokens)] if token == "[" else _terms_of(token)
        current = [start + ending for start in current for ending in endings]
    return choices + current


def _terms_of(token: str) -> list[Spelling]:
    words = tuple(word for word in token.split("|") if word != "BOX")
    return [(words,)] * bool(words) + [_BOX] * ("BOX" in token.split("|"))


def fitting(form: str, words: Sequence[str], fits: Callable[[str, str], bool]) -> list[Spelling]:
    """The spellings that some words could be the start of. `fits` takes a symbol and a word."""
    return [
        spelling
        for spelling in spellings_of(form)
        if (len(words) <= len(spelling) or ETC in spelling)
        and all(
            term == ETC or any(fits(symbol, word) for symbol in term)
            for term, word in zip(spelling, words, strict=False)
        )
    ]
