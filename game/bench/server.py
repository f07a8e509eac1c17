"""The `server` benchmark: what guests cost a server, and how long joining one takes."""

import contextlib
import json
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from unittest import mock

import msgspec
import numpy as np
import psutil

from voxelsea.game.bench.support import VOXELSEA, python_running, spread
from voxelsea.game.core.clock import NAMED_TIMES, TICKS_PER_SECOND
from voxelsea.game.core.player import FULL_HEALTH
from voxelsea.game.items.stacks import Stack
from voxelsea.game.net.server.addresses import LOOPBACK, Endpoint
from voxelsea.game.player.respawn import travel
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.errors import GameError
from voxelsea.world.world import World

_CROWDS = (16, 32, 64)
_TICKS = 700  # so that each crowd meets an autosave
_APART = 400  # blocks, so that no two share a column
_SEA_LEVEL = 64
_PATIENCE_SECONDS = 300
_JOINS = 3
_TOWN = [f"fill ~-96 ~6 ~{z} ~96 ~9 ~{z + 4} bricks" for z in range(-88, 96, 16)]


def measure_server(world: World, settings: Settings) -> dict[str, float]:
    """The keys of the first crowd have no suffix."""
    figures: dict[str, float] = {}
    with _scratch_data_folder(), contextlib.closing(_Scene(world, settings)) as scene:
        resident = psutil.Process().memory_info().rss
        for count in _CROWDS:
            scene.fill_to(count)
            scene.spread_out(_APART)
            suffix = f"_{count}" if figures else ""
            figures |= {key + suffix: value for key, value in scene.measure(_TICKS).items()}
            grown = psutil.Process().memory_info().rss - resident
            figures["mib_per_guest" + suffix] = grown / count / 2**20
            if not suffix:
                scene.spread_out(4)
                together = scene.measure(_TICKS // 4)
                figures["together_kb_per_guest_s"] = together["kb_per_guest_s"]
    return figures | _measure_joining(settings)


class _Scene:
    """A server on loopback, at night among creatures, and the processes of its guests."""

    def __init__(self, world: World, settings: Settings) -> None:
        # Imported late, as in the game, or `cryptography` would count in the memory of `frame`.
        from voxelsea.game.net.server.dedicated import DedicatedServer

        settings = msgspec.structs.replace(settings, max_players=max(_CROWDS))
        self._simulation = Simulation(world, settings)
        self._simulation.sim.rules.difficulty = "normal"
        self._simulation.sim.clock.time = NAMED_TIMES["night"]
        self._simulation.sim.clock.running = False
        self._server = DedicatedServer(self._simulation, Endpoint(LOOPBACK, 0))
        self._guests = self._server.host.guests
        self._bots: list[subprocess.Popen[str]] = []

    def close(self) -> None:
        self._server.host.close()
        for process in self._bots:
            process.kill()
            process.wait()

    def fill_to(self, count: int) -> None:
        """Every other guest plays in survival, where digging leaves drops."""
        names = [f"Bot{number}" for number in range(len(self._guests), count)]
        command = python_running("from voxelsea.game.bench.bots import main; main()")
        self._bots.append(subprocess.Popen(command, stdin=subprocess.PIPE, text=True))
        with self._bots[-1].stdin or contextlib.nullcontext() as pipe:
            print(self._server.host.invite, *names, file=pipe)
        self._run_until(lambda: len(self._guests) == count)
        for name in names[::2]:
            player = self._simulation.sim.players[name]
            player.creative = False
            player.inventory.stacks[0] = Stack("cobblestone", 64)

    def spread_out(self, apart: int) -> None:
        simulation = self._simulation
        side = math.ceil(math.sqrt(len(self._guests)))
        x, _, z = simulation.sim.state.spawn
        for number, (name, player) in enumerate(simulation.sim.players.items()):
            place = x + apart * (number % side), _SEA_LEVEL, z + apart * (number // side)
            simulation.tasks.add(travel(simulation.sim, player, place), name)
        self._run_until(lambda: not any(map(simulation.tasks.is_busy, self._guests)))
        self._run_until(lambda: simulation.world.streamer.pending < len(self._guests))

    def measure(self, ticks: int) -> dict[str, float]:
        """A tick's time is all of the main thread's work since the last, waits included."""
        count = len(self._guests)
        grid = self._simulation.world.grid
        journal = grid.journal
        sent, edits = self._bytes_sent(), len(journal.transactions)
        began = time.monotonic()
        seconds: list[float] = []
        busy = 0.0
        while len(seconds) < ticks:
            self._heal()
            started = time.perf_counter()
            due = self._server.work()
            busy += time.perf_counter() - started
            if due:
                seconds += [busy / due] * due  # several are due only after a slow one
                busy = 0.0
            time.sleep(self._server.idle_seconds)
        if len(self._guests) != count:
            raise GameError("a guest was dropped")
        return {
            **spread(seconds),
            "kb_per_guest_s": (self._bytes_sent() - sent)
            / 1000
            / count
            / (ticks / TICKS_PER_SECOND),
            "ticks_a_second": len(seconds) / (time.monotonic() - began),
            "creatures": int(np.count_nonzero(grid.entities.all.creature["health"])),
            "edits": len(journal.transactions) - edits,
        }

    def _heal(self) -> None:
        """Otherwise the monsters would soon have the guests all back at the spawn."""
        for player in self._simulation.sim.players.values():
            player.health = FULL_HEALTH

    def _bytes_sent(self) -> int:
        return sum(guest.connection.queued_bytes for guest in self._guests.values())

    def _run_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise GameError("the guests did not settle in")
            self._heal()
            self._server.work()
            time.sleep(self._server.idle_seconds)


def _measure_joining(settings: Settings) -> dict[str, float]:
    """From launch until the whole view is drawn: as a guest, and with a copy of the world."""
    options = [f"--set={key}={value}" for key, value in msgspec.structs.asdict(settings).items()]
    with _scratch_data_folder() as folder:

        def launch(script: str, *words: str) -> float:
            started = time.perf_counter()
            command = [*VOXELSEA, *words, *options]
            done = subprocess.run(command, input=script, capture_output=True, text=True, cwd=folder)
            if done.returncode:
                raise GameError(done.stderr.strip())
            return time.perf_counter() - started

        for name in ("served", "local"):
            launch("\n".join(_TOWN), "run", name, "--seed=1")
        look = "screenshot view.jpg"
        with _served("served") as invite:
            pairs = [
                (launch(look, "join", invite, "--script=-"), launch(look, "run", "local"))
                for _ in range(_JOINS)
            ]
    joining, opening = np.median(pairs, axis=0).tolist()
    return {"join_s": joining, "open_s": opening, "join_ratio": joining / opening}


@contextlib.contextmanager
def _served(name: str) -> Iterator[str]:
    command = [*VOXELSEA, "serve", name, f"--bind={LOOPBACK}", "--port=0", "--json"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as server:
        try:
            yield json.loads(server.stdout.readline() if server.stdout else "")["invite"]
        finally:
            server.terminate()


@contextlib.contextmanager
def _scratch_data_folder() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, VOXELSEA_HOME=folder):
        yield folder
