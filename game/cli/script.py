"""`voxelsea run`, and `join` with a script: console commands with no window."""

import itertools
import json
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TextIO

from voxelsea.game.cli.lines import LineReader
from voxelsea.game.client.headless import print_warnings
from voxelsea.game.client.progress_bars import progress_bars
from voxelsea.game.client.session import Session
from voxelsea.game.commands.arguments import LONGEST_LINE
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.events import CommandReplied, Refused
from voxelsea.game.signals import DeferredStop
from voxelsea.world.base.errors import GameError

if TYPE_CHECKING:
    from voxelsea.game.client.guest_session import GuestSession

NOT_TEXT = "it is not UTF-8 text"
_UNDECODED = re.compile("[\udc80-\udcff]")  # what "surrogateescape" makes of a stray byte


def run_script(
    session: Session, script: TextIO, *, as_json: bool, numbers: Iterator[int] | None = None
) -> None:
    """Stops at the first command that fails, or for a signal. What came before that is saved.

    It also stops when `reload` needs the world opened again. Its lines' `numbers` can then go on.
    """

    def next_line(stop: DeferredStop) -> str:
        with stop.allowed():  # input may never come
            return script.readline(LONGEST_LINE + 1)

    _run(session, next_line, numbers or itertools.count(1), as_json=as_json)


def run_guest_script(session: "GuestSession", lines: LineReader, *, as_json: bool) -> None:
    """Like `run_script`, but the player lives on while the next line is awaited."""

    def next_line(_: DeferredStop) -> str:
        while (line := lines.take()) is None:
            session.idle()
            _print_warnings(session)
        return line

    _run(session, next_line, itertools.count(1), as_json=as_json)


def is_text(line: str) -> bool:
    return not _UNDECODED.search(line)


def _run(
    session: Session,
    next_line: Callable[[DeferredStop], str],
    numbers: Iterator[int],
    *,
    as_json: bool,
) -> None:
    with DeferredStop() as stop:
        session.between_ticks = stop.check
        try:
            _run_lines(session, lambda: next_line(stop), numbers, as_json=as_json)
        finally:
            session.save()
            _print_warnings(session)


def _run_lines(
    session: Session, next_line: Callable[[], str], numbers: Iterator[int], *, as_json: bool
) -> None:
    for number in numbers:
        _print_warnings(session)
        line = next_line()
        if not line:
            return
        try:
            reply = _run_line(session, line)
        except GameError as error:
            raise GameError(f"line {number}: {error}") from error
        if reply:
            print(json.dumps(reply.data) if as_json else reply.text, flush=True)
        session.simulation.save_if_due()
        if session.simulation.mods.wants_reopening:
            return


def _run_line(session: Session, line: str) -> CommandReplied | None:
    if not is_text(line):
        raise GameError(f"{NOT_TEXT}; save the script as UTF-8")
    with progress_bars() as progress:
        session.sender.local.progress = progress
        return session.run(line.removesuffix("\n"))


def _print_warnings(session: Session) -> None:
    refusals = (event for event in session.inbox if isinstance(event, Refused))
    session.world.warnings.extend(printable(refusal.reason) for refusal in refusals)
    session.inbox.clear()
    print_warnings(session.world)
