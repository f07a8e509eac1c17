"""Tells one guest of the entities near it, other than creatures."""

import numpy as np

from voxelsea.game.core.explosions import DEBRIS
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.net.wire.entity_codec import NO_RECORDS, Records, merged, records_of
from voxelsea.world.base.arrays import Bool1, I64x1
from voxelsea.world.base.space import HEIGHT, Point
from voxelsea.world.physics.mover import entities_within

_REACH = np.array((80.0, 2 * HEIGHT, 80.0))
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
        near = entities_within(entities, centre - _REACH, centre + _REACH)
        near = near[self._is_sent[entities.kind[near]]]
        if self._is_all_known(near):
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

    def _is_all_known(self, near: I64x1) -> bool:
        """A quick test for the usual case, in which all that is near lies still."""
        if len(near) != len(self._known):
            return False
        entities = self._table.all
        fields = ("id", "position", "amount", "kind") if len(near) else ()
        return all((getattr(entities, name)[near] == self._known[name]).all() for name in fields)

    def _are_due(self, now: Records) -> Bool1:
        known = self._known
        places = now["id"].searchsorted(known["id"])
        same = now[places]
        has_changed = (same["position"] != known["position"]).any(axis=1)
        has_changed |= (same["amount"] != known["amount"]) | (same["kind"] != known["kind"])
        are_due = np.ones(len(now), np.bool_)
        are_due[places] = has_changed & (known["kind"] != self._debris)
        return are_due
