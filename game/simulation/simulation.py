"""A game in progress: a world, any number of players, and the tick."""

import functools
import logging
import math
import time

import msgspec

from voxelsea.game.commands.table import run_command
from voxelsea.game.core.player import OWNER, Player, encode_player
from voxelsea.game.core.roster import player_name
from voxelsea.game.core.saved_state import WorldState, load_state
from voxelsea.game.core.tasks import TaskRunner
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.spawning import Spawner
from voxelsea.game.item_behaviours.order import ITEM_BEHAVIOURS
from voxelsea.game.items.inventory import Inventory, palette_stack
from voxelsea.game.items.names import BRUSHES
from voxelsea.game.items.stacks import stow
from voxelsea.game.mod_runtime.runtime import ModRuntime
from voxelsea.game.player.controller import PlayerController
from voxelsea.game.player.sender import CONSOLE, Sender
from voxelsea.game.protocol.events import CommandFailed, Event, Refused
from voxelsea.game.protocol.requests import Export, Import, Request, RunCommand, Upload
from voxelsea.game.protocol.roles import Role
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.behaviours import (
    block_behaviours,
    block_entity_types,
    entity_behaviours,
)
from voxelsea.game.simulation.requests import RequestHandler
from voxelsea.game.simulation.structure_contents import generated_block_entities
from voxelsea.game.simulation.transfers import transfer
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import SIDE, column_of
from voxelsea.world.physics.explosion import blast_reach
from voxelsea.world.storage.file import SaveBatch
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_log = logging.getLogger(__name__)
AUTOSAVE_SECONDS = 30
_COLUMN_DIAGONAL = math.ceil(math.hypot(SIDE, SIDE))
_FIRST_BLOCKS = (
    *("grass_block", "stone", "cobblestone", "oak_planks", "oak_log"),
    *("oak_stairs", "oak_slab", "glass", "torch"),
)
_FIRST_ON_SMOOTH_GROUND = (*BRUSHES, "sand", "oak_planks", "glass", "torch")


class Simulation:
    """The authoritative game, for any number of players: requests go in, and events come out.

    Its owner calls `tick` twenty times a second, and `poll` as often as it likes in between.
    Neither waits for a column to load.
    """

    is_replica = False  # see game/net/guest/replica.py

    def __init__(self, world: World, settings: Settings, state: WorldState | None = None) -> None:
        world.file.block_entity_types = block_entity_types()
        if not self.is_replica:
            world.generated_block_entities = functools.partial(generated_block_entities, world)
        state = state or load_state(world.file.meta, world.generator)
        self.world = world
        self.sim = WorldSimulation(
            world,
            settings,
            state,
            block_behaviours(),
            entity_behaviours(),
            ITEM_BEHAVIOURS,
            is_replica=self.is_replica,
        )
        self.tasks = TaskRunner(world.streamer, self._refuse, self.sim.block_hooks.catch_up)
        self.spawner = Spawner(self.sim)
        self.mods = ModRuntime(self.sim)
        self.senders: dict[str, Sender] = {}
        self.controllers: dict[str, PlayerController] = {}
        self.thumbnail = world.file.meta.get("thumbnail", "")
        self._handlers: dict[str, RequestHandler] = {}
        self._has_ticked = False  # until then, only what is looked at or asked for is loaded
        self._is_scripted = False  # see `wait_for_simulated_columns`
        self._autosaved_at = time.monotonic()
        world.game_state = self._game_state

    def join(
        self, name: str = OWNER, role: Role = Role.OWNER, *, is_remote: bool = False
    ) -> Player:
        """Brings a player in: as they were saved, or else new at the spawn.

        A remote player is moved by `tick_player`, as their input comes, and not by `tick`.
        """
        self._check_new_name(name)
        player = self.sim.saved_player(name) or self._new_player()
        self.sim.absent_players.pop(name, None)
        player.name = name
        player.nickname = self.sim.roster.owner_name if name == OWNER else ""
        stow(player.inventory.carried, player.inventory.slots)  # it was on the pointer when saved
        player.bobber = None
        if not self.is_replica:
            self.sim.boats.rejoin(player)
        if is_remote:
            self.sim.remote_names.add(name)
        sender = self._connect(name, role, player)
        self.sim.players[name] = player
        self.controllers[name] = PlayerController(self.sim, self.tasks, sender, player)
        self._handlers[name] = RequestHandler(self.sim, sender, self.controllers[name])
        self.mods.welcome(name)
        self.sim.displays.welcome(player)
        self.sim.game_events.announce("PlayerJoin", player)
        return player

    def open_console(self) -> Sender:
        """A sender of commands who has no player, under the name CONSOLE."""
        return self._connect(CONSOLE, Role.OWNER, None)

    def leave(self, name: str) -> None:
        """Saves a player, and takes them out of the world."""
        self.tasks.cancel(name)
        if player := self.sim.players.get(name):
            self.sim.game_events.announce("PlayerLeave", player)
            self.mods.deliver()
        self.world.save_in_background()
        self.sim.events.close(name)
        for by_name in (self.senders, self.controllers, self._handlers, self.sim.players):
            by_name.pop(name, None)
        del self.sim.roles[name]
        self.sim.remote_names.discard(name)

    def submit(self, name: str, request: Request) -> None:
        """Carries out a request, at once unless it must wait. One that fails gets a `Refused`."""
        if name not in self.senders:  # it was on its way when they left
            return
        self.mods.deliver()
        try:
            self._start(self.senders[name], request)
        except Exception as error:
            self._refuse(name, error)
        self.mods.deliver()

    def take_events(self, name: str) -> list[Event]:
        return self.sim.events.take(name)

    def tick(self) -> None:
        self._has_ticked = True
        self.sim.advance_clock()
        if self.sim.hosting:
            self.sim.hosting.before_tick()
        for name, controller in self.controllers.items():
            if not self.senders[name].is_remote:
                controller.tick()
        self.sim.tick()
        self.spawner.tick()
        self.mods.tick()
        for controller in self.controllers.values():
            controller.announce_damage()
        self.tasks.tick_passed()
        if self.sim.hosting:
            self.sim.hosting.after_tick()

    def tick_player(self, name: str) -> None:
        """Runs one tick of a remote player, with the input that they last sent."""
        self.controllers[name].tick()

    def poll(self, seconds: float = 0.0) -> None:
        """Streams for up to so long, and resumes the tasks whose columns or ticks have come."""
        self.stream(seconds)
        self.resume()

    def stream(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        self.update_load_areas()
        self.world.pool.collect(deadline - time.perf_counter())

    def resume(self) -> None:
        """Goes on with what need not wait for a tick: tasks, mods' hooks and guests' commands."""
        self.tasks.run()
        self.mods.deliver()
        if self.sim.hosting:
            self.sim.hosting.poll()

    def update_load_areas(self) -> None:
        """Has the streamer follow each player."""
        if not self.is_replica:
            self.spawner.before_unloading()
        areas = []
        for controller in self.controllers.values():
            player = controller.player
            view = controller.view
            if distance := self._load_distance(view.distance):
                yaw = player.yaw if view.distance else 0  # with no view, turning changes nothing
                areas.append(LoadArea.of(player.position, distance, yaw, view.angle))
        self.world.streamer.follow(areas)

    def wait_for_simulated_columns(self) -> None:
        """Blocks until the next tick's outcome cannot depend on how fast columns load.

        It is for scripts, in which nobody else is kept waiting.
        """
        self._is_scripted = True
        self.update_load_areas()
        for player in self.sim.players.values():
            self.world.streamer.wait_for(LoadArea(column_of(player.position), self._tick_reach()))

    def save_if_due(self) -> None:
        self.world.release_snapshots()
        if time.monotonic() - self._autosaved_at >= AUTOSAVE_SECONDS:
            self._autosaved_at = time.monotonic()
            self.world.save_in_background()

    def _start(self, sender: Sender, request: Request) -> None:
        name = sender.name
        if isinstance(request, RunCommand):
            self.tasks.add(run_command(self.sim, sender, request.line), name, in_order=True)
        elif isinstance(request, Upload | Import | Export):
            if task := transfer(self.sim, sender, request):
                self.tasks.add(task, name, in_order=True)
        elif name not in self._handlers:
            raise GameError("only a player can do that")
        elif task := self._handlers[name].handle(request):
            self.tasks.add(task, name)
        else:
            return
        self.tasks.run()

    def _check_new_name(self, name: str) -> None:
        if player_name(name) != name:
            raise GameError(f"{quoted(name)} has spaces around it")
        if name.casefold() in map(str.casefold, self.senders):
            raise GameError(f"{quoted(name)} is here already")
        for saved in self.world.file.player_names:
            if saved != name and saved.casefold() == name.casefold():
                raise GameError(f"this world knows {quoted(name)} as {quoted(saved)}")

    def _connect(self, name: str, role: Role, player: Player | None) -> Sender:
        self.sim.roles[name] = role
        self.senders[name] = Sender(self.sim, name, player)
        self.sim.events.open(name)
        return self.senders[name]

    def _refuse(self, name: str, error: Exception) -> None:
        """A fault in the game's code ends a solo game, with a report, but never a shared one."""
        if isinstance(error, GameError):
            self.sim.events.send(name, Refused(str(error)))
        elif self.sim.hosting:
            _log.error("a request of %r failed", name, exc_info=error)
            self.sim.events.send(name, CommandFailed("the game failed at that; its log says why"))
        else:
            raise error

    def _new_player(self) -> Player:
        creative = self.sim.rules.mode == "creative"
        first = _FIRST_ON_SMOOTH_GROUND if self.sim.grid.ground.is_smooth else _FIRST_BLOCKS
        hotbar = first if creative else ()
        inventory = Inventory(self.sim.content.items, [palette_stack(item) for item in hotbar])
        state = self.sim.state
        return Player(state.spawn, inventory, yaw=state.spawn_yaw, creative=creative)

    def _load_distance(self, view_distance: int) -> int:
        """What a client shows, and what is simulated. A script has all that a tick can reach."""
        return max(view_distance, self._ticking_distance())

    def _ticking_distance(self) -> int:
        if self._is_scripted:
            return self._tick_reach()
        return self.sim.settings.simulation_distance if self._has_ticked else 0

    def _tick_reach(self) -> int:
        """How far from a player a tick can read or write: a blast at the edge reaches beyond it."""
        settings = self.sim.settings
        beyond = math.ceil(blast_reach(settings.tnt_power) / SIDE) * _COLUMN_DIAGONAL
        return settings.simulation_distance + beyond

    def _game_state(self) -> SaveBatch:
        sim = self.sim
        sim.state.next_entity_id = sim.grid.entities.next_id
        meta = {
            "state": msgspec.json.encode(sim.state).decode(),
            "rules": msgspec.json.encode(sim.rules).decode(),
            "roster": msgspec.json.encode(sim.roster).decode(),
            "thumbnail": self.thumbnail,
            **self.mods.saved_meta(),
        }
        players = sim.absent_players | sim.players
        sim.absent_players.clear()
        return SaveBatch(meta, players={name: encode_player(own) for name, own in players.items()})
