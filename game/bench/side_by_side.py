"""`voxelsea bench luanti`: each of the game's targets, beside Luanti on the same machine."""

import functools
import json
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple

from voxelsea.game.bench import luanti
from voxelsea.game.bench.frame import PITCH, SPOT, YAW, at_the_spot, walk_a_lap
from voxelsea.game.bench.luanti_map import write_map
from voxelsea.game.bench.processes import peak_mib, running, virtual_display
from voxelsea.game.bench.support import SEED, VOXELSEA, new_world
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import SIDE, column_of
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_VIEW = 128
_WINDOW_SECONDS, _STANDING_TICKS = 25, 160


class Comparison(NamedTuple):
    """One row of the table: a figure for both games, and the target for their ratio."""

    measure: str
    voxelsea: float
    luanti: float
    target: str

    @property
    def ratio(self) -> float:
        return self.voxelsea / self.luanti


def print_table(*, as_json: bool) -> None:
    if not as_json:
        print("| Measure | Voxelsea | Luanti | Ratio | Target |\n|---|---|---|---|---|")
    for row in _comparisons():
        if as_json:
            line = json.dumps({"scene": "luanti", **row._asdict(), "ratio": row.ratio})
        else:
            figures = f"{row.voxelsea:,.1f} | {row.luanti:,.1f} | {row.ratio:.2f}"
            line = f"| {row.measure} | {figures} | {row.target} |"
        print(line, flush=True)


def _comparisons() -> Iterator[Comparison]:
    """Measures each figure soon after Luanti's, since a shared machine's speed drifts."""
    theirs = luanti.columns_per_cpu_s()
    for scene, measure, least in (
        ("generate", "Generation with light, columns per CPU-second", 8),
        ("mesh", "Meshing, against Luanti's generation", 10),
    ):
        ours = _run_scene(scene)["columns_per_cpu_s"]
        yield Comparison(measure, ours, theirs, f"{least} or more")

    pitch = math.radians(PITCH)
    with new_world(Settings().workers) as world:
        lap = _lap_in(world)
        columns = LoadArea(column_of(SPOT), _VIEW + SIDE).working_set()
        with world.streamer.pinned(columns):
            write = functools.partial(write_map, grid=world.grid, keys=columns)
            on_our_blocks = luanti.client(_VIEW, lap, pitch, write)
    fast = _frame_ms("fast", 0)
    client = luanti.client(_VIEW, lap, pitch, None)
    theirs = client["cpu_ms_per_frame"]
    name_of = "CPU ms a frame: {}, view 128, horizon {:,}".format
    yield Comparison(name_of("fast", 0), fast, theirs, "0.8 or less")
    same = f"{name_of('fast', 0)}, on the same blocks"
    yield Comparison(same, fast, on_our_blocks["cpu_ms_per_frame"], "0.8 or less")
    for quality, most in (("fast", 1), ("balanced", 3)):
        ours = _frame_ms(quality, 1024)
        yield Comparison(name_of(quality, 1024), ours, theirs, f"{most} or less")

    for scene, launch, target in (
        ("start", "Launch", "0.7 or less"),
        ("first_start", "First launch", "5 or less"),
        ("wheel_start", "First launch from a wheel", "1.5 or less"),
    ):
        ours = _run_scene(scene, view_distance=_VIEW)["view_complete_s"]
        label = f"{launch} to a complete view at 128, seconds"
        yield Comparison(label, ours, client["view_complete_s"], target)

    figures = _run_scene("frame")
    client = luanti.client(192, lap, pitch, None)
    for key, when in (
        ("standing_rss_mib", "with the view complete"),
        ("peak_rss_mib", "after the walk"),
    ):
        label = f"Peak memory at view 192, {when}, MiB"
        yield Comparison(label, figures[key], client[key], "0.9 or less")
    label = "Peak memory at view 192, with the view complete, in the window, MiB"
    yield Comparison(label, _window_mib(), client["standing_rss_mib"], "0.9 or less")


def _window_mib() -> float:
    """The peak memory of the whole game, with its sounds and its interface, at the spot."""
    with tempfile.TemporaryDirectory() as home, virtual_display() as display:
        variables = os.environ | display | {"VOXELSEA_HOME": home}

        def time_after(*lines: str) -> int:
            command = *VOXELSEA, "run", "bench", f"--seed={SEED}", "--json"
            script = "\n".join((*lines, "status"))
            output = subprocess.check_output(command, input=script, text=True, env=variables)
            return int(json.loads(output.splitlines()[-1])["time"])

        noon = time_after("time set noon", "tp {} {} {} {} {}".format(*SPOT, YAW, PITCH))
        with running([*VOXELSEA, "play", "bench", "--set=render_scale=1"], variables) as (game, _):
            time.sleep(_WINDOW_SECONDS)
            mib = peak_mib(game)
            game.terminate()
            game.wait()
        if time_after() - noon < _STANDING_TICKS:  # the clock starts once the view is complete
            raise GameError("the window did not complete its view in time")
    return mib


def _lap_in(world: World) -> list[luanti.Pose]:
    """The walk of `frame`. Luanti's z runs north, and its nodes are centred on whole numbers."""
    session = at_the_spot(world, Settings())
    session.simulation.wait_for_simulated_columns()
    poses = []
    for _ in walk_a_lap(session):
        x, y, z = session.player.position
        poses.append(
            luanti.Pose(x - 0.5, y - 0.5, -z - 0.5, math.radians(180 - session.player.yaw))
        )
    return poses


def _frame_ms(quality: str, horizon: int) -> float:
    figures = _run_scene("frame", view_distance=_VIEW, quality=quality, horizon_distance=horizon)
    return figures["cpu_ms_per_frame"]


def _run_scene(scene: str, **settings: object) -> dict[str, float]:
    """Runs one of the game's benchmarks in a new process, so that its peak memory is its own."""
    options = [f"--set={key}={value}" for key, value in settings.items()]
    command = [*VOXELSEA, "bench", scene, "--json", *options]
    child = subprocess.run(command, capture_output=True, text=True)
    if child.returncode:
        raise GameError(child.stderr.strip().removeprefix("voxelsea: "))
    figures: dict[str, float] = json.loads(child.stdout)
    return figures
