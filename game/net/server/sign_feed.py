"""Tells one guest the text of the signs near them."""

from collections.abc import Mapping

from voxelsea.game.items.sign_text import SIGN, SIGN_COLUMNS
from voxelsea.world.base.space import Cell, ColumnKey, Point, column_of, square
from voxelsea.world.grid.block_entities import BlockEntities, BlockEntity

SignChange = tuple[Cell, list[str] | None]
_MOST_AT_ONCE = 128  # the rest follow in later updates


class SignFeed:
    """Remembers which signs one guest knows, and lists those that have changed, come or gone."""

    def __init__(self, block_entities: BlockEntities) -> None:
        self._signs = block_entities.of_kind(SIGN)
        self._told: dict[ColumnKey, dict[Cell, BlockEntity]] = {}

    def changes(self, position: Point) -> list[SignChange]:
        if not (self._signs or self._told):
            return []
        near = self._signs.keys() & square(column_of(position), SIGN_COLUMNS)
        changes: list[SignChange] = []
        for key in sorted(near | self._told.keys()):
            now = self._signs[key] if key in near else {}
            if now != self._told.get(key, {}):
                changes += self._tell(key, now, _MOST_AT_ONCE - len(changes))
        return changes

    def _tell(self, key: ColumnKey, now: Mapping[Cell, BlockEntity], most: int) -> list[SignChange]:
        told = self._told.pop(key, {})
        cells = [cell for cell in {**told, **now} if told.get(cell) != now.get(cell)][:most]
        for cell in cells:
            if cell in now:
                told[cell] = now[cell]
            else:
                del told[cell]
        if told:
            self._told[key] = told
        return [(cell, now[cell].data.lines if cell in now else None) for cell in cells]
