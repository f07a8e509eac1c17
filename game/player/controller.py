"""One player's share of a tick."""

import math

from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task, TaskRunner
from voxelsea.game.core.world_simulation import LEAST_SPLASH, WorldSimulation
from voxelsea.game.player.interaction import Interaction
from voxelsea.game.player.movement import Flight, move
from voxelsea.game.player.respawn import respawn
from voxelsea.game.player.sender import Sender
from voxelsea.game.player.vitals import update_vitals
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import Died, Hurt, Message, Splashed
from voxelsea.game.protocol.requests import SetPreferences, SetView
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import Cell, column_of
from voxelsea.world.content.block_types import DRY
from voxelsea.world.physics.immersion import liquid_at

_DEATHS = {
    "fall": "fell too far",
    "drowning": "drowned",
    "lava": "burned in lava",
    "blast": "was blown up",
    "player": "was struck down",
}


class PlayerController:
    """Runs one player in the simulation: each tick it turns their input into moves and edits."""

    def __init__(
        self, sim: WorldSimulation, tasks: TaskRunner, sender: Sender, player: Player
    ) -> None:
        self._sim = sim
        self._tasks = tasks
        self._sender = sender
        self._respawning = False
        self.player = player
        self.interaction = Interaction(sim, player, sender.editor, self._start_paste)
        self.view = SetView(0, 360)  # how much its client shows
        self.preferences = SetPreferences(player.skin)
        self.speed = 0.0  # how far the player moved in the last tick
        self._felt_health = player.health

    @property
    def flight(self) -> Flight:
        may_pass_walls = self._sender.role >= Role.BUILDER
        return Flight(self.preferences.flight_speed, self.preferences.noclip and may_pass_walls)

    @property
    def has_ground(self) -> bool:
        """Whether the land around the player has loaded. Until then they wait where they are."""
        return self._sim.world.streamer.settled_around(column_of(self.player.position))

    def tick(self) -> None:
        """Uses up the input that the sender has given."""
        sim = self._sim
        player = self.player
        actions, self._sender.actions = self._sender.actions, Actions()
        if self._respawning or not self.has_ground:
            return
        if player.health <= 0:
            if not sim.is_replica:
                self._die()
            return
        plays = self._sender.role >= Role.PLAYER
        if plays:
            self.interaction.tick(actions)
        elif not actions.pressed.isdisjoint(("attack", "use")):
            sim.refuse(player, "a visitor can only look; ask the host for the role player")
        self._move(actions)
        sim.block_hooks.touch(player)
        if plays and not sim.is_replica and sim.drops.collect(player):
            sim.play_sound("pop", player.eye)

    def announce_damage(self) -> None:
        """Tells the player if they have lost health since the last call."""
        if self.player.health < self._felt_health:
            self._sim.events.send(self.player.name, Hurt())
        self._felt_health = self.player.health

    def _move(self, actions: Actions) -> None:
        sim = self._sim
        player = self.player
        before = player.position
        speed = -player.velocity[1]
        was_dry = liquid_at(sim.grid, before) == DRY
        move(player, actions, sim.grid, self.flight)
        self.speed = math.dist(before, player.position)
        if not sim.is_replica:
            update_vitals(player, sim.grid, descent=before[1] - player.position[1])
        if was_dry and speed > LEAST_SPLASH and (fluid := liquid_at(sim.grid, player.position)):
            sim.events.broadcast(Splashed([player.position], fluid, speed))

    def _die(self) -> None:
        player = self.player
        died = Died(player.last_damage, player.position, any(player.inventory.stacks))
        self._sim.events.send(player.name, died)
        news = Message(f"{player.shown_name} {_DEATHS.get(player.last_damage, 'died')}")
        self._sim.events.broadcast(news, except_to=player.name)
        self._sim.drops.make_grave(player)
        player.hurt_ticks = 0
        self._respawning = True
        self._tasks.add(self._respawn(), player.name)

    def _respawn(self) -> Task[None]:
        yield from respawn(self._sim, self.player)
        self._respawning = False

    def _start_paste(self, corner: Cell) -> None:
        def paste() -> Task[None]:
            yield from self._sender.editor.paste(corner, self._sender.local.progress)

        if self._sender.role >= Role.BUILDER and not self._sim.is_replica:
            self._tasks.add(paste(), self.player.name)
