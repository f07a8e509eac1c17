"""The `edit`, `flood` and `tnt` benchmarks."""

import itertools
import time
from collections.abc import Callable

import numpy as np
import pyglet

from voxelsea.game.bench.frame import SPOT
from voxelsea.game.bench.support import run, spread
from voxelsea.game.cli.script import PICTURE_SIZE, offscreen_view, script_context
from voxelsea.game.commands.context import Context
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.bodies import TNT
from voxelsea.world.base.space import Cell
from voxelsea.world.content.blocks import AIR, WATER
from voxelsea.world.editing.edit import remove_blocks, set_blocks
from voxelsea.world.grid.region import Region
from voxelsea.world.world import World

_SEA = (128, 880)  # x and z of open sea in the benchmarks' world
_CAVERN_HALF, _CAVERN_HEIGHT, _ROOF, _BREACH_HALF = 40, 24, 4, 24
_FLOOD_TICKS = 300  # the water is still spreading after these


def measure_edits(world: World, settings: Settings) -> dict[str, float]:
    """Torches on the ground, one at a time, at every offset from the borders of a column."""
    context, (x, _, z) = script_context(world, settings), map(int, SPOT)
    grid, torch = world.grid, world.blocks.parse("torch")
    context.session.teleport(SPOT)
    view, seconds = offscreen_view(context.session, settings), []
    camera = view.camera(PICTURE_SIZE)
    view.renderer.complete(camera)
    for east, south in itertools.product(range(-8, 8), repeat=2):
        cell = _above_ground(context, x + east, z + south)
        started = time.perf_counter()
        set_blocks(grid, {cell: torch}, grid.journal.new_cause())
        view.renderer.update(camera)
        while view.renderer.meshes.pending:  # if it was too large to redraw at once
            view.renderer.complete(camera)
        pyglet.gl.glFinish()
        seconds.append(time.perf_counter() - started)
        set_blocks(grid, {cell: AIR}, grid.journal.new_cause())
        view.renderer.complete(camera)
    return {"edits": len(seconds), **spread(seconds)}


def measure_flood(world: World, settings: Settings) -> dict[str, float]:
    """Hollows a cavern under the sea, and opens its roof in strips."""
    context, (x, z) = script_context(world, settings), _SEA
    run(context, f"tp {x} 100 {z}", "fly on", "tick 0")
    west, east, north, south = (c + side * _CAVERN_HALF for c in _SEA for side in (-1, 1))
    bed = min(
        _above_ground(context, i, k)[1]
        for i in range(west, east + 1)
        for k in range(north, south + 1)
    )
    grid, top = world.grid, world.generator.sea_level - 1
    roof, floor = bed - _ROOF, bed - _ROOF - _CAVERN_HEIGHT
    run(context, f"fill {west} {floor} {north} {east} {roof - 1} {south} air")
    for strip in range(x - _BREACH_HALF, x + _BREACH_HALF, 8):
        low, high = (strip, roof, z - _BREACH_HALF), (strip + 3, top, z + _BREACH_HALF)
        shaft = Region(low, high).addresses(grid)
        remove_blocks(
            grid,
            shaft[grid.blocks.tables.collides[grid.states_at(shaft)]],
            grid.journal.new_cause(),
        )
    seconds = _time_ticks(context, lambda: context.session.clock.tick < _FLOOD_TICKS)
    cavern = Region((west, floor, north), (east, roof - 1, south)).addresses(world.grid)
    flooded = np.count_nonzero(world.blocks.tables.fluid[world.grid.states_at(cavern)] == WATER)
    return {"ticks": len(seconds), "flooded": int(flooded), **spread(seconds)}


def measure_tnt(world: World, settings: Settings) -> dict[str, float]:
    """A cube of 1,000, half sunk in the ground, lit at a corner."""
    context, (x, _, z) = script_context(world, settings), map(int, SPOT)
    _, y, _ = _above_ground(context, x, z)
    run(context, f"tp {x} {y + 20} {z - 20}", "fly on")
    run(
        context,
        f"fill {x} {y - 5} {z} {x + 9} {y + 4} {z + 9} tnt",
        f"ignite {x} {y + 4} {z}",
        "tick 79",
    )
    bodies, fuses = context.session.nature.bodies, list[list[int]]([[]])

    def burning() -> bool:
        """What is thrown out of the simulated area does not burn, and is not waited for."""
        fuses.append(bodies.array["timer"][bodies.array["kind"] == TNT].tolist())
        return bool(fuses[-1]) and fuses[-1] != fuses[-2]

    seconds = _time_ticks(context, burning)
    return {"ticks": len(seconds), "debris": bodies.census()["debris"], **spread(seconds)}


def _above_ground(context: Context, x: int, z: int) -> Cell:
    grid, key = context.session.grid, (x >> 4, z >> 4)
    with context.loaded([key]):
        stack = grid.stack(x, z)
    return x, int(np.flatnonzero(grid.blocks.tables.opaque[stack]).max()) + 1, z


def _time_ticks(context: Context, busy: Callable[[], bool]) -> list[float]:
    session, seconds = context.session, list[float]()
    session.world.streamer.hold(session.columns_needed())
    while busy():
        started = time.perf_counter()
        session.tick(Actions())
        seconds.append(time.perf_counter() - started)
    return seconds
