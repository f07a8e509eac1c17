"""A fish that has been set free from a bucket."""

import math

import numpy as np

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.game.core.kept_fish import is_open_water, kept_fish_of
from voxelsea.game.items.names import RAW_FISH
from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import Cell, Point, cell_of, column_of
from voxelsea.world.grid.entities import Entities
from voxelsea.world.smooth.probing import is_in_ground

STRANDED_TICKS = 60  # that it lives without water
_SPEED, _CLIMB = 0.03, 0.008  # in blocks a tick
_TURN, _WANDER = 0.09, 0.025  # in radians a tick
_EASING = 0.15
_FEELER = 0.75  # how far ahead it looks
_CLEARANCE = 0.36  # around its middle: half of its length
_BELOW, _ABOVE = 0.25, 0.45  # the water that it keeps under and over itself
_ROAMING, _DIVING = 6, 3  # how far it goes from home: along, and up or down


class KeptFish(EntityBehaviour):
    """It cruises slowly, and turns aside from what is ahead. Its timer counts its ticks dry.

    Its rotation is its heading, from east toward south, and its spin is how fast that changes.
    """

    def tick(self, entities: Entities, indices: I64x1) -> None:
        dead = []
        for index in indices.tolist():
            x, y, z = entities.position[index].tolist()
            entities.previous_position[index] = x, y, z
            entities.previous_rotation[index] = entities.rotation[index]
            if is_open_water(self.grid, (x, y, z)):
                entities.timer[index] = 0
                self._swim(entities, index, (x, y, z))
            elif is_open_water(self.grid, (x, y - 1, z)):  # it follows a sinking surface
                entities.position[index, 1] = math.floor(y) - 0.5
            else:
                entities.timer[index] += 1
                if entities.timer[index] > STRANDED_TICKS:
                    dead.append(index)
        self.table.mark_changed(indices)
        if dead:
            places = entities.position[dead]
            self.table.remove(np.array(dead))
            self.sim.drops.scatter([Stack(RAW_FISH, 1)] * len(dead), places)

    def _swim(self, entities: Entities, index: int, at: Point) -> None:
        x, y, z = at
        home = kept_fish_of(self.sim.content.items.data.texts[entities.data[index]]).home
        heading, turn = float(entities.rotation[index, 0]), float(entities.spin[index, 0])
        east, up, south = entities.velocity[index].tolist()
        # Slow waves of its own vary its course and its depth.
        phase = self.sim.clock.tick / 45 + 2.4 * int(entities.id[index])
        ahead = x + _FEELER * math.cos(heading), y, z + _FEELER * math.sin(heading)
        if self._is_open(ahead, home):
            wanted_turn, wanted_speed = _WANDER * math.sin(phase), _SPEED
        else:  # it keeps to the way that it is turning, or it would dither in a corner
            wanted_turn, wanted_speed = math.copysign(_TURN, turn), _SPEED / 4
        turn += (wanted_turn - turn) * _EASING
        heading = (heading + turn) % math.tau
        speed = math.hypot(east, south)
        speed += (wanted_speed - speed) * _EASING
        up += (_CLIMB * math.sin(0.37 * phase) - up) * _EASING
        east, south = speed * math.cos(heading), speed * math.sin(heading)

        # It slides along what it touches.
        if self._is_open((x + east + math.copysign(_CLEARANCE, east), y, z), home):
            x += east
        if self._is_open((x, y, z + south + math.copysign(_CLEARANCE, south)), home):
            z += south
        if self._is_open((x, y + up + (_ABOVE if up > 0 else -_BELOW), z), home):
            y += up
        entities.position[index] = x, y, z
        entities.velocity[index] = east, up, south
        entities.rotation[index, 0] = heading
        entities.spin[index, 0] = turn
        self.table.unsaved_rows[entities.column_row[index]] = True
        entities.column_row[index] = self.grid.rows[column_of((x, y, z))]

    def _is_open(self, point: Point, home: Cell) -> bool:
        x, y, z = cell_of(point)
        is_near = max(abs(x - home[0]), abs(z - home[2])) <= _ROAMING
        if not (is_near and abs(y - home[1]) <= _DIVING and is_open_water(self.grid, point)):
            return False
        return not (self.grid.ground.is_smooth and is_in_ground(self.grid, point))
