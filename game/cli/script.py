"""`voxelsea run`: console commands with no window."""

import functools
import json
import re
import sys
from typing import TYPE_CHECKING, TextIO

from PIL import Image

from voxelsea.game.client.progress_bars import load_kernels, progress_bars
from voxelsea.game.commands.arguments import LONGEST_LINE
from voxelsea.game.commands.context import Context
from voxelsea.game.commands.table import execute
from voxelsea.game.settings.settings import Settings
from voxelsea.game.signals import undisturbed
from voxelsea.game.simulation.session import Session
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.world.base.errors import GameError
from voxelsea.world.world import World

if TYPE_CHECKING:
    from voxelsea.game.client.view.view import View

PICTURE_SIZE = (1280, 720)
_UNDECODED = re.compile("[\udc80-\udcff]")  # what "surrogateescape" makes of a stray byte


def offscreen_view(session: Session, settings: Settings) -> "View":
    ensure_offscreen_context()
    from voxelsea.game.client.view.view import (
        View,  # importing it loads OpenGL, which most scripts do without
    )

    load_kernels(smooth=session.grid.smooth)
    return View(session, settings)


def script_context(world: World, settings: Settings) -> Context:
    load_kernels(smooth=world.grid.smooth)
    session = Session(world, settings)
    view = functools.cache(lambda: offscreen_view(session, settings))

    def photograph(size: tuple[int, int] | None) -> Image.Image:
        return view().photograph(size or PICTURE_SIZE)

    return Context(session, settings, photograph)


def run_script(context: Context, script: TextIO, *, as_json: bool) -> None:
    """Stops at the first command that fails. What came before it is saved."""
    world = context.session.world
    try:
        for number, line in enumerate(iter(lambda: script.readline(LONGEST_LINE + 1), ""), 1):
            try:
                if _UNDECODED.search(line):
                    raise GameError("it is not UTF-8 text; save the script as UTF-8")
                with progress_bars() as context.session.workshop.progress:
                    reply = execute(context, line.removesuffix("\n"))
            except GameError as error:
                raise GameError(f"line {number}: {error}") from error
            if reply:
                print(json.dumps(reply.data) if as_json else reply.text, flush=True)
            context.session.save_if_due()
            _print_warnings(world)
    finally:
        with undisturbed():
            _print_warnings(world)
            world.save()


def _print_warnings(world: World) -> None:
    while world.warnings:
        print(f"voxelsea: warning: {world.warnings.popleft()}", file=sys.stderr)
