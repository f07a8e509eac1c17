"""`voxelsea run`: console commands with no window."""

import json
import re
import sys
from typing import TextIO

from voxelsea.game.client.progress_bars import progress_bars
from voxelsea.game.client.session import Session
from voxelsea.game.commands.arguments import LONGEST_LINE
from voxelsea.game.protocol.events import CommandReplied, Refused
from voxelsea.game.signals import undisturbed
from voxelsea.world.base.errors import GameError

_UNDECODED = re.compile("[\udc80-\udcff]")  # what "surrogateescape" makes of a stray byte


def run_script(session: Session, script: TextIO, *, as_json: bool) -> None:
    """Stops at the first command that fails. What came before it is saved."""
    lines = iter(lambda: script.readline(LONGEST_LINE + 1), "")
    try:
        for number, line in enumerate(lines, 1):
            try:
                reply = _run_line(session, line)
            except GameError as error:
                raise GameError(f"line {number}: {error}") from error
            if reply:
                print(json.dumps(reply.data) if as_json else reply.text, flush=True)
            session.simulation.save_if_due()
            _print_warnings(session)
    finally:
        with undisturbed():
            _print_warnings(session)
            session.world.save()


def _run_line(session: Session, line: str) -> CommandReplied | None:
    if _UNDECODED.search(line):
        raise GameError("it is not UTF-8 text; save the script as UTF-8")
    with progress_bars() as progress:
        session.sender.local.progress = progress
        return session.run(line.removesuffix("\n"))


def _print_warnings(session: Session) -> None:
    warnings = session.world.warnings
    warnings.extend(event.reason for event in session.inbox if isinstance(event, Refused))
    session.inbox.clear()
    while warnings:
        print(f"voxelsea: warning: {warnings.popleft()}", file=sys.stderr)
