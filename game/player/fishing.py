"""The fishing rod: casting, waiting for a bite, and reeling in."""

import math

import numpy as np

from voxelsea.game.core.player import Bobber, Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import FISHING_ROD
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol.events import Splashed
from voxelsea.world.base.space import Point, cell_of, column_of
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.content.block_types import WATER
from voxelsea.world.physics.boating import surface_over
from voxelsea.world.physics.mover import KEEP
from voxelsea.world.physics.raycast import cast_ray

APPROACH_TICKS, BITE_TICKS = 50, 25  # for which a fish is seen to come, and then holds on
LINE_LENGTH = 32.0
_WAITS = (80, 400)  # in ticks
_RAIN, _SCHOOL = 0.5, 1.0  # what each adds to the pace of the wait
_SCHOOL_REACH = 8.0
_THROW, _LOB, _GRAVITY, _KEEP = 0.8, 0.12, 0.035, 0.94
_FLIGHT_TICKS = 14  # of a catch, to the player


class Fishing:
    """One player's line. Only the server runs it, and a guest is told where its bobber is."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._player = player
        self._velocity = np.zeros(3)
        self._wait = 0.0  # in ticks, until a fish comes
        self._slot = 0  # of the rod

    def use(self) -> None:
        """Casts the line, or reels it in."""
        if self._sim.is_replica:
            return
        if self._player.bobber:
            self._reel_in(self._player.bobber)
        else:
            self._cast()

    def tick(self) -> None:
        player = self._player
        bobber = player.bobber
        if not bobber or self._sim.is_replica:
            return
        has_rod = player.inventory.held == FISHING_ROD and player.inventory.selected == self._slot
        is_near = math.dist(bobber.position, player.position) < LINE_LENGTH
        is_near = is_near and bobber.position[1] > 0  # it has not fallen out of the world
        if not (has_rod and is_near and column_of(bobber.position) in self._sim.grid.rows):
            player.bobber = None
            return
        x, y, z = bobber.position
        surface = surface_over(self._sim.grid, (x, y - 0.01, z))
        if surface < y:
            player.bobber = Bobber(self._fly(bobber.position))
        elif not bobber.is_afloat:
            player.bobber = self._settle((x, surface, z))
        else:
            player.bobber = Bobber((x, surface, z), True, self._count_down(bobber))

    def _cast(self) -> None:
        player = self._player
        self._slot = player.inventory.selected
        self._velocity = np.multiply(player.look, _THROW) + np.array((0, _LOB, 0))
        player.bobber = Bobber(player.eye)
        self._sim.play_sound("cast", player.eye)

    def _fly(self, start: Point) -> Point:
        """It stops short of a block, and drops from there."""
        self._velocity = self._velocity * _KEEP - (0, _GRAVITY, 0)
        speed = math.hypot(*self._velocity)
        direction = point_of(self._velocity / speed)
        if cast_ray(self._sim.grid, start, direction, speed + 0.05, solids=True):
            self._velocity[:] = 0
            return start
        return plus(start, direction, speed)

    def _settle(self, point: Point) -> Bobber:
        self._velocity[:] = 0
        self._wait = self._random().uniform(*_WAITS)
        self._sim.play_sound("plop", point)
        return Bobber(point, is_afloat=True)

    def _count_down(self, bobber: Bobber) -> int | None:
        """The bobber's next `bite_in`."""
        sim = self._sim
        if bobber.bite_in is None:
            x, y, z = bobber.position
            self._wait -= 1 + _RAIN * sim.weather.rains_on(cell_of((x, y + 1, z)))
            self._wait -= _SCHOOL * sim.fish.are_near(bobber.position, _SCHOOL_REACH)
            return APPROACH_TICKS if self._wait <= 0 else None
        if bobber.bite_in == 1:
            sim.events.broadcast(Splashed([bobber.position], WATER, 0.3))
        if bobber.bite_in > -BITE_TICKS:
            return bobber.bite_in - 1
        self._wait = self._random().uniform(*_WAITS)  # it has got away
        return None

    def _reel_in(self, bobber: Bobber) -> None:
        sim = self._sim
        player = self._player
        player.bobber = None
        sim.play_sound("reel", player.eye)
        if not bobber.has_bite:
            return
        start = np.add(bobber.position, (0, 0.4, 0))
        velocity = self._throw_between(point_of(start), player.eye)
        sim.drops.spawn(sim.drops.split(self._choose_catch()), start, velocity=velocity)
        sim.play_sound("stroke", bobber.position)
        if not player.creative and player.inventory.wear_out():
            sim.play_sound("snap", player.eye)

    def _choose_catch(self) -> Stack:
        catches = self._sim.content.catches
        random = self._random()
        weights = np.array([catch.weight for catch in catches.values()])
        item = str(random.choice(list(catches), p=weights / weights.sum()))
        return Stack(item, int(random.integers(*catches[item].count, endpoint=True)))

    def _throw_between(self, start: Point, end: Point) -> Point:
        """The velocity with which a drop flies from one point to another."""
        gravity = self._sim.content.entity_kinds.declared["drop"].gravity
        # How far a speed of 1 takes it, if it has that speed for the last so many ticks.
        reaches = np.cumsum(KEEP ** np.arange(_FLIGHT_TICKS))
        fall = gravity * reaches.sum()
        return point_of(np.add(np.subtract(end, start), (0, fall, 0)) / reaches[-1])

    def _random(self) -> np.random.Generator:
        return np.random.default_rng(self._sim.seed_for("fishing", self._player.name))
