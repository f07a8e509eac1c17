"""The `edit`, `flood` and `tnt` benchmarks."""

import itertools
import time
from collections.abc import Callable

import numpy as np
import pyglet

from voxelsea.game.bench.frame import SPOT
from voxelsea.game.bench.support import run, spread
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.client.session import Session
from voxelsea.game.core.explosions import DEBRIS, TNT
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.space import Cell, square
from voxelsea.world.content.block_types import AIR, WATER
from voxelsea.world.editing.edit import remove_blocks, set_blocks
from voxelsea.world.grid.region import Region
from voxelsea.world.world import World

_SEA = (128, 880)  # x and z of open sea in the benchmarks' world
_CAVERN_HALF, _CAVERN_HEIGHT, _ROOF, _BREACH_HALF = 40, 24, 4, 24
_FLOOD_TICKS = 300  # the water is still spreading after these


def measure_edits(world: World, settings: Settings) -> dict[str, float]:
    """Torches on the ground, one at a time, at every offset from the borders of a column."""
    session = headless_session(world, settings)
    x, _, z = map(int, SPOT)
    grid = world.grid
    torch = world.blocks.parse("torch")
    session.sim.teleport(session.player, SPOT)
    view = offscreen_view(session)
    seconds = []
    camera = view.camera(PICTURE_SIZE)
    view.complete(camera)
    for east, south in itertools.product(range(-8, 8), repeat=2):
        cell = _above_ground(session, x + east, z + south)
        started = time.perf_counter()
        set_blocks(grid, {cell: torch}, grid.journal.new_cause())
        view.update(camera)
        while view.renderer.meshes.pending:  # if it was too large to redraw at once
            view.complete(camera)
        pyglet.gl.glFinish()
        seconds.append(time.perf_counter() - started)
        set_blocks(grid, {cell: AIR}, grid.journal.new_cause())
        view.complete(camera)
    return {"edits": len(seconds), **spread(seconds)}


def measure_flood(world: World, settings: Settings) -> dict[str, float]:
    """Hollows a cavern under the sea, and opens its roof in strips."""
    session = headless_session(world, settings)
    x, z = _SEA
    run(session, f"tp {x} 100 {z}", "fly on")
    session.simulation.wait_for_simulated_columns()
    west, east, north, south = (c + side * _CAVERN_HALF for c in _SEA for side in (-1, 1))
    bed = min(
        _above_ground(session, i, k)[1]
        for i in range(west, east + 1)
        for k in range(north, south + 1)
    )
    grid = world.grid
    top = world.generator.sea_level - 1
    roof = bed - _ROOF
    floor = roof - _CAVERN_HEIGHT
    run(session, f"fill {west} {floor} {north} {east} {roof - 1} {south} air")
    for strip in range(x - _BREACH_HALF, x + _BREACH_HALF, 8):
        low, high = (strip, roof, z - _BREACH_HALF), (strip + 3, top, z + _BREACH_HALF)
        shaft = Region(low, high).addresses(grid)
        remove_blocks(
            grid,
            shaft[grid.blocks.tables.collides[grid.states_at(shaft)]],
            grid.journal.new_cause(),
        )
    seconds = _time_ticks(session, lambda: session.clock.tick < _FLOOD_TICKS)
    cavern = Region((west, floor, north), (east, roof - 1, south)).addresses(world.grid)
    flooded = np.count_nonzero(world.blocks.tables.fluid[world.grid.states_at(cavern)] == WATER)
    return {"ticks": len(seconds), "flooded": int(flooded), **spread(seconds)}


def measure_tnt(world: World, settings: Settings) -> dict[str, float]:
    """A cube of 1,000, half sunk in the ground, lit at a corner."""
    session = headless_session(world, settings)
    x, _, z = map(int, SPOT)
    _, y, _ = _above_ground(session, x, z)
    run(session, f"tp {x} {y + 20} {z - 20}", "fly on")
    run(
        session,
        f"fill {x} {y - 5} {z} {x + 9} {y + 4} {z + 9} tnt",
        f"ignite {x} {y + 4} {z}",
        "tick 79",
    )
    table = world.grid.entities
    kinds = world.content.entity_kinds
    fuses: list[list[int]] = [[]]

    def burning() -> bool:
        """What is thrown out of the simulated area does not burn, and is not waited for."""
        fuses.append(table.all.timer[table.all.kind == kinds[TNT]].tolist())
        return bool(fuses[-1]) and fuses[-1] != fuses[-2]

    seconds = _time_ticks(session, burning)
    return {"ticks": len(seconds), "debris": table.census()[kinds[DEBRIS]], **spread(seconds)}


def _above_ground(session: Session, x: int, z: int) -> Cell:
    grid = session.grid
    with session.world.streamer.pinned(square((x >> 4, z >> 4), 1)):
        stack = grid.stack(x, z)
    return x, int(np.flatnonzero(grid.blocks.tables.opaque[stack]).max()) + 1, z


def _time_ticks(session: Session, busy: Callable[[], bool]) -> list[float]:
    seconds = []
    session.simulation.wait_for_simulated_columns()
    while busy():
        started = time.perf_counter()
        session.tick()
        seconds.append(time.perf_counter() - started)
    return seconds
