"""Calls a mod's code, so that whatever it does costs only that mod."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from voxelsea.game.api.errors import Error
from voxelsea.game.api.link import Link
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import LoadColumns, Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.calls import Call
from voxelsea.game.protocol.roles import Role
from voxelsea.game.scripting.script import Script
from voxelsea.world.base.errors import GameError
from voxelsea.world.grid.journal import NO_CAUSE

Result = TypeVar("Result")


class _ModSender(Sender):
    """A mod, as the sender of its commands."""

    @property
    def role(self) -> Role:
        return Role.OWNER


class ModCaller(Link):
    """One mod's place in the tick. It calls the mod's functions, and carries out their calls.

    Each function is a transaction, which is taken back if it raises.
    """

    def __init__(
        self, sim: WorldSimulation, name: str, on_failure: Callable[[BaseException], None]
    ) -> None:
        self.name = name
        self._sim = sim
        self._on_failure = on_failure
        sender = _ModSender(sim, f"(mod {name})", None)
        self.script = Script(sim, sender, sender.name, speaker=f"({name})")
        self.is_stopped = False
        self.seconds = 0.0  # that the mod has taken, since this was last set to 0
        self._thread: int | None = None  # on which one of its functions is running

    @property
    def is_calling(self) -> bool:
        return self._thread is not None

    def invoke(
        self,
        function: Callable[[], Result],
        player: Player | None = None,
        *,
        author: str = "",
        cause: int = NO_CAUSE,
    ) -> Result | None:
        """Returns None if the mod fails, or has stopped.

        `player` is its `@s`. Its edits join a `cause`, if that can still be undone. If it answers
        the act of an `author`, they can undo it, and a `voxelsea.Error` is raised for them to read.
        """
        if self.is_stopped:
            return None
        script = self.script
        outer = self._thread, script.acting_for, script.author
        self._thread = threading.get_ident()
        script.acting_for = player
        script.author = author
        began = time.perf_counter()
        try:
            return self._in_transaction(function, cause)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if author and isinstance(error, Error):
                raise
            self._on_failure(error)
            return None
        finally:
            self._thread, script.acting_for, script.author = outer
            self.seconds += time.perf_counter() - began

    def carry_out(self, call: Call[Any]) -> Any:
        return self.finish(self.script.carry_out(call))

    def finish(self, task: Task[Result]) -> Result:
        """Runs a task to its end, so that a mod reads as a script does. The tick waits for it."""
        if self._thread != threading.get_ident():
            raise GameError(
                "a mod can use its world only in a command, handler, timer, hook or goal;"
                " to begin with, use @mod.on(voxelsea.Start)"
            )
        with contextlib.closing(task), contextlib.ExitStack() as tickets:
            while True:
                try:
                    wait = next(task)
                except StopIteration as end:
                    result: Result = end.value
                    return result
                if not isinstance(wait, LoadColumns):
                    raise GameError("a mod cannot wait for ticks; use mod.after or @mod.every")
                tickets.enter_context(self._sim.world.streamer.pinned(wait.keys))
                self._admit_new_columns()
                self._sim.block_hooks.catch_up(wait.keys)

    def close(self) -> None:
        raise Error("a mod cannot close its world")

    def _in_transaction(self, function: Callable[[], Result], cause: int) -> Result:
        script = self.script
        script.begin(cause)
        has_failed = True
        try:
            result = function()
            has_failed = False
            return result
        finally:
            self.finish(script.end(has_failed=has_failed))
            if not script.in_transaction:
                self._forget_own(script.causes)

    def _forget_own(self, causes: list[int]) -> None:
        """Nobody could undo them, and a busy timer would crowd out what the players can."""
        journal = self._sim.grid.journal
        for cause in causes:
            if cause in journal.transactions and journal.author_of(cause) == self.script.name:
                journal.take(cause)

    def _admit_new_columns(self) -> None:
        """The rest of this tick must know that they are not simulated."""
        sim = self._sim
        if more := len(sim.grid.cells.keys) - len(sim.simulated):
            sim.simulated = np.pad(sim.simulated, (0, more))
