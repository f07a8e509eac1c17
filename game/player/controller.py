"""One player's share of a tick."""

import math

from voxelsea.game.core.player import Player
from voxelsea.game.core.riding import disembark
from voxelsea.game.core.tasks import Task, TaskRunner
from voxelsea.game.core.world_simulation import LEAST_SPLASH, WorldSimulation
from voxelsea.game.player.death_notices import death_notice
from voxelsea.game.player.hunger import digest, tire
from voxelsea.game.player.interaction import Interaction
from voxelsea.game.player.movement import Flight, move
from voxelsea.game.player.respawn import GRACE_TICKS, respawn
from voxelsea.game.player.sender import Sender
from voxelsea.game.player.sightings import Sightings
from voxelsea.game.player.vitals import update_vitals
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import Died, Hurt, Message, Splashed
from voxelsea.game.protocol.requests import SetPreferences, SetView
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import Cell, column_of
from voxelsea.world.content.block_types import DRY, WATER
from voxelsea.world.physics.immersion import liquid_at

_LEAST_JUMP = 0.3  # in its first tick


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
        self._sightings = Sightings(sim, player)
        self.view = SetView(0, 360)  # how much its client shows
        self.preferences = SetPreferences(player.skin)
        self.speed = 0.0  # how far the player moved in the last tick
        self._felt_health = player.health - player.damage_owed

    @property
    def flight(self) -> Flight:
        may_pass_walls = self._sender.role >= Role.BUILDER
        through_walls = self.player.is_spectator or (self.preferences.noclip and may_pass_walls)
        return Flight(self.preferences.flight_speed, through_walls)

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
        if not sim.is_replica:
            sim.boats.check_ride(player)
        if player.health <= 0:
            if not sim.is_replica:
                self._die()
            return
        self._spend_grace(actions)
        plays = self._sender.role >= Role.PLAYER and not player.is_spectator
        if plays:
            self.interaction.tick(actions)
        elif not (player.is_spectator or actions.pressed.isdisjoint(("attack", "use"))):
            sim.refuse(player, "a visitor can only look; ask the host for the role player")
        self._move(actions)
        if not player.is_spectator:
            sim.block_hooks.touch(player)
        if not sim.is_replica:
            self._sightings.tick()
        if plays and not sim.is_replica and sim.drops.collect(player):
            sim.play_sound("pop", player.eye)

    def announce_damage(self) -> None:
        """Tells the player if they have been hurt since the last call."""
        health = self.player.health - self.player.damage_owed
        if health < self._felt_health:
            self._sim.events.send(self.player.name, Hurt())
        self._felt_health = health

    def _spend_grace(self, actions: Actions) -> None:
        """In a window it lasts until the player moves, who may still be at the death screen."""
        player = self.player
        is_away = player.grace_ticks == GRACE_TICKS and self.view.distance and not actions.held
        if player.grace_ticks and not is_away:
            player.grace_ticks -= 1

    def _move(self, actions: Actions) -> None:
        sim = self._sim
        player = self.player
        before = player.position
        speed = -player.velocity[1]
        may_splash = liquid_at(sim.grid, before) == DRY and not player.is_spectator
        move(player, actions, sim.grid, self.flight)
        self.speed = math.dist(before, player.position)
        if not sim.is_replica:
            sim.boats.follow_rower(player)
            rise = player.position[1] - before[1]
            is_swimming = update_vitals(sim, player, descent=-rise) == WATER
            has_jumped = "jump" in actions and speed >= 0 and rise > _LEAST_JUMP
            tire(player, before, has_jumped=has_jumped, is_swimming=is_swimming)
            digest(player, sim.rules.difficulty)
        if may_splash and speed > LEAST_SPLASH and (fluid := liquid_at(sim.grid, player.position)):
            sim.events.broadcast(Splashed([player.position], fluid, speed))

    def _die(self) -> None:
        player = self.player
        disembark(player, self._sim.grid)
        player.bobber = None
        drops_items = any(player.inventory.stacks) and not self._sim.rules.keep_inventory
        died = Died(player.last_damage, player.position, drops_items)
        self._sim.events.send(player.name, died)
        self._sim.game_events.announce(
            "PlayerDeath", player, cause=player.last_damage, position=player.position
        )
        news = Message(death_notice(player.shown_name, player.last_damage))
        self._sim.events.broadcast(news, except_to=player.name)
        if drops_items:
            self._sim.drops.make_grave(player)
        self._sim.damage.enemies.pop(player.number, None)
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
