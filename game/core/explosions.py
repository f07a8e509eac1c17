"""Lighting TNT, and what a blast does to blocks, entities and players."""

import math
from typing import TYPE_CHECKING

import numpy as np

from voxelsea.game.core.damage import at_difficulty
from voxelsea.game.core.deaths import kill_creatures
from voxelsea.game.core.game_events import VetoError
from voxelsea.game.core.hazards import wound
from voxelsea.game.core.player import Player
from voxelsea.game.protocol.events import Exploded
from voxelsea.world.base.arrays import F64x2, I64x1
from voxelsea.world.base.rng import rolls
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.editing.edit import can_edit, remove_blocks, replace_blocks
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.creature_state import NOBODY
from voxelsea.world.physics.explosion import blast_reach, blasted_cells, impulses
from voxelsea.world.physics.mover import entities_within

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

TNT, DEBRIS = "tnt", "debris"  # kinds of entity
DEBRIS_TICKS = 600  # the longest that a piece lasts
MOST_DEBRIS = 2500
FUSE_TICKS = 80
_FUSES = range(FUSE_TICKS, FUSE_TICKS + 1)
_SHORT_FUSES = range(10, 30)  # which a blast lights
_HOP, _SIDEWAYS_HOP = 0.2, 0.02
_DEBRIS_SIZES = (0.3, 0.62)
_DAMAGE = 7
_FRIGHT_REACH = 7.0  # blocks, for each unit of power


class Explosions:
    """Lights TNT and sets off blasts, which break blocks and throw entities and players."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        self._grid = sim.grid

    def ignite(self, cell: Cell, author: str) -> Edit | None:
        """Turns a block of TNT into a lit entity. None if there is no TNT there."""
        grid = self._grid
        if not (grid.physics.explodes[grid.state(cell)] and can_edit(grid, cell)):
            return None
        return self.ignite_all(grid.address_of(cell), grid.journal.new_cause(author))

    def ignite_all(self, addresses: I64x1, cause: int) -> Edit:
        """The same for cells that are known to hold TNT, in a transaction that has begun."""
        edit = remove_blocks(self._grid, addresses, cause)
        self.light_removed(edit)
        self._sim.drop_loot(edit, self._sim.attached)
        return edit

    def light_removed(self, edit: Edit, fuses: range = _FUSES) -> None:
        """The TNT that an edit took away goes on as lit entities."""
        cells, states = self._grid.removed_by(edit, self._grid.physics.explodes)
        if not len(cells):
            return
        shares = rolls(self._sim.seed_for("fuse"), cells, 3)
        velocity = (2 * shares - 1) * (_SIDEWAYS_HOP, 0, _SIDEWAYS_HOP) + (0, _HOP, 0)
        timer = fuses.start + (shares[:, 1] * len(fuses)).astype(int)
        self._sim.spawn_in_cells(
            TNT, cells, state=states, velocity=velocity, timer=timer, cause=edit.cause
        )

    def explode(self, centre: Point, power: float, cause: int) -> Edit:
        """The columns in its reach must be loaded. Call `cap_debris` after the last of some."""
        self.throw_and_hurt(centre, power, cause)
        return self.break_blocks(centre, power, cause)

    def throw_and_hurt(self, centre: Point, power: float, cause: int, creature: str = "") -> None:
        """The part of a blast that spares the blocks. `creature` is the kind that has exploded."""
        sim = self._sim
        self._push_entities(centre, power, cause)
        sim.boats.blast(centre, power, cause)
        for player in sim.players.values():
            self._push_player(player, centre, power, cause, creature)
        sim.events.broadcast(Exploded(centre, power))
        sim.fish.frighten(centre, _FRIGHT_REACH * power)

    def break_blocks(self, centre: Point, power: float, cause: int) -> Edit:
        """The rest of a blast, unless a mod vetoes it."""
        sim = self._sim
        grid = self._grid
        grid.journal.keep(cause)  # a mod may edit before the blast does
        try:
            sim.game_events.propose("Explosion", position=centre, power=power)
        except VetoError:
            return remove_blocks(grid, np.zeros(0, np.int64), cause)
        blasted = blasted_cells(grid, centre, power, sim.seed_for("rays", *centre))
        blasted = sim.block_hooks.with_other_parts(blasted)
        edit = replace_blocks(grid, grid.ground.plan_crater(centre, power, blasted), cause)
        self.light_removed(edit, _SHORT_FUSES)
        self._throw_debris(edit, centre, power)
        sim.drop_loot(edit, (grid.blocks.tables.box_count > 0) & ~grid.physics.explodes)
        sim.announce_removed("blasted", edit, sim.attached)
        return edit

    def cap_debris(self) -> None:
        """Removes the oldest pieces, past a limit. No other kind of entity has one."""
        table = self._grid.entities
        debris = np.flatnonzero(table.all.kind == self._sim.content.entity_kinds[DEBRIS])
        table.remove(debris[:-MOST_DEBRIS])

    def _push_entities(self, centre: Point, power: float, cause: int) -> None:
        entities = self._grid.entities.all
        kinds = self._sim.content.entity_kinds.tables
        reach = blast_reach(power)
        near = entities_within(entities, np.subtract(centre, reach), np.add(centre, reach))
        # TNT that only awaits its turn is spared, or a cannon would scatter its own charge.
        overdue = kinds.fuse[entities.kind[near]] & (entities.timer[near] <= 0)
        near = near[kinds.pushed[entities.kind[near]] & ~overdue]
        pushes = impulses(self._grid, centre, power, entities.boxes(near))
        is_hurt = self._sim.damage.are_alive(entities, near) & pushes.any(axis=1)
        entities.velocity[near[~is_hurt]] += pushes[~is_hurt]
        self._grid.entities.mark_changed(near)
        if is_hurt.any():
            self._hurt_creatures(near[is_hurt], pushes[is_hurt], power, cause)

    def _hurt_creatures(self, indices: I64x1, pushes: F64x2, power: float, cause: int) -> None:
        entities = self._grid.entities.all
        unhurt = entities.only(indices)  # as an undo brings them back
        entities.velocity[indices] += pushes
        for index, push in zip(indices.tolist(), pushes.tolist(), strict=True):
            wound(entities.creature[index], _damage_of(power, math.hypot(*push)), NOBODY)
        is_killed = entities.creature["health"][indices] == 0
        if is_killed.any():
            self._grid.journal.note_removed(cause, unhurt.only(is_killed))
            kill_creatures(self._sim, indices[is_killed], cause)

    def _push_player(
        self,
        player: Player,
        centre: Point,
        power: float,
        cause: int,
        creature: str,
    ) -> None:
        if math.dist(player.position, centre) >= 2 * power or not self._sim.may_hurt(cause, player):
            return
        (push,) = impulses(self._grid, centre, power, np.array([player.box]))
        amount: float = _damage_of(power, math.hypot(*push))
        if creature:
            amount = at_difficulty(amount, self._sim.rules.difficulty) if push.any() else 0
        self._sim.damage.hurt_through_armour(player, amount, creature or "blast")
        if not player.flying:
            east, up, south = (player.velocity + push).tolist()
            player.velocity = east, up, south

    def _throw_debris(self, edit: Edit, centre: Point, power: float) -> None:
        solid = ~self._sim.attached & ~self._grid.physics.explodes
        cells, states = self._grid.removed_by(edit, solid)
        if not len(cells):
            return
        shares = rolls(self._sim.seed_for("debris"), cells, 7)
        outward = cells + 0.5 - centre
        distance = np.sqrt((outward * outward).sum(axis=1, keepdims=True)) + 1e-9
        # What is driven into the ground comes back out of it.
        outward[:, 1] = np.abs(outward[:, 1]) + 0.6 * distance[:, 0]
        speed = 0.3 * np.sqrt(power) * np.maximum(1 - distance / (2 * power), 0.2)
        heading = outward / distance * (0.5 + shares[:, :1]) + 0.7 * (shares[:, 1:4] - 0.5)
        smallest, largest = _DEBRIS_SIZES
        self._sim.spawn(
            DEBRIS,
            cells + 0.5,
            state=states,
            velocity=heading * speed,
            spin=shares[:, 4:6] - 0.5,
            size=smallest + (largest - smallest) * shares[:, 6],
            timer=DEBRIS_TICKS,
            cause=edit.cause,
        )


def _damage_of(power: float, impact: float) -> int:
    return int(_DAMAGE * power * (impact * impact + impact) + 1)
