"""A game in progress: a world, the player in it, and the tick."""

import math
import time

import msgspec

from game.settings import Settings
from game.simulation.actions import Actions
from game.simulation.gait import Gait
from game.simulation.hands import Hands
from game.simulation.history import History
from game.simulation.movement import Flight, move
from game.simulation.nature import Nature
from game.simulation.progress import Progress, resume
from game.simulation.saved_bodies import encode_bodies
from game.simulation.workshop import Workshop
from world.blocks import DRY
from world.explosion import reach
from world.focus import Focus
from world.sampling import is_blocked, liquid_at
from world.space import SIDE, ColumnKey, Point, column_of, square
from world.updates import Area
from world.world import World

AUTOSAVE_SECONDS = 30
_COLUMN_DIAGONAL = math.ceil(math.hypot(SIDE, SIDE))


class Session:
    def __init__(self, world: World, settings: Settings, progress: Progress | None = None) -> None:
        self.progress = progress = progress or resume(world)
        self.thumbnail = world.file.meta.get("thumbnail", "")
        self.world, self.grid, self._settings = world, world.grid, settings
        self.player, self.hotbar, self.clock = progress.player, progress.hotbar, progress.clock
        self.previous_eye = self.player.eye  # a tick ago, for drawing between ticks
        self.grid.updates.now = self.clock.tick
        self.nature = Nature(world, self.player, settings)
        self.gait = Gait(self.grid, self.player, self.nature.effects.cues)
        self.workshop, self.history = Workshop(world), History(world, self.nature.bodies)
        self.hands = Hands(
            self.grid, self.player, self.hotbar, self.nature, self.workshop, world.warnings.append
        )
        self._autosaved_at = time.monotonic()
        world.extras = lambda: {
            "progress": msgspec.json.encode(progress).decode(),
            "bodies": encode_bodies(self.nature.bodies, world.blocks),
            "thumbnail": self.thumbnail,
        }

    def tick(self, actions: Actions) -> None:
        self.clock.advance()
        self.grid.updates.now = self.clock.tick
        self.previous_eye = self.player.eye
        # Until the ground has loaded, the player waits where they are.
        if self.world.streamer.settled_around(column_of(self.player.position)):
            self.hands.act(actions, self.clock.tick)
            self._move(actions)
        self.nature.tick(Area(*column_of(self.player.position), self._settings.simulation_distance))

    def columns_needed(self) -> set[ColumnKey]:
        """With all of these loaded, the outcome of a tick does not depend on any others."""
        beyond = math.ceil(reach(self._settings.tnt_power) / SIDE) * _COLUMN_DIAGONAL
        focus = Focus(column_of(self.player.position), self._settings.simulation_distance)
        return focus.working_set(beyond)

    def teleport(self, position: Point) -> None:
        self.player.place(position)
        self.player.velocity = (0.0, 0.0, 0.0)
        self.previous_eye = self.player.eye

    def travel(self, position: Point) -> None:
        """Like `teleport`, but it comes out on top of whatever has been built there since."""
        with self.world.streamer.pinned(square(column_of(position), 1)):
            self.teleport(position)
            while is_blocked(self.grid, self.player.box):
                self.teleport((position[0], self.player.position[1] // 1 + 1, position[2]))

    def save_if_due(self) -> None:
        self.world.take_back_loans()
        if time.monotonic() - self._autosaved_at >= AUTOSAVE_SECONDS:
            self._autosaved_at = time.monotonic()
            self.world.save_in_background()

    def _move(self, actions: Actions) -> None:
        player = self.player
        was_dry, speed = liquid_at(self.grid, player.position) == DRY, -player.velocity[1]
        before = player.position
        move(player, actions, self.grid, Flight(self._settings.flight_speed, self._settings.noclip))
        self.gait.follow(before)
        if was_dry and (fluid := liquid_at(self.grid, player.position)):
            self.nature.effects.splash(player.position, fluid, speed)
