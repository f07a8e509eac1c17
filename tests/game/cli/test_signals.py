"""A signal, at any moment of a script, neither loses an item nor makes one.

SIGNAL_RUNS in the environment sets how long the series is.
"""

import io
import itertools
import os
import random
import shutil
import signal
import subprocess
import time

import pytest

from tests.stopping import KILLED, STOPPABLE, WAYS_TO_STOP
from tests.support import MAIN, Game
from voxelsea.game.cli.script import run_script
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import Stack, tally
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.space import square

CHESTS = [(x, 64, z) for x in range(-20, 20, 2) for z in range(-20, 20, 2)]
DIAMONDS = len(CHESTS) * 27 * 64


@pytest.fixture
def heeding():
    """A shell may have the tests ignore Ctrl+C."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


def test_a_command_is_finished_and_saved_before_a_signal_takes_effect(flat, open_game, heeding):
    flat.grid.listeners.insert(0, lambda _: signal.raise_signal(signal.SIGINT))
    script = io.StringIO("fill -99 70 -99 99 79 99 clay\nsetblock 0 70 0 stone")
    with pytest.raises(KeyboardInterrupt):
        run_script(flat.session, script, as_json=True)
    flat.close()
    assert open_game()("count -99 70 -99 99 79 99")["counts"] == {"clay": 199 * 199 * 10}


def test_a_long_wait_ends_after_the_tick_in_which_a_signal_comes(flat, monkeypatch, heeding):
    tick = Simulation.tick

    def interrupted_tick(simulation):
        signal.raise_signal(signal.SIGINT)
        tick(simulation)

    monkeypatch.setattr(Simulation, "tick", interrupted_tick)
    with pytest.raises(KeyboardInterrupt):
        run_script(flat.session, io.StringIO("tick 100000"), as_json=True)
    assert flat.sim.clock.tick == 1


def test_a_second_signal_does_not_cut_the_way_out_short(flat, heeding):
    flat.grid.listeners.insert(0, lambda _: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        run_script(flat.session, io.StringIO("setblock 0 70 0 stone"), as_json=True)
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        pytest.fail("the second signal took effect")


def random_script(rng):
    lines = []
    for _ in range(300):
        x, y, z = rng.choice(CHESTS)
        box = f"{x} {y} {z} {x + 5} {y + 1} {z + 5}"
        edits = f"explode {x} {y} {z} 4", f"fill {box} air", f"move {box} 1 0 1"
        lines += [rng.choice(edits), *rng.choices(("save", "tick 3", f"tp {x} {y} {z}"), k=2)]
        lines += rng.choice(([], [f"fill {box} stone", "undo"]))
    return "\n".join(lines)


def diamonds_in(home):
    with Game(home) as game, game.loaded(square((0, 0), 5)):
        assert not game.grid.entities.sleeping and not game.world.warnings
        stored = stacks_in(entity for _, entity in game.grid.block_entities)
        return tally([*stored, *game.sim.drops.stacks(), *game.player.inventory.stacks])["diamond"]


@pytest.mark.slow
def test_random_signals_during_blasts_fills_and_saves(home, tmp_path):
    with Game(home, preset="flat", mode="survival") as game:
        for cell in CHESTS:
            game("setblock {} {} {} chest".format(*cell))
            game.sim.block_hooks.block_entity(cell).stacks[:] = [Stack("diamond", 64)] * 27
        game("save")
    original = shutil.copytree(home, tmp_path / "original")
    script = tmp_path / "script.txt"
    command = [*MAIN, "run", "test", script, "--set=simulation_distance=32"]
    ways = itertools.cycle({"kill": subprocess.Popen.kill, **WAYS_TO_STOP}.items())
    for run in range(int(os.environ.get("SIGNAL_RUNS", "6"))):
        how, stop = next(ways)
        rng = random.Random(run)
        if run % 5 == 0:  # so that there are always chests left to break
            shutil.rmtree(home)
            shutil.copytree(original, home)
        script.write_text(random_script(rng))
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **STOPPABLE, **pipes) as process:
            for _ in range(rng.randint(1, 30)):
                assert process.stdout.readline()
            for _ in range(rng.randint(1, 3)):  # people press Ctrl+C again
                time.sleep(rng.uniform(0, 0.05))
                stop(process)
            errors = process.communicate(timeout=120)[1]
        ending = (KILLED, "") if how == "kill" else (1, "voxelsea: interrupted\n")
        assert (process.returncode, errors) == ending
        assert diamonds_in(home) == DIAMONDS, (run, how)
