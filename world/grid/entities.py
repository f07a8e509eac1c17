"""The entity table: all that moves freely and is saved, such as drops, debris and creatures."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.world.base import records
from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, I32x1, I64x1, U8x1, U16x1
from voxelsea.world.base.space import ColumnKey, Point
from voxelsea.world.grid.creature_state import CreatureStates
from voxelsea.world.grid.journal import NO_CAUSE

Selection = I64x1 | Bool1  # indices into the arrays, or a mask over them


class Entities(NamedTuple):
    """Some entities, as a structure of arrays: each array has a row for each entity."""

    id: I64x1  # never changes, and is never used again
    kind: U8x1  # see EntityKinds
    column_row: I32x1  # the grid's row for the column that it is in
    position: F64x2  # of its middle
    velocity: F64x2  # in blocks a tick
    rotation: F64x2  # about the vertical, and then about its own x, in radians
    spin: F64x2
    previous_position: F64x2  # a tick ago, for drawing between ticks
    previous_rotation: F64x2
    size: F64x1  # the width of its box
    height: F64x1  # the same, but for a creature
    fluid: U8x1  # that it is in
    on_ground: Bool1
    cause: I64x1  # the transaction that made it, or the last of those merged into it
    timer: I32x1  # its behaviour's: the ticks left of a fuse, or a drop's age
    state: U16x1  # the block that it is, or a creature's coat
    item: U16x1  # or the stack: see `ItemRegistry.number_of`
    amount: U16x1
    wear: U16x1
    data: I32x1  # the stack's text, or its behaviour's: see `ItemRegistry.data`
    persistent: Bool1  # it never expires, and no current carries it off
    grave: I64x1  # what one death dropped shares a number; otherwise 0
    slot: U8x1  # in a grave, the inventory slot that it came from, counted from 1; otherwise 0
    creature: CreatureStates  # all zeros for any other entity

    @property
    def total(self) -> int:
        return len(self.id)

    def only(self, which: Selection) -> "Entities":
        """A copy of some of them."""
        indices = np.flatnonzero(which) if which.dtype == np.bool_ else which
        return Entities._make(array.take(indices, axis=0) for array in self)

    def joined(self, others: "Entities") -> "Entities":
        pairs: Iterable[Any] = zip(self, others, strict=True)
        return Entities._make(
            records.joined(*pair) if pair[0].dtype.names else np.concatenate(pair) for pair in pairs
        )

    def boxes(self, indices: I64x1) -> F64x2:
        """The lowest and the highest corner of some of them."""
        middle = self.position[indices]
        half = np.column_stack((self.size[indices], self.height[indices], self.size[indices])) / 2
        return np.hstack((middle - half, middle + half))


_ELEMENTS = {name: get_args(hint)[1] for name, hint in Entities.__annotations__.items()}
_WIDTHS = dict.fromkeys(("position", "velocity", "previous_position"), (3,))
_WIDTHS |= dict.fromkeys(("rotation", "spin", "previous_rotation"), (2,))


def new_entities(count: int, /, **fields: ArrayLike) -> Entities:
    """Entities with the fields given, and zeros in the rest."""
    entities = Entities._make(
        np.zeros((count, *_WIDTHS.get(name, ())), element) for name, element in _ELEMENTS.items()
    )
    for name, values in ({"height": fields.get("size", 0)} | fields).items():
        getattr(entities, name)[:] = values
    entities.previous_position[:] = entities.position
    entities.previous_rotation[:] = entities.rotation
    return entities


class SleepingEntities(NamedTuple):
    """What is remembered of the entities of a column that is not loaded."""

    counts: Counter[int]  # by kind
    graves: dict[int, Point]  # where the oldest drop of each lies
    causes: dict[int, int]  # by id. A save has no causes, since it has no undo

    @classmethod
    def of(cls, entities: Entities) -> Self:
        caused = entities.cause != NO_CAUSE
        causes = zip(entities.id[caused].tolist(), entities.cause[caused].tolist(), strict=True)
        return cls(Counter(entities.kind.tolist()), _graves_of(entities), dict(causes))


class EntityTable:
    """The entities of the loaded columns, the oldest first. The rest sleep in the save file."""

    def __init__(self) -> None:
        self.all = new_entities(0)  # it is replaced whenever one is added or removed
        self.next_id = 1
        self.sleeping: dict[ColumnKey, SleepingEntities] = {}
        self.unsaved_rows: Bool1 = np.zeros(0, np.bool_)  # by the grid's row

    def __len__(self) -> int:
        return self.all.total

    def indices_of(self, ids: I64x1) -> I64x1:
        """Where some entities are now. Those that have gone are left out."""
        if not (len(ids) and len(self)):
            return ids[:0]
        indices = np.minimum(self.all.id.searchsorted(ids), len(self) - 1)
        found: I64x1 = indices[self.all.id[indices] == ids]
        return found

    def add(self, entities: Entities) -> None:
        """Gives new entities their ids. Their `column_row` must be set."""
        entities.id[:] = np.arange(self.next_id, self.next_id + entities.total)
        self.next_id += entities.total
        self.unsaved_rows[entities.column_row] = True
        self.all = self.all.joined(entities)

    def remove(self, which: Selection) -> None:
        rows = self.all.column_row[which]
        if len(rows):
            self.unsaved_rows[rows] = True
            kept = np.ones(len(self), np.bool_)
            kept[which] = False
            self.all = self.all.only(kept)

    def mark_changed(self, which: Selection) -> None:
        """For whoever changes entities that have not moved in this tick."""
        self.unsaved_rows[self.all.column_row[which]] = True

    def wake(self, key: ColumnKey, row: int, entities: Entities | None) -> None:
        """Takes in the saved entities of a column that has loaded."""
        sleeping = self.sleeping.pop(key, None)
        if entities is None:
            return
        entities.column_row[:] = row
        if sleeping and sleeping.causes:
            entities.cause[:] = [sleeping.causes.get(id_, NO_CAUSE) for id_ in entities.id.tolist()]
        self.next_id = max(self.next_id, int(entities.id.max(initial=0)) + 1)
        self.insert(entities)

    def insert(self, entities: Entities) -> None:
        """Adds entities that have their ids already."""
        joined = self.all.joined(entities)
        # In order of id, so that a tick does not depend on the order in which columns loaded.
        self.all = joined.only(joined.id.argsort(kind="stable"))

    def put_to_sleep(self, key: ColumnKey, row: int) -> None:
        """Lets go of the entities of a column that unloads. They must have been saved."""
        if len(self) and (inside := self.all.column_row == row).any():
            self.sleeping[key] = SleepingEntities.of(self.all.only(inside))
            self.all = self.all.only(~inside)
        self.unsaved_rows[row] = False

    def census(self) -> Counter[int]:
        """How many there are of each kind in the whole world, awake or asleep."""
        counts = Counter(dict(enumerate(np.bincount(self.all.kind).tolist())))
        for sleeping in self.sleeping.values():
            counts.update(sleeping.counts)
        return counts

    def graves(self) -> dict[int, Point]:
        """Where each grave in the whole world is, for as long as any of its drops are left."""
        graves = {}
        for sleeping in self.sleeping.values():
            graves.update(sleeping.graves)
        return graves | _graves_of(self.all)

    def columns_with(self, cause: int) -> list[ColumnKey]:
        """The columns that hold sleeping entities of a transaction."""
        return [key for key, own in self.sleeping.items() if cause in own.causes.values()]


def _graves_of(entities: Entities) -> dict[int, Point]:
    indices = np.flatnonzero(entities.grave)[::-1]  # so that the oldest has the last word
    graves = zip(entities.grave[indices].tolist(), entities.position[indices].tolist(), strict=True)
    return {grave: (x, y, z) for grave, (x, y, z) in graves}
