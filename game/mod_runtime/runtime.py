"""The mods of a running world."""

import functools
import logging
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec

from voxelsea.game.api.errors import Error
from voxelsea.game.api.saved_data import encode_data
from voxelsea.game.commands.command import Command
from voxelsea.game.core.modding import ModStatus
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.mod_runtime.commands import refusing
from voxelsea.game.mod_runtime.goals import ModGoals
from voxelsea.game.mod_runtime.importing import describe_failure
from voxelsea.game.mod_runtime.plan import plan_loading
from voxelsea.game.mod_runtime.running_mod import RunningMod
from voxelsea.game.mods.installed import InstalledMod, find_mod, installed_mods, mod_name
from voxelsea.game.mods.switches import allowed_for, switch_mod, wanted_by
from voxelsea.game.protocol.events import ModHooks
from voxelsea.game.protocol.game_events import VETOABLE, GameEvent
from voxelsea.world.base.errors import GameError
from voxelsea.world.storage.database import MOD_DATA_PREFIX, mods_part

_AT_NEXT_OPENING = "a shared world takes in TOML and textures only when it opens"
_log = logging.getLogger(__name__)


class ModRuntime:
    """Starts, stops and reloads a world's mods, and puts their hooks among the game's own.

    A mod that fails is stopped until the next `reload`. What it has saved stays.
    """

    def __init__(self, sim: WorldSimulation) -> None:
        self.commands: dict[str, Command] = {}
        # For new TOML or textures. Whoever has opened the world then closes it, and opens it again.
        self.wants_reopening = False
        self._sim = sim
        self._meta = sim.world.file.meta
        self._running: dict[str, RunningMod] = {}
        self._problems: dict[str, str] = {}
        self._failed_commands: dict[str, Command] = {}  # which only say that their mod is off
        self._goals = ModGoals(sim, ())
        self._due: deque[Callable[[], object]] = deque()
        self._due_next_tick: list[Callable[[], object]] = []
        sim.game_events.vetoers.append(self._propose)
        sim.game_events.listeners.append(self._note)
        sim.world.closing.callback(self._stop_all)
        sim.mods = self
        if wanted_by(self._meta):
            self._start_all(may_reopen=False)

    def tick(self) -> None:
        """Follows the tick of the rest of the world."""
        self._due.extend(self._due_next_tick)
        self._due_next_tick.clear()
        self.deliver()
        for mod in list(self._running.values()):
            mod.tick()
        self._goals.tick()

    def deliver(self) -> None:
        """Calls the deferred hooks and handlers. The world must be between edits."""
        while self._due:
            self._due.popleft()()
        for mod in [mod for mod in self._running.values() if mod.layer_failures]:
            self._fail(mod.installed, mod.layer_failures[0])

    def welcome(self, name: str) -> None:
        if self._running:
            self._tell_guests([name])

    def saved_meta(self) -> dict[str, str]:
        """Its part of the world's `meta`."""
        for mod in list(self._running.values()):
            if error := self._keep_data(mod):
                self._fail(mod.installed, error)
        return mods_part(self._meta)

    def statuses(self) -> list[ModStatus]:
        installed = installed_mods()
        listed = wanted_by(self._meta)
        wanted = [
            name for name in listed if name not in installed or name in allowed_for(self._meta)
        ]
        costs = self.costs()
        problems = {name: mod.problem for name, mod in installed.items() if name not in wanted}
        return [
            ModStatus(
                name,
                installed[name].summary if name in installed else "",
                name in wanted,
                (self._problems | problems).get(name, ""),
                costs.get(name, 0.0),
            )
            for name in sorted({*installed, *wanted})
        ]

    def costs(self) -> dict[str, float]:
        return {name: mod.milliseconds for name, mod in self._running.items()}

    def switch(self, name: str, *, on: bool) -> str:
        self._check_not_calling()
        name = mod_name(name)
        if on or name not in wanted_by(self._meta):
            find_mod(name)
        switch_mod(self._meta, name, on=on)
        return self.reload()

    def reload(self) -> str:
        self._check_not_calling()
        is_outdated = self._start_all(may_reopen=self._sim.hosting is None)
        if self.wants_reopening:
            return "Opening the world again, with the new TOML and textures"
        news = f"Running {', '.join(self._running)}" if self._running else "No mod is running"
        if self._problems:
            news += f"; {', '.join(self._problems)} could not start"
        return f"{news}. But {_AT_NEXT_OPENING}" if is_outdated else news

    def _start_all(self, *, may_reopen: bool) -> bool:
        """Returns whether the world's content is no longer that on the disk."""
        plan = plan_loading(self._sim.world)
        self._failed_commands.clear()
        self._stop_all()
        self._install()
        self._problems = dict(plan.problems)
        self.wants_reopening = plan.is_outdated and may_reopen
        if self.wants_reopening:
            return True
        self._problems |= dict.fromkeys(plan.lacking_content, _AT_NEXT_OPENING)
        for name, problem in self._problems.items():
            self._warn(name, problem)
        for name, mod in plan.mods.items():
            if name not in self._problems:
                self._start(mod)
        return plan.is_outdated

    def _start(self, installed: InstalledMod) -> None:
        name = installed.name
        try:
            data = msgspec.json.decode(
                self._meta.get(MOD_DATA_PREFIX + name, "{}"), type=dict[str, Any]
            )
        except (msgspec.DecodeError, RecursionError):
            self._fail(installed, GameError("the data that it saved in this world is damaged"))
            return
        on_failure = functools.partial(self._fail, installed)
        mod = RunningMod(self._sim, installed, data, self._defer, on_failure)
        try:
            mod.load()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            mod.stop()
            self._fail(installed, error)
            return
        self._running[name] = mod
        _log.info("the mod %s is running", name)
        self._install()
        self._due.append(functools.partial(mod.handle, GameEvent("Start")))

    def _stop_all(self) -> None:
        for name in list(self._running):
            self._stop(name)

    def _stop(self, name: str) -> None:
        if mod := self._running.pop(name, None):
            if (error := self._keep_data(mod)) and name not in self._problems:
                self._sim.world.warnings.append(f"the mod {name} lost its latest data: {error}")
            mod.stop()
            self._install()

    def _fail(self, installed: InstalledMod, error: BaseException) -> None:
        name = installed.name
        if name not in self._problems:
            _log.error("the mod %s failed", name, exc_info=error)
            self._problems[name] = describe_failure(error, installed.folder)
            self._warn(name, f"{self._problems[name]}. Mend it, and write: reload")
        if mod := self._running.get(name):
            reason = f"the mod {name} is off: {self._problems[name]}"
            self._failed_commands |= {
                word: refusing(command, reason) for word, command in mod.commands.items()
            }
        self._stop(name)

    def _warn(self, name: str, problem: str) -> None:
        self._sim.world.warnings.append(f"the mod {name} is off: {problem}")

    def _keep_data(self, mod: RunningMod) -> Error | None:
        """If it cannot be saved, what was saved last stays, and this returns why."""
        key = MOD_DATA_PREFIX + mod.name
        try:
            if mod.data or key in self._meta:
                self._meta[key] = encode_data(mod.data).decode()
        except Error as error:
            return error
        return None

    def _install(self) -> None:
        """Gives the game the hooks of the mods that are running now."""
        sim = self._sim
        mods = list(self._running.values())
        self.commands = {name: own for mod in mods for name, own in mod.commands.items()}
        self.commands |= self._failed_commands
        sim.block_hooks.set_added({name: own for mod in mods for name, own in mod.blocks.items()})
        sim.item_hooks.added = {name: own for mod in mods for name, own in mod.items.items()}
        sim.world.added_layers = [layer for mod in mods for layer in mod.layers]
        self._goals = ModGoals(sim, (goal for mod in mods for goal in mod.goals))
        self._tell_guests(list(sim.remote_names))

    def _tell_guests(self, names: list[str]) -> None:
        sim = self._sim
        hooks = ModHooks(
            {command.usage: command.role for command in self.commands.values()},
            [name for name, block in sim.block_hooks.added.items() if block.has_hook("used")],
            list(sim.item_hooks.added),
        )
        for name in sim.remote_names.intersection(names):
            sim.events.send(name, hooks)

    def _propose(self, event: GameEvent) -> None:
        for mod in self._handling(event):
            mod.handle(event, is_proposal=True)

    def _note(self, event: GameEvent) -> None:
        if event.kind not in VETOABLE:
            for mod in self._handling(event):
                self._defer(functools.partial(mod.handle, event))

    def _handling(self, event: GameEvent) -> list[RunningMod]:
        return [mod for mod in self._running.values() if mod.handles(event)]

    def _defer(self, work: Callable[[], object]) -> None:
        """What a mod has set off itself waits for the next tick, so that no chain is endless."""
        (self._due_next_tick if self._is_calling() else self._due).append(work)

    def _is_calling(self) -> bool:
        return any(mod.caller.is_calling for mod in self._running.values())

    def _check_not_calling(self) -> None:
        if self._is_calling():
            raise GameError("a mod cannot reload or switch mods")
