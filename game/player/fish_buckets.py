"""Scooping up a live fish with a bucket, and setting it free."""

import math

import numpy as np

from voxelsea.game.core.kept_fish import KEPT_FISH, KeptFish, is_open_water, kept_fish_of
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BUCKETS, FISH_BUCKET
from voxelsea.game.items.stacks import Stack
from voxelsea.game.player.buckets import cell_to_pour_into, pour, scoop
from voxelsea.game.player.building import propose_placing
from voxelsea.game.player.exchanges import Exchange, exchange_held
from voxelsea.game.protocol.events import FishCaught
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Point, cell_of
from voxelsea.world.base.vectors import point_of
from voxelsea.world.content.block_types import DRY, SOURCE, WATER
from voxelsea.world.physics.raycast import cast_ray

_GIRTH = 0.5  # how near to a kept fish a bucket must pass
_LONGEST_SPECIES = 36  # which leaves room for its home, in the data of a kept fish


class FishBuckets:
    """What one player's bucket does with fish."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player

    def scoop(self, eye: Point, look: Point, slack: float | None) -> bool:
        """Takes the fish that is aimed at, if there is one. Returns whether it did.

        A wild one can be `slack` away from the ray. With None, only a kept one is taken.
        """
        hit = cast_ray(self._grid, eye, look, self._player.reach, solids=True)
        reach = math.dist(eye, hit.point) if hit else self._player.reach
        index = self._kept_along(eye, look, reach)
        if index is None and slack is not None:
            index = self._keep_wild(eye, look, reach, slack)
        if index is None:
            return False
        self._take(index)
        return True

    def release(self, eye: Point, look: Point) -> None:
        """Pours out the bucket in the hand, with its fish."""
        sim = self._sim
        player = self._player
        is_under_water = is_open_water(self._grid, eye)
        hit = cast_ray(self._grid, eye, look, player.reach, sources=not is_under_water)
        hit = hit or cast_ray(self._grid, eye, look, player.reach, sources=True)
        if not hit:
            return
        cell = cell_to_pour_into(self._grid, hit, WATER)
        if self._grid.blocks.tables.collides[self._grid.state(cell)]:
            raise GameError("there is no room for a fish there")
        propose_placing(sim, player, cell, self._grid.blocks.defaults["water"])
        edit = pour(self._grid, hit, WATER, player.name)
        sim.drop_loot(edit, sim.attached)
        species = player.inventory.hand.stack.data or next(iter(sim.content.fish))
        self._spawn(species, (cell[0] + 0.5, cell[1] + 0.45, cell[2] + 0.5), edit.cause)
        if player.creative:
            self._grid.journal.note_exchange(edit.cause, Exchange())
        else:
            exchange_held(sim, player, Stack(BUCKETS[DRY], 1), edit.cause)
        sim.play_sound("stroke", hit.point)

    def _kept_along(self, eye: Point, look: Point, reach: float) -> int | None:
        """The index of the nearest kept fish along a ray."""
        entities = self._grid.entities.all
        kept = np.flatnonzero(entities.kind == self._sim.content.entity_kinds[KEPT_FISH])
        offsets = entities.position[kept] - eye
        ahead = offsets @ look
        aside = np.linalg.norm(offsets - np.outer(ahead, look), axis=1)
        is_met = (ahead > 0) & (ahead < reach) & (aside < _GIRTH)
        return int(kept[is_met][ahead[is_met].argmin()]) if is_met.any() else None

    def _keep_wild(self, eye: Point, look: Point, reach: float, slack: float) -> int | None:
        """Makes a kept fish of a wild one, so that an undo has something to bring back."""
        caught = self._sim.fish.catch(eye, look, reach, slack)
        if not caught:
            return None
        self._spawn(caught.species, caught.point)
        return len(self._grid.entities) - 1

    def _spawn(self, species: str, point: Point, cause: int = 0) -> None:
        fish = KeptFish(species[:_LONGEST_SPECIES], cell_of(point))
        data = self._sim.content.items.data.number_of(fish.data)
        heading = math.radians(self._player.yaw) % math.tau
        self._sim.spawn(KEPT_FISH, point, data=data, rotation=(heading, 0), cause=cause)

    def _take(self, index: int) -> None:
        sim = self._sim
        table = self._grid.entities
        which = np.array([index])
        fish = table.all.only(which)
        point = point_of(fish.position[0])
        cause = self._fill_with_water(point)
        self._grid.journal.note_removed(cause, fish)
        table.remove(which)
        species = kept_fish_of(sim.content.items.data.texts[fish.data[0]]).species
        exchange_held(sim, self._player, Stack(FISH_BUCKET, 1, data=species), cause)
        sim.events.broadcast(FishCaught(point))

    def _fill_with_water(self, point: Point) -> int:
        """An empty bucket takes the water around its fish too. Returns the transaction's cause."""
        state = self._grid.blocks[self._grid.state(cell_of(point))]
        is_source = state.fluid == WATER and state.level == SOURCE
        if is_source and self._player.inventory.held == BUCKETS[DRY]:
            return scoop(self._grid, cell_of(point), self._player.name).cause
        return self._grid.journal.new_cause(self._player.name)
