"""One mod that is running, and all that it has added."""

import functools
import re
from collections import defaultdict, deque
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any

import numpy as np

from voxelsea.game.api import behaviours as api
from voxelsea.game.api.errors import Error
from voxelsea.game.api.events import Event, event_of
from voxelsea.game.api.mod import LOADING, Goal, Handler, Layer, Timer
from voxelsea.game.api.world import World
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.table import SPELLINGS
from voxelsea.game.core.game_events import VetoError
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BRUSHES, WAND
from voxelsea.game.mod_runtime.behaviours import Defer, ModBlock, ModItem, check_class
from voxelsea.game.mod_runtime.caller import ModCaller
from voxelsea.game.mod_runtime.commands import make_command
from voxelsea.game.mod_runtime.goals import ModGoal
from voxelsea.game.mod_runtime.importing import forget_modules, import_mod
from voxelsea.game.mod_runtime.layers import ModLayer
from voxelsea.game.mods.installed import InstalledMod
from voxelsea.game.protocol.game_events import GameEvent
from voxelsea.game.protocol.roles import ROLES
from voxelsea.world.base.errors import quoted, unknown
from voxelsea.world.content.additions import NAME

_SMOOTHING = 0.05  # of its cost, in each tick
_FASTEST_GOAL = 4


@dataclass(eq=False)
class _Timer:
    """A function that waits for a tick."""

    function: Timer
    due: int
    every: int  # 0 for one that is called once


class RunningMod:
    """The game's side of a `voxelsea.Mod`. It checks and keeps what the mod declares."""

    def __init__(
        self,
        sim: WorldSimulation,
        installed: InstalledMod,
        data: dict[str, Any],
        defer: Defer,
        on_failure: Callable[[BaseException], None],
    ) -> None:
        self.name = installed.name
        self.installed = installed
        self.caller = ModCaller(sim, self.name, on_failure)
        self.world = World(self.caller)
        self.data = data
        self.commands: dict[str, Command] = {}
        self.blocks: dict[str, ModBlock] = {}
        self.items: dict[str, ModItem] = {}
        self.goals: list[ModGoal] = []
        self.layers: list[ModLayer] = []
        self.layer_failures: deque[BaseException] = deque()
        self.milliseconds = 0.0  # that it has lately taken of a tick
        self._sim = sim
        self._defer = defer
        self._handlers = defaultdict[str, list[Handler[Any]]](list)
        self._timers: list[_Timer] = []
        self._package = ""

    def load(self) -> None:
        """Runs the top level of its code, which may raise anything."""
        token = LOADING.set(self)
        try:
            self._package = import_mod(self.installed) if self.installed.code else ""
        finally:
            LOADING.reset(token)

    def stop(self) -> None:
        self.caller.is_stopped = True
        self.caller.script.close()
        if self._package:
            forget_modules(self._package)

    def tick(self) -> None:
        now = self._sim.clock.tick
        for timer in [timer for timer in self._timers if timer.due <= now]:
            timer.due = now + timer.every
            if not timer.every:
                self._timers.remove(timer)
            self.caller.invoke(timer.function)
        self.milliseconds += _SMOOTHING * (1000 * self.caller.seconds - self.milliseconds)
        self.caller.seconds = 0.0

    def handles(self, source: GameEvent) -> bool:
        return source.kind in self._handlers and source.recipient in ("", self.caller.script.name)

    def handle(self, source: GameEvent, *, is_proposal: bool = False) -> None:
        """Calls its handlers. Of a proposal, they may raise `VetoError`."""
        player = self._sim.player_numbered(source.player.id) if source.player else None
        author = player.name if player and (is_proposal or source.kind == "FormAnswer") else ""
        for handler in self._handlers[source.kind]:
            event = event_of(self.caller, source)
            event._may_be_cancelled = is_proposal
            try:
                call = functools.partial(handler, event)
                self.caller.invoke(call, player, author=author)
            except Error as error:
                self._refuse(event, source, str(error))
            if event._refusal:
                raise VetoError(event._refusal)

    def add_command(self, name: str, role: str, function: Callable[..., Any]) -> None:
        self._check_loading()
        name = name.lower().lstrip("/")
        if not re.fullmatch(NAME, name):
            raise Error(f"{quoted(name)} is not one word of letters, digits and underscores")
        others = self._sim.mods.commands if self._sim.mods else {}
        _check_free(f"the command {name}", name, SPELLINGS, others, self.commands)
        if role not in ROLES:
            raise unknown("role", str(role), ROLES)
        self.commands[name] = make_command(self.caller, name, ROLES[role], function)

    def add_handler(self, kind: str, handler: Handler[Any]) -> None:
        self._check_loading()
        self._handlers[kind].append(handler)

    def add_timer(self, ticks: int, timer: Timer, *, repeats: bool) -> None:
        if not (isinstance(ticks, int | np.integer) and ticks > 0):
            raise Error(f"a wait is a whole number of ticks, from 1 up, and not {ticks!r}")
        if not callable(timer):
            raise Error("give the function itself, with no brackets after its name")
        every = int(ticks) if repeats else 0
        self._timers.append(_Timer(timer, self._sim.clock.tick + int(ticks), every))

    def add_block(self, names: tuple[str, ...], behaviour: type[api.BlockBehaviour]) -> None:
        self._check_loading()
        check_class(behaviour, api.BlockBehaviour)
        blocks = self._sim.grid.blocks
        adapter = ModBlock(self._sim, self.caller, self._defer, behaviour())
        for text in names:
            state = blocks[blocks.parse(text)]
            if state.behaviour or not state.boxes:
                raise Error(f"{state.name} has the game's behaviour; handle an event instead")
            _check_free(
                f"a behaviour of {state.name}", state.name, self._sim.block_hooks.added, self.blocks
            )
            self.blocks[state.name] = adapter

    def add_item(self, names: tuple[str, ...], behaviour: type[api.ItemBehaviour]) -> None:
        self._check_loading()
        check_class(behaviour, api.ItemBehaviour)
        adapter = ModItem(self._sim, self.caller, behaviour())
        for item in map(self._sim.content.items.parse, names):
            if item == WAND or item in BRUSHES:
                raise Error(f"{item} is one of the game's building tools; choose another item")
            _check_free(f"a behaviour of {item}", item, self._sim.item_hooks.added, self.items)
            self.items[item] = adapter

    def add_goal(self, kind: str, before: str | None, speed: float, goal: Goal) -> None:
        self._check_loading()
        creatures = self._sim.content.creatures
        if kind not in creatures:
            raise unknown("creature", kind, creatures)
        own: tuple[str, ...] = creatures[kind].goals
        if before is not None and before not in own:
            raise unknown(f"goal of a {kind}", str(before), own)
        if not 0 < speed <= _FASTEST_GOAL:
            raise Error(f"the speed of a goal is above 0, and at most {_FASTEST_GOAL}")
        rank = own.index(before) if before else 0
        self.goals.append(ModGoal(kind, rank, float(speed), goal, self.caller))

    def add_layer(self, name: str, layer: Layer) -> None:
        self._check_loading()
        generator = self._sim.world.generator
        self.layers.append(ModLayer(generator, self.caller, name, layer, self.layer_failures))

    def _refuse(self, event: Event, source: GameEvent, reason: str) -> None:
        """A `voxelsea.Error` in answer to a player's act cancels it, if it is not too late."""
        if event._may_be_cancelled:
            event.cancel(reason)
        elif source.player and (player := self._sim.player_numbered(source.player.id)):
            self._sim.refuse(player, reason)

    def _check_loading(self) -> None:
        if LOADING.get(None) is not self:
            raise Error("that can be added only at the top level of the mod, as it loads")


def _check_free(what: str, name: str, *taken: Container[str]) -> None:
    if any(name in names for names in taken):
        raise Error(f"the game or a mod has {what} already")
