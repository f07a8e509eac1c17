"""Lighting TNT, and what a blast does to blocks, bodies and the player."""

import math

import numpy as np

from voxelsea.game.client.view.effects import Effects
from voxelsea.game.core.drops import Drops
from voxelsea.game.core.fish import FishSchools
from voxelsea.game.core.player import Player
from voxelsea.game.simulation.bodies import (
    BLOCK_SIZE,
    DEBRIS,
    TNT,
    Bodies,
    BodyArray,
    loose_blocks,
    new_bodies,
)
from voxelsea.game.simulation.physics import DEBRIS_TICKS
from voxelsea.world.base.arrays import I64x1, I64x2, U16x1
from voxelsea.world.base.rng import rolls, seed_for
from voxelsea.world.base.space import NO_SIDE, Cell, Point
from voxelsea.world.editing.edit import Edit, address_of, can_edit, remove_blocks
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.explosion import blasted_cells, columns_in_reach, impulses
from voxelsea.world.smooth.craters import blast_crater

_FUSES, _SHORT_FUSES = range(80, 81), range(10, 30)  # in ticks; a blast lights the short ones
_HOP, _SIDEWAYS_HOP = 0.2, 0.02
_CHARGE_HEIGHT = 1 / 16  # as a share of the body's
MOST_BLASTS = 4  # in one tick; the rest wait
_DEBRIS_SIZES = (0.3, 0.62)
_HARM = 7
_FRIGHT_REACH = 7.0  # blocks, for each unit of power


class Explosives:
    def __init__(
        self,
        grid: Grid,
        seed: int,
        player: Player,
        bodies: Bodies,
        effects: Effects,
        shoals: FishSchools,
        drops: Drops,
    ) -> None:
        self._grid, self._seed, self._player = grid, seed, player
        self._bodies, self._effects, self._shoals = bodies, effects, shoals
        self._drops = drops

    def ignite(self, cell: Cell) -> Edit | None:
        """None if there is no TNT there."""
        if not (self._grid.physics.explodes[self._grid.state(cell)] and can_edit(self._grid, cell)):
            return None
        edit = remove_blocks(
            self._grid, address_of(self._grid, cell), self._grid.journal.new_cause()
        )
        self.light_removed(edit)
        return edit

    def light_removed(self, edit: Edit, fuses: range = _FUSES) -> None:
        """The TNT that an edit took away goes on as lit bodies."""
        cells, states = edit.removed(self._grid, self._grid.physics.explodes)
        dice = rolls(self._dice("fuse"), cells, 3)
        velocity = (2 * dice - 1) * (_SIDEWAYS_HOP, 0, _SIDEWAYS_HOP) + (0, _HOP, 0)
        timer = fuses.start + (dice[:, 1] * len(fuses)).astype(int)
        self._bodies.add(
            loose_blocks(
                cells, kind=TNT, state=states, velocity=velocity, timer=timer, cause=edit.cause
            )
        )

    def choose_charges(self, spent: I64x1, power: float) -> dict[int, Point]:
        """Which go off now, the most overdue first, and where. Their reach must have loaded."""
        charges: dict[int, Point] = {}
        for index in spent[self._bodies.array["timer"][spent].argsort(kind="stable")].tolist():
            x, y, z = self._bodies.array["position"][index].tolist()
            centre = x, y + (_CHARGE_HEIGHT - 0.5) * BLOCK_SIZE, z
            if all(map(self._grid.surrounded, columns_in_reach(centre, power))):
                charges[index] = centre
            if len(charges) == MOST_BLASTS:
                break
        return charges

    def explode(self, centre: Point, power: float, cause: int) -> Edit:
        """The columns in its reach must be loaded."""
        grid = self._grid
        self._throw(centre, power)
        blasted = blasted_cells(grid, centre, power, self._dice("rays", *centre))
        edit = blast_crater(grid, centre, power, blasted, cause)
        self.light_removed(edit, _SHORT_FUSES)
        solid = (grid.physics.attached_side == NO_SIDE) & ~grid.physics.explodes
        debris = self._debris(*edit.removed(grid, solid), centre, power)
        debris["cause"] = cause
        self._bodies.add(debris)
        if not self._player.creative:
            whole = (grid.blocks.tables.box_count > 0) & ~grid.physics.explodes
            self._drops.loot(*edit.removed(grid, whole))
        self._effects.blast(centre, power, edit)
        self._shoals.frighten(centre, _FRIGHT_REACH * power)
        return edit

    def _throw(self, centre: Point, power: float) -> None:
        player = self._player
        boxes = np.vstack((self._bodies.boxes(), player.box))
        pushes = impulses(self._grid, centre, power, boxes)
        # TNT that only awaits its turn is spared, or a cannon would scatter its own charge.
        bodies = self._bodies.array
        bodies["velocity"] += (
            pushes[:-1] * ((bodies["kind"] != TNT) | (bodies["timer"] > 0))[:, None]
        )
        if math.dist(player.position, centre) < 2 * power:
            impact = math.hypot(*pushes[-1])
            player.hurt(int(_HARM * power * (impact * impact + impact) + 1), "blast")
        if not player.flying:
            east, up, south = (player.velocity + pushes[-1]).tolist()
            player.velocity = east, up, south

    def _debris(self, cells: I64x2, states: U16x1, centre: Point, power: float) -> BodyArray:
        dice = rolls(self._dice("debris"), cells, 7)
        outward = cells + 0.5 - centre
        distance = np.sqrt((outward * outward).sum(axis=1, keepdims=True)) + 1e-9
        # What is driven into the ground comes back out of it.
        outward[:, 1] = np.abs(outward[:, 1]) + 0.6 * distance[:, 0]
        speed = 0.3 * np.sqrt(power) * np.maximum(1 - distance / (2 * power), 0.2)
        velocity = (outward / distance * (0.5 + dice[:, :1]) + 0.7 * (dice[:, 1:4] - 0.5)) * speed
        smallest, largest = _DEBRIS_SIZES
        return new_bodies(
            len(cells),
            kind=DEBRIS,
            state=states,
            position=cells + 0.5,
            velocity=velocity,
            spin=dice[:, 4:6] - 0.5,
            size=smallest + (largest - smallest) * dice[:, 6],
            timer=DEBRIS_TICKS,
        )

    def _dice(self, *purpose: object) -> int:
        return seed_for(self._seed, self._grid.scheduled_ticks.now, *purpose) >> 31
