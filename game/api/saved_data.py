"""The data that programs keep in a world, as JSON."""

import json
from typing import Any

from voxelsea.game.api.errors import Error
from voxelsea.game.api.link import plain

LONGEST_DATA = 1 << 20
_DEEPEST = 32
_WHOLE_NUMBERS = range(-(1 << 63), 1 << 63)
_KINDS = "text, numbers, True, False, None, lists, and dicts with text for keys"


def encode_data(data: dict[str, Any]) -> bytes:
    """It refuses what would not come back the same, except that a tuple comes back as a list."""
    try:
        encoded = json.dumps(data, default=plain, allow_nan=False, ensure_ascii=False).encode()
        _check_parts(data, depth=0)
    except (TypeError, ValueError, RecursionError) as error:
        raise Error(f"saved data can hold only {_KINDS}: {error}") from None
    if len(encoded) > LONGEST_DATA:
        raise Error(f"saved data can be at most {LONGEST_DATA >> 20} MiB")
    return encoded


def _check_parts(value: object, depth: int) -> None:
    if depth > _DEEPEST:
        raise ValueError(f"it is nested more than {_DEEPEST} deep")
    if isinstance(value, int) and int(value) not in _WHOLE_NUMBERS:
        raise ValueError("a whole number is beyond 64 bits")
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise TypeError(f"the key {key!r} is not text")
        value = list(value.values())
    for part in value if isinstance(value, list | tuple) else ():
        _check_parts(part, depth + 1)
