"""Tells one guest of the entities near it, other than creatures."""

import numpy as np

from voxelsea.game.core.explosions import DEBRIS
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.net.wire.entity_codec import NO_RECORDS, Records, merged, records_of
from voxelsea.world.base.arrays import Bool1, I64x1
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import point_of
from voxelsea.world.grid.entities import Entities
from voxelsea.world.jit.kernels import quick_kernel

_REACH = 80.0  # along each level axis
_MOST_RECORDS = 128  # in one update. The rest wait, the furthest and debris longest


class EntityFeed:
    """What one guest knows of entities, so that it is sent only what is new or has changed.

    Debris is sent once, since the guest moves it.
    """

    def __init__(self, sim: WorldSimulation) -> None:
        self._table = sim.grid.entities
        kinds = sim.content.entity_kinds.tables
        self._is_sent = kinds.known & ~kinds.is_creature
        self._debris = sim.content.entity_kinds[DEBRIS]
        self._known = NO_RECORDS

    def changes(self, centre: Point) -> tuple[bytes, list[int]]:
        """The records to send, and the ids of the entities that have gone or are too far."""
        entities = self._table.all
        near, is_all_known = _survey(entities, self._is_sent, centre, self._known)
        if is_all_known:
            return b"", []
        now = records_of(entities, near)
        stays = np.isin(self._known["id"], now["id"], assume_unique=True)
        removed = self._known["id"][~stays].tolist()
        self._known = self._known[stays]
        due = now[self._are_due(now)]
        if len(due) > _MOST_RECORDS:
            distances = np.abs(due["position"] - centre).max(axis=1)
            due = due[np.lexsort((distances, due["kind"] == self._debris))[:_MOST_RECORDS]]
        if len(due):
            self._known = merged(self._known, due)
        return due.tobytes(), removed

    def _are_due(self, now: Records) -> Bool1:
        known = self._known
        places = now["id"].searchsorted(known["id"])
        same = now[places]
        has_changed = (same["position"] != known["position"]).any(axis=1)
        has_changed |= (same["amount"] != known["amount"]) | (same["kind"] != known["kind"])
        has_changed |= same["rotation"][:, 0] != known["rotation"][:, 0]
        are_due = np.ones(len(now), np.bool_)
        are_due[places] = has_changed & (known["kind"] != self._debris)
        return are_due


@quick_kernel
def _survey(
    entities: Entities, is_sent: Bool1, centre: Point, known: Records
) -> tuple[I64x1, bool]:
    """The entities that are near, and whether all are as the guest knows them, as is usual."""
    near = np.empty(len(entities.id), np.int64)
    count = 0
    is_all_known = True
    for index in range(len(near)):
        x, y, z = entities.position[index]
        is_near = max(abs(x - centre[0]), abs(z - centre[2])) <= _REACH
        if not (is_near and is_sent[entities.kind[index]]):
            continue
        if count < len(known):
            old = known[count]
            is_all_known &= old["id"] == entities.id[index] and old["kind"] == entities.kind[index]
            is_all_known &= old["amount"] == entities.amount[index]
            is_all_known &= point_of(old["position"][:]) == (x, y, z)
            is_all_known &= old["rotation"][0] == np.float32(entities.rotation[index, 0])
        near[count] = index
        count += 1
    return near[:count], is_all_known and count == len(known)
