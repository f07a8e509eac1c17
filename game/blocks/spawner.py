"""The spawner."""

import math

import msgspec
import numpy as np

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.creatures.births import add_creatures
from voxelsea.world.base.space import DOWN, Cell, beside
from voxelsea.world.content.block_types import WATER
from voxelsea.world.content.creatures import CreatureKind
from voxelsea.world.editing.edit import can_edit, set_block_entities
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.light import channels
from voxelsea.world.physics.collision import standing_box
from voxelsea.world.physics.sampling import cells_touching

PLAYER_RANGE = 14
MOST_NEARBY = 3  # of its kind, within that range
TOO_BRIGHT = 8  # lamplight
_PERIOD_TICKS = 160
_TRIES = 24
_LOWEST, _HIGHEST = (-3, 0, -3), (3, 2, 3)  # of where a creature may appear


class SpawnerData(msgspec.Struct):
    """The creature that one spawner makes. One that a player has placed begins with none."""

    creature: str = ""


class Spawner(BlockBehaviour):
    """A cage that makes creatures in the dark around it, while a player is near."""

    block_entity = SpawnerData

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        """A spawn egg sets its creature."""
        creature = self.sim.content.items[player.inventory.held].summons
        if creature and just_pressed and player.creative and can_edit(self.grid, cell):
            entity = BlockEntity("spawner", SpawnerData(creature))
            set_block_entities(self.grid, {cell: entity}, self.grid.journal.new_cause(player.name))
            self.sim.play_sound("pop", player.eye)
        return bool(creature and player.creative)

    def tick_block_entity(self, cell: Cell, data: SpawnerData, ticks: int) -> bool:
        if (self.sim.clock.tick + sum(cell)) % _PERIOD_TICKS == 0 and self._is_active(cell, data):
            self._spawn(cell, data.creature)
        return False

    def _is_active(self, cell: Cell, data: SpawnerData) -> bool:
        sim = self.sim
        kind = sim.content.creatures.get(data.creature)
        if kind is None or not sim.rules.spawn_creatures:
            return False
        if kind.monster and sim.rules.difficulty == "peaceful":
            return False
        if all(math.dist(player.position, cell) > PLAYER_RANGE for player in sim.bodily_players):
            return False
        entities = self.grid.entities.all
        positions = entities.position[entities.kind == sim.content.entity_kinds[data.creature]]
        are_near = np.linalg.norm(positions - cell, axis=1) <= PLAYER_RANGE
        return bool(are_near.sum() < MOST_NEARBY)

    def _spawn(self, cell: Cell, name: str) -> None:
        kind = self.sim.content.creatures[name]
        rng = np.random.default_rng(self.sim.seed_for("spawner", cell))
        for x, y, z in (
            cell + rng.integers(_LOWEST, _HIGHEST, (_TRIES, 3), endpoint=True)
        ).tolist():
            if self._suits((x, y, z), kind):
                feet = x + 0.5, y, z + 0.5
                add_creatures(self.sim, name, feet, is_kept=False)
                self.sim.play_sound("hiss", feet)
                return

    def _suits(self, cell: Cell, kind: CreatureKind) -> bool:
        """Whether a cell is dark, has room, and has water for a swimmer or a floor for a walker."""
        tables = self.blocks.tables
        box = standing_box((cell[0] + 0.5, cell[1], cell[2] + 0.5), *kind.size)
        if any(tables.collides[self.grid.state(own)] for own in cells_touching(box)):
            return False
        _, *lamplight = channels(self.grid.light(cell))
        is_dark = max(lamplight) < TOO_BRIGHT
        if tables.fluid[self.grid.state(cell)] == WATER:
            return is_dark and kind.swims is not None
        has_floor = bool(tables.collides[self.grid.state(beside(cell, DOWN))])
        return is_dark and has_floor and kind.speed > 0
