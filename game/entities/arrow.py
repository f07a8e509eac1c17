"""An arrow, in flight or stuck in a block."""

import math

import numpy as np

from voxelsea.game.core.arrows import ARROW, GRAVITY, KEEP, Shot, rotation_of
from voxelsea.game.core.damage import at_difficulty
from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.game.core.game_events import ref_to_entity, ref_to_player
from voxelsea.game.core.player import Player
from voxelsea.game.creatures.aiming import creature_along, player_along
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol.game_events import EntityRef
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import Cell, Point, column_of
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.content.block_types import DRY
from voxelsea.world.grid.entities import Entities
from voxelsea.world.physics.immersion import liquid_at
from voxelsea.world.physics.raycast import cast_ray

STUCK_TICKS, SPENT_TICKS = 1200, 200  # that one lasts: an item, which then drops; any other
_KEEP_IN_LIQUID = 0.6
_GIRTH = 0.15  # by which it can miss a body, and still hit
_SHORT_OF_THE_FACE = 0.05  # so that it has the light of the open cell
_CHECK_TICKS = 10  # between looks at whether its block is still there
_PICKING_REACH = 1.5


class Arrow(EntityBehaviour):
    """It hurts the first body that it meets. `on_ground` says that it is stuck."""

    def tick(self, entities: Entities, indices: I64x1) -> None:
        entities.timer[indices] += 1
        is_stuck = entities.on_ground[indices]
        stuck = indices[is_stuck]
        spent = [index for index in indices[~is_stuck].tolist() if not self._fly(entities, index)]
        if len(stuck):
            spent += self._be_picked_up(entities, stuck[entities.amount[stuck] > 0])
            self._come_loose(entities, stuck[entities.timer[stuck] % _CHECK_TICKS == 0])
        lifetimes = np.where(entities.amount[indices], STUCK_TICKS, SPENT_TICKS)
        old = indices[entities.timer[indices] > lifetimes].tolist()
        for index in old:
            if entities.amount[index] and index not in spent:
                self.sim.drops.scatter([Stack(ARROW, 1)], entities.position[index])
        if gone := [*spent, *old]:
            for arrow in entities.id[gone].tolist():
                self.sim.arrows.shots.pop(arrow, None)
            self.table.remove(np.array(gone))

    def _fly(self, entities: Entities, index: int) -> bool:
        """Returns False if it has hit a body."""
        start = point_of(entities.position[index])
        velocity = entities.velocity[index]
        speed = math.hypot(*velocity)
        if speed:
            direction = point_of(velocity / speed)
            entities.rotation[index] = entities.previous_rotation[index] = rotation_of(direction)
            hit = cast_ray(self.grid, start, direction, speed, solids=True)
            reach = math.dist(start, hit.point) if hit else speed
            if self._hit_body(int(entities.id[index]), start, direction, reach):
                return False
            end = plus(start, direction, max(reach - _SHORT_OF_THE_FACE, 0) if hit else reach)
            self._move_to(entities, index, end)
            if hit:
                entities.on_ground[index] = True
                velocity[:] = direction
                self.sim.play_sound("thud", end)
                self._announce_hit(int(entities.id[index]), end, cell=hit.cell)
                return True
        velocity *= KEEP if liquid_at(self.grid, start) == DRY else _KEEP_IN_LIQUID
        velocity[1] -= GRAVITY
        return True

    def _move_to(self, entities: Entities, index: int, end: Point) -> None:
        """It drops straight down where the loaded columns end."""
        row = self.grid.rows.get(column_of(end))
        if row is None or end[1] < 0:
            entities.velocity[index] = 0
            return
        self.table.unsaved_rows[[entities.column_row[index], row]] = True
        entities.position[index] = end
        entities.column_row[index] = row

    def _hit_body(self, arrow: int, start: Point, direction: Point, reach: float) -> bool:
        sim = self.sim
        shot = sim.arrows.shots.get(arrow, Shot())
        creature, reach = creature_along(sim, start, direction, reach, _GIRTH, shot.shooter)
        may_hit_players = sim.rules.pvp or shot.shooter > 0
        player = player_along(sim, start, direction, reach, _GIRTH, shot.shooter)
        if player and may_hit_players:
            self._hit_player(player, shot, direction)
            self._announce_hit(arrow, player.position, target=ref_to_player(player))
        elif creature:
            self._announce_hit(arrow, creature.feet, target=ref_to_entity(sim, creature.index))
            sim.damage.hit_creature(creature.index, shot.damage, shot.shooter, direction)
        return bool(creature or (player and may_hit_players))

    def _announce_hit(
        self, arrow: int, position: Point, cell: Cell | None = None, target: EntityRef | None = None
    ) -> None:
        """Mods and scripts hear only of players' arrows."""
        if shooter := self.sim.player_numbered(self.sim.arrows.shots.get(arrow, Shot()).shooter):
            self.sim.game_events.announce(
                "ArrowHit", shooter, position=position, cell=cell, target=target
            )

    def _hit_player(self, player: Player, shot: Shot, direction: Point) -> None:
        damage = self.sim.damage
        if shot.shooter < 0:
            damage.hit_player(player, shot.damage, shot.cause, direction)
            return
        amount = at_difficulty(shot.damage, self.sim.rules.difficulty)
        if damage.hit_player(player, amount, shot.cause, direction):
            damage.enemies[player.number] = shot.shooter

    def _be_picked_up(self, entities: Entities, indices: I64x1) -> list[int]:
        taken: list[int] = []
        for player in self.sim.bodily_players if len(indices) else ():
            if self.sim.roles[player.name] == Role.VISITOR or player.health <= 0:
                continue
            waist = np.add(player.position, (0, 1, 0))
            is_near = np.abs(entities.position[indices] - waist).max(axis=1) < _PICKING_REACH
            for index in indices[is_near].tolist():
                if index not in taken and not player.inventory.add(Stack(ARROW, 1)):
                    taken.append(index)
                    self.sim.play_sound("pop", player.eye)
        return taken

    def _come_loose(self, entities: Entities, indices: I64x1) -> None:
        """A stuck arrow keeps its direction as its velocity."""
        for index in indices.tolist():
            start, direction = (
                point_of(entities.position[index]),
                point_of(entities.velocity[index]),
            )
            if not cast_ray(self.grid, start, direction, 2 * _SHORT_OF_THE_FACE, solids=True):
                entities.on_ground[index] = False
                entities.velocity[index] = 0
