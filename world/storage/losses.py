"""Puts into words where in a world something was lost."""

from collections.abc import Iterable

from voxelsea.world.base.errors import quoted
from voxelsea.world.base.space import SIDE, ColumnKey, column_name


def describe_keys(keys: Iterable[ColumnKey | str]) -> str:
    """Names some players, or some columns by the block coordinates of their corners."""
    first, *others = ordered = sorted(keys)
    if not others:
        return f"the player {quoted(first)}" if isinstance(first, str) else column_name(first)
    kind = "players" if isinstance(first, str) else "columns at"
    return f"the {len(ordered):,} {kind} {', '.join(map(_describe_briefly, ordered))}"


def _describe_briefly(key: ColumnKey | str) -> str:
    return quoted(key) if isinstance(key, str) else f"(x {key[0] * SIDE}, z {key[1] * SIDE})"
