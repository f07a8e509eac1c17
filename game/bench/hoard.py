"""The `hoard` benchmark: what a world's far-off belongings cost a tick and a save."""

import time

import numpy as np

from voxelsea.game.bench.support import run
from voxelsea.game.blocks.chest import CHEST_SLOTS
from voxelsea.game.client.headless import headless_session
from voxelsea.game.client.session import Session
from voxelsea.game.items.stacks import Stack
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.space import column_of, with_neighbours
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.world import World

_CHESTS, _FURNACES, _DROPS = 300, 100, 1000  # in one hoard
_FAR_HOARDS, _HOARDS_APART = 9, 1000
_FLOOR = 64  # of the flat preset
_ROW = 32  # cells
_ROUNDS, _TICKS = 40, 10


def measure_hoard(small: World, large: World, settings: Settings) -> dict[str, float]:
    """One world has a hoard beside the player, and the other has that and nine more far away.

    They take turns, so that both meet the same load on the machine.
    """
    sessions = [headless_session(world, settings) for world in (small, large)]
    for number in range(_FAR_HOARDS, 0, -1):
        _build_hoard(sessions[1], number * _HOARDS_APART)
    for session in sessions:
        _build_hoard(session, 0)
        run(session, f"tp -4 {_FLOOR} -4", "tick 60", "save")
    ticks: list[list[float]] = [[], []]
    saves: list[list[float]] = [[], []]
    for turn in range(_ROUNDS):
        for which, session in enumerate(sessions):
            ticks[which] += [_time_tick(session) for _ in range(_TICKS)]
            run(session, f"setblock -8 {_FLOOR + turn} -8 bricks")
            saves[which].append(_time_save(session.world))
    tick, large_tick = 1000 * np.median(ticks, axis=1)
    save, large_save = 1000 * np.median(saves, axis=1)
    return {
        "tick_ms": tick,
        "tenfold_tick_ms": large_tick,
        "tick_ratio": large_tick / tick,
        "save_ms": save,
        "tenfold_save_ms": large_save,
        "save_ratio": large_save / save,
    }


def _build_hoard(session: Session, west: int) -> None:
    """Rows of full chests, then of burning furnaces, then of drops too far apart to merge."""
    sim = session.sim
    cells = [(west + n % _ROW, _FLOOR, n // _ROW) for n in range(_CHESTS + _FURNACES + _DROPS)]
    chests = cells[:_CHESTS]
    furnaces = cells[_CHESTS : _CHESTS + _FURNACES]
    blocks = dict.fromkeys(chests, sim.grid.blocks.parse("chest"))
    blocks |= dict.fromkeys(furnaces, sim.grid.blocks.parse("furnace"))
    with session.world.streamer.pinned(with_neighbours(set(map(column_of, cells)))):
        set_blocks(sim.grid, blocks, NO_CAUSE)
        for cell in chests:
            sim.block_hooks.block_entity(cell).stacks[:] = [Stack("cobblestone", 64)] * CHEST_SLOTS
        for cell in furnaces:
            furnace = sim.block_hooks.block_entity(cell)
            furnace.stacks[:2] = Stack("raw_iron", 64), Stack("coal", 64)
            furnace.smelt(sim.content)
        sim.drops.spawn([Stack("dirt", 1)] * _DROPS, np.add(cells[-_DROPS:], 0.5))


def _time_tick(session: Session) -> float:
    started = time.thread_time()
    session.tick()
    session.poll()
    return time.thread_time() - started


def _time_save(world: World) -> float:
    started = time.thread_time()
    commit = world.save_in_background()
    seconds = time.thread_time() - started
    commit.result()
    return seconds
