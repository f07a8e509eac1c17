"""Shows a guest the server's entities."""

from collections import deque

import numpy as np

from voxelsea.game.core.explosions import DEBRIS
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.entities.debris import Debris
from voxelsea.game.net.guest.palette import Translation
from voxelsea.game.net.wire.entity_codec import NO_RECORDS, RECORD, Records, entities_of, merged
from voxelsea.world.base.space import BORDER
from voxelsea.world.grid.cells import NOWHERE
from voxelsea.world.physics.mover import move_entities

_EASING = 0.6  # of the way to where the server has one, in each tick
_FIRST_PREDICTED_ID = 1 << 60  # beyond any of the server's


class RemoteEntities:
    """Fills a guest's entity table. Debris is moved here; the rest glide after the server's.

    One that is predicted, such as TNT that the guest lit, stands still until the real one comes.
    """

    def __init__(self, sim: WorldSimulation, translation: Translation) -> None:
        self._grid = sim.grid
        self._table = sim.grid.entities
        self._translation = translation
        self._kinds = sim.content.entity_kinds.tables
        self._debris_kind = sim.content.entity_kinds[DEBRIS]
        is_debris = np.arange(len(self._kinds.known)) == self._debris_kind
        self._only_debris = self._kinds._replace(known=is_debris)
        self._debris = Debris(sim)
        self._records = NO_RECORDS
        self._table.next_id = _FIRST_PREDICTED_ID
        # A request's number, and the id after the last that was predicted up to then.
        self._predicted = deque([(0, _FIRST_PREDICTED_ID)])

    def hold_predictions(self, request: int) -> None:
        if self._table.next_id != self._predicted[-1][1]:
            self._predicted.append((request, self._table.next_id))

    def settle_predictions(self, handled: int) -> None:
        while len(self._predicted) > 1 and self._predicted[1][0] <= handled:
            _, first = self._predicted.popleft()
            self._table.remove(self._table.indices_of(np.arange(first, self._predicted[0][1])))

    def receive(self, data: bytes, removed: list[int]) -> None:
        if not (data or removed):
            return
        new = self._translated(np.frombuffer(data, RECORD).copy())
        gone = np.array(removed, np.int64)
        debris = new["id"][new["kind"] == self._debris_kind]
        self._table.remove(self._table.indices_of(np.append(gone, debris)))
        self._records = merged(self._records[~np.isin(self._records["id"], gone)], new)
        self._add_missing()

    def tick(self) -> None:
        if len(self._records):
            self._add_missing()
            self._follow()
        debris = np.flatnonzero(self._table.all.kind == self._debris_kind)
        if len(debris):
            everywhere = np.ones(len(self._grid.cells.keys), np.bool_)
            move_entities(self._grid, self._only_debris, everywhere)
            self._debris.tick(self._table.all, debris)

    def _translated(self, records: Records) -> Records:
        motions = np.hstack(
            (records["position"], records["velocity"], records["rotation"], records["spin"])
        )
        if not ((np.abs(motions) < 2 * BORDER).all() and (abs(records["size"] - 0.5) <= 0.5).all()):
            raise ValueError("an entity is out of range")
        if self._kinds.is_creature[records["kind"]].any():
            raise ValueError("a creature is among the other entities")
        records["state"] = self._translation.states[records["state"]]
        records["data"] = self._translation.data[records["data"]]
        holds_items = records["amount"] > 0
        records["item"][holds_items] = self._translation.items[records["item"][holds_items]]
        return records

    def _add_missing(self) -> None:
        """Those whose columns have not loaded wait."""
        missing = self._records[~np.isin(self._records["id"], self._table.all.id)]
        if not len(missing):
            return
        feet = np.floor(missing["position"] * (1, 0, 1)).astype(np.int64)
        addresses = self._grid.addresses_of(feet)
        added = entities_of(missing[addresses != NOWHERE])
        added.column_row[:] = addresses[addresses != NOWHERE] >> 16
        self._table.insert(added)
        self._records = self._records[self._records["kind"] != self._debris_kind]

    def _follow(self) -> None:
        entities = self._table.all
        records = self._records[np.isin(self._records["id"], entities.id)]
        indices = self._table.indices_of(records["id"].copy())
        before = entities.position[indices]
        entities.previous_position[indices] = before
        entities.position[indices] = before + (records["position"] - before) * _EASING
        entities.previous_rotation[indices] = entities.rotation[indices]
        entities.rotation[indices] = records["rotation"]
        entities.velocity[indices] = records["velocity"]
        entities.amount[indices] = records["amount"]
        entities.fluid[indices] = records["fluid"]
        # A fuse counts down, and a drop's age up.
        entities.timer[indices] += np.where(self._kinds.fuse[records["kind"]], -1, 1)
