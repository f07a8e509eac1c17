"""Shows a guest the server's creatures."""

import math

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.species import species_table
from voxelsea.game.net.guest.palette import Translation
from voxelsea.game.net.wire.creature_codec import (
    CREATURE_RECORD,
    NO_CREATURES,
    TURN_STEPS,
    YOUNG,
    CreatureRecords,
    feet_of,
    show_records,
)
from voxelsea.game.net.wire.entity_codec import merged
from voxelsea.world.grid.cells import NOWHERE
from voxelsea.world.grid.creature_state import BABY_SCALE, DYING_TICKS, Activity
from voxelsea.world.grid.entities import new_entities

# Records come every few ticks. A damped spring toward the latest makes an even walk of them.
_KEEP, _PULL = 0.35, 0.3
_TURNING = 0.5  # of the way to the latest rotation, in each tick
_LONGEST_GLIDE = 8.0


class RemoteCreatures:
    """Keeps the creatures of a guest's entity table as the server last had them."""

    def __init__(self, sim: WorldSimulation, translation: Translation) -> None:
        self._grid = sim.grid
        self._table = sim.grid.entities
        self._translation = translation
        self._is_creature = sim.content.entity_kinds.tables.is_creature
        self._species = species_table(sim.content)
        self._records = NO_CREATURES

    def receive(self, data: bytes, removed: list[int]) -> None:
        if removed:
            self._records = self._records[~np.isin(self._records["id"], removed)]
        if not data:
            return
        new = np.frombuffer(data, CREATURE_RECORD).copy()
        if not (self._is_creature[new["kind"]].all() and new["activity"].max() <= max(Activity)):
            raise ValueError("a creature is out of range")
        new["coat"] = self._translation.states[new["coat"]]
        new["dying_ticks"] = np.minimum(new["dying_ticks"], DYING_TICKS)
        self._records = merged(self._records, new)

    def tick(self) -> None:
        """Those whose columns have not loaded wait."""
        if not len(self._records):
            return
        cells = np.floor(feet_of(self._records) * (1, 0, 1)).astype(np.int64)
        addresses = self._grid.addresses_of(cells)
        records = self._records[addresses != NOWHERE]
        self._add_missing(records)
        entities = self._table.all
        indices = self._table.indices_of(records["id"].copy())
        entities.column_row[indices] = addresses[addresses != NOWHERE] >> 16
        show_records(records, entities, indices)

        scales = np.where(records["flags"] & YOUNG, BABY_SCALE, 1)
        entities.size[indices] = self._species["width"][records["kind"]] * scales
        entities.height[indices] = self._species["height"][records["kind"]] * scales
        wanted = feet_of(records) + np.outer(entities.height[indices], (0, 0.5, 0))
        before = entities.position[indices]
        has_leapt = np.abs(wanted - before).max(axis=1) > _LONGEST_GLIDE
        before[has_leapt] = wanted[has_leapt]
        velocity = _KEEP * entities.velocity[indices] + _PULL * (wanted - before)
        entities.velocity[indices] = velocity
        entities.previous_position[indices] = before
        entities.position[indices] = before + velocity

        angles = entities.rotation[indices]
        turns = (records["rotation"] / TURN_STEPS - angles + math.pi) % math.tau - math.pi
        entities.previous_rotation[indices] = angles
        entities.rotation[indices] = angles + _TURNING * turns

    def _add_missing(self, records: CreatureRecords) -> None:
        missing = records[~np.isin(records["id"], self._table.all.id)]
        if len(missing):
            added = new_entities(len(missing), id=missing["id"], kind=missing["kind"])
            added.position[:] = math.inf  # so that it is put in its place at once
            added.rotation[:] = missing["rotation"] / TURN_STEPS
            self._table.insert(added)
