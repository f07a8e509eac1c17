"""The `fill` benchmark."""

import time

from voxelsea.game.bench.support import run
from voxelsea.game.cli.script import script_context
from voxelsea.game.commands.context import Context
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.space import with_neighbours
from voxelsea.world.grid.region import Region
from voxelsea.world.world import World

# Each is 100 high, and takes in caves, land, sea and sky.
_BOXES = {"million": ((0, 60, 0), (99, 159, 99)), "ten_million": ((0, 60, 0), (399, 159, 249))}
_LAND = Region((-16, 0, -16), (415, 0, 265))


def measure_fill(world: World, settings: Settings) -> dict[str, float]:
    """The land is loaded beforehand. Each fill is undone before the next."""
    context, figures = script_context(world, settings), {}
    with world.streamer.pinned(sorted(with_neighbours(_LAND.columns()))):
        world.streamer.hold(with_neighbours(_LAND.columns()))
        for name, (low, high) in _BOXES.items():
            box = " ".join(map(str, (*low, *high)))
            for block in ("bricks", "glowstone", "air"):
                figures[f"{name}_{block}_s"] = _timed(context, f"fill {box} {block}")
                figures[f"{name}_undo_s"] = _timed(context, "undo")
    small, large = (sum(s for key, s in figures.items() if key.startswith(name)) for name in _BOXES)
    return figures | {"tenfold_ratio": large / small}


def _timed(context: Context, line: str) -> float:
    started = time.perf_counter()
    run(context, line)
    return time.perf_counter() - started
