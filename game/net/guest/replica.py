"""A guest's copy of the simulation."""

import contextlib
import logging
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.table import answering
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.core.player import decode_player
from voxelsea.game.core.saved_state import WorldState
from voxelsea.game.net.guest.belongings import PredictedBelongings
from voxelsea.game.net.guest.columns import RemoteColumns
from voxelsea.game.net.guest.commands import GuestCommands
from voxelsea.game.net.guest.creatures import RemoteCreatures
from voxelsea.game.net.guest.entities import RemoteEntities
from voxelsea.game.net.guest.link import Link
from voxelsea.game.net.guest.movement import PredictedMovement
from voxelsea.game.net.guest.palette import Translation
from voxelsea.game.net.guest.predicted_events import PredictedEvents
from voxelsea.game.net.guest.remote_mods import RemoteMods
from voxelsea.game.net.guest.shared_state import (
    follow_clock,
    follow_players,
    follow_signs,
    preview_of,
)
from voxelsea.game.net.wire import messages
from voxelsea.game.net.wire.messages import Update, Welcome
from voxelsea.game.net.wire.players import set_vitals
from voxelsea.game.protocol import events, requests
from voxelsea.game.protocol.requests import Request
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Point, column_of
from voxelsea.world.content.crafting import FURNACE
from voxelsea.world.grid.block_entities import BlockEntities
from voxelsea.world.world import World

_MOST_UNHANDLED = 80  # requests. With more on their way, the player waits for the server
_NEAREST_LOADED = 32  # blocks around the player, even with no view
_MAP_DISTANCE = 1024
_SLOWING = 0.1  # of the pace of ticks, for each that waits on the server
_MALFORMED = (ValueError, LookupError, OverflowError, GameError, zlib.error, msgspec.MsgspecError)
_log = logging.getLogger(__name__)


class Replica(Simulation):
    """A simulation that follows a server's, and runs only its own player, ahead of the server.

    A client uses it as it would the real one. Each request takes effect here at once, as a
    prediction, and what the server makes of it replaces that later.
    """

    is_replica = True

    def __init__(self, world: World, settings: Settings, link: Link, welcome: Welcome) -> None:
        super().__init__(world, settings, WorldState(welcome.spawn, clock=welcome.clock))
        sim = self.sim
        player = decode_player(welcome.player, sim.content.items)
        sim.absent_players[player.name] = player
        sim.roster.owner_name = player.shown_name
        self.link = link
        self._remote_mods = sim.mods = RemoteMods(sim)
        self.player = self.join(player.name, welcome.role)
        self.graves: list[Point] = []
        self.signs = BlockEntities()  # those near. They may come before their columns do
        self.pace = 1.0  # of ticks. It falls while the server cannot keep up
        self._sender = self.senders[player.name]
        self._controller = self.controllers[player.name]
        self._translation = Translation(sim.content)
        self._columns = world.streamer.source = RemoteColumns(world, link, self._translation)
        self._entities = RemoteEntities(sim, self._translation)
        self._creatures = RemoteCreatures(sim, self._translation)
        self._belongings = PredictedBelongings(sim, player, self._sender.editor)
        self.movement = PredictedMovement(sim.grid, self._controller)
        self._predicted_events = PredictedEvents()
        self._commands = GuestCommands(
            CommandContext(sim, self._sender), self._send, self._has_room
        )
        self.handled = 0  # how many requests the server has carried out or refused
        self._facing = player.yaw, player.pitch  # as the server has it
        self._has_turned = False  # since the server was last told
        self._turned_at = 0  # the request that told it

    @property
    def is_confirmed(self) -> bool:
        """Whether the server has handled every request, so that nothing is only predicted."""
        return self.handled == self.link.requests_sent

    def submit(self, name: str, request: Request) -> None:
        match request:
            case requests.RunCommand(line):
                command = answering(self.sim, self._sender, self._commands.run(line))
                self.tasks.add(command, name, in_order=True)
                self.tasks.run()
            case requests.Act() | requests.SetView():
                super().submit(name, request)
            case requests.Look():  # the mouse sends many in a tick, and only the last matters
                super().submit(name, request)
                self._has_turned = True
            case _ if self._is_predictable(request):
                with self._predicting(self._send(request)):
                    super().submit(name, request)
            case _:
                self._send(request)

    def tick(self) -> None:
        sim = self.sim
        sim.advance_clock()
        self.movement.tick()
        if self._controller.has_ground and self._has_room():
            self._step()
            self.tasks.tick_passed()
        self._entities.tick()
        self._creatures.tick()
        sim.fish.tick([self.player.eye], sim.settings, unnoticed=sim.spectators_eyes)
        if self._controller.view.distance and sim.clock.tick % TICKS_PER_SECOND == 0:
            distance = max(sim.settings.horizon_distance, _MAP_DISTANCE)
            self._columns.fetch_far(column_of(self.player.position), distance)

    def poll(self, seconds: float = 0.0) -> None:
        inbox = self.link.inbox
        try:
            for _ in range(len(inbox)):
                self._receive(inbox.popleft())
        except _MALFORMED:
            _log.exception("a message from the server made no sense")
            inbox.clear()
            self.link.hang_up("the server sent something that makes no sense")
        self.world.streamer.start_loading()
        super().poll(seconds)

    def _ticking_distance(self) -> int:
        return _NEAREST_LOADED

    def _has_room(self) -> bool:
        return self.link.requests_sent - self.handled < _MOST_UNHANDLED

    def _is_predictable(self, request: Request) -> bool:
        if isinstance(request, requests.Craft):  # the guest does not know what is in a furnace
            recipe = self.sim.content.recipes.by_item.get(request.item)
            return recipe is not None and recipe.station != FURNACE
        return not isinstance(request, requests.Travel | requests.WriteSign | requests.AnswerForm)

    def _send(self, request: Request) -> int:
        self._send_facing()
        return self.link.request(request)

    def _send_facing(self) -> None:
        if self._has_turned:
            self._has_turned = False
            look = requests.Look(self.player.yaw, self.player.pitch)
            self._turned_at = self.link.request(look)
            self.player.face(look.yaw, look.pitch)  # it may round, as it will on the server

    def _step(self) -> None:
        """Predicts one tick of the player, and sends its input."""
        self._send_facing()
        actions = self._sender.actions
        fish = len(self.sim.fish.array)
        with self._predicting(self.link.requests_sent + 1):
            self._controller.tick()
        if len(self.sim.fish.array) < fish:
            actions = replace(actions, pressed=actions.pressed | {"catch"})
        actions = replace(actions, creature=self._controller.interaction.clicked_creature)
        self.movement.note_step(self.link.request(requests.Act(actions)), actions)

    @contextlib.contextmanager
    def _predicting(self, request: int) -> Iterator[None]:
        """Holds whatever is changed meanwhile, until the server has handled a request."""
        name = self.player.name
        earlier = self.take_events(name)
        before = self._belongings.values()
        yield
        self._belongings.hold_predictions(request, before)
        self._columns.hold_predictions(request)
        self._entities.hold_predictions(request)
        # The server decides what is caught.
        predicted = [own for own in self.take_events(name) if type(own) is not events.FishCaught]
        for event in predicted:
            self._predicted_events.expect(event, request)
        for event in earlier + predicted:
            self.sim.events.send(name, event)

    def _receive(self, message: Any) -> None:
        match message:
            case Update():
                self._update(message)
            case messages.PaletteEntries():
                self._translation.extend(message)
            case messages.Edited(keys):
                self._columns.outdated.update(keys)
            case messages.Generated() | messages.ColumnData():
                self._columns.receive(message)
            case messages.ColumnChange() | messages.ColumnHash():
                self._columns.receive(message)

    def _update(self, update: Update) -> None:
        sim = self.sim
        self.handled = update.handled
        self.pace = 1 / (1 + _SLOWING * max(update.backlog, 0))
        sim.rules = update.rules or sim.rules
        sim.state.weather = update.weather or sim.state.weather
        if update.clock:
            follow_clock(sim.clock, update.clock)
        if update.schools:
            sim.fish.follow(update.schools)
        follow_players(sim, self.player, update)
        follow_signs(self.signs, update)
        self._columns.settle_predictions(update.handled)
        self._entities.settle_predictions(update.handled)
        self._entities.receive(update.entities, update.removed_entities)
        self._creatures.receive(update.creatures, update.removed_entities)
        self._update_player(update)
        fresh = self._predicted_events.remove_from(
            list(map(self._translation.event, update.events)), update.handled
        )
        for event in fresh:
            if isinstance(event, events.CommandReplied | events.CommandFailed):
                self._commands.answers.append(event)
            elif isinstance(event, events.ModHooks):
                self._remote_mods.follow(event)
            elif not isinstance(event, events.SettingChanged):  # no server writes a guest's file
                sim.events.send(self.player.name, event)

    def _update_player(self, update: Update) -> None:
        player = self.player
        if update.vitals:
            set_vitals(player, update.vitals)
        if update.places:
            self.graves = update.places.graves
            player.bed = update.places.bed
            player.seen = update.places.seen
        if update.clipboard:
            self._sender.editor.clipboard = preview_of(update.clipboard, self._translation.states)
        self._facing = update.facing or self._facing
        if not self._has_turned and self._turned_at <= update.handled:
            player.yaw, player.pitch = self._facing
        self._belongings.receive(update)
        teleported = any(isinstance(event, events.Teleported) for event in update.events)
        self.movement.receive(update.handled, update.body, teleported=teleported)
