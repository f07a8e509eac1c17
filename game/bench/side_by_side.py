"""`voxelsea bench luanti`: each of the game's targets, beside Luanti on the same machine."""

import json
import subprocess
from collections.abc import Iterator
from typing import NamedTuple

from voxelsea.game.bench import luanti
from voxelsea.game.bench.support import VOXELSEA
from voxelsea.world.base.errors import GameError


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
        ("generate", "Generation with light, columns per CPU-second", 7),
        ("mesh", "Meshing, against Luanti's generation", 10),
    ):
        ours = _run_scene(scene)["columns_per_cpu_s"]
        yield Comparison(measure, ours, theirs, f"{least} or more")

    client = luanti.client(128)
    for quality, horizon, most in (("fast", 0, 0.8), ("fast", 1024, 1.2), ("balanced", 1024, 3)):
        figures = _run_scene("frame", view_distance=128, quality=quality, horizon_distance=horizon)
        measure = f"CPU ms a frame: {quality}, view 128, horizon {horizon:,}"
        ours = figures["cpu_ms_per_frame"]
        yield Comparison(measure, ours, client["cpu_ms_per_frame"], f"{most} or less")

    for scene, launch, most in (("start", "Launch", 1), ("first_start", "First launch", 7)):
        measure = f"{launch} to a complete view at 128, seconds"
        ours = _run_scene(scene, view_distance=128)["view_complete_s"]
        yield Comparison(measure, ours, client["view_complete_s"], f"{most} or less")

    ours = _run_scene("frame")["peak_rss_mib"]
    theirs = luanti.client(192)["peak_rss_mib"]
    yield Comparison("Peak memory at view 192, MiB", ours, theirs, "1 or less")


def _run_scene(scene: str, **settings: object) -> dict[str, float]:
    """Runs one of the game's benchmarks in a new process, so that its peak memory is its own."""
    options = [f"--set={key}={value}" for key, value in settings.items()]
    command = [*VOXELSEA, "bench", scene, "--json", *options]
    child = subprocess.run(command, capture_output=True, text=True)
    if child.returncode:
        raise GameError(child.stderr.strip().removeprefix("voxelsea: "))
    figures: dict[str, float] = json.loads(child.stdout)
    return figures
