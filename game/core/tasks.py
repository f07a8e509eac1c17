"""Work that may have to wait for columns or for ticks, while the simulation goes on.

A task is a generator. It yields what it must wait for, and is parked until that has happened.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import ColumnKey, with_neighbours
from voxelsea.world.ticking.streaming import Streamer, Ticket

Result = TypeVar("Result")


class LoadColumns(NamedTuple):
    """A task's wait for some columns, which then stay loaded until it asks for others or ends."""

    keys: Sequence[ColumnKey]


class NextTick:
    """A task's wait for the simulation to run one tick."""


class Until(NamedTuple):
    """A task's wait for something else, such as a server's answer."""

    is_over: Callable[[], bool]


Task = Generator[LoadColumns | NextTick | Until, None, Result]


def load_around(columns: Iterable[ColumnKey]) -> Task[None]:
    """Waits for columns and for their neighbours, which an edit and exact light both need."""
    yield LoadColumns(sorted(with_neighbours(columns)))


@dataclass(eq=False)
class _ParkedTask:
    """A task that has not finished, and what it is waiting for."""

    task: Task[None]
    sender: str
    in_order: bool
    ticket: Ticket | None = None
    wants_tick: bool = False
    until: Until | None = None

    @property
    def is_loading(self) -> bool:
        return self.ticket is not None and not self.ticket.settled

    @property
    def is_waiting(self) -> bool:
        return self.is_loading or self.wants_tick or bool(self.until and not self.until.is_over())


class TaskRunner:
    """Runs tasks as far as each can go, and keeps those that wait until they can go on."""

    def __init__(
        self,
        streamer: Streamer,
        refuse: Callable[[str, Exception], None],
        wake: Callable[[Sequence[ColumnKey]], None],
    ) -> None:
        """`refuse` is told the sender of a task that fails, and why.

        `wake` is given the columns that a task has waited for, before it sees them.
        """
        self._wake = wake
        self._streamer = streamer
        self._refuse = refuse
        self._parked: list[_ParkedTask] = []

    def is_busy(self, sender: str) -> bool:
        """Whether a sender has a task that has not finished."""
        return bool(self._of(sender))

    def count_of(self, sender: str) -> int:
        return len(self._of(sender))

    def wants_tick(self, sender: str) -> bool:
        return any(parked.wants_tick for parked in self._of(sender))

    def share_loaded(self, sender: str) -> float | None:
        """How far the columns that a sender is waiting for have loaded, if there are any."""
        for parked in self._of(sender):
            if parked.ticket and parked.is_loading:
                return parked.ticket.share_loaded
        return None

    def add(self, task: Task[None], sender: str, *, in_order: bool = False) -> None:
        """It starts at the next `run`.

        One that is `in_order`, such as a command, runs only while its sender has no other task,
        apart from later ones that are in order too.
        """
        self._parked.append(_ParkedTask(task, sender, in_order))

    def cancel(self, sender: str) -> None:
        for parked in self._of(sender):
            self._finish(parked)

    def tick_passed(self) -> None:
        for parked in self._parked:
            parked.wants_tick = False

    def run(self) -> None:
        """Resumes every task that can go on. It never waits."""
        busy = set()  # the senders with an unfinished task
        for parked in sorted(self._parked, key=lambda parked: parked.in_order):
            if not (parked.in_order and parked.sender in busy):
                self._resume(parked)
            if parked in self._parked:
                busy.add(parked.sender)

    def _of(self, sender: str) -> list[_ParkedTask]:
        return [parked for parked in self._parked if parked.sender == sender]

    def _resume(self, parked: _ParkedTask) -> None:
        try:
            while not parked.is_waiting:
                self._step(parked)
        except StopIteration:
            self._finish(parked)
        except Exception as error:
            self._finish(parked)
            self._refuse(parked.sender, error)

    def _step(self, parked: _ParkedTask) -> None:
        ticket = parked.ticket
        if ticket and ticket.failure:
            wait = parked.task.throw(GameError(ticket.failure))
        else:
            if ticket:
                self._wake(ticket.keys)
            wait = next(parked.task)
        parked.wants_tick = isinstance(wait, NextTick)
        parked.until = wait if isinstance(wait, Until) else None
        if isinstance(wait, LoadColumns):
            parked.ticket = self._streamer.claim(wait.keys)
            if ticket:
                self._streamer.release(ticket)

    def _finish(self, parked: _ParkedTask) -> None:
        self._parked.remove(parked)
        parked.task.close()
        if parked.ticket:
            self._streamer.release(parked.ticket)
