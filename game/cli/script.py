"""`voxelsea run`: console commands with no window."""

import itertools
import json
import re
import sys
from typing import TextIO

from voxelsea.game.client.progress_bars import progress_bars
from voxelsea.game.client.session import Session
from voxelsea.game.commands.arguments import LONGEST_LINE
from voxelsea.game.protocol.events import CommandReplied, Refused
from voxelsea.game.signals import DeferredStop
from voxelsea.world.base.errors import GameError

_UNDECODED = re.compile("[\udc80-\udcff]")  # what "surrogateescape" makes of a stray byte


def run_script(session: Session, script: TextIO, *, as_json: bool) -> None:
    """Stops at the first command that fails, or for a signal. What came before that is saved."""
    with DeferredStop() as stop:
        session.between_ticks = stop.check
        try:
            _run_lines(session, script, stop, as_json=as_json)
        finally:
            session.world.save()
            _print_warnings(session)


def _run_lines(session: Session, script: TextIO, stop: DeferredStop, *, as_json: bool) -> None:
    for number in itertools.count(1):
        _print_warnings(session)
        with stop.allowed():  # input may never come
            line = script.readline(LONGEST_LINE + 1)
        if not line:
            return
        try:
            reply = _run_line(session, line)
        except GameError as error:
            raise GameError(f"line {number}: {error}") from error
        if reply:
            print(json.dumps(reply.data) if as_json else reply.text, flush=True)
        session.simulation.save_if_due()


def _run_line(session: Session, line: str) -> CommandReplied | None:
    if _UNDECODED.search(line):
        raise GameError("it is not UTF-8 text; save the script as UTF-8")
    with progress_bars() as progress:
        session.sender.local.progress = progress
        return session.run(line.removesuffix("\n"))


def _print_warnings(session: Session) -> None:
    if losses := list(session.world.file.losses):
        print(*(f"voxelsea: warning: {loss}" for loss in losses), sep="\n", file=sys.stderr)
        session.world.file.dismiss_losses(len(losses))
    warnings = session.world.warnings
    warnings.extend(event.reason for event in session.inbox if isinstance(event, Refused))
    session.inbox.clear()
    while warnings:
        print(f"voxelsea: warning: {warnings.popleft()}", file=sys.stderr)
