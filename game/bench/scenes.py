"""`voxelsea bench`: measures the code that the game itself runs. See docs/performance.md."""

import contextlib
import functools
import itertools
import json
import time
from collections import defaultdict
from collections.abc import Callable

from voxelsea.game.bench.crowd import measure_crowd
from voxelsea.game.bench.fill import measure_fill
from voxelsea.game.bench.flight import measure_endurance, measure_flight, measure_scale
from voxelsea.game.bench.frame import measure_frames
from voxelsea.game.bench.hoard import measure_hoard
from voxelsea.game.bench.launches import measure_first_start, measure_start
from voxelsea.game.bench.names import USUAL_SCENES
from voxelsea.game.bench.pack import measure_pack
from voxelsea.game.bench.reactions import measure_edits, measure_flood, measure_tnt
from voxelsea.game.bench.reef import measure_reef
from voxelsea.game.bench.save import measure_save
from voxelsea.game.bench.scripting import measure_arrays, measure_pi, measure_pi_drawn
from voxelsea.game.bench.server import measure_server
from voxelsea.game.bench.side_by_side import print_table
from voxelsea.game.bench.smooth import measure_smooth
from voxelsea.game.bench.support import new_world
from voxelsea.game.client.progress_bars import load_kernels
from voxelsea.game.settings.settings import Settings
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.mesher import build
from voxelsea.render.terrain.meshing.snapshot import ALL_SECTIONS, take_snapshot
from voxelsea.world.base.space import square
from voxelsea.world.jit.warmup import compile_all
from voxelsea.world.world import World

Figures = dict[str, float]

_ROUNDS, _STRIP = 2, 245
_RADIUS = 17  # 1,225 columns, of which the inner 1,089 have their light finished


def run_scenes(names: list[str], settings: Settings, *, as_json: bool) -> None:
    compile_all()  # or that would go on beside what is timed
    load_kernels()
    for name in names or USUAL_SCENES:
        if name == "luanti":
            print_table(as_json=as_json)
            continue
        figures = {key: round(value, 2) for key, value in _SCENES[name](settings).items()}
        text = f"{name}: " + ", ".join(f"{key} {value:,}" for key, value in figures.items())
        print(json.dumps({"scene": name, **figures}) if as_json else text, flush=True)


def _generate(_: Settings) -> Figures:
    """Two squares in turn, strip by strip. Each strip is made by one worker as often as by two.

    Changing over so often cancels out a machine whose speed drifts. The first round is not timed:
    only it pays for memory that the system has yet to hand over.
    """
    squares = square((0, 0), _RADIUS), square((4 * _RADIUS, 0), _RADIUS)
    seconds = defaultdict[int, float](float)  # by the number of workers
    cpu_seconds = defaultdict[int, float](float)
    with new_world(2) as world:
        for turn, columns in itertools.product(range(1 + _ROUNDS), squares):
            with contextlib.ExitStack() as pins:
                for number, start in enumerate(range(0, len(columns), _STRIP), turn):
                    workers = 1 + number % 2
                    world.pool.resize(workers)
                    started, cpu_started = time.perf_counter(), time.process_time()
                    pins.enter_context(world.streamer.pinned(columns[start : start + _STRIP]))
                    if turn:
                        seconds[workers] += time.perf_counter() - started
                        cpu_seconds[workers] += time.process_time() - cpu_started
    return {
        "columns": len(squares[0]),
        "columns_per_cpu_s": _ROUNDS * len(squares[0]) / cpu_seconds[1],
        "two_worker_speedup": seconds[1] / seconds[2],
    }


def _mesh(settings: Settings) -> Figures:
    columns = square((0, 0), _RADIUS - 1)
    sections = quads = 0
    with new_world(settings.workers) as world, world.streamer.pinned(square((0, 0), _RADIUS)):
        faces = Faces(world.blocks)
        started = time.process_time()
        for key in columns:
            snapshot = take_snapshot(world.grid, key, ALL_SECTIONS)
            quads += len(build(snapshot, world.blocks.tables, faces.tables, 0)[0].quads)
            sections += snapshot.sections.bit_count()
        seconds = time.process_time() - started
    return {
        "columns_per_cpu_s": len(columns) / seconds,
        "us_per_section": seconds / sections * 1e6,
        "quads_per_column": quads / len(columns),
    }


def _in_a_new_world(
    measure: Callable[[World, Settings], Figures], settings: Settings, preset: str = "default"
) -> Figures:
    with new_world(settings.workers, preset) as world:
        return measure(world, settings)


def _smooth(settings: Settings) -> Figures:
    with (
        new_world(settings.workers) as blocky,
        new_world(settings.workers, style="smooth") as smooth,
        new_world(settings.workers, style="smooth") as uniform,
    ):
        return measure_smooth(blocky, smooth, uniform, settings)


def _hoard(settings: Settings) -> Figures:
    with (
        new_world(settings.workers, "flat") as small,
        new_world(settings.workers, "flat") as large,
    ):
        return measure_hoard(small, large, settings)


def _crowd(settings: Settings) -> Figures:
    with new_world(settings.workers) as small, new_world(settings.workers) as large:
        return measure_crowd(small, large, settings)


def _scripting(settings: Settings) -> Figures:
    figures = measure_arrays()
    figures |= _in_a_new_world(measure_pi, settings)
    return figures | _in_a_new_world(measure_pi_drawn, settings, "flat")


_SCENES: dict[str, Callable[[Settings], Figures]] = {
    "generate": _generate,
    "mesh": _mesh,
    "frame": functools.partial(_in_a_new_world, measure_frames),
    "start": measure_start,
    "first_start": functools.partial(measure_first_start, from_wheel=False),
    "wheel_start": functools.partial(measure_first_start, from_wheel=True),
    "edit": functools.partial(_in_a_new_world, measure_edits),
    "flood": functools.partial(_in_a_new_world, measure_flood),
    "tnt": functools.partial(_in_a_new_world, measure_tnt),
    "reef": functools.partial(_in_a_new_world, measure_reef),
    "save": functools.partial(_in_a_new_world, measure_save),
    "smooth": _smooth,
    "pack": functools.partial(_in_a_new_world, measure_pack),
    "fill": functools.partial(_in_a_new_world, measure_fill),
    "scripting": _scripting,
    "hoard": _hoard,
    "crowd": _crowd,
    "server": functools.partial(_in_a_new_world, measure_server),
    "flight": functools.partial(_in_a_new_world, measure_flight),
    "scale": functools.partial(_in_a_new_world, measure_scale, preset="caverns"),
    "endurance": functools.partial(_in_a_new_world, measure_endurance),
}
