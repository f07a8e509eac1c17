"""What a client remembers of each creature and arrow, to animate it."""

import functools

import numpy as np

from voxelsea.game.client.view.figure_motion import FIGURE, Figures, News, follow_entities
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.species import species_table
from voxelsea.render.models.posing import POSE, Poses, copy_of, poses_between
from voxelsea.render.models.registry import ModelRegistry
from voxelsea.world.base.arrays import Bool1, F64x2, I64x1
from voxelsea.world.base.records import Records
from voxelsea.world.content.entity_kinds import MOST_KINDS
from voxelsea.world.content.models import ANIMATIONS

_DIE, _LOVE, _YOUNG = map(ANIMATIONS.index, ("die", "love", "young"))
_PARENT_BLOCKS = 4


class FigureTable:
    """A figure for each entity that is drawn as a box model, in the order of their ids."""

    def __init__(self, sim: WorldSimulation) -> None:
        self._sim = sim
        self._table = sim.grid.entities
        self._matched_ids: I64x1 | None = None  # the table's array, when the rows last matched it
        self._fallen: list[F64x2] = []
        self.indices: I64x1 = np.zeros(0, np.int64)  # of each figure's entity
        self.rows: Figures = np.zeros(0, FIGURE)
        self.now: Poses = np.zeros(0, POSE)
        self._before: Poses = np.zeros(0, POSE)  # a tick ago
        self._fastest_turns = species_table(sim.content)["turn"]
        models = sim.content.models
        self._looks = np.zeros(MOST_KINDS, np.int64)  # by kind
        for name, look in models.of_kinds.items():
            self._looks[sim.content.entity_kinds[name]] = models.looks.index(look)

    @functools.cached_property
    def registry(self) -> ModelRegistry:
        return ModelRegistry(self._sim.content.models)

    def tick(self) -> None:
        """Follows the entities through one tick of the simulation."""
        self.match_entities()
        if len(self.rows):
            self._before = copy_of(self.now)
            self._follow(np.arange(len(self.rows)), at_once=False)

    def catch_up(self) -> None:
        """Shows at once what has come, gone or been moved since the last tick."""
        self.match_entities()
        self._place((self.rows["report"] != self._table.all.position[self.indices]).any(axis=1))

    def between_ticks(self, blend: float) -> Poses:
        return poses_between(self._before, self.now, blend)

    def take_fallen(self) -> F64x2:
        """Where the dead lay that have gone since this was last called."""
        fallen, self._fallen = self._fallen, []
        return np.concatenate(fallen) if fallen else np.zeros((0, 3))

    def match_entities(self) -> None:
        """Gives a row to each entity that has come, and drops those of the ones that have gone."""
        entities = self._table.all
        if entities.id is self._matched_ids:
            return
        self._matched_ids = entities.id
        kinds = self._sim.content.entity_kinds.tables
        self.indices = np.flatnonzero(kinds.is_boxes.take(entities.kind))
        ids = entities.id[self.indices]
        old_ids = self.rows["id"]
        if np.array_equal(ids, old_ids):
            return
        stays = _among(old_ids, ids)
        is_old = _among(ids, old_ids)
        self._note_fallen(~stays)
        self.rows, self.now, self._before = (
            _moved(records, stays, is_old) for records in (self.rows, self.now, self._before)
        )
        self.rows["id"] = ids
        self.rows["look"] = self._looks[entities.kind[self.indices]]
        self.rows["is_creature"] = kinds.is_creature[entities.kind[self.indices]]
        self.rows["fastest_turn"] = self._fastest_turns[entities.kind[self.indices]]
        self._place(~is_old)
        self._note_births(~is_old)

    def _note_births(self, is_new: Bool1) -> None:
        """A guest is told no ages, so a birth is a young one's coming beside one in love."""
        weights, positions = self.now["weights"], self.now["position"]
        young = np.flatnonzero(is_new & (weights[:, _YOUNG] > 0))
        if len(young):
            gaps = np.linalg.norm(positions[young, None] - positions[weights[:, _LOVE] > 0], axis=2)
            self.rows["news"][young[(gaps < _PARENT_BLOCKS).any(axis=1)]] |= News.BORN

    def _note_fallen(self, gone: Bool1) -> None:
        dead = self.now[gone & (self.now["weights"][:, _DIE] > 0)]
        if len(dead):
            self._fallen.append(dead["position"] - np.outer(dead["depth"], (0, 1, 0)))

    def _place(self, which: Bool1) -> None:
        """Puts some figures where their entities are, at rest and with no transition."""
        if which.any():
            self._follow(np.flatnonzero(which), at_once=True)
            self._before[which] = self.now[which]

    def _follow(self, rows: I64x1, *, at_once: bool) -> None:
        follow_entities(
            self._table.all,
            self.indices,
            self.registry.rigs.rigs,
            self.rows,
            self.now,
            rows,
            self._sim.clock.tick,
            at_once,
        )


def _among(ids: I64x1, others: I64x1) -> Bool1:
    """Which of some ids are in a sorted array."""
    found: Bool1 = others.searchsorted(ids, "right") > others.searchsorted(ids)
    return found


def _moved(records: Records, stays: Bool1, places: Bool1) -> Records:
    """Blank records, but for those that stay, which go to the places marked."""
    raw = f"V{records.itemsize}"  # or numpy would copy field by field
    moved = np.zeros(len(places), raw)
    moved[places] = records.view(raw)[stays]
    return moved.view(records.dtype)
