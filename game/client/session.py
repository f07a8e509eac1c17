"""A client's end of a simulation."""

import math
from collections import deque
from collections.abc import Callable

from voxelsea.game.client.boating.drawn_boats import DrawnBoats
from voxelsea.game.client.boating.drawn_lines import DrawnLines
from voxelsea.game.client.view.bodies import Bodies
from voxelsea.game.client.view.effects import Effects
from voxelsea.game.client.view.figure_effects import FigureEffects
from voxelsea.game.client.view.figures import FigureTable
from voxelsea.game.client.view.footsteps import Footsteps
from voxelsea.game.client.view.small_life import SmallLife
from voxelsea.game.core.player import OWNER, Player
from voxelsea.game.protocol import events, requests
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import Event
from voxelsea.game.protocol.requests import Request
from voxelsea.game.protocol.roles import Role
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.render.packs.pack import ResourcePack
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.grid.block_entities import BlockEntities

_MOST_HUD_TEXTS = 64


class Session:
    """One player's connection to the simulation: it sends requests, and sorts the events that come.

    The client may read the simulation through it, but changes it only by `send`.
    """

    def __init__(self, simulation: Simulation, name: str = OWNER, role: Role = Role.OWNER) -> None:
        self.simulation = simulation
        self.player = self._join(name, role)
        self.sim = simulation.sim
        self.world = simulation.world
        self.grid = self.sim.grid
        self.content = self.sim.content
        self.clock = self.sim.clock
        self.settings = self.sim.settings
        self.inventory = self.player.inventory
        self.sender = simulation.senders[name]
        self.editor = self.sender.editor
        self.interaction = simulation.controllers[name].interaction
        self.effects = Effects(self.sim, self.player)
        self.footsteps = Footsteps(self.grid, self.player, self.effects.sounds)
        self.bodies = Bodies(self.sim, self.player, self.effects.sounds)
        self.boats = DrawnBoats(self.sim, self.player, self.effects)
        self.lines = DrawnLines(self.sim, self.effects)
        self.figures = FigureTable(self.sim)
        self._figure_effects = FigureEffects(self.sim, self.player, self.figures, self.effects)
        self.small_life = SmallLife(self.sim, self.player, self.effects.sounds)
        self.previous_eye = self.eye  # a tick ago, for drawing between ticks
        self.first_tick = 0  # at which the world was new to this player
        self.slept_at = -math.inf  # a tick
        self.between_ticks: Callable[[], None] = lambda: None  # it may raise, to stop a script
        # These wait for the window to show them.
        self.death: events.Died | None = None
        self.opened: Cell | None = None
        self.discoveries: deque[str] = deque(maxlen=8)
        self.form: events.FormShown | None = None
        self.hud_texts: dict[tuple[str, str], tuple[events.HudText, int]] = {}  # with its tick
        self.inbox: deque[Event] = deque(maxlen=64)

    @property
    def is_shared(self) -> bool:
        """Whether others can be in the world, which then never pauses or hurries."""
        return self.sim.hosting is not None

    @property
    def end_reason(self) -> str:
        """Why a guest's connection has ended, if it has."""
        return ""

    @property
    def is_stalled(self) -> bool:
        """Whether a guest's server has fallen seconds behind."""
        return False

    @property
    def pace(self) -> float:
        """How fast ticks are to run, as a share of the usual."""
        return 1.0

    @property
    def eye(self) -> Point:
        """Where the player's eye is shown."""
        return self.player.eye

    @property
    def graves(self) -> list[Point]:
        return self.sim.drops.graves_of(self.player)

    @property
    def signs(self) -> BlockEntities:
        """Block entities, among which are those of the signs near the player."""
        return self.grid.block_entities

    @property
    def view(self) -> requests.SetView:
        """How much the simulation keeps loaded for this client."""
        return self.simulation.controllers[self.player.name].view

    @property
    def pack(self) -> ResourcePack:
        """The resource pack with which this player sees the world."""
        return self.settings.packs.get(self.settings.resource_pack, self.world.warnings.append)

    @property
    def share_loaded(self) -> float | None:
        """How far the columns that this player is waiting for have loaded, if there are any."""
        return self.simulation.tasks.share_loaded(self.player.name)

    def send(self, request: Request) -> None:
        self.simulation.submit(self.player.name, request)
        self._receive()

    def ask(self, request: Request) -> None:
        """Like `send` for a request that never waits, but a refusal is raised."""
        earlier = self.inbox[-1] if self.inbox else None
        self.send(request)
        refusal = self.inbox[-1] if self.inbox else None
        if isinstance(refusal, events.Refused) and refusal is not earlier:
            self.inbox.pop()
            raise GameError(refusal.reason)

    def turn(self, right: float, down: float) -> None:
        """Turns the player's head by some degrees."""
        self.send(requests.Look(self.player.yaw + right, self.player.pitch + down))

    def tick(self, actions: Actions | None = None) -> None:
        """Runs the simulation for one tick, and the particles and footsteps with it."""
        self._report_preferences()
        # `hold` comes first, whether the player or a script has sent it.
        is_held = self.simulation.tasks.wants_tick(self.player.name) or self.sender.actions.held
        if actions and not is_held:
            self.simulation.submit(self.player.name, requests.Act(actions))
        before = self.player.position
        self.previous_eye = self.eye
        self.boats.catch_up()
        self.simulation.tick()
        self.boats.tick()
        if turn := self.boats.own_turn:  # the view turns with the boat
            self.turn(turn, 0)
        self.lines.tick()
        self.footsteps.follow(before)
        self.bodies.tick()
        self.figures.tick()
        self._figure_effects.tick(shows_own_body=self.bodies.shows_own)
        self.small_life.tick()
        self.effects.tick()
        self._receive()

    def poll(self, seconds: float = 0.0) -> None:
        self.simulation.poll(seconds)
        self._receive()

    def save(self) -> None:
        self.world.save()

    def run(self, line: str) -> events.CommandReplied | None:
        """Runs a command to its end, as a script does. None for a blank line or a comment."""
        self.send(requests.RunCommand(line))
        self.finish_tasks()
        for event in reversed(self.inbox):
            if isinstance(event, events.CommandReplied | events.CommandFailed):
                self.inbox.remove(event)
                if isinstance(event, events.CommandFailed):
                    raise GameError(event.reason)
                return event
        return None

    def finish_tasks(self) -> None:
        """Loads and ticks as fast as it can, until none of this player's tasks is parked.

        Each tick waits for the columns in its reach, so the outcome never depends on timing.
        """
        simulation = self.simulation
        name = self.player.name
        while simulation.tasks.is_busy(name):
            self.between_ticks()
            if (share := self.share_loaded) is not None:
                if self.sender.local.progress:
                    self.sender.local.progress("Loading the land", share)
                self.world.pool.wait()
            elif simulation.tasks.wants_tick(name):
                simulation.wait_for_simulated_columns()
                self.tick()
                simulation.save_if_due()
            self.poll()

    def _join(self, name: str, role: Role) -> Player:
        return self.simulation.join(name, role)

    def _report_preferences(self) -> None:
        settings = self.settings
        preferences = requests.SetPreferences(settings.skin, settings.flight_speed, settings.noclip)
        if preferences != self.simulation.controllers[self.player.name].preferences:
            self.send(preferences)

    def _receive(self) -> None:
        for event in self.simulation.take_events(self.player.name):
            match event:
                case events.Teleported():
                    self.previous_eye = self.eye
                case events.Slept():
                    self.slept_at = self.clock.tick
                case events.Died():
                    self.death = event
                case events.Discovered(key):
                    self.discoveries.append(key)
                case events.MenuOpened(cell):
                    self.opened = cell
                case events.FormShown(_, form):
                    self.form = event if form else None
                case events.HudText():
                    self._note_hud_text(event)
                case _ if not self.effects.show(event):
                    self.inbox.append(event)

    def _note_hud_text(self, text: events.HudText) -> None:
        self.hud_texts.pop((text.owner, text.place), None)
        if text.text:
            self.hud_texts[text.owner, text.place] = text, self.clock.tick
        if len(self.hud_texts) > _MOST_HUD_TEXTS:
            del self.hud_texts[next(iter(self.hud_texts))]
