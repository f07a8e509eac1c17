"""The bed."""

import math

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.core.riding import disembark
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.protocol.events import Message, Slept
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import Cell, Point, beside
from voxelsea.world.editing.edit import can_edit
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.physics.sampling import waterlogged_in

_NIGHT = range(12_500, 23_500)
_MORNING = 0
_NEAR, _MONSTER_REACH = 2.0, 8.0
_SLEEP, _CHECK_TICKS = "sleep", range(20, 21)  # a kind of scheduled tick, and its delay


class Bed(BlockBehaviour):
    """A block of two halves that sets where a player respawns, and lets them sleep at night."""

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        self._sleepers: dict[str, Point] = {}  # who waits for the others, and where

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        if not just_pressed:
            return True
        disembark(player, self.grid)
        player.bed = cell, player.position
        if self.sim.clock.time not in _NIGHT:
            self.sim.tell(player, "If you die, you will come back here. At night you can sleep")
            return True
        if self._are_monsters_near(player):
            self.sim.refuse(player, "you cannot sleep with a monster so near")
            return True
        self._sleepers[player.name] = player.position
        self.scheduled_tick(BlockBatch(self.grid, self.grid.address_of(cell), NO_CAUSE), _SLEEP)
        if self._sleepers:
            count = f"{len(self._sleepers)} of {len(self._needed())}"
            self.sim.events.broadcast(Message(f"{player.shown_name} has gone to bed ({count})"))
        return True

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        """The night passes once everyone is in bed. One who walks away has got up again."""
        sim = self.sim
        sleepers = [
            player
            for name, player in sim.players.items()
            if name in self._sleepers and math.dist(player.position, self._sleepers[name]) < _NEAR
        ]
        self._sleepers = {player.name: self._sleepers[player.name] for player in sleepers}
        if not (sleepers and sim.clock.time in _NIGHT):
            self._sleepers.clear()
        elif self._needed() <= self._sleepers.keys():
            self._sleepers.clear()
            sim.clock.time = _MORNING
            sim.weather.pass_night()
            for player in sleepers:
                sim.events.send(player.name, Slept())
                sim.tell(player, "Good morning. If you die, you will come back here")
        else:
            self.schedule(batch, _SLEEP, _CHECK_TICKS)

    def _are_monsters_near(self, player: Player) -> bool:
        """Those beyond a wall do not count."""
        near = self.sim.damage.creatures_within(player.position, _MONSTER_REACH)
        creatures = [OneCreature(self.sim, index) for index in near.tolist()]
        seen = (own for own in creatures if own.kind.monster and own.is_seen_from(player.eye))
        return not player.creative and any(seen)

    def _needed(self) -> set[str]:
        """Those who must sleep. A visitor or a spectator can use no bed."""
        names = (player.name for player in self.sim.bodily_players)
        return {name for name in names if self.sim.roles[name] > Role.VISITOR}

    def removed(self, batch: BlockBatch) -> None:
        for player in self.sim.players.values():
            self.forget_if_gone(player)

    def forget_if_gone(self, player: Player) -> None:
        """Takes a player's bed from them, if its column is loaded and it is not there."""
        if not (player.bed and can_edit(self.grid, player.bed[0])):
            return
        if self.sim.block_hooks.of(self.grid.state(player.bed[0])) is not self:
            player.bed = None
            self.sim.tell(player, "Your bed is gone. If you die, you will come back at the spawn")

    def parts(self, cell: Cell) -> list[Cell]:
        state = self.state_at(cell)
        if "part" not in state.properties:
            return [cell]
        other = beside(cell, state.attached_side)
        there = self.state_at(other)
        is_joined = there.name == state.name and there.attached_side == state.attached_side ^ 1
        return [cell, other] if is_joined else [cell]

    def second_part(self, state: int) -> tuple[int, int] | None:
        if self.blocks[state].properties.get("part") != "foot":
            return None
        return self.blocks[state].attached_side, self.blocks.variant(state, part="head")

    def placement(self, cell: Cell, state: int) -> dict[Cell, int]:
        if "part" not in self.blocks[state].properties:
            return {cell: state}
        head = beside(cell, self.blocks[state].attached_side)
        if not (can_edit(self.grid, head) and self.state_at(head).block.replaceable):
            return {}
        wet = waterlogged_in(self.grid, head)
        return {cell: state, head: self.blocks.variant(state, part="head", waterlogged=wet)}
