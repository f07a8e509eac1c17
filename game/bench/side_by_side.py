"""`voxelsea bench luanti`: each of the game's targets, beside Luanti on the same machine."""

import json
import subprocess
from collections.abc import Iterator
from typing import NamedTuple

from voxelsea.game.bench import luanti
from voxelsea.game.bench.support import VOXELSEA
from voxelsea.world.base.errors import GameError


class Row(NamedTuple):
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
    for row in _rows():
        figures = f"{row.voxelsea:,.1f} | {row.luanti:,.1f} | {row.ratio:.2f}"
        data = json.dumps({"scene": "luanti", **row._asdict(), "ratio": row.ratio})
        print(data if as_json else f"| {row.measure} | {figures} | {row.target} |", flush=True)


def _rows() -> Iterator[Row]:
    """Each figure is taken soon after Luanti's, since a shared machine's speed drifts."""
    rate, key = luanti.columns_per_cpu_s(), "columns_per_cpu_s"
    yield Row(
        "Generation with light, columns per CPU-second", _ours("generate")[key], rate, "7 or more"
    )
    yield Row("Meshing, against Luanti's generation", _ours("mesh")[key], rate, "10 or more")
    near, key = luanti.client(128), "cpu_ms_per_frame"
    for quality, horizon, most in (("fast", 0, 0.8), ("fast", 1024, 1.2), ("balanced", 1024, 3)):
        ours = _ours("frame", view_distance=128, quality=quality, horizon_distance=horizon)[key]
        measure = f"CPU ms a frame: {quality}, view 128, horizon {horizon:,}"
        yield Row(measure, ours, near[key], f"{most} or less")
    key = "view_complete_s"
    for scene, measure, most in (("start", "Launch", 1), ("first_start", "First launch", 7)):
        ours = _ours(scene, view_distance=128)[key]
        yield Row(
            f"{measure} to a complete view at 128, seconds", ours, near[key], f"{most} or less"
        )
    key = "peak_rss_mib"
    yield Row(
        "Peak memory at view 192, MiB", _ours("frame")[key], luanti.client(192)[key], "1 or less"
    )


def _ours(scene: str, **settings: object) -> dict[str, float]:
    """In a process of its own, so that its memory is too."""
    options = [f"--set={key}={value}" for key, value in settings.items()]
    command = [*VOXELSEA, "bench", scene, "--json", *options]
    child = subprocess.run(command, capture_output=True, text=True)
    if child.returncode:
        raise GameError(child.stderr.strip().removeprefix("voxelsea: "))
    figures: dict[str, float] = json.loads(child.stdout)
    return figures
