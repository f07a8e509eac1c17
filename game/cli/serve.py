"""`voxelsea serve`: a world for guests, with a console and no window."""

import json
import logging
import sys
from typing import TextIO

from voxelsea.game.cli.lines import LineReader
from voxelsea.game.cli.script import NOT_TEXT, is_text
from voxelsea.game.client.headless import print_warnings
from voxelsea.game.client.progress_bars import load_kernels
from voxelsea.game.net.server.addresses import Endpoint
from voxelsea.game.net.server.dedicated import DedicatedServer
from voxelsea.game.player.sender import CONSOLE
from voxelsea.game.protocol.events import CommandFailed, CommandReplied
from voxelsea.game.protocol.requests import RunCommand
from voxelsea.game.settings.settings import Settings
from voxelsea.game.signals import DeferredStop
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.errors import quoted
from voxelsea.world.base.heap import frozen_heap
from voxelsea.world.world import World

_log = logging.getLogger(__name__)


def serve(
    world: World, settings: Settings, endpoint: Endpoint, commands: TextIO, *, as_json: bool
) -> None:
    """Runs until `stop` or a signal, and then saves."""
    _log_to_standard_error()
    load_kernels(smooth=world.grid.ground.is_smooth)
    simulation = Simulation(world, settings)
    console = _Console(simulation, commands, as_json=as_json)
    with DeferredStop() as stop, frozen_heap():
        server = DedicatedServer(simulation, endpoint)
        host = server.host
        try:
            text = f"Serving {quoted(world.file.info.name)} on port {host.port}. Invite: "
            facts: dict[str, object] = {"invite": host.invite, "port": host.port}
            if server.scripting.number:
                facts["scripting_port"] = server.scripting.number
            console.print(text + host.invite, facts)
            if "state" not in world.file.meta:
                _log.info("%r is a new world", world.file.info.name)
            while host.is_open:
                stop.check()
                console.read()
                server.work()
                console.answer()
                print_warnings(world)
                server.idle()
        finally:
            host.close("the server has stopped")
            world.save()
            _log.info("the world is saved")


class _Console:
    """The server's own commands: it takes a line at a time, and answers each with one."""

    def __init__(self, simulation: Simulation, commands: TextIO, *, as_json: bool) -> None:
        simulation.open_console()
        self._simulation = simulation
        self._lines = LineReader(commands)
        self._as_json = as_json

    def read(self) -> None:
        if self._simulation.tasks.is_busy(CONSOLE) or not (line := self._lines.take()):
            return
        if is_text(line):
            self._simulation.submit(CONSOLE, RunCommand(line.removesuffix("\n")))
        else:
            self._fail(NOT_TEXT)

    def answer(self) -> None:
        for event in self._simulation.take_events(CONSOLE):
            if isinstance(event, CommandReplied):
                self.print(event.text, event.data)
            elif isinstance(event, CommandFailed):
                self._fail(event.reason)

    def print(self, text: str, data: dict[str, object]) -> None:
        print(json.dumps(data) if self._as_json else text, flush=True)

    def _fail(self, reason: str) -> None:
        self.print(f"Error: {reason}", {"error": reason})


def _log_to_standard_error() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logger = logging.getLogger("voxelsea")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
