"""Entities as the records of an `Update`. See docs/protocol.md."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import I64x1
from voxelsea.world.grid.entities import Entities, new_entities

RECORD = np.dtype(
    [
        ("id", "<i8"),
        ("position", "<f8", 3),
        ("velocity", "<f4", 3),
        ("rotation", "<f4", 2),
        ("spin", "<f4", 2),
        ("size", "<f4"),
        ("timer", "<i4"),
        ("data", "<i4"),
        ("state", "<u2"),
        ("item", "<u2"),
        ("amount", "<u2"),
        ("kind", "u1"),
        ("fluid", "u1"),
    ]
)
Records = Annotated[NDArray[Any], RECORD, 1]
NO_RECORDS: Records = np.zeros(0, RECORD)
_FIELDS = tuple(RECORD.fields or ())


def records_of(entities: Entities, indices: I64x1) -> Records:
    records = np.empty(len(indices), RECORD)
    for name in _FIELDS:
        records[name] = getattr(entities, name)[indices]
    return records


def entities_of(records: Records) -> Entities:
    return new_entities(len(records), **{name: records[name] for name in _FIELDS})


def merged(old: Records, new: Records) -> Records:
    """Both in order of id, with the new record of an entity that is in both."""
    joined = np.concatenate((new, old))
    ordered: Records = joined[np.unique(joined["id"], return_index=True)[1]]
    return ordered
