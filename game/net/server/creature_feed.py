"""Tells one guest of the creatures near it."""

import numpy as np

from voxelsea.game.net.wire.creature_codec import (
    CREATURE_RECORD,
    GRAINS,
    NO_CREATURES,
    CreatureRecords,
)
from voxelsea.world.base.arrays import I64x1, U8x2
from voxelsea.world.base.space import Point
from voxelsea.world.jit.kernels import quick_kernel

REACH, NEAR = 80, 32  # blocks, along each level axis
NEAR_TICKS, FAR_TICKS = 2, 4  # between the records of one that changes
MOST_RECORDS = 128  # in one update. The rest wait


class CreatureFeed:
    """What one guest knows of creatures, so that it is sent only those that have changed."""

    def __init__(self) -> None:
        self._known = NO_CREATURES
        self._updates = 0

    def changes(self, records: CreatureRecords, centre: Point) -> tuple[bytes, list[int]]:
        """The records to send, of those of all creatures, and the ids of those that have gone."""
        self._updates += 1
        if not (len(records) or len(self._known)):
            return b"", []
        known, due, gone = _compare(
            records, _as_bytes(records), self._known, _as_bytes(self._known), centre, self._updates
        )
        self._known = known
        return _as_bytes(records)[due].tobytes(), gone.tolist()


def _as_bytes(records: CreatureRecords) -> U8x2:
    return records.view(np.uint8).reshape(-1, CREATURE_RECORD.itemsize)


@quick_kernel
def _compare(
    now: CreatureRecords,
    now_bytes: U8x2,
    known: CreatureRecords,
    known_bytes: U8x2,
    centre: Point,
    update: int,
) -> tuple[CreatureRecords, I64x1, I64x1]:
    """Merges two lists that are in order of id. Returns what is then known, due and gone."""
    kept = np.empty(len(now), now.dtype)
    due = np.empty(MOST_RECORDS, np.int64)
    gone = np.empty(len(known), np.int64)
    kept_count = due_count = gone_count = old = 0
    crowding = len(known) // (MOST_RECORDS * NEAR_TICKS) + 1  # in a crowd, each is sent less often
    for new in range(len(now)):
        feet = now[new]["feet"]
        away = max(abs(feet[0] / GRAINS - centre[0]), abs(feet[2] / GRAINS - centre[2]))
        if away > REACH:
            continue
        while old < len(known) and known[old]["id"] < now[new]["id"]:
            gone[gone_count] = known[old]["id"]
            gone_count += 1
            old += 1
        is_known = old < len(known) and known[old]["id"] == now[new]["id"]
        is_due = not is_known
        period = crowding * (NEAR_TICKS if away < NEAR else FAR_TICKS)
        if is_known and (update + now[new]["id"]) % period == 0:
            for byte in range(now_bytes.shape[1]):
                is_due |= now_bytes[new, byte] != known_bytes[old, byte]
        if is_due and due_count < MOST_RECORDS:
            due[due_count] = new
            due_count += 1
            kept[kept_count] = now[new]
            kept_count += 1
        elif is_known:
            kept[kept_count] = known[old]
            kept_count += 1
        old += is_known
    for rest in range(old, len(known)):
        gone[gone_count] = known[rest]["id"]
        gone_count += 1
    return kept[:kept_count], due[:due_count], gone[:gone_count]
