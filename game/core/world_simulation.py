"""What the world does by itself in a tick: liquids flow, bodies move, fish swim, trees grow."""

import numpy as np

from voxelsea.game.client.view.effects import Effects
from voxelsea.game.core.drops import Drops
from voxelsea.game.core.explosions import Explosives
from voxelsea.game.core.fish import FishSchools
from voxelsea.game.core.player import Player
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.bodies import DEBRIS, FALLING_BLOCK, loose_blocks
from voxelsea.game.simulation.growth import Growth
from voxelsea.game.simulation.physics import CRUMBLED, DEBRIS_TICKS, SPENT, step_bodies
from voxelsea.game.simulation.saved_bodies import decode_bodies, restore_drops
from voxelsea.game.simulation.stores import Stores
from voxelsea.world.base.arrays import Bool1, I64x1
from voxelsea.world.base.space import NO_SIDE
from voxelsea.world.content.blocks import DRY
from voxelsea.world.editing.edit import Edit, apply_edit, run_updates
from voxelsea.world.grid.scheduled_ticks import Area
from voxelsea.world.world import World

_CRUMB_SIZE = 0.5


class WorldSimulation:
    def __init__(self, world: World, player: Player, settings: Settings) -> None:
        self._grid, self._player, self._settings = world.grid, player, settings
        self.bodies = decode_bodies(world.file.meta.get("bodies", "[]"), world.blocks)
        self.effects = Effects(world.grid, player)
        seed = world.file.info.seed
        self.shoals = FishSchools(world)
        self.drops, self._growth = Drops(world.grid, seed), Growth(world.grid, seed, player)
        restore_drops(world.file.meta.get("drops", "[]"), self.drops)
        self.stores = Stores(world.grid, self.drops, world.file.meta.get("containers", "[]"))
        self.explosives = Explosives(
            world.grid, seed, player, self.bodies, self.effects, self.shoals, self.drops
        )

    def tick(self, area: Area) -> None:
        self.effects.tick()
        if len(self.bodies.array):
            self._move_bodies(area)
        self.drops.tick(area)
        self.stores.tick(self._player.position, area.distance)
        for edit in run_updates(self._grid, area, self._tend):
            self.shed(edit)
            self._drop_removed(edit)
            self.explosives.light_removed(edit)
            self.effects.flowed(edit)
        if (settings := self._settings).fish:
            self.shoals.weigh(
                cohesion=settings.fish_cohesion,
                alignment=settings.fish_alignment,
                separation=settings.fish_separation,
            )
            self.shoals.tick(area, self._player.eye)
        else:
            self.shoals.clear()

    def shed(self, edit: Edit) -> None:
        """In survival, the plants and torches that went with an edit leave their drops."""
        self._leave_loot(edit, self._grid.physics.attached_side != NO_SIDE)

    def _tend(self, due: I64x1, cause: int) -> None:
        for decay in filter(None, self._growth.tend(due, cause)):
            self.effects.withered(decay)
            self._leave_loot(decay, self._grid.blocks.tables.box_count > 0)

    def _leave_loot(self, edit: Edit, wanted: Bool1) -> None:
        if not self._player.creative:
            self.drops.loot(*edit.removed(self._grid, wanted))

    def _move_bodies(self, area: Area) -> None:
        bodies = self.bodies.array
        were_dry = bodies["fluid"] == DRY
        outcomes = step_bodies(self._grid, bodies, area)
        self.effects.bodies_moved(bodies, were_dry)

        crumbled = (outcomes == CRUMBLED) & (bodies["kind"] == FALLING_BLOCK)
        if crumbled.any() and not self._player.creative:
            cells = np.floor(bodies["position"][crumbled]).astype(np.int64)
            self.drops.loot(cells, bodies["state"][crumbled])
        for key, value in (("kind", DEBRIS), ("size", _CRUMB_SIZE), ("timer", DEBRIS_TICKS)):
            bodies[key][crumbled] = value
        # In survival, what was blasted has already left its drops.
        debris_settles = self._settings.debris_settles and self._player.creative
        settles = (bodies["kind"] == FALLING_BLOCK) | debris_settles
        landed = self._land(outcomes, np.flatnonzero(settles & (outcomes >= 0)))
        faded = np.flatnonzero((bodies["kind"] == DEBRIS) & (bodies["timer"] <= 0))
        power = self._settings.tnt_power
        charges = self.explosives.choose_charges(np.flatnonzero(outcomes == SPENT), power)
        causes = bodies["cause"][list(charges)].tolist()
        self.bodies.remove(np.concatenate((landed, faded, np.fromiter(charges, np.intp))))
        self.bodies.cap_debris()
        for centre, cause in zip(charges.values(), causes, strict=True):
            self.explosives.explode(centre, power, cause)

    def _land(self, outcomes: I64x1, ready: I64x1) -> I64x1:
        """Turns bodies into blocks. Of those that want one cell, the oldest gets it."""
        if not len(ready):
            return ready
        addresses, firsts = np.unique(outcomes[ready], return_index=True)
        bodies = self.bodies.array[ready[firsts]]
        for cause in np.unique(bodies["cause"]).tolist():
            own = bodies["cause"] == cause
            apply_edit(self._grid, addresses[own], bodies["state"][own], cause)
        return ready[firsts]

    def _drop_removed(self, edit: Edit) -> None:
        cells, states = edit.removed(self._grid, self._grid.physics.falls)
        self.bodies.add(loose_blocks(cells, kind=FALLING_BLOCK, state=states, cause=edit.cause))
