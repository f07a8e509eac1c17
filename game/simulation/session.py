"""A game in progress: a world, the player in it, and the tick."""

import math
import time
from collections import deque
from typing import NamedTuple

import msgspec

from voxelsea.game.client.view.footsteps import Footsteps
from voxelsea.game.core.player import FULL_BREATH, FULL_HEALTH, REELING_TICKS
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.stacks import stow
from voxelsea.game.player.crafting import Crafter
from voxelsea.game.player.history import History
from voxelsea.game.player.interaction import Interaction
from voxelsea.game.player.movement import Flight, move
from voxelsea.game.player.region_editor import RegionEditor
from voxelsea.game.player.respawn import is_safe, nearest_footing
from voxelsea.game.player.vitals import endure
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.furniture import Furniture
from voxelsea.game.simulation.progress import Progress, resume
from voxelsea.game.simulation.saved_bodies import encode_bodies, encode_drops
from voxelsea.world.base.space import SIDE, ColumnKey, Point, column_of, square
from voxelsea.world.content.blocks import DRY
from voxelsea.world.grid.scheduled_ticks import Area
from voxelsea.world.physics.explosion import reach
from voxelsea.world.physics.sampling import is_blocked, liquid_at
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

AUTOSAVE_SECONDS = 30
_COLUMN_DIAGONAL = math.ceil(math.hypot(SIDE, SIDE))


class Death(NamedTuple):
    harm: str
    position: Point
    left_things: bool


class Session:
    def __init__(self, world: World, settings: Settings, progress: Progress | None = None) -> None:
        self.progress = progress = progress or resume(world)
        self.thumbnail = world.file.meta.get("thumbnail", "")
        self.world, self.grid, self._settings = world, world.grid, settings
        self.player, self.clock = progress.player, progress.clock
        self.inventory = progress.inventory
        stow(self.inventory.carried, self.inventory.slots)  # it was on the pointer when saved
        self.notices = deque[str](maxlen=8)  # for the window to show, like the next
        self.death: Death | None = None
        self.previous_eye = self.player.eye  # a tick ago, for drawing between ticks
        self.grid.scheduled_ticks.now = self.clock.tick
        self.nature = WorldSimulation(world, self.player, settings)
        self.gait = Footsteps(self.grid, self.player, self.nature.effects.cues)
        self.workshop, self.history = RegionEditor(world), History(world, self.nature.bodies)
        self.crafter = Crafter(self.grid, self.player, self.inventory, self.nature)
        self.furniture = Furniture(self.grid, progress, self.nature, self.notices.append)
        self.hands = Interaction(world, progress, self.nature, self.workshop, self.furniture)
        self._autosaved_at = time.monotonic()
        world.extras = lambda: {
            "progress": msgspec.json.encode(progress).decode(),
            "bodies": encode_bodies(self.nature.bodies, world.blocks),
            "drops": encode_drops(self.nature.drops),
            "containers": self.nature.stores.encoded(),
            "thumbnail": self.thumbnail,
        }

    def tick(self, actions: Actions) -> None:
        self.clock.advance()
        self.grid.scheduled_ticks.now = self.clock.tick
        self.previous_eye = self.player.eye
        if self.player.health <= 0:
            self._die()
        # Until the ground has loaded, the player waits where they are.
        if self.world.streamer.settled_around(column_of(self.player.position)):
            self.hands.act(actions, self.clock.tick)
            self._move(actions)
            if self.nature.drops.collect(self.inventory, self.player):
                self.nature.effects.cues.add("pop", self.player.eye)
        self.nature.tick(Area(*column_of(self.player.position), self._settings.simulation_distance))
        if self.player.reeling == REELING_TICKS:
            self.nature.effects.hurt()

    def columns_needed(self) -> set[ColumnKey]:
        """With all of these loaded, the outcome of a tick does not depend on any others."""
        beyond = math.ceil(reach(self._settings.tnt_power) / SIDE) * _COLUMN_DIAGONAL
        focus = LoadArea(column_of(self.player.position), self._settings.simulation_distance)
        return focus.working_set(beyond)

    def teleport(self, position: Point) -> None:
        self.player.place(position)
        self.player.velocity, self.player.fallen = (0.0, 0.0, 0.0), 0.0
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

    def _die(self) -> None:
        player, bed = self.player, self.progress.bed
        self.death = Death(player.harm, player.position, any(self.inventory.stacks))
        self.nature.drops.bury(self.inventory, player)
        home = bed[1] if bed else self.progress.spawn
        with self.world.streamer.pinned(square(column_of(home), 1)):
            self.travel(home)
            if not is_safe(self.grid, player):
                self.travel(nearest_footing(self.grid, player.position))
        player.health, player.breath, player.reeling = FULL_HEALTH, FULL_BREATH, 0

    def _move(self, actions: Actions) -> None:
        player = self.player
        was_dry, speed = liquid_at(self.grid, player.position) == DRY, -player.velocity[1]
        before, flight = player.position, Flight(self._settings.flight_speed, self._settings.noclip)
        move(player, actions, self.grid, flight, self.inventory.boost("swimming"))
        endure(player, self.grid, before[1] - player.position[1], self.inventory.boost("breath"))
        self.gait.follow(before)
        if was_dry and (fluid := liquid_at(self.grid, player.position)):
            self.nature.effects.splash(player.position, fluid, speed)
