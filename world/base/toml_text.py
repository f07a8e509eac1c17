"""Parses TOML that a player has typed, or pasted from a web page."""

import re
import tomllib
from typing import Any

from voxelsea.world.base.errors import quoted

_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d]")


def parse_toml(text: str) -> dict[str, Any]:
    """Like `tomllib.loads`, but a no-break space is a space, and an error quotes its line."""
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        if not place:
            raise
        line = text.split("\n")[int(place[1]) - 1].strip()
        advice = '; use straight quotes, like "this"' if _CURLY_QUOTES.search(line) else ""
        raise ValueError(f"{error} in {quoted(line)}{advice}") from None
